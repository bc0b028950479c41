import { msg } from '@/lib/model/message';
import { isTerminating, type Resource } from '@/lib/model/resource';
import type { BlockerCheck, Scope } from '../check';
import { toolIn, toolOf } from '../guard-rails';
import type { Blocker } from '../plan';

/** Some namespaces and workloads hold up the whole cluster, however the plan came to reach them. */
export const guardRail: BlockerCheck = (scope) =>
  scope.reach.members
    .filter(
      (member) => (member.role === 'namespace' || toolOf(scope.graph, member)) && !isTerminating(member),
    )
    .flatMap((member) => (member.role === 'namespace' ? forNamespace : forWorkload)(scope, member) ?? []);

function hintFor(title: string): string {
  return `Nothing that depends on ${title} could finish deleting afterwards. To remove it all the same, override the guard rail.`;
}

/** A manager can prune a tool and leave its namespace. Whoever names the workload itself knows what it is. */
function forWorkload({ graph, reach, targets, consent }: Scope, workload: Resource): Blocker | undefined {
  const tool = toolOf(graph, workload);
  const { ref } = workload;
  if (!tool || consent.overrides(workload, 'guard-rails') || targets.some(({ uid }) => uid === ref.uid))
    return undefined;
  if (graph.edgesTo(ref.uid, 'contains').some(({ from }) => reach.has(from.id))) return undefined;
  const message = msg`${tool.title} runs as ${ref}, which would go too.`;
  return { code: 'guard-rail', message, hint: hintFor(tool.title), subject: ref, override: 'guard-rails' };
}

function forNamespace({ graph, consent }: Scope, namespace: Resource): Blocker | undefined {
  const { ref } = namespace;
  const tool = consent.overrides(namespace, 'guard-rails') ? undefined : toolIn(graph, namespace);
  if (!tool) return undefined;
  return {
    code: 'guard-rail',
    message: tool.workload
      ? msg`${tool.title} runs in ${ref}, as ${tool.workload.ref}.`
      : msg`${tool.title} usually runs in ${ref}, whose workloads could not be read.`,
    hint: hintFor(tool.title),
    subject: ref,
    cause: tool.workload?.ref,
    override: 'guard-rails',
  };
}
