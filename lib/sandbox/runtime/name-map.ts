import { typeKey, type Ref } from '@/lib/model/ref';

/** A Map by `nameKey`, which spares building and hashing that key. A simulation does little but look objects up. */
export class NameMap<Value> {
  private readonly types = new Map<string, Map<string, Map<string, Value>>>();

  get(ref: Ref): Value | undefined {
    return this.namesBeside(ref)?.get(ref.name);
  }

  set(ref: Ref, value: Value): void {
    const names = this.namesBeside(ref);
    if (names) return void names.set(ref.name, value);
    const namespaces = this.types.get(typeKey(ref)) ?? new Map<string, Map<string, Value>>();
    this.types.set(typeKey(ref), namespaces.set(ref.namespace ?? '', new Map([[ref.name, value]])));
  }

  delete(ref: Ref): void {
    this.namesBeside(ref)?.delete(ref.name);
  }

  *values(): Iterable<Value> {
    for (const namespaces of this.types.values())
      for (const names of namespaces.values()) yield* names.values();
  }

  private namesBeside(ref: Ref): Map<string, Value> | undefined {
    return this.types.get(typeKey(ref))?.get(ref.namespace ?? '');
  }
}
