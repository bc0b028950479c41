import { setTimeout as delay } from 'node:timers/promises';
import type { Cluster } from '@/lib/cluster/cluster';
import { refOf, type KubeObject } from '@/lib/model/kube-object';
import { groupOf } from '@/lib/model/ref';
import { finalizersOf } from '@/lib/sandbox/objects';
import { unlessGone } from '@/lib/sandbox/runtime/requests';
import { writeFolder } from '../../support/bundles';
import { scratchFolder } from '../../support/cli';
import { eventually } from '../../support/control-plane/eventually';
import { run } from '../../support/control-plane/processes';
import { helmOn } from '../../support/helm';
import { asYaml } from '../../support/on-plane';
import { settings } from './settings';

/** For the scenarios that install a chart of their own. */

export const helm = helmOn(settings.kubeconfig!, 'helm');

/** Of the `helm` on `PATH`, such as `v3.19.0`. */
export async function helmVersion() {
  const { stdout } = await run('helm', ['version', '--short']).catch(() => ({ stdout: '' }));
  return /^v[\d.]+/.exec(stdout)?.[0];
}

export function chartOf(...objects: KubeObject[]) {
  const files = {
    'Chart.yaml': 'apiVersion: v2\nname: objects\nversion: 1.0.0',
    'templates/all.yaml': asYaml(...objects),
  };
  return writeFolder(scratchFolder(), files);
}

export const nameOf = ({ kind, metadata }: Pick<KubeObject, 'kind' | 'metadata'>) =>
  `${kind}/${metadata.name}`;

/** All whose name, namespace or release starts with the prefix, and the CRDs that are named besides. */
export async function installedAs(cluster: Cluster, prefix: string, definitions: string[] = []) {
  const kinds = (await cluster.discover()).kinds.filter(
    ({ kind, verbs }) => kind !== 'Event' && verbs.includes('list'),
  );
  const lists = await Promise.all(kinds.map((kind) => unlessGone(cluster.list(kind))));
  const isOwn = ({ metadata: { name, namespace, annotations } }: KubeObject) =>
    definitions.includes(name) ||
    [name, namespace, annotations?.['meta.helm.sh/release-name']].some((one) => one?.startsWith(prefix));
  return lists.flatMap((list) => list ?? []).filter(isOwn);
}

/** Scenarios end stuck on purpose, so this strips finalizers, once no webhook of theirs can refuse that. */
export async function removeInstalled(cluster: Cluster, prefix: string, definitions: string[] = []) {
  const remove = async (object: KubeObject) => {
    await cluster.delete(refOf(object), 'Background');
    if (finalizersOf(object).length > 0)
      await cluster.patch(refOf(object), { metadata: { finalizers: null } });
  };
  await eventually(`all of ${prefix} to go`, async () => {
    const left = await installedAs(cluster, prefix, definitions);
    const webhooks = left.filter((object) => groupOf(object) === 'admissionregistration.k8s.io');
    await Promise.allSettled((webhooks.length > 0 ? webhooks : left).map(remove));
    return left.length === 0 || delay(1000, false);
  });
}
