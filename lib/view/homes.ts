import { presentParentOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { keptCurrent, type KeptCurrent, type Summary } from '@/lib/graph/kept-current';
import { managersOf } from '@/lib/graph/managers';
import type { Relation } from '@/lib/graph/relations';
import { markedBy, releaseOf, releaseRecordedBy } from '@/lib/graph/releases';
import { isBuiltIn } from '@/lib/model/kind';
import type { ReleaseName } from '@/lib/model/manager-kind';
import { typeKey } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import type { Role } from '@/lib/model/role';
import { DERIVED_KINDS } from '@/lib/plan/bookkeeping';
import { Nesting } from './nesting';

const STACK_ROLES: Role[] = ['claim', 'composite', 'package', 'namespace'];

/** What people take down as a whole. */
export function isStack(graph: Graph, resource: Resource): boolean {
  return STACK_ROLES.includes(resource.role) || releaseRecordedBy(graph, resource) !== undefined;
}

/** A stack, or the object of an operator. What any other object makes is drawn beside it, or folded into it. */
export function mayBeBox(graph: Graph, resource: Resource): boolean {
  return isStack(graph, resource) || (resource.role === 'plain' && !isBuiltIn(resource.ref));
}

/** A controller keeps it for the sake of another object, and nobody decides anything by it. */
export function isBookkeeping(graph: Graph, resource: Resource): boolean {
  const { ref, role, traits } = resource;
  if (traits.record) return !releaseRecordedBy(graph, resource);
  if (role === 'config-usage' || role === 'revision') return true;
  if (traits.guard) return traits.guard.by !== undefined;
  return DERIVED_KINDS.has(typeKey(ref)) && (ref.kind === 'Endpoints' || !!presentParentOf(graph, resource));
}

function sourceOf(graph: Graph, { ref }: Resource, relation: Relation): string | undefined {
  return graph.edgesTo(ref.uid, relation).find(({ from }) => from.presence === 'present')?.from.id;
}

function homeOf(graph: Graph, resource: Resource): string | undefined {
  const parent = presentParentOf(graph, resource);
  if (parent) return parent.ref.uid;
  if (isStack(graph, resource)) return undefined;
  return (
    releaseOf(graph, resource)?.record.ref.uid ??
    sourceOf(graph, resource, 'writes') ??
    sourceOf(graph, resource, 'contains')
  );
}

function makerOf(graph: Graph, resource: Resource): string | undefined {
  const maker =
    presentParentOf(graph, resource) ?? managersOf(graph, resource)[0] ?? releaseOf(graph, resource)?.record;
  return maker && maker !== resource ? maker.ref.uid : sourceOf(graph, resource, 'contains');
}

/** No edge joins a release's record to its objects, so this notes them again as records come and go. */
class KeptNesting implements Summary {
  readonly nesting: Nesting;
  private readonly records = new Map<string, ReleaseName & { status: string }>();

  constructor(
    private readonly graph: Graph,
    findHolder: typeof homeOf,
  ) {
    this.nesting = new Nesting((resource) => findHolder(graph, resource));
  }

  note(uid: string, resource: Resource | undefined): void {
    this.nesting.note(uid, resource);
    const earlier = this.records.get(uid);
    const record = resource?.traits.record;
    if (earlier?.status === record?.status) return;
    const current = record && { ...record, namespace: resource.ref.namespace ?? '' };
    if (current) this.records.set(uid, current);
    else this.records.delete(uid);
    const release = current ?? earlier;
    for (const member of release ? markedBy(this.graph, release) : [])
      this.nesting.note(member.ref.uid, member);
  }
}

function keptNesting(findHolder: typeof homeOf): KeptCurrent<Nesting> {
  return keptCurrent(
    (graph) => new KeptNesting(graph, findHolder),
    ({ nesting }) => nesting,
  );
}

/** Each object in its parent, else its release, else its namespace. A stack lies only in a parent. */
export const homesOf = keptNesting(homeOf);

/** Each object in its parent, else its manager or release, else its namespace. */
export const makersOf = keptNesting(makerOf);
