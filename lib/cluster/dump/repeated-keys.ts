import * as yaml from 'js-yaml';
import { isRecord } from '@/lib/model/kube-object';

/**
 * Takes the last of a repeated key, as kubectl does. Beside `metadata` a repeat is still refused, because there it
 * means that two objects have run together, and one would be lost.
 */
export function loadWithRepeatedKeys(text: string, options: yaml.LoadOptions): unknown {
  const open: { keys?: Set<unknown>; repeatedAt?: number }[] = [];
  const listener = (event: yaml.EventType, state: yaml.State): void => {
    if (event === 'open') return void open.push({});
    const line = open.pop()?.repeatedAt;
    const result: unknown = state.result;
    if (line !== undefined && isRecord(result) && isRecord(result.metadata))
      throw Object.assign(new yaml.YAMLException('duplicated mapping key'), { mark: { line } });
    const parent = open.at(-1);
    if (!parent || state.input[state.position] !== ':') return;
    if (parent.keys?.has(result)) parent.repeatedAt ??= state.line;
    (parent.keys ??= new Set()).add(result);
  };
  return yaml.load(text, { ...options, json: true, listener });
}
