import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { isBuiltIn } from '@/lib/model/kind';
import { join, list, msg } from '@/lib/model/message';
import { typeKey, type Ref } from '@/lib/model/ref';
import type { Remedy } from '../finding';
import { describe, inNamespace, kubectl, target } from './commands';
import { instructions } from './remedy';

const BINDINGS = ['RoleBinding', 'ClusterRoleBinding'].map((kind) => `${kind}.rbac.authorization.k8s.io`);

/** What was deleted too early seldom went alone, so this names all that has to come back with it. */
export function restore(ref: Ref, alsoGone: Ref[], graph: Graph): Remedy {
  const lacksRights = typeKey(ref) === 'ServiceAccount' && !isBound(ref, graph);
  const wording = {
    id: 'restore',
    title: msg`Restore ${list([ref, ...alsoGone])}${lacksRights ? ', with its role and binding' : ''}`,
    consequence: join([
      'Apply it again from Git or a backup.',
      ...(lacksRights
        ? ['No binding is seen to name the account, and without one the cleanup is forbidden.']
        : []),
      ...(isBuiltIn(ref) ? [] : ['If it reads a Secret, that has to be there too.']),
      'The controller retries by itself and finishes the cleanup, so nothing is left behind.',
      'This does not help if the account or cluster that it gave access to is gone too. Nothing is left to clean up then, so let go.',
    ]),
  };
  const user = `--as=system:serviceaccount:${ref.namespace ?? ''}:${ref.name}`;
  return instructions(wording, [
    ...[ref, ...alsoGone].flatMap(applyAgain),
    ...(lacksRights ? [kubectl('auth', 'can-i', '--list', user, ...inNamespace(ref.namespace))] : []),
  ]);
}

/** A config that is going too was likely part of one stack with the server that wrote its Secret. */
export function checkServer(secret: Ref, config: Ref): Remedy {
  const wording = {
    id: 'restore',
    title: msg`Let go if the cluster or server behind ${secret} is gone too, or else restore that Secret`,
    consequence: msg`${config} is being deleted as well, so the server that it connects to may have been deleted with it. In that case nothing is left to clean up, and letting go loses nothing. Otherwise apply the Secret again from Git or a backup.`,
  };
  return instructions(wording, [describe(config), ...applyAgain(secret)]);
}

function applyAgain(ref: Ref): string[] {
  return [kubectl('apply', '-f', `./${ref.name}.yaml`), kubectl('get', ...target(ref))];
}

function isBound({ kind, name, namespace }: Ref, graph: Graph): boolean {
  return BINDINGS.flatMap((type) => graph.all(by.type(type))).some(({ ref, subjects }) =>
    subjects?.some(
      (one) => one.kind === kind && one.name === name && (one.namespace ?? ref.namespace) === namespace,
    ),
  );
}
