import type { ListRights } from '@/lib/cluster/cluster';
import type { Kind } from '@/lib/model/kind';
import { groupOf, typeKey } from '@/lib/model/ref';
import { listOf } from '@/lib/model/wording';

/** A place is a namespace, or this. */
export const EVERYWHERE = '';

/** The limit on watches in namespaces that the user did not name. A connection carries about a hundred. */
const MOST_FURTHER_WATCHES = 2000;

interface Grant {
  /** `group/resource`, either of which may be `*`. */
  listable: Set<string>;
  isComplete: boolean;
}

/** Decides where to list each kind, from the user's RBAC rules and the requests that were refused so far. */
export class Rights {
  /** Increases whenever a kind may have become readable somewhere new. */
  version = 0;
  private readonly grants = new Map<string, Grant>();
  /** The messages of refused requests, oldest first. */
  private readonly refusals = new Map<string, string>();
  private retried = new Set<string>();
  private further: string[] = [];

  constructor(
    private readonly user: string,
    /** The namespaces that the person named: the context's, and that of `-n`. */
    readonly named: readonly string[],
  ) {}

  placesFor(kind: Kind): string[] {
    if (this.isWorthAsking(kind, EVERYWHERE)) return [EVERYWHERE];
    const namespaces = kind.namespaced ? [...this.named, ...this.further] : [];
    return namespaces.filter((namespace) => this.isWorthAsking(kind, namespace));
  }

  whyNot(kind: Kind): string {
    const where = kind.namespaced ? `in the whole cluster, or in ${listOf(this.named)}` : 'in this cluster';
    return (
      this.refusals.get(keyOf(kind, EVERYWHERE)) ??
      `${this.user} cannot list resource "${kind.plural}" ${where}.`
    );
  }

  /** If there is no answer, the earlier rules stay. */
  noteRules(place: string, answer: ListRights | undefined): void {
    const earlier = this.grants.get(place);
    if (earlier && !answer) return;
    const pairs = (answer?.rules ?? []).flatMap(({ apiGroups, resources }) =>
      apiGroups.flatMap((group) => resources.map((resource) => `${group}/${resource}`)),
    );
    const grant = { listable: new Set(pairs), isComplete: answer?.isComplete ?? false };
    this.grants.set(place, grant);
    if (earlier && pairs.some((pair) => !earlier.listable.has(pair))) this.refusals.clear();
    this.version += 1;
  }

  forget(namespace: string): void {
    this.grants.delete(namespace);
  }

  noteRefused(kind: Kind, place: string, reason: string): void {
    this.refusals.set(keyOf(kind, place), reason);
  }

  /** When one refused request succeeds on a retry, the others are likely to succeed too. */
  noteRead(kind: Kind, place: string): void {
    if (!this.retried.has(keyOf(kind, place))) return;
    this.retried.clear();
    this.refusals.clear();
    this.version += 1;
  }

  /** Rights that no rule shows can only be found by trying, so a few of the oldest refusals are tried again. */
  retry(amount: number): void {
    this.retried = new Set([...this.refusals.keys()].slice(0, amount));
    for (const key of this.retried) this.refusals.delete(key);
    this.version += 1;
  }

  /** Picks the further namespaces to read: those whose rules add something, as many as can be watched. */
  choose(kinds: readonly Kind[]): void {
    const confined = kinds.filter((kind) => kind.namespaced && !this.allows(kind, EVERYWHERE));
    const others = [...this.grants.keys()].filter((place) => !this.isNamed(place));
    let watches = 0;
    this.further = others.filter((namespace) => {
      const added = confined.filter((kind) => this.allows(kind, namespace)).length;
      watches += added;
      return added > 0 && watches <= MOST_FURTHER_WATCHES;
    });
  }

  private isWorthAsking(kind: Kind, place: string): boolean {
    if (this.refusals.has(keyOf(kind, place))) return false;
    // An authorizer other than RBAC, as on EKS and GKE, does not report its rules.
    const areRulesUnknown = this.isNamed(place) && this.grants.get(place)?.isComplete === false;
    // Multi-tenancy proxies allow listing namespaces although no rule says so.
    return areRulesUnknown || typeKey(kind) === 'Namespace' || this.allows(kind, place);
  }

  private isNamed(place: string): boolean {
    return place === EVERYWHERE || this.named.includes(place);
  }

  private allows(kind: Kind, place: string): boolean {
    const listable = this.grants.get(place)?.listable;
    return [groupOf(kind), '*'].some((group) =>
      [kind.plural, '*'].some((resource) => listable?.has(`${group}/${resource}`)),
    );
  }
}

function keyOf(kind: Kind, place: string): string {
  return `${typeKey(kind)}/${place}`;
}
