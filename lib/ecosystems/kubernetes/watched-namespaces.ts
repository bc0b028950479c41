import * as z from 'zod';
import { maybe, text, texts } from '@/lib/model/fields';
import type { KubeObject } from '@/lib/model/kube-object';

const FLAG = /^--?watch-namespace(?:=(.*))?$/;
const NAMESPACE = /^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/;

/** The names in a controller's `--watch-namespace`. They are all that is kept of its arguments and variables. */
export const watchedNamespaces = z.array(z.string().regex(NAMESPACE)).or(z.literal('unknown'));

const variable = z.object({
  name: z.string(),
  value: text,
  valueFrom: maybe(z.object({ fieldRef: maybe(z.object({ fieldPath: text })) })),
});
const container = z.object({ command: texts, args: texts, env: maybe(z.array(variable)) });
const workloadSpec = z.object({ template: z.object({ spec: z.object({ containers: z.array(container) }) }) });

/** Nothing if the workload is not limited in this way. */
export function namespacesWatchedBy({
  metadata,
  spec,
}: KubeObject): z.infer<typeof watchedNamespaces> | undefined {
  const containers = workloadSpec.safeParse(spec).data?.template.spec.containers ?? [];
  const values = new Set(containers.flatMap((one) => valuesOfFlag(one, metadata.namespace)));
  // An empty value is the chart's default, which a second flag replaces.
  values.delete('');
  const [value, another] = values;
  if (value === undefined) return undefined;
  const names = value.split(',').map((name) => name.trim());
  return another === undefined && names.every((name) => NAMESPACE.test(name)) ? names : 'unknown';
}

/** A variable whose value is not in the spec stays as it is written. */
function valuesOfFlag(
  { command = [], args = [], env = [] }: z.infer<typeof container>,
  own?: string,
): string[] {
  const valueOf = (name: string): string | undefined => {
    const found = env.findLast((one) => one.name === name);
    if (!found?.valueFrom) return found && (found.value ?? '');
    return found.valueFrom.fieldRef?.fieldPath === 'metadata.namespace' ? own : undefined;
  };
  const words = [...command, ...args];
  return words.flatMap((word, index) => {
    const flag = FLAG.exec(word);
    const value = flag ? (flag[1] ?? words[index + 1]) : undefined;
    return value?.replaceAll(/\$\((\w+)\)/g, (written, name: string) => valueOf(name) ?? written) ?? [];
  });
}
