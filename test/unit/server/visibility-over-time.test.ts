import { describe, expect, it } from 'vitest';
import { asVisibleTo } from '@/lib/server/visibility/visible-source';
import { MARKER } from '../../support/two-teams';
import { listenTo } from './support';
import { PATIENCE, setUp } from './two-teams-server';

describe('a run', () => {
  it('does not exist for those who may not list its target', async () => {
    const { as, startRun } = await setUp();
    const id = await startRun();
    const { ask } = await as('other');
    const about = (run: string) =>
      Promise.all([
        ...['', '/events', '/cancel'].map((path) => ask(`/runs/${run}${path}`)),
        ...[`/runs/${run}/cancel`, `/runs/${run}/resume`, `/plans/${run}/rehearsal`].map((path) =>
          ask(path, {}),
        ),
        ask('/runs', { planId: run }),
      ]);
    expect(JSON.stringify(await about(id)).replaceAll(id, 'none')).toBe(JSON.stringify(await about('none')));
    expect(await ask('/runs')).toEqual({ runs: [] });
  });

  it('leaves out its hidden steps, says so, and cannot be stopped by one who sees only a part', async () => {
    const { as, admin, startRun, top } = await setUp();
    const id = await startRun();
    const { ask, send } = await as('no-vpcs');
    const stream = listenTo(await send(`/runs/${id}/events`));
    await expect
      .poll(async () => JSON.stringify(await admin.ask(`/runs/${id}`)), PATIENCE)
      .toContain(`Waiting for VPC/${top.metadata.name}`);
    expect((await send(`/runs/${id}/cancel`, {})).status).toBe(403);
    const run = await ask(`/runs/${id}`);
    expect(run).toMatchObject({
      status: 'running',
      warnings: [{ message: expect.stringContaining('may not see'), hidesSteps: true }],
    });
    const preview = await ask(`/runs/${id}/cancel`);
    await admin.ask(`/runs/${id}/cancel`, {});
    const events = await stream.ended;
    expect(events.at(-1)!.data.status).toBe('cancelled');
    expect(JSON.stringify([run, preview, events, await ask('/runs')])).not.toMatch(/web-(top|base)|groups/);
  });
});

describe('open streams', () => {
  it('share one view between people who see the same', async () => {
    const { app } = await setUp();
    const look = async (user: string) =>
      (
        await asVisibleTo(
          app,
          { name: user, person: { user, groups: [] }, mayChange: true },
          app.sources.get(),
        )
      ).refresh();
    expect(await look('shop')).toBe(await look('colleague'));
    expect(await look('shop')).not.toBe(await look('other'));
    expect(await look('admin')).toBe(app.sources.get().source);
  });

  it('carry only visible changes, and lose what a revoked right showed', async () => {
    const { as, simulation, ours, theirs, roles, expireRights, startRun } = await setUp();
    const { send } = await as('shop');
    const graph = listenTo(await send('/events?lens=ownership&filter=new'));
    const run = listenTo(await send(`/runs/${await startRun()}/events`));
    await simulation.admin.create(theirs('new'));
    await simulation.admin.create(ours('new-one'));
    await expect.poll(() => JSON.stringify(graph.events), PATIENCE).toContain('new-one');
    expect(JSON.stringify(graph.events)).not.toContain(MARKER);

    roles.shop = () => false;
    expireRights();
    await expect
      .poll(() => graph.events.slice(2).at(-1), PATIENCE)
      .toMatchObject({ event: 'view', data: { nodes: [] } });
    expect((await run.ended).map(({ data }) => data.type)).not.toContain('status');
  });

  it('bring findings and runs as their routes give them to that person, and again when they change', async () => {
    const { as, startRun } = await setUp();
    const [shop, other] = [await as('shop'), await as('other')];
    const streams = [];
    for (const { send } of [shop, other])
      streams.push(listenTo(await send('/events?with=findings&with=runs')));
    const told = ({ events }, topic: string) =>
      events.filter(({ event }) => event === topic).map(({ data }) => data);
    await expect
      .poll(() => streams.map((stream) => told(stream, 'runs')), PATIENCE)
      .toEqual([[{ runs: [] }], [{ runs: [] }]]);
    await expect.poll(() => told(streams[1], 'findings'), PATIENCE).toEqual([await other.ask('/findings')]);

    const id = await startRun();
    await expect.poll(() => told(streams[0], 'runs').at(-1), PATIENCE).toMatchObject({ runs: [{ id }] });
    expect(told(streams[1], 'runs')).toEqual([{ runs: [] }]);
    expect((await shop.ask('/events?with=secrets')).error.message).toContain('with[0]');
  });

  it('end when the cluster no longer says what may be seen', async () => {
    const { as, roles, expireRights } = await setUp();
    const { send } = await as('shop');
    const { ended } = listenTo(await send('/events'));
    delete roles.shop;
    expireRights();
    await ended;
    expect((await send('/graph')).status).toBe(503);
  });
});
