import { describe, inject, it } from 'vitest';
import type { KubeObject } from '@/lib/model/kube-object';
import { ANNOTATION } from '../../support/marks';
import { conditionOf, isTerminating, nameRefOf, uidOf } from '@/lib/sandbox/objects';
import { eventually } from '../../support/control-plane/eventually';
import { admin, get, history, plainDelete, until, untilGone } from '../support/cluster';
import {
  expectNoTrace,
  expectOrder,
  expectTeardown,
  findingsFor,
  rehearsedPlainDelete,
  timed,
} from './support/checks';
import { treeOf } from './support/manifests';
import { objectsNamedAfter } from './support/own-objects';
import { namespacedPlatform, nestedPlatform } from './support/platforms';
import { record } from './support/record';
import { openTeardowns } from './support/teardowns';
import { apply, finishUninstall, isInstalled, untilSyncFails } from './support/world';

const { collector, kubernetes, v2 } = inject('features');

async function applied(...args: Parameters<typeof nestedPlatform>) {
  const platform = nestedPlatform(...args);
  await apply(platform.top);
  return platform;
}

describe.runIf(collector && kubernetes).concurrent('nested XRs', () => {
  it('strand the workload after a plain delete, which is found as prerequisite-missing', async ({
    expect,
  }) => {
    const { prefix, top, release, secret, controlPlane } = await applied('stranded');
    const { fates } = await rehearsedPlainDelete(top);
    await plainDelete(top);
    await untilGone(top, controlPlane, secret);
    await untilSyncFails(release, /cannot get credentials secret/);
    expect(await isInstalled(release)).toBe(true);
    expect(await findingsFor(release)).toEqual([['prerequisite-missing', secret.metadata.name]]);
    await record('prerequisite-missing', prefix);

    // The rehearsal ends when its copy is quiet, and must not end before Crossplane does.
    const left = (await objectsNamedAfter(admin, prefix)).filter(
      ({ kind }) => !kind.startsWith('Composition'),
    );
    const foreseen = fates.filter(({ fate }) => fate !== 'gone').map(({ ref }) => ref.uid);
    expect(foreseen.sort()).toEqual(left.map(uidOf).sort());
  });

  it('timed: keep the order under a plain Foreground delete, if they have a Usage', async (context) => {
    const { top, release, controlPlane } = await applied('cascade');
    await timed(context, async () => {
      await plainDelete(top, 'Foreground');
      await finishUninstall(release);
      await untilGone(...treeOf(top));
    });
    await expectOrder(context.expect, release, controlPlane);
  });

  it.for([
    { name: 'claimless' },
    { name: 'background-claim', claim: 'Background' },
    { name: 'foreground-claim', claim: 'Foreground' },
    { name: 'without-usage', withUsage: false },
  ] as const)(
    'timed: are torn down in order, and nothing is made again: $name',
    async ({ name, ...options }, context) => {
      const { prefix, top, release, config, controlPlane } = await applied(name, options);
      if (['foreground-claim', 'without-usage'].includes(name)) await record(name, prefix);
      await timed(context, () => expectTeardown(context.expect, release, top));
      await expectOrder(context.expect, release, config, controlPlane);
      await expectNoTrace(context.expect, prefix);
      context.expect(await isInstalled(release)).toBe(false);
    },
  );

  it.runIf(v2)('timed: are torn down in order when they are namespaced', async (context) => {
    const { prefix, top, release, config, secret } = namespacedPlatform('namespaced');
    await apply(top);
    await record('namespaced', prefix);
    await timed(context, () => expectTeardown(context.expect, release, top));
    await expectOrder(context.expect, release, config, secret);
    await expectNoTrace(context.expect, prefix);
  });

  it('make a part again when it is deleted with no pause', async ({ expect }) => {
    const { controlPlane } = await applied('remade');
    await plainDelete(controlPlane);
    // Well before the poll of one minute, so this takes realtime compositions.
    const wasRemade = eventually(
      'it to return',
      async () => (await history()).wasRecreated(controlPlane),
      30_000,
    );
    await expect(wasRemade).resolves.toBe(true);
  });

  it('have no pause left after a cancel, and compose again', async ({ expect, onTestFinished }) => {
    const { prefix, top, cluster, addon, release } = await applied('cancelled', { claim: 'Background' });
    const deletedAddon = await get(addon);
    const marked = async () => {
      const isMarked = ({ metadata: { annotations = {} } }: KubeObject) =>
        ANNOTATION.paused in annotations || ANNOTATION.pausedBy in annotations;
      return (await objectsNamedAfter(admin, prefix)).filter(isMarked).map(({ kind }) => kind);
    };
    // The command line has no cancel, so this calls what the dashboard calls.
    const { teardowns, close } = await openTeardowns();
    onTestFinished(close);
    const id = await teardowns.start((await teardowns.plan([nameRefOf(top)])).id);
    await until(release, 'to be deleted', isTerminating);
    // The add-on needs no pause, because its own cascade is safe.
    expect((await marked()).sort()).toEqual(['Platform', 'XCluster', 'XPlatform']);

    expect((await teardowns.cancel(id)).status).toBe('cancelled');
    expect(await marked()).toEqual([]);
    for (const resumed of [top, cluster]) {
      await until(resumed, 'to resume', (live) => conditionOf(live, 'Synced')?.status === 'True');
    }
    await until(addon, 'to be made again', (live) => live.metadata.uid !== deletedAddon!.metadata.uid);
  });
});
