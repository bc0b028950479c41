import * as z from 'zod';
import { maybe, text, texts } from '@/lib/model/fields';
import type { KubeObject } from '@/lib/model/kube-object';
import { typeKey } from '@/lib/model/ref';

/** The policies that a mutating webhook carries out. All that is kept of one is whether it changes a Pod's spec on an update. */

const filter = z.object({ resources: maybe(z.object({ kinds: texts, operations: texts })) });
const kyverno = z.object({
  rules: z.array(
    z.object({
      match: maybe(filter.extend({ any: maybe(z.array(filter)), all: maybe(z.array(filter)) })),
      preconditions: z.unknown().optional(),
      mutate: maybe(z.looseObject({ targets: z.unknown().optional() })),
    }),
  ),
});

function kyvernoChangesPods(spec: unknown): boolean {
  return (kyverno.safeParse(spec).data?.rules ?? []).some(({ match, preconditions, mutate }) => {
    if (!match || !mutate || mutate.targets || !/["/]spec["/]/.test(JSON.stringify(mutate))) return false;
    if (JSON.stringify(preconditions ?? '').includes('request.operation')) return false;
    return [match, ...(match.any ?? []), ...(match.all ?? [])].some(({ resources }) => {
      const { kinds = [], operations = ['UPDATE'] } = resources ?? {};
      return kinds.some((kind) => /(^|\/)Pod$/.test(kind)) && operations.includes('UPDATE');
    });
  });
}

const gatekeeper = z.object({
  location: text,
  applyTo: z.array(z.object({ kinds: texts, operations: texts })),
});

function gatekeeperChangesPods(spec: unknown): boolean {
  const { location, applyTo = [] } = gatekeeper.safeParse(spec).data ?? {};
  return (
    location?.startsWith('spec') === true &&
    applyTo.some(
      ({ kinds, operations = ['UPDATE'] }) => kinds?.includes('Pod') && operations.includes('UPDATE'),
    )
  );
}

export const MUTATORS = new Map([
  ['ClusterPolicy.kyverno.io', kyvernoChangesPods],
  ['Policy.kyverno.io', kyvernoChangesPods],
  ['Assign.mutations.gatekeeper.sh', gatekeeperChangesPods],
  ['ModifySet.mutations.gatekeeper.sh', gatekeeperChangesPods],
]);

const KINDS = new Set([...MUTATORS.keys()].map((type) => type.split('.')[0]));

export function changesPods(object: KubeObject): boolean {
  return KINDS.has(object.kind) && MUTATORS.get(typeKey(object))?.(object.spec) === true;
}
