import { eventually, type ControlPlane } from './control-plane';

const RBAC = 'rbac.authorization.k8s.io';

interface Rule {
  apiGroups: string[];
  resources: string[];
  verbs: string[];
  resourceNames?: string[];
}

export const everything = (...verbs: string[]): Rule => ({ apiGroups: ['*'], resources: ['*'], verbs });

/** Binds a role, in a namespace or else in the whole cluster. Resolves once the API server goes by it. */
export async function grant(
  { admin }: ControlPlane,
  subject: { kind: 'User' | 'Group'; name: string },
  rules: Rule[],
  namespace?: string,
) {
  const metadata = { name: `for-${crypto.randomUUID()}`, namespace };
  const [apiVersion, kind] = [`${RBAC}/v1`, namespace ? 'Role' : 'ClusterRole'];
  const roleRef = { apiGroup: RBAC, kind, name: metadata.name };
  await admin.create({ apiVersion, kind, metadata, rules });
  await admin.create({
    apiVersion,
    kind: `${kind}Binding`,
    metadata,
    roleRef,
    subjects: [{ apiGroup: RBAC, ...subject }],
  });
  const person =
    subject.kind === 'User' ? { user: subject.name, groups: [] } : { user: 'member', groups: [subject.name] };
  const { verbs, apiGroups, resources } = rules[0]!;
  const permission = { verb: verbs[0]!, group: apiGroups[0]!, resource: resources[0]!, namespace };
  await eventually('the binding to count', () => admin.permits!(person, permission));
}

/** Gives a user every right in one namespace. */
export function grantNamespace(plane: ControlPlane, user: string, namespace: string) {
  return grant(plane, { kind: 'User', name: user }, [everything('*')], namespace);
}
