import { namespaceNamed } from '@/lib/diagnose/evidence/absence';
import { starterOf } from '@/lib/diagnose/finalizers/controller-finder';
import { bindingsLeftBy } from '@/lib/diagnose/finalizers/left-binding';
import { neededBy } from '@/lib/diagnose/finalizers/needed-by';
import { lookUp } from '@/lib/graph/controllers/catalogue';
import { finalizersOf, isTerminating } from '@/lib/model/resource';
import type { Ecosystem } from '../ecosystem';
import { knownMessage, paused } from './causes';
import { catalogueOf, waitsOf } from './finalizers';
import { KeptValues } from './kept-values';
import { orderAmong } from './order';
import { pausedByOthers, pauseOn } from './pauses';
import { refersTo } from './references';
import { RuleSet } from './rule-set';
import type { Rule } from './schema';
import { traitsOf } from './traits';

/** The name also names the field in which objects keep the values that these rules read. */
export function compileRules(name: 'shippedRules' | 'userRules', all: readonly Rule[]): Ecosystem {
  const rules = new RuleSet(all.filter(saysMoreThanCatalogue));
  const values = new KeptValues(rules, name);
  const finalizers = catalogueOf(all);
  return {
    name,
    fields: { ...values.fields, annotations: finalizers.flatMap(({ drain }) => drain?.stoppedBy ?? []) },
    readsFieldsOf: (type) => values.readsFieldsOf(type),
    traitsOf: (resource) => {
      const own = rules.for(resource);
      return own.length > 0 || resource.role === 'namespace' ? traitsOf(resource, own, values) : undefined;
    },
    relations: [refersTo(rules, values)],
    orderAmong: (byType) => orderAmong(rules, byType),
    blockers: [pausedByOthers(rules, values)],
    finalizers,
    waits: [(waiter, { graph }) => (isTerminating(waiter) ? waitsOf(rules, graph, waiter) : [])],
    evidenceOf: (waiter, { graph }) =>
      [
        ...waitsOf(rules, graph, waiter).map(({ on }) => on.ref),
        ...finalizersOf(waiter).flatMap((one) => starterOf(graph, lookUp(graph, one, waiter), waiter) ?? []),
        ...(isTerminating(waiter) ? finalizersOf(waiter) : [])
          .flatMap((one) => bindingsLeftBy(graph, lookUp(graph, one, waiter)))
          .flatMap(({ binding, account }) => [binding.ref, namespaceNamed(account.namespace ?? '')]),
        ...neededBy(graph, waiter),
        pauseOn(graph, waiter, rules, values)?.holder.ref ?? [],
      ].flat(),
    causes: { pause: [paused(rules, values)], error: [knownMessage(rules)] },
    phrases: all.flatMap(({ messages = [] }) => messages.map(({ contains }) => contains)),
  };
}

/** Most of the catalogue is for every kind, and need not be looked through for every object. */
function saysMoreThanCatalogue({ kinds, exceptKinds, finalizers = [], ...rest }: Rule): boolean {
  return Object.keys(rest).length > 0 || finalizers.some(({ waitsFor }) => waitsFor);
}
