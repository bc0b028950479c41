import { list, msg, type Message } from '@/lib/model/message';
import { Problem } from '@/lib/model/problem';
import { nameKey, type Ref, type TypeRef } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { Catalog } from './catalog';
import type { Graph } from './graph';

/** What a graph that was cut from a larger one can still speak for. */
export interface Excerpt {
  /** The stacks that were asked for. */
  targets: Ref[];
  /** The UIDs of the objects whose neighbours are all there. The others are there only as neighbours. */
  covered: ReadonlySet<string>;
  /** The name keys that the larger graph had no object for. Any other name may have been left out. */
  absent: ReadonlySet<string>;
}

/** Left out is not missing. */
export class ExcerptCatalog extends Catalog {
  constructor(
    readonly excerpt: Excerpt,
    isComplete: boolean,
  ) {
    super(isComplete);
  }

  override showsAbsence(ref: TypeRef | Ref): boolean {
    return super.showsAbsence(ref) && (!('name' in ref) || this.excerpt.absent.has(nameKey(ref)));
  }
}

export function excerptOf({ catalog }: Graph): Excerpt | undefined {
  // Not `instanceof`, because Next.js gives each route its own copy of the class.
  return (catalog as Partial<ExcerptCatalog>).excerpt;
}

export function isCovered(graph: Graph, { ref }: Resource): boolean {
  return excerptOf(graph)?.covered.has(ref.uid) ?? true;
}

/** An answer about a mere neighbour would look safe only because its own neighbours were left out. */
export function assertCovered(graph: Graph, resources: Iterable<Resource>): void {
  const excerpt = excerptOf(graph);
  if (!excerpt) return;
  const neighbour = [...resources].find(({ ref }) => !excerpt.covered.has(ref.uid));
  if (neighbour) throw beyond(excerpt, msg`What ${neighbour.ref} holds, and what needs it, was left out`);
}

/** For a name that the graph has no object for. */
export function assertNotLeftOut(graph: Graph, ref: Ref): void {
  const excerpt = excerptOf(graph);
  if (excerpt && !excerpt.absent.has(nameKey(ref))) throw beyond(excerpt, msg`${ref} is not in it`);
}

function beyond({ targets }: Excerpt, cause: Message): Problem {
  return new Problem(
    'not-found',
    msg`This snapshot is only of ${list(targets)}. ${cause}.`,
    'Take a snapshot of its own stack, or of the whole cluster.',
  );
}
