const NOTHING: readonly never[] = [];
/** Most keys have a few values, and an array of those is a fifth of the size of a Set, and quicker. */
const LONGEST_ARRAY = 32;

/** Distinct values for each key, in the order added. */
export class MultiMap<Value> {
  /** An array is never changed in place, so a frozen map can share it. */
  private readonly buckets = new Map<string, readonly Value[] | Set<Value>>();
  /** A frozen map holds only the keys that its original has changed since. */
  private original?: MultiMap<Value>;
  private frozen: readonly MultiMap<Value>[] = NOTHING;

  /** Always an array, since a loop that meets Sets too is slow. */
  get(key: string): readonly Value[] {
    const bucket = this.bucketOf(key);
    return bucket instanceof Set ? [...bucket] : bucket;
  }

  has(key: string): boolean {
    return this.bucketOf(key) !== NOTHING;
  }

  includes(key: string, value: Value): boolean {
    const bucket = this.bucketOf(key);
    return bucket instanceof Set ? bucket.has(value) : bucket.includes(value);
  }

  add(key: string, value: Value): void {
    this.keepForFrozen(key);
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
    this.keepForFrozen(key);
    if ((bucket instanceof Set ? bucket.size : bucket.length) === 1) this.buckets.delete(key);
    else if (bucket instanceof Set) bucket.delete(value);
    else this.buckets.set(key, bucket.toSpliced(bucket.indexOf(value), 1));
  }

  /** Makes this empty map read as the other does now, until the returned function is called. It must not be changed. */
  freezeAs(original: MultiMap<Value>): () => void {
    this.original = original;
    original.frozen = [...original.frozen, this];
    return () => (original.frozen = original.frozen.filter((one) => one !== this));
  }

  private bucketOf(key: string): readonly Value[] | Set<Value> {
    return this.buckets.get(key) ?? this.original?.bucketOf(key) ?? NOTHING;
  }

  private keepForFrozen(key: string): void {
    for (const { buckets } of this.frozen) if (!buckets.has(key)) buckets.set(key, this.get(key));
  }
}
