import type { GeneratedPlatform, Node } from './platform';

/** What a right teardown of a generated platform does, from its record alone. */

export type Need = [user: Node, needed: Node];

export function lineOf(node: Node): Node[] {
  return node.parent ? [node, ...lineOf(node.parent)] : [node];
}

export function truthOf({ nodes, targets, pausedByOthers }: GeneratedPlatform, includeUsers: boolean) {
  const usages = nodes.filter((node) => node.usage).map((node) => ({ node, ...node.usage! }));
  const stackOf = (top: Node) => nodes.filter((node) => node.type !== 'usage' && lineOf(node).includes(top));
  const namespaceOf = ({ manifest }: Node) =>
    nodes.find((node) => node.type === 'namespace' && node.home === manifest.metadata.namespace);

  /** Each end stands for its stack, less the other end's if that lies inside it. */
  function betweenStacks(user: Node, needed: Node): Need[] {
    const less = (end: Node, other: Node) =>
      stackOf(end).filter((node) => !lineOf(other).includes(end) || !lineOf(node).includes(other));
    return less(user, needed).flatMap((first) => less(needed, user).map((last): Need => [first, last]));
  }

  // A user inside the stack that it needs comes before the rest of that stack only where nothing else forbids it.
  const firmNeeds = (user: Node, needed: Node): Need[] =>
    lineOf(user).includes(needed) ? stackOf(user).map((node) => [node, needed]) : betweenStacks(user, needed);

  const hardNeeds: Need[] = [
    ...nodes.flatMap((node): Need[] => (node.needs ? [[node, node.needs]] : [])),
    ...nodes.flatMap((node) => (node.needs?.writer ? firmNeeds(node, node.needs.writer) : [])),
    ...usages.flatMap(({ by, of }) => (by ? firmNeeds(by, of) : [])),
    ...usages.map(({ node, of }): Need => [node, of]),
  ];
  const softNeeds = nodes.flatMap((node) => (node.refersTo ?? []).map((other): Need => [node, other]));

  const reach = new Set(targets);
  for (let size = 0; size !== reach.size;) {
    size = reach.size;
    for (const node of nodes) {
      const owners = [node.parent, node.writer, node.usage?.by].filter((owner) => owner !== undefined);
      const isSwept = reach.has(namespaceOf(node)!);
      if (isSwept || (owners.length > 0 && owners.every((owner) => reach.has(owner)))) reach.add(node);
    }
    for (const { by, of } of includeUsers ? usages : []) {
      if (by && reach.has(of) && !reach.has(by)) reach.add(lineOf(by).at(-1)!);
    }
  }

  const inReach = (needs: Need[]) => needs.filter((ends) => ends.every((end) => reach.has(end)));
  const isArmed = (used: Node) => usages.some(({ of, refused }) => of === used && refused);
  const followers = nodes.flatMap((node): Need[] => (node.writer ? [[node.writer, node]] : []));
  const cleanUps = nodes.flatMap((node) => {
    const namespace = namespaceOf(node);
    return namespace && node.type !== 'secret' ? stackOf(node).map((part): Need => [part, namespace]) : [];
  });
  const firmOrder = inReach([...hardNeeds, ...followers, ...cleanUps]);

  /** The blockers that would be true. */
  const reasons = {
    'outside-user': hardNeeds.some(([user, needed]) => reach.has(needed) && !reach.has(user)),
    'live-parent': [...reach].some((node) => {
      const maker = node.parent ?? (reach.has(namespaceOf(node)!) ? undefined : node.writer);
      return maker !== undefined && !reach.has(maker);
    }),
    protected: usages.some(({ node, of, by }) => {
      const isCollected = node.parent && reach.has(node) && !lineOf(node).includes(of);
      return !by && (reach.has(of) || reach.has(node)) && !isCollected;
    }),
    paused: reach.has(pausedByOthers!),
    replay: usages.some(
      ({ of, replay }) =>
        replay &&
        !reach.has(of) &&
        isArmed(of) &&
        usages.every((other) => other.of !== of || reach.has(other.node)),
    ),
    cycle: hasCycle(firmOrder),
  };

  return {
    reach,
    reasons,
    /** The needs that no cleanup can do without, whether or not their ends are in the reach. */
    essential: nodes.flatMap((node): Need[] => (node.needs ? [[node, node.needs]] : [])),
    /** The needs that a finished run must have kept. A guess yields if it would close a cycle. */
    order: hasCycle([...firmOrder, ...inReach(softNeeds)])
      ? firmOrder
      : [...firmOrder, ...inReach(softNeeds)],
  };
}

function hasCycle(needs: Need[]): boolean {
  const waiting = new Set(needs.map(([, needed]) => needed));
  const blocked = needs.filter(([user]) => waiting.has(user));
  return blocked.length > 0 && (blocked.length === needs.length || hasCycle(blocked));
}
