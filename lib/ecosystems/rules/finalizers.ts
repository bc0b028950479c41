import type { Wait } from '@/lib/diagnose/waits/wait';
import type { CatalogueEntry, Remover } from '@/lib/graph/controllers/entry';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { objectsFrom, objectsTo } from '@/lib/graph/neighbours';
import { typeKey } from '@/lib/model/ref';
import { finalizersOf, type Resource } from '@/lib/model/resource';
import { matchesAny } from '@/lib/model/wildcard';
import { appliesTo, isOfKinds, type RuleSet } from './rule-set';
import type { FinalizerRule, Rule, WaitRule } from './schema';

export function catalogueOf(rules: readonly Rule[]): CatalogueEntry[] {
  return rules.flatMap((rule) =>
    (rule.finalizers ?? []).map(
      ({
        names,
        removedBy,
        loss,
        certainty,
        waitsFor,
        waitsForOthers,
        drain,
        needs,
        takesMinutes,
        ifSilent,
        destroysNothing,
      }): CatalogueEntry => ({
        finalizers: names,
        appliesTo: (type) => appliesTo(rule, type),
        remover: removerOf(removedBy),
        loss: loss.replace(/\.$/, ''),
        isVerified: certainty !== 'likely' || undefined,
        waitsForOthers: waitsFor !== undefined || waitsForOthers || undefined,
        drain,
        needs,
        takesMinutes,
        ifSilent,
        destroysNothing: destroysNothing === true || undefined,
      }),
    ),
  );
}

function removerOf({ name, runsIn, labels, ...where }: FinalizerRule['removedBy']): Remover {
  if (runsIn) return { name, locator: { by: runsIn, name: where.package } };
  if (!where.workload) return { name };
  const { workload, kind, startedFor, mayBeHidden, serves } = where;
  const pairs = Object.entries(labels ?? { 'app.kubernetes.io/name': workload, app: workload });
  return {
    name,
    locator: {
      workload: {
        name: workload,
        labels: pairs.map((pair) => pair.join('=')),
        kind,
        startedFor,
        mayBeHidden,
        serves,
      },
    },
  };
}

/** What each finalizer that the object has now is said to wait for. */
export function waitRulesOf(rules: RuleSet, resource: Resource): (WaitRule & { finalizer: string })[] {
  return finalizersOf(resource).flatMap((finalizer) => {
    const entries = rules.for(resource).flatMap(({ finalizers = [] }) => finalizers);
    const { waitsFor = [] } = entries.find(({ names }) => matchesAny(names, finalizer)) ?? {};
    return waitsFor.map((wait) => ({ ...wait, finalizer }));
  });
}

export function waitsOf(rules: RuleSet, graph: Graph, waiter: Resource): Wait[] {
  return waitRulesOf(rules, waiter).flatMap(({ finalizer, ...wait }) =>
    candidatesFor(wait, graph, waiter)
      .filter((on) => isAwaited(wait, waiter, on))
      .map((on) => ({
        waiter,
        on,
        finalizer,
        note:
          wait.among === 'referrers'
            ? 'is held while something refers to it'
            : `keeps ${finalizer} while an object that it waits for exists`,
      })),
  );
}

export function isAwaited({ kinds, among }: WaitRule, { ref, role }: Resource, other: Resource): boolean {
  const home = role === 'namespace' ? ref.name : ref.namespace;
  return (
    other.ref.uid !== ref.uid &&
    isOfKinds(kinds, other) &&
    (among !== 'namespace' || other.ref.namespace === home)
  );
}

function candidatesFor({ kinds, among }: WaitRule, graph: Graph, waiter: Resource): Resource[] {
  if (among === 'referrers') return [...new Set(objectsTo(graph, waiter, 'refers-to'))];
  if (among === 'dependents') return objectsFrom(graph, waiter, 'owns');
  return graph.catalog
    .entries()
    .filter(({ kind }) => isOfKinds(kinds, kind))
    .flatMap(({ kind }) => graph.all(by.type(typeKey(kind))));
}
