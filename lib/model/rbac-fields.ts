import { z } from 'zod';
import { maybe, text, texts } from './fields';
import { labels } from './pod-fields';

/** What is kept of roles and bindings, which show what each controller may change. */

const policyRule = z.object({ apiGroups: texts, resources: texts, verbs: texts, resourceNames: texts });
const subject = z.object({ kind: z.string(), name: z.string(), namespace: text });

export const rbacFields = {
  rules: maybe(z.array(policyRule)),
  aggregationRule: maybe(z.object({ clusterRoleSelectors: z.array(z.object({ matchLabels: labels })) })),
  roleRef: maybe(z.object({ kind: z.string(), name: z.string() })),
  // The names of people and their groups say nothing of a controller.
  subjects: maybe(z.array(subject).transform((all) => all.filter(isAboutServiceAccounts))),
};

function isAboutServiceAccounts({ kind, name }: Subject): boolean {
  return kind === 'ServiceAccount' || name.startsWith('system:serviceaccount');
}

export type PolicyRule = z.infer<typeof policyRule>;
export type Subject = z.infer<typeof subject>;
