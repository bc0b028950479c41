import { messageOf, Problem } from '@/lib/model/problem';
import { CONFIG_MAP, nameOf, refTo, type Key } from './keys';
import type { SignOuts } from './sign-outs';
import type { Storage } from './storage';

/** Each is an empty record. It counts whoever signed it, because it can only shut someone out. */
export class ClusterSignOuts implements SignOuts {
  readonly storeId: string;
  private heardOf = new Set<string>();

  constructor(private readonly storage: Storage) {
    const { home, inventory } = storage;
    this.storeId = `${home.clusterId}/${home.namespace}`;
    const catchUp = (): void => {
      this.heardOf = new Set(inventory.holdings('sign-out').map(({ id }) => id));
    };
    this.subscribe(catchUp);
    catchUp();
  }

  async add(session: string): Promise<void> {
    try {
      await this.storage.records.put(keyOf(session), '');
    } catch (error) {
      // Another tab may have been first.
      if (!(await this.has(session))) throw error;
    }
  }

  async has(session: string): Promise<boolean> {
    const { home, inventory } = this.storage;
    const key = keyOf(session);
    const found = await home.cluster
      .get(refTo(CONFIG_MAP, home.namespace, nameOf(key)))
      .catch((error: unknown) => {
        throw new Problem(
          'not-ready',
          `The cluster cannot be asked whether you are still signed in: ${messageOf(error)}`,
        );
      });
    if (found) inventory.note(key, found);
    return found !== undefined;
  }

  hasHeardOf(session: string): boolean {
    return this.heardOf.has(session);
  }

  subscribe(listener: () => void): () => void {
    return this.storage.inventory.changes.add((key) => {
      if (!key || key.type === 'sign-out') listener();
    });
  }
}

function keyOf(session: string): Key {
  return { type: 'sign-out', id: session };
}
