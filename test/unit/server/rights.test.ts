import { describe, expect, it } from 'vitest';
import { ApiError } from '@/lib/cluster/api-error';
import type { Permission } from '@/lib/cluster/cluster';
import { SHIPPED } from '@/lib/ecosystems';
import { Graph } from '@/lib/graph/graph';
import { defineKind } from '@/lib/sandbox/kinds';
import { MOST_REVIEWS, Rights, RIGHTS_KEPT_MS } from '@/lib/server/visibility/rights';

const ADA = { user: 'ada', groups: ['dev'] };
const range = (length: number) => Array.from({ length }, (_, index) => index);
const KINDS = range(1000).map((n) =>
  defineKind(`g${n % 100}.example.org/v1`, `Kind${n}`, { namespaced: true }),
);
const NODE = defineKind('v1', 'Node');
/** 300 namespaces, each with 100 of the kinds. */
const SCOPES = range(30_000).map((n) => ({ ...KINDS[n % 1000]!, namespace: `ns-${Math.floor(n / 100)}` }));

function rightsBy(rule: (asked: Permission) => boolean, boundIn?: Record<string, [string, string]>) {
  const world = { now: 0, asked: [] as Permission[] };
  const graph = new Graph(SHIPPED);
  for (const kind of [...KINDS, NODE]) graph.catalog.set(kind, 'read');
  const cluster = {
    permits: async (_, asked: Permission) => world.asked.push(asked) > 0 && rule(asked),
    async list() {
      if (!boundIn) throw new ApiError(403, 'Forbidden', 'rolebindings is forbidden');
      return Object.entries(boundIn).map(([namespace, [kind, name]]) => ({
        metadata: { namespace },
        subjects: [{ kind, name }],
      }));
    },
  };
  return { world, rights: new Rights({ graph, cluster, clock: { now: () => world.now } }) };
}

describe('what a person may list, on 1,000 kinds in 300 namespaces', () => {
  it('takes one review for an administrator', async () => {
    const { rights, world } = rightsBy(() => true);
    expect([(await rights.visibilityOf(ADA, SCOPES)).isPartial, world.asked.length]).toEqual([false, 1]);
  });

  it('asks only about the namespaces where a binding names them', async () => {
    const bindings = {
      'ns-1': ['User', 'ada'],
      'ns-2': ['Group', 'dev'],
      'ns-3': ['Group', 'system:authenticated'],
      'ns-4': ['User', 'dev'],
    };
    const { rights, world } = rightsBy(
      ({ namespace, resource }) => Boolean(namespace) && resource !== '*',
      bindings,
    );
    const visibility = await rights.visibilityOf(ADA, SCOPES);
    const seen = new Set(
      SCOPES.filter((scope) => visibility.allows(scope)).map(({ namespace }) => namespace),
    );
    expect([...seen]).toEqual(['ns-1', 'ns-2', 'ns-3']);
    expect(world.asked.length).toBe(1 + 100 + 1000 + 3 * 101);
  });

  it('stops at a bound where it cannot read the bindings, and hides the rest', async () => {
    const { rights, world } = rightsBy(({ namespace, resource }) => Boolean(namespace) && resource !== '*');
    const visibility = await rights.visibilityOf(ADA, SCOPES);
    expect([world.asked.length, visibility.allows(SCOPES[0]!), visibility.allows(SCOPES.at(-1)!)]).toEqual([
      MOST_REVIEWS,
      true,
      false,
    ]);
  });
});

describe('an answer', () => {
  const scopes = SCOPES.slice(0, 1);

  it('is kept for a short while, and for that person alone', async () => {
    let isGranted = true;
    const { rights, world } = rightsBy(() => isGranted);
    await rights.visibilityOf(ADA, scopes);
    isGranted = false;
    world.now = RIGHTS_KEPT_MS - 1;
    expect((await rights.visibilityOf(ADA, scopes)).allows(scopes[0]!)).toBe(true);
    expect((await rights.visibilityOf({ ...ADA, groups: [] }, scopes)).allows(scopes[0]!)).toBe(false);
    world.now = RIGHTS_KEPT_MS;
    expect((await rights.visibilityOf(ADA, scopes)).allows(scopes[0]!)).toBe(false);
  });

  it('for a namespace never opens up a cluster-scoped kind', async () => {
    const { rights } = rightsBy(({ namespace }) => namespace === 'mine');
    const claimed = { ...NODE, namespace: 'mine' };
    expect((await rights.visibilityOf(ADA, [claimed])).allows(claimed)).toBe(false);
  });

  it('that does not come shows nothing, and is asked for again', async () => {
    let isUp = false;
    const { rights } = rightsBy(() => {
      if (!isUp) throw new ApiError(403, 'Forbidden', 'cannot create resource "subjectaccessreviews"');
      return true;
    });
    await expect(rights.visibilityOf(ADA, scopes)).rejects.toThrow(/shows nothing: cannot create resource/);
    isUp = true;
    expect((await rights.visibilityOf(ADA, scopes)).isPartial).toBe(false);
  });
});
