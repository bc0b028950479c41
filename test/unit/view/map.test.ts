import { beforeAll, describe, expect, it } from 'vitest';
import { diagnose } from '@/lib/diagnose/diagnose';
import type { Finding } from '@/lib/diagnose/finding';
import { textOf } from '@/lib/model/message';
import type { Source } from '@/lib/source/source';
import { atOnce } from '@/lib/model/work';
import { buildView } from '@/lib/view/build-view';
import { impactOf } from '@/lib/view/impact';
import { hasStuck } from '@/lib/view/node-fields';
import { toTree, type TreeRow } from '@/lib/view/paths';
import { stuckIn } from '@/lib/view/question';
import { search } from '@/lib/view/search';
import { LENSES, type View, type ViewNode, type ViewQuery } from '@/lib/view/view';
import { named, sandboxSource } from '../snapshot/support';
import { arrowsOf, card, cardsOf } from './support';

let source: Source;
let findings: Finding[];

beforeAll(async () => {
  source = await sandboxSource();
  findings = diagnose(source.graph, { now: source.clock.now() });
}, 60_000);

const uidOf = (name: string) => named(source, name).ref.uid;
const viewOf = (query: ViewQuery = {}) => buildView(source.graph, query, source.clock.now(), findings);
const find = (text: string) => atOnce(search(source.graph, text, stuckIn(source.graph, findings))).matches;
const namesOf = ({ nodes }: { nodes: ViewNode[] }) => cardsOf({ nodes, edges: [] }).sort();

function boxesAround(view: View, name: string): string[] {
  const parent = view.nodes.find(({ id }) => id === card(view, name)?.parent);
  const box = parent && `${parent.kind}/${parent.name}`;
  return box ? [box, ...boxesAround(view, box)] : [];
}

describe('boxes', () => {
  it('nest as the XRs do, with bookkeeping folded into what it belongs to', () => {
    const view = viewOf({ lens: 'usage', focus: uidOf('ClusterClaim/commerce') });
    expect(boxesAround(view, 'NodeGroup/commerce-apps-nodes')).toEqual([
      'XNodePool/commerce-apps-pool',
      'XEKS/commerce-eks',
      'XCluster/commerce-platform',
      'ClusterClaim/commerce',
    ]);
    expect(view.nodes.map(({ kind }) => kind)).not.toContain('ProviderConfigUsage');
    expect(card(view, 'VPC/commerce-vpc')).toMatchObject({ family: 'network', folded: 1 });
    expect(card(view, 'Instance/commerce-orders-db')?.family).toBe('data');
  });

  it('take over the needs of their parts when they are closed, and say how those are known', () => {
    const network = uidOf('XNetwork/edge-network');
    const view = viewOf({ lens: 'usage', focus: uidOf('XEKS/edge-eks'), collapse: [network] });
    expect(card(view, 'XNetwork/edge-network')).toMatchObject({ box: 'closed', folded: 6 });
    expect(
      view.edges.find(({ from, to }) => from === uidOf('Cluster/edge-cluster') && to === network),
    ).toMatchObject({
      count: 2,
      evidence: expect.stringMatching(
        /^Cluster\/edge-cluster refers to Subnet\/edge-subnet-a\. Its own fields/,
      ),
    });
  });

  it('account for every object of a stack once, however far it is opened', () => {
    const [top, eks] = [uidOf('ClusterClaim/commerce'), uidOf('XEKS/commerce-eks')];
    const sizeOf = ({ node, edge, children }: TreeRow): number =>
      edge ? 0 : children.reduce((sum, child) => sum + sizeOf(child), 1 + (node.folded ?? 0));
    const sizes = [[], [top], [top, eks]].map((expand) =>
      sizeOf(toTree(viewOf({ expand })).find(({ key }) => key === top)!),
    );
    expect(sizes[0]).toBeGreaterThan(120);
    expect(new Set(sizes).size).toBe(1);
  });

  it('open in place, and change nothing outside', () => {
    const outside = ({ nodes }: View) => nodes.filter(({ parent }) => !parent).map(({ id }) => id);
    const opened = viewOf({ selected: uidOf('VPC/commerce-vpc') });
    expect(boxesAround(opened, 'VPC/commerce-vpc')).toHaveLength(3);
    expect(outside(opened)).toEqual(outside(viewOf()));
  });
});

