import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { rootOf } from '@/lib/graph/family';
import { outline } from '@/lib/plan/outline';
import { VirtualClock } from '@/lib/sandbox/clocks/virtual-clock';
import { startSandbox } from '@/lib/sandbox/demo';
import { WatchedSource } from '@/lib/source/watched-source';
import { runCli, scratchFolder } from '../../support/cli';
import { freePorts } from '../../support/control-plane/processes';
import { unrehearsed } from '../../support/memory';

describe('the sandbox', () => {
  it('is never what delete falls back to', async () => {
    const { code, stderr } = await runCli(['delete', 'namespace/team', '--yes']);
    expect({ code, stderr }).toEqual({
      code: 1,
      stderr: expect.stringMatching(/^error: No kubeconfig was found.*\nPass --kubeconfig/),
    });
    expect((await runCli(['delete', 'namespace/team', '--yes', '--sandbox'])).code).toBe(2);
  });

  it('does not stand in for a cluster that does not answer', async () => {
    const [port] = await freePorts(1);
    const KUBECONFIG = path.join(scratchFolder(), 'config');
    const clusters = [{ name: 'down', cluster: { server: `https://127.0.0.1:${port}` } }];
    writeFileSync(
      KUBECONFIG,
      stringify({
        'current-context': 'down',
        clusters,
        contexts: [{ name: 'down', context: { cluster: 'down' } }],
      }),
    );
    for (const args of [['--no-open'], ['delete', 'ns/team', '--yes']]) {
      const { code, stdout, stderr } = await runCli(args, { env: { KUBECONFIG } });
      expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
      expect(stderr).toMatch(
        /^error: The cluster "down" at .* cannot be reached: connect ECONNREFUSED.*\nCheck that it is running.*\n$/,
      );
    }
  });

  it('has stacks that can be torn down, and others that are blocked', async () => {
    const clock = new VirtualClock();
    const sandbox = await startSandbox(clock);
    const source = await WatchedSource.open(sandbox.cluster, clock);
    await clock.runUntil(source.synced);
    const { graph } = source;
    const roots = [...graph.resources()].filter(
      (resource) => ['claim', 'composite'].includes(resource.role) && rootOf(graph, resource) === resource,
    );
    const isBlocked = ({ ref }) => outline(graph, [ref]).blockers.length > 0;
    expect(roots.filter(isBlocked).length).toBeGreaterThan(1);

    const teardowns = unrehearsed(source);
    const largest = roots
      .map(({ ref }) => outline(graph, [ref], { includeUsers: true }))
      .filter(({ blockers }) => blockers.length === 0)
      .sort((a, b) => b.removes.length - a.removes.length)[0]!;
    const plan = await teardowns.plan(largest.targets, { includeUsers: true });
    expect(plan.removes.length).toBeGreaterThan(20);
    expect((await clock.runUntil(teardowns.start(plan.id).then((id) => teardowns.ended(id)))).status).toBe(
      'done',
    );
  });
});
