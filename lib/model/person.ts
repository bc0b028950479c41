import * as z from 'zod';

/** Someone who has signed in, by the names that the cluster's RBAC knows. */
export const personSchema = z.object({ user: z.string().min(1), groups: z.array(z.string()) });

export type Person = z.infer<typeof personSchema>;

/** Kubernetes keeps these names for itself, and `system:masters` passes every check. */
export function isSystemName(name: string): boolean {
  return name.trim().startsWith('system:');
}