describe('the Overview', () => {
  it('has needs that no Usage declares, and that of an object on its operator', () => {
    expect(arrowsOf(viewOf())).toEqual(
      expect.arrayContaining([
        'AppClaim/storefront uses ClusterClaim/prod-claim',
        'ClusterClaim/commerce refers-to XEncryption/shared-encryption',
        'Namespace/tenants refers-to ClusterClaim/commerce',
        'Namespace/notifications run-by Namespace/ack-system',
      ]),
    );
  });

  it('has what is stuck first and packages last', () => {
    const { nodes } = viewOf();
    expect(nodes.findLastIndex(hasStuck)).toBe(nodes.filter(hasStuck).length - 1);
    expect(hasStuck(nodes[0]!)).toBe(true);
    expect(nodes.at(-1)?.family).toBe('package');
  });

  it('can leave out young stacks', () => {
    const old = cardsOf(viewOf({ olderThan: '30d' }));
    expect(cardsOf(viewOf())).toContain('EKS/preview-eks');
    expect(old).not.toContain('EKS/preview-eks');
    expect(old).toContain('XEKS/edge-eks');
  });

  it('has a card for a Helm release, which plans the release and not its record', () => {
    const release = card(viewOf(), 'Helm release/rabbitmq');
    expect(release).toMatchObject({ box: 'closed', selection: 'release:messaging/rabbitmq' });
    expect(release?.ref).toBeUndefined();
    const { installed } = atOnce(impactOf(source.graph, source.graph.get(release!.id)!));
    expect(installed?.nodes.map(({ kind }) => kind)).toContain('Deployment');
    expect(find('rabbitmq')[0]).toMatchObject({ id: release?.id, kind: 'Helm release' });
  });
});

it.each([undefined, ...LENSES])('no stuck object goes unmentioned: %s', (lens) => {
  const focus = lens && uidOf('Namespace/pr-1284');
  const { nodes } = viewOf({ lens, focus });
  const mentioned = nodes.reduce((sum, { isStuck, stuck = 0 }) => sum + Number(!!isStuck) + stuck, 0);
  expect(mentioned).toBe(lens ? 3 : stuckIn(source.graph, findings).size);
});

it('the Finalizers lens leads from every deletion that is stuck to the cause that its finding names', () => {
  const { nodes, edges } = viewOf({ lens: 'finalizers' });
  const stuck = stuckIn(source.graph, findings);
  const ofDeletions = findings.filter(({ subject }) => stuck.has(subject.uid!));
  expect(ofDeletions.length).toBeGreaterThan(4);
  for (const { id, subject, summary } of ofDeletions) {
    const reached = new Set([subject.uid]);
    for (const at of reached) for (const { from, to } of edges) if (from === at) reached.add(to);
    expect(nodes.find((node) => reached.has(node.id) && node.finding === id)?.note).toBe(textOf(summary));
  }
});

it.each(LENSES)('the focus is drawn, whatever it is: %s', (lens) => {
  for (const name of [
    'Usage/contract-tests-uses-qa-platform',
    'Secret/prod-aws-credentials',
    'Namespace/default',
  ])
    expect(cardsOf(viewOf({ lens, focus: uidOf(name) }))).toContain(name);
});

describe('search and filter', () => {
  it('find a cloud ID, and open the boxes on the way to it', () => {
    const id = named(source, 'VPC/commerce-vpc').traits.external!.id!;
    expect(find(id.toUpperCase())[0]).toMatchObject({ name: 'commerce-vpc', foundBy: id });
    const view = viewOf({ filter: id });
    expect(boxesAround(view, 'VPC/commerce-vpc').at(-1)).toBe('ClusterClaim/commerce');
    expect(cardsOf(view)).not.toContain('XDNS/commerce-dns');
    const closed = viewOf({ filter: id, collapse: [uidOf('ClusterClaim/commerce')] });
    expect(card(closed, 'ClusterClaim/commerce')?.matches).toBe(1);
  });

  it('find a finalizer and a controller, and know what is stuck', () => {
    expect(find('in-use.crossplane.io load-test-helm')).toMatchObject([
      { kind: 'ProviderConfig', isStuck: true },
    ]);
    expect(cardsOf(viewOf({ lens: 'finalizers', filter: 'provider-cloudflare' }))).toContain(
      'Record/dns-old-status-page',
    );
  });
});

describe('the impact of a deletion', () => {
  const impact = (name: string, limit = 100) =>
    atOnce(impactOf(source.graph, named(source, name), { limit }));

  it('has the stacks that use any part of a stack, and none of its own parts', () => {
    const { usedBy, broken } = impact('ClusterClaim/prod-claim');
    expect(namesOf(usedBy)).toEqual(['AppClaim/storefront']);
    expect(namesOf(broken)).toEqual(['Release/storefront']);
  });

  it('follows needs across stacks to their end, both ways', () => {
    const key = impact('Key/shared-key');
    expect(namesOf(key.broken)).toEqual(
      expect.arrayContaining(['Instance/commerce-orders-db', 'TenantDatabase/acme-db']),
    );
    expect(key.breaks).toContain(uidOf('ClusterClaim/commerce'));
    expect(key.breaks).not.toContain(uidOf('ClusterClaim/prod-claim'));
    expect(namesOf(impact('TenantDatabase/acme-db').needed)).toContain('Key/shared-key');
    expect(impact('Key/shared-key', 2).broken).toEqual({
      nodes: key.broken.nodes.slice(0, 2),
      total: key.broken.total,
    });
  });
});
