import pLimit from 'p-limit';
import type { Clock } from '@/lib/cluster/clock';
import type { Cluster } from '@/lib/cluster/cluster';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import type { Kind } from '@/lib/model/kind';
import { EVERYWHERE, type Rights } from './rights';

const REVIEWS_AT_ONCE = 16;
const MOST_NAMESPACES = 500;
const RECHECK_MS = 60_000;
/** How many namespaces, and how many refusals, each recheck tries again. */
const RECHECKED = 10;

/** Asks the cluster for its rules. It does nothing until some kind cannot be read everywhere. */
export class RightsReview {
  private pending = 0;
  private readonly limit = pLimit(REVIEWS_AT_ONCE);
  /** The listed namespaces, with the one that was asked about longest ago first. */
  private readonly asked = new Set<string>();
  private needsNamespaces = false;
  private cancelRecheck?: () => void;
  private isStopped = false;

  constructor(
    private readonly source: { cluster: Cluster; clock: Clock; graph: Graph },
    private readonly rights: Rights,
    private readonly onAnswers: () => void,
  ) {}

  get isAsking(): boolean {
    return this.pending > 0;
  }

  /** For a kind that cannot be read everywhere. */
  lookFurtherFor({ namespaced }: Kind): void {
    if (!this.cancelRecheck) this.recheckLater();
    if (!namespaced || this.needsNamespaces) return;
    this.needsNamespaces = true;
    void this.ask(this.rights.named);
    this.askAboutNewNamespaces();
  }

  askAboutNewNamespaces(): void {
    if (!this.needsNamespaces) return;
    const listed = new Set(this.source.graph.all(by.role('namespace')).map(({ ref }) => ref.name));
    for (const namespace of this.asked) {
      if (listed.has(namespace)) continue;
      this.asked.delete(namespace);
      this.rights.forget(namespace);
    }
    const added = [...listed]
      .filter((namespace) => !this.asked.has(namespace) && !this.rights.named.includes(namespace))
      .slice(0, MOST_NAMESPACES - this.asked.size);
    for (const namespace of added) this.asked.add(namespace);
    if (added.length > 0) void this.ask(added);
  }

  stop(): void {
    this.isStopped = true;
    this.cancelRecheck?.();
  }

  private recheckLater(): void {
    if (!this.isStopped) this.cancelRecheck = this.source.clock.after(RECHECK_MS, () => void this.recheck());
  }

  private async recheck(): Promise<void> {
    const due = [...this.asked].slice(0, RECHECKED);
    for (const namespace of due) this.asked.delete(namespace);
    for (const namespace of due) this.asked.add(namespace);
    this.rights.retry(RECHECKED);
    await this.ask([EVERYWHERE, ...(this.needsNamespaces ? this.rights.named : []), ...due]);
    this.recheckLater();
  }

  private async ask(places: readonly string[]): Promise<void> {
    const { cluster } = this.source;
    this.pending += 1;
    const answers = await this.limit.map(places, (place) =>
      cluster.listRights(place === EVERYWHERE ? undefined : place).catch(() => undefined),
    );
    this.pending -= 1;
    if (this.isStopped) return;
    places.forEach((place, index) => this.rights.noteRules(place, answers[index]));
    this.onAnswers();
  }
}
