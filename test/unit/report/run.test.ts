import { describe, expect, it } from 'vitest';
import { ApiError } from '@/lib/cluster/api-error';
import { formatReport } from '@/lib/cli/text/run';
import { runReport } from '@/lib/report/content/run';
import { render } from '@/lib/report/render';
import { applyEvents } from '@/lib/run/run';
import { BUILT_IN } from '@/lib/sandbox/kinds';
import { manifest, ownedBy } from '@/lib/sandbox/platforms/builders';
import { resource } from '../../support/manifests';
import { cluster, walked } from '../../support/runs';

const ORIGIN = { cluster: 'test', asOf: 0, withMessages: true };
const DENIAL = 'admission webhook "nousages.protection.crossplane.io" denied the request: in-use';

describe.for([
  ['the terminal', (run) => formatReport(run, '')],
  ['HTML', (run) => render(runReport(run, ORIGIN), 'html')],
  ['Markdown', (run) => render(runReport(run, ORIGIN), 'markdown')],
])('a run, told in %s', ([, tell]) => {
  async function halfway() {
    const platform = walked();
    const world = await cluster([platform.top]);
    const id = await world.start((await world.plan([platform.top])).id);
    await world.clock.advance(1000);
    return { ...platform, ...world, id };
  }

  it('has left nothing behind while it runs, or once another has taken over', async () => {
    const { id, teardowns, wait, top, tearDown } = await halfway();
    const running = await tell(await teardowns.get(id));
    expect(running).toMatch(/Still to go.*Waiting for Subnet\/user/s);
    expect(running).not.toMatch(/left behind|not started|not done/i);

    await wait(teardowns.interrupt());
    expect(await tell(await teardowns.get(id))).toMatch(/left behind.*The run did not get to it/s);
    await tearDown([top]);
    const superseded = await tell(await teardowns.get(id));
    expect(superseded).toContain('Taken over by a later run');
    expect(superseded).not.toMatch(/left behind|Waiting for|paused|pauses/i);
  });

  it('waits for nothing once it is cancelled, and names what its XR makes again', async () => {
    const { id, teardowns, wait, clock, simulation, user, uidOf } = await halfway();
    const deleted = uidOf(user);
    const run = await wait(teardowns.cancel(id));
    const told = await tell(run);
    expect(told).toMatch(/Expected to come back.*Subnet\/user/s);
    expect(told + JSON.stringify(run)).not.toContain('Waiting for');
    await clock.advance(120_000);
    expect(simulation.get(user).metadata.uid).not.toBe(deleted);
  });

  it.for([
    [403, 'not on a Friday'],
    [409, DENIAL],
  ])('gives the refusal of a delete: %s', async ([status, words]) => {
    const target = resource('target');
    const { tearDown } = await cluster([target], () => ({
      delete: () => Promise.reject(new ApiError(status, '', words)),
    }));
    const told = await tell(await tearDown([target]));
    expect(told).toMatch(/The cluster refused: .*(Friday|denied the request)/);
    expect(told).not.toContain('did not get to it');
  });

  it('does not deny a delete that it may have sent before it was killed', async () => {
    const target = resource('target');
    const { tearDown, store } = await cluster([target]);
    const events = await store.read((await tearDown([target])).id);
    const sent = events.slice(0, events.findIndex(({ type }) => type === 'intent') + 1);
    const killed = applyEvents(undefined, [...sent, { ...events.at(-1), status: 'interrupted' }]);
    expect(await tell(killed)).toContain('Its deletion may have begun');
  });

  it('is not both done and not done when a part has come back', async () => {
    const owner = manifest(BUILT_IN.configMap, { name: 'owner' });
    const part = () => manifest(BUILT_IN.configMap, { name: 'part' });
    const slow = resource('slow', { deletionMs: 10_000 });
    const { plan, start, ended, simulation, clock, wait } = await cluster([
      owner,
      ownedBy(owner, part()),
      slow,
    ]);
    const id = await start((await plan([owner, slow])).id);
    await clock.advance(2000);
    await wait(simulation.apply([part()]));
    const told = await tell(await ended(id));
    expect(told).toMatch(/Done: 4 of 4 objects gone.*Came back.*ConfigMap\/part/s);
    expect(told).not.toContain('Not done');
  });

  it('does not count as destroyed what lost its finalizer', async () => {
    const stuck = resource('stuck', { refusal: { message: 'no', until: { field: 'free', value: true } } });
    const { plan, start, ended, clock, patch } = await cluster([stuck]);
    const id = await start((await plan([stuck])).id);
    await clock.advance(3000);
    await patch(stuck, { metadata: { finalizers: null } });
    expect(await tell(await ended(id))).toMatch(
      /0 cloud resources destroyed, 1 of unknown fate.*left behind.*Subnet\/stuck.*finalizer is removed/s,
    );
  });
});
