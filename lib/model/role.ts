export const ROLES = [
  'claim',
  'composite',
  'managed',
  'usage',
  'config',
  'config-usage',
  'package',
  'revision',
  'xrd',
  'crd',
  'namespace',
  'plain',
] as const;

/** The part that an object plays in deletion. */
export type Role = (typeof ROLES)[number];

/** Claims and XRs: the parents that make their children again, and that can be paused. */
export function isComposing({ role }: { role: Role }): boolean {
  return role === 'claim' || role === 'composite';
}
