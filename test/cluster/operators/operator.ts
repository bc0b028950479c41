import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parse, stringify } from 'yaml';
import { loadContext } from '@/lib/cluster/kube/kubeconfig';
import { KubeCluster } from '@/lib/cluster/kube/kube-cluster';
import { refOf } from '@/lib/model/kube-object';
import { scratchFolder } from '../../support/cli';
import type { ControlPlane } from '../../support/control-plane';
import { dumped } from '../../support/dumped';
import { kubectl } from '../replicas/helm';

export const FINALIZER = 'example.com/cleanup';
export const WIDGET = { apiVersion: 'example.com/v1', kind: 'Widget' };
const SERVICE = { apiVersion: 'v1', kind: 'Service' };
const RUNS_ON = [dumped('apps/v1 Deployment', 'ops/controller'), dumped('v1 Secret', 'ops/cloud-token')];
/** Long enough for a sweep that starts at the same time to take the operator first. */
const CLEANUP_MS = 1500;

/**
 * Plays the chart's Pod. It acts with its account's own token, so the API server decides whether it still has its
 * rights, and it stops for good once its Deployment or its Secret is gone.
 */
export async function startOperator(plane: ControlPlane) {
  const config = parse(readFileSync(plane.kubeconfig, 'utf8'));
  config.users[0].user.token = (await kubectl(plane, 'create', 'token', 'manager', '-n', 'ops')).trim();
  const kubeconfig = path.join(scratchFolder(), 'kubeconfig');
  writeFileSync(kubeconfig, stringify(config));
  const cluster = new KubeCluster(loadContext({ kubeconfig }));
  const cleanedUp: string[] = [];
  let isStopped = false;

  const isRunning = async () => !isStopped && (await Promise.all(RUNS_ON.map(plane.get))).every(Boolean);

  async function reconcile() {
    const objects = [...(await cluster.list(WIDGET)), ...(await cluster.list(SERVICE))];
    const due = objects.filter(
      ({ metadata }) => metadata.deletionTimestamp && metadata.finalizers?.includes(FINALIZER),
    );
    await setTimeout(due.length > 0 ? CLEANUP_MS : 200);
    for (const object of due) {
      if (!(await isRunning())) return;
      await cluster.patch(refOf(object), { metadata: { finalizers: null } });
      cleanedUp.push(object.metadata.name!);
    }
  }

  const loop = (async () => {
    while (await isRunning()) await reconcile().catch(() => setTimeout(200));
  })();

  return {
    cleanedUp,
    async stop() {
      isStopped = true;
      await loop;
      cluster.close();
    },
  };
}
