import type { Catalog } from '@/lib/graph/catalog';
import { MultiMap } from '@/lib/graph/multi-map';
import { groupOf, typeKey, type Ref, type TypeRef } from '@/lib/model/ref';

/** The objects of one kind in one namespace, or in all of them. RBAC grants `list` on nothing smaller. */
export type Scope = TypeRef & Pick<Ref, 'namespace'>;

/** Names for what one rule can let a person list, from the widest to the narrowest. */
export const grant = {
  everything: '*',
  group: (type: TypeRef) => `*.${groupOf(type)}`,
  kind: typeKey,
  namespace: ({ namespace = '' }: Scope) => `*/${namespace}`,
  scope: (scope: Scope) => `${typeKey(scope)}/${scope.namespace ?? ''}`,
};

/** What someone may list. Whatever was not asked about is hidden. */
export class Visibility {
  readonly isPartial: boolean;
  private readonly grants: ReadonlySet<string>;
  private sortedGrants?: string;
  private namespacesByKind?: MultiMap<string>;

  /** The catalog says which kinds are namespaced, and so are covered by a grant of a whole namespace. */
  constructor(
    grants: Iterable<string>,
    private readonly catalog?: Catalog,
  ) {
    this.grants = new Set(grants);
    this.isPartial = !this.grants.has(grant.everything);
  }

  /** The same for people who see the same. */
  get key(): string {
    return (this.sortedGrants ??= [...this.grants].sort().join(' '));
  }

  allows(scope: Scope): boolean {
    const { grants } = this;
    if (!this.isPartial) return true;
    if ([grant.kind, grant.scope, grant.group].some((nameOf) => grants.has(nameOf(scope)))) return true;
    return grants.has(grant.namespace(scope)) && this.isNamespaced(scope);
  }

  /** Where a kind may be listed, if that is not everywhere. */
  namespacesOf(type: TypeRef): string[] {
    if (!this.namespacesByKind) {
      this.namespacesByKind = new MultiMap();
      for (const [kind = '', namespace] of [...this.grants].map((name) => name.split('/')))
        if (namespace) this.namespacesByKind.add(kind, namespace);
    }
    const wholeOnes = this.isNamespaced(type) ? this.namespacesByKind.get('*') : [];
    return [...this.namespacesByKind.get(grant.kind(type)), ...wholeOnes];
  }

  with(other: Visibility): Visibility {
    return new Visibility([...this.grants, ...other.grants], this.catalog);
  }

  private isNamespaced(type: TypeRef): boolean {
    return this.catalog?.kindOf(type)?.namespaced === true;
  }
}

export const FULL_VISIBILITY = new Visibility([grant.everything]);
