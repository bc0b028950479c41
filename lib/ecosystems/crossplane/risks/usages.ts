import { whereDefined, type Risk } from '@/lib/check/risk';
import type { Graph } from '@/lib/graph/graph';
import { endOfUsage, flawOf } from '@/lib/graph/guards';
import { by } from '@/lib/graph/index-keys';
import { list, msg, type Message } from '@/lib/model/message';
import { compareRefs } from '@/lib/model/ref';
import { isProtection, isTerminating, type Resource } from '@/lib/model/resource';
import { atOnce } from '@/lib/model/work';
import { FLAWS } from '../causes/usage-ineffective';
import type { Link } from '../hazards/composed-usage';
import { linksAsYaml } from '../hazards/usage-yaml';
import { ENDS, isUndecided, meantBy, missAt, type EndName } from './ends';

const PURPOSE: Record<EndName, string> = { of: 'what it protects', by: 'its user' };

interface Fault {
  /** Completes a sentence that starts with the Usage. */
  note: Message;
  repair: string;
}

/** The Usages that do not do what they were written for, each with one that would. */
export function usageRisks(graph: Graph, scope: ReadonlySet<Resource>): Risk[] {
  const usages = graph.all(by.role('usage')).sort((a, b) => compareRefs(a.ref, b.ref));
  return usages.flatMap((usage): Risk[] => {
    const fault = isTerminating(usage) ? undefined : faultOf(graph, usage);
    if (!fault) return [];
    const [needed = [], users = []] = ENDS.map((end) => meantBy(graph, usage, end));
    if (![usage, ...needed, ...users].some((one) => scope.has(one))) return [];
    const links = linksOf(usage, needed, users);
    const fix = links.length > 0 ? atOnce(linksAsYaml(graph, links)) : undefined;
    const place = whereDefined(graph, usage);
    const advice = fix
      ? msg`If it is meant to keep ${list(needed.map(({ ref }) => ref))}, replace ${place}.`
      : msg`${fault.repair}. If it is not needed, remove ${place}.`;
    const message = msg`${usage.ref} ${fault.note}.`;
    const remove = fix === undefined ? undefined : usage.ref;
    return [{ code: 'usage-ineffective', message, subject: usage.ref, stranded: [], advice, fix, remove }];
  });
}

function linksOf(usage: Resource, needed: Resource[], users: Resource[]): Link[] {
  if (isProtection(usage)) return needed.map((used) => ({ used, reason: usage.traits.guard?.reason }));
  // Where the ends overlap, a Usage for each pair would make a cycle.
  if (users.some((user) => needed.includes(user))) return [];
  return users.flatMap((user) => needed.map((used) => ({ used, user })));
}

function faultOf(graph: Graph, usage: Resource): Fault | undefined {
  const [ofRender] = ENDS.flatMap((end) => faultOfRendered(graph, usage, end) ?? []);
  if (ofRender) return ofRender;
  const flaw = flawOf(graph, usage);
  if (flaw === 'unresolved-of' && isUndecided(usage, 'of')) return undefined;
  if (flaw === 'unresolved-by' && isUndecided(usage, 'by')) return undefined;
  if (flaw) return { note: `${FLAWS[flaw].note}, so it protects nothing`, repair: FLAWS[flaw].repair };
  const used = endOfUsage(graph, usage, 'of');
  if (used?.presence !== 'missing' || !graph.catalog.isComplete) return undefined;
  return {
    note: msg`names ${used.ref}, which does not exist, so it protects nothing`,
    repair: 'Correct spec.of',
  };
}

function faultOfRendered(graph: Graph, usage: Resource, end: EndName): Fault | undefined {
  const why = missAt(usage, end)?.why;
  if (!why || why === 'elsewhere') return undefined;
  const meant = list(meantBy(graph, usage, end).map(({ ref }) => ref));
  switch (why) {
    case 'none':
      return {
        note: `has a selector for ${PURPOSE[end]} that matches nothing in the render, so it protects nothing`,
        repair: FLAWS[`unresolved-${end}`].repair,
      };
    case 'several':
      return {
        note: msg`has a selector for ${PURPOSE[end]} that matches ${meant}, and Crossplane takes only the first that it finds`,
        repair: `Give spec.${end} labels that match one object`,
      };
    case 'generated-name':
      return {
        note: msg`refers to ${meant} by name, but that name will be generated, so it protects nothing`,
        repair: `Give spec.${end} a resourceSelector`,
      };
  }
}
