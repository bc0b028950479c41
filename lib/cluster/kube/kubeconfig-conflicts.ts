import type { ClusterSettings, UserSettings } from './kubeconfig-file';

/** Settings that kubectl refuses. To pick one of them would be to guess whom to act as, or whom to trust. */
export function conflictIn(cluster: ClusterSettings, user: UserSettings): string | undefined {
  const settings = { ...cluster, ...user };
  const exclusive = [
    ['certificate-authority', 'certificate-authority-data'],
    ['certificate-authority', 'insecure-skip-tls-verify'],
    ['certificate-authority-data', 'insecure-skip-tls-verify'],
    ['client-certificate', 'client-certificate-data'],
    ['client-key', 'client-key-data'],
    ['token', 'username'],
    ['tokenFile', 'username'],
    ['exec', 'auth-provider'],
  ] as const;
  const pair = exclusive.find((fields) => fields.every((field) => settings[field]));
  if (pair) return `it sets both ${pair.join(' and ')}`;
  if (
    (user['client-certificate'] || user['client-certificate-data']) &&
    !user['client-key'] &&
    !user['client-key-data']
  )
    return 'it has a client certificate but no client-key';
  if (
    !user.as &&
    (user['as-uid'] || user['as-groups']?.length || Object.keys(user['as-user-extra'] ?? {}).length > 0)
  )
    return 'it impersonates a UID, groups or extra fields, but names no user in "as"';
  const provider = user['auth-provider']?.name ?? 'oidc';
  if (provider !== 'oidc')
    return `kubectl no longer has the auth-provider "${provider}", so use an exec plugin instead`;
  return undefined;
}
