const NOTHING: readonly never[] = [];
/** Most keys have a few values, and an array of those is a fifth of the size of a Set, and quicker. */
const LONGEST_ARRAY = 32;

/** Distinct values for each key, in the order added. */
export class MultiMap<Value> {
  private readonly buckets = new Map<string, Value[] | Set<Value>>();

  /** Always an array, since a loop that meets Sets too is slow. Copy it before changing that key in the same loop. */
  get(key: string): readonly Value[] {
    const bucket = this.buckets.get(key) ?? NOTHING;
    return bucket instanceof Set ? [...bucket] : bucket;
  }

  has(key: string): boolean {
    return this.buckets.has(key);
  }

  includes(key: string, value: Value): boolean {
    const bucket = this.buckets.get(key) ?? [];
    return Array.isArray(bucket) ? bucket.includes(value) : bucket.has(value);
  }

  add(key: string, value: Value): void {
    const bucket = this.buckets.get(key);
    if (!bucket) this.buckets.set(key, [value]);
    else if (!Array.isArray(bucket)) bucket.add(value);
    else if (bucket.includes(value)) return;
    // `push` would reserve room for sixteen more.
    else if (bucket.length < LONGEST_ARRAY) this.buckets.set(key, bucket.toSpliced(bucket.length, 0, value));
    else this.buckets.set(key, new Set(bucket).add(value));
  }

  delete(key: string, value: Value): void {
    const bucket = this.buckets.get(key);
    if (!bucket) return;
    if (!Array.isArray(bucket)) bucket.delete(value);
    else if (bucket.includes(value)) bucket.splice(bucket.indexOf(value), 1);
    if ((Array.isArray(bucket) ? bucket.length : bucket.size) === 0) this.buckets.delete(key);
  }
}
