import type { Resource } from '@/lib/model/resource';
import type { Source } from '@/lib/source/source';
import { grant, type Scope } from './visibility';

/** Names of objects that have gone are kept, as messages still mention them, until they are this many too many. */
const MOST_DEPARTED = 10_000;
/** These are named after a kind or a group, which discovery tells everyone. */
const NAMED_AFTER_APIS = new Set(['CustomResourceDefinition', 'CompositeResourceDefinition', 'APIService']);

/** Which scopes of a source hold objects or are referred to, and where each name is in use. All viewers share it. */
export class NameIndex {
  /** Another array whenever a scope is added. */
  scopes: readonly Scope[] = [];
  /** Each name as it came into use in a scope. It only grows, until it is replaced by another array. */
  addedNames: string[] = [];
  private readonly scopesByKey = new Map<string, Scope>();
  private readonly scopesByName = new Map<string, Scope[]>();
  private readonly indexed = new Set<string>();
  private isOutdated = true;
  private wasSynced = false;
  private mark?: number;

  constructor(private readonly source: Source) {
    source.subscribe(() => (this.isOutdated = true));
  }

  /** Where an object has this name, or is in a namespace of this name. */
  scopesNaming(name: string): readonly Scope[] {
    return this.scopesByName.get(name) ?? [];
  }

  update(): this {
    if (!this.isOutdated) return this;
    this.isOutdated = false;
    const { graph, isSynced } = this.source;
    if (this.indexed.size > graph.size + MOST_DEPARTED || isSynced !== this.wasSynced) {
      this.wasSynced = isSynced;
      for (const index of [this.indexed, this.scopesByKey, this.scopesByName]) index.clear();
      this.scopes = [];
      this.addedNames = [];
      this.mark = undefined;
    }
    for (const resource of this.changed()) if (!this.indexed.has(resource.ref.uid)) this.count(resource);
    if (this.scopes.length !== this.scopesByKey.size) this.scopes = [...this.scopesByKey.values()];
    return this;
  }

  private changed(): Iterable<Resource> {
    const { graph, isSynced } = this.source;
    // Asking for changes reads the edges, and each kind that arrives would have many of them read again.
    if (!isSynced) return graph.resources();
    const { mark, uids } = graph.changesSince(this.mark);
    this.mark = mark;
    return uids ? [...uids].flatMap((uid) => graph.get(uid) ?? []) : graph.resources();
  }

  private count({ ref, role }: Resource): void {
    const { graph, isSynced } = this.source;
    const scope = this.scopeOf(ref);
    if (ref.namespace) this.note(ref.namespace, scope);
    // A ProviderConfigUsage is named by the UID of its resource.
    if (!NAMED_AFTER_APIS.has(ref.kind) && role !== 'config-usage') this.note(ref.name, scope);
    this.indexed.add(ref.uid);
    // Or an owner that was the last of its kind would show as hidden, not as gone. Half a graph has no true edges.
    for (const { from, to } of isSynced ? [...graph.edgesTo(ref.uid), ...graph.edgesFrom(ref.uid)] : [])
      for (const end of [from, to]) if (end.presence !== 'present') this.scopeOf(end.ref);
  }

  private scopeOf({ apiVersion, kind, namespace }: Scope): Scope {
    const key = grant.scope({ apiVersion, kind, namespace });
    const scope = this.scopesByKey.get(key) ?? { apiVersion, kind, namespace };
    this.scopesByKey.set(key, scope);
    return scope;
  }

  private note(name: string, scope: Scope): void {
    const scopes = this.scopesByName.get(name);
    if (scopes?.includes(scope)) return;
    if (scopes) scopes.push(scope);
    else this.scopesByName.set(name, [scope]);
    this.addedNames.push(name);
  }
}
