import { Catalog, type Gap, type KindEntry } from '@/lib/graph/catalog';
import { excerptOf, type Excerpt } from '@/lib/graph/excerpt';
import type { Graph } from '@/lib/graph/graph';
import type { Kind } from '@/lib/model/kind';
import type { TypeRef } from '@/lib/model/ref';
import type { Scope } from './visibility';
import type { Redactor } from './redactor';

/** A kind counts as read only where the person may list it, so that hidden never passes for gone. */
export class VisibleCatalog extends Catalog {
  /** What `excerptOf` finds. */
  readonly excerpt?: Excerpt;
  private readonly whole: Catalog;

  constructor(
    graph: Graph,
    private readonly redact: Redactor,
  ) {
    super(graph.catalog.isComplete);
    this.whole = graph.catalog;
    this.excerpt = redactExcerpt(graph, redact);
  }

  override entries(): KindEntry[] {
    return this.whole.entries().map((entry) => this.show(entry));
  }

  override entryOf(type: TypeRef): KindEntry | undefined {
    const entry = this.whole.entryOf(type);
    return entry && this.show(entry);
  }

  override kindsCalled(name: string): readonly Kind[] {
    return this.whole.kindsCalled(name);
  }

  override showsAbsence(scope: Scope): boolean {
    return !this.redact.hides(scope) && this.whole.showsAbsence(scope);
  }

  /** Only the server's own, or everyone with narrow rights would be warned of a thousand kinds. */
  override gaps(namespace?: string): Gap[] {
    return this.whole.gaps(namespace);
  }

  private show(entry: KindEntry): KindEntry {
    const { kind, state } = entry;
    if (!this.redact.hides(kind) || state === 'loading' || state === 'unread') return entry;
    const namespaces = this.redact.visibility
      .namespacesOf(kind)
      .filter((name) => (entry.namespaces?.includes(name) ?? true) && !this.redact.reveals(name));
    // A stale kind stays so even if it is read nowhere, for the page to say that it is not up to date.
    if (namespaces.length > 0 || state === 'stale') return { ...entry, namespaces };
    return { kind, state: 'unread', reason: 'it may not be listed' };
  }
}

function redactExcerpt(graph: Graph, redact: Redactor): Excerpt | undefined {
  const excerpt = excerptOf(graph);
  if (!excerpt) return undefined;
  const isVisible = (scope?: Scope): boolean => scope !== undefined && !redact.hides(scope);
  return {
    targets: excerpt.targets.map((target) => redact.ref(target)),
    covered: new Set([...excerpt.covered].filter((uid) => isVisible(graph.get(uid)?.ref))),
    absent: new Set([...excerpt.absent].filter((key) => isVisible(scopeOfNameKey(key)))),
  };
}

function scopeOfNameKey(key: string): Scope {
  const [type = '', namespace] = key.split('/');
  const [kind = '', ...group] = type.split('.');
  return { kind, namespace, apiVersion: group.length > 0 ? `${group.join('.')}/any` : 'v1' };
}
