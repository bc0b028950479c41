import { groupBy } from '@/lib/model/group-by';
import { atOnce } from '@/lib/model/work';
import { indexSteps } from '@/lib/plan/describe';
import type { Step } from '@/lib/plan/plan';
import { mergeGroups, openGroup, type Groups } from './groups';
import type { Scene, SceneNode } from './scene';

/** Draws each step that has parts as one card with them, such as an XR with its managed resources. A part that has parts gets its own. */
export function byStack(scene: Scene, steps: readonly Step[], expand: readonly string[] = []): Scene {
  const drawn = indexSteps(steps.filter(({ ref }) => scene.nodes.has(ref.uid)));
  const parents = new Set([...drawn.values()].map(({ parent }) => parent));
  const stackOf = ({ ref, parent }: Step): Step | undefined =>
    drawn.get(parents.has(ref.uid) ? ref.uid : (parent ?? ''));

  const groups: Groups = new Map();
  const heads = new Map<string, SceneNode | undefined>();
  for (const [head, members] of groupBy(drawn.values(), stackOf)) {
    if (!head) continue;
    const cards = members.flatMap(({ ref }) => scene.nodes.get(ref.uid) ?? []);
    const { id, folded } = openGroup(`stack:${head.ref.uid}`, cards, expand);
    if (folded.length < 2) continue;
    groups.set(id, folded);
    heads.set(id, scene.nodes.get(head.ref.uid));
  }
  const stacks = atOnce(mergeGroups(scene, groups));
  for (const node of stacks.nodes.values()) {
    const head = heads.get(node.id);
    if (head) Object.assign(node, { kind: head.kind, name: head.name, family: head.family });
  }
  return withoutBackArrows(stacks, steps);
}

/**
 * Two stacks can each have a part that waits for the other. A circle has no first card, so only the arrows
 * from the stack that is finished sooner stay.
 */
function withoutBackArrows(scene: Scene, steps: readonly Step[]): Scene {
  const positions = new Map(steps.map(({ ref }, index) => [ref.uid, index]));
  const external = new Set(steps.filter((step) => step.external).map(({ ref }) => ref.uid));
  // An XR may outlive its cloud resources by far, and it is their order that matters.
  const endOf = (members: string[]): number => {
    const counted = members.some((uid) => external.has(uid))
      ? members.filter((uid) => external.has(uid))
      : members;
    return counted.reduce((last, uid) => Math.max(last, positions.get(uid) ?? 0), 0);
  };
  const ends = new Map([...scene.nodes.values()].map(({ id, members = [id] }) => [id, endOf(members)]));
  for (const { id, from, to } of [...scene.edges.values()]) {
    const isOfStack = [from, to].some((end) => scene.nodes.get(end)?.members);
    if (isOfStack && (ends.get(from) ?? 0) > (ends.get(to) ?? 0)) scene.edges.delete(id);
  }
  return scene;
}

/** Takes out each arrow that says no more than a longer way does. Its cost grows with the square of the arrows. */
export function withoutShortcuts(scene: Scene): Scene {
  const outgoing = groupBy(scene.edges.values(), ({ from }) => from);
  for (const edge of [...scene.edges.values()]) {
    const reached = new Set([edge.from]);
    for (const id of reached) {
      for (const next of outgoing.get(id) ?? [])
        if (next !== edge && scene.edges.has(next.id)) reached.add(next.to);
    }
    if (reached.has(edge.to)) scene.edges.delete(edge.id);
  }
  return scene;
}
