import { setMaxListeners } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { afterAll } from 'vitest';
import type { Propagation } from '@/lib/cluster/cluster';
import type { KubeObject } from '@/lib/model/kube-object';
import { nameRefOf } from '@/lib/sandbox/objects';
import { scratchFolder } from '../../support/cli';
import { eventually } from '../../support/control-plane/eventually';
import { recordHistory } from '../../support/control-plane/history-recorder';
import { run } from '../../support/control-plane/processes';
import { targetsOf, teardownOn } from '../../support/on-plane';
import { connectTo, settings } from './settings';

/** The cluster under test, as one test file sees it. */

export const admin = connectTo(settings.kubeconfig);
export const teardown = teardownOn({ kubeconfig: settings.kubeconfig! });

const stopping = new AbortController();
setMaxListeners(0, stopping.signal);
const recording = await recordHistory(admin, stopping.signal);
export const { history } = recording;

afterAll(() => {
  stopping.abort();
  admin.close();
});

export const get = (object: KubeObject) => admin.get(nameRefOf(object));

/** As the watch last saw it, even if it is gone. */
export async function lastStateOf({ metadata }: KubeObject) {
  await history();
  return recording.everyObject().find((one) => one.metadata.uid === metadata.uid)!;
}

export const annotate = (object: KubeObject, annotations: Record<string, string | null>) =>
  admin.patch(nameRefOf(object), { metadata: { annotations } });

export const kubectl = (...args: string[]) =>
  run('kubectl', [`--kubeconfig=${settings.kubeconfig}`, `--cache-dir=${scratchFolder()}`, ...args]);

/** The request that `kubectl delete --wait=false` sends. */
export const plainDelete = (object: KubeObject, propagation: Propagation = 'Background') =>
  admin.delete(nameRefOf(object), propagation);

export const tearDown = (...targets: KubeObject[]) =>
  teardown.run(['delete', ...targetsOf(...targets), '--yes', '--timeout', '3m']);

export function until(object: KubeObject, what: string, test: (live: KubeObject) => unknown) {
  const probe = async () => {
    const live = await get(object);
    return live && test(live) ? live : delay(200, undefined);
  };
  return eventually(`${object.kind}/${object.metadata.name} ${what}`, probe, 180_000);
}

export async function untilGone(...objects: KubeObject[]) {
  for (const object of objects) {
    const probe = async () => !(await get(object)) || delay(200, false);
    await eventually(`${object.kind}/${object.metadata.name} to go`, probe, 180_000);
  }
}
