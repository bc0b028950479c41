import { isRecord } from './kube-object';
import { isSameJson } from './same-json';

/** Equal to `latest`, but made of the parts of `earlier` wherever those are the same. It changes neither. */
export function reuseUnchanged<Value>(earlier: unknown, latest: Value): Value {
  if (isSameJson(earlier, latest)) return earlier as Value;
  if (Array.isArray(earlier) && Array.isArray(latest)) {
    return latest.map((item: unknown, index) => reuseUnchanged(earlier[index], item)) as Value;
  }
  if (!isRecord(earlier) || !isRecord(latest)) return latest;
  const merged: Record<string, unknown> = { ...latest };
  for (const key in merged) merged[key] = reuseUnchanged(earlier[key], merged[key]);
  return merged as Value;
}
