const NOTHING: readonly never[] = [];
/** Most keys have a few values, and an array of those is a fifth of the size of a Set, and quicker. */
const LONGEST_ARRAY = 32;

/** Distinct values for each key, in the order added. */
export class MultiMap<Value> {
  /** An array is never changed in place, so a copy can share it. */
  private buckets = new Map<string, readonly Value[] | Set<Value>>();

  /** Always an array, since a loop that meets Sets too is slow. */
  get(key: string): readonly Value[] {
    const bucket = this.buckets.get(key) ?? NOTHING;
    return bucket instanceof Set ? [...bucket] : bucket;
  }

  has(key: string): boolean {
    return this.buckets.has(key);
  }

  includes(key: string, value: Value): boolean {
    const bucket = this.buckets.get(key) ?? [];
    return bucket instanceof Set ? bucket.has(value) : bucket.includes(value);
  }

  add(key: string, value: Value): void {
    const bucket = this.buckets.get(key);
    if (!bucket) this.buckets.set(key, [value]);
    else if (bucket instanceof Set) bucket.add(value);
    else if (bucket.includes(value)) return;
    else if (bucket.length < LONGEST_ARRAY) this.buckets.set(key, bucket.toSpliced(bucket.length, 0, value));
    else this.buckets.set(key, new Set(bucket).add(value));
  }

  delete(key: string, value: Value): void {
    const bucket = this.buckets.get(key);
    if (!bucket || !this.includes(key, value)) return;
    if ((bucket instanceof Set ? bucket.size : bucket.length) === 1) this.buckets.delete(key);
    else if (bucket instanceof Set) bucket.delete(value);
    else this.buckets.set(key, bucket.toSpliced(bucket.indexOf(value), 1));
  }

  replaceWith(other: MultiMap<Value>): void {
    this.buckets = new Map(other.buckets);
    for (const [key, bucket] of other.buckets)
      if (bucket instanceof Set) this.buckets.set(key, new Set(bucket));
  }
}
