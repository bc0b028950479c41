import { existsSync, readFileSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import path from 'node:path';
import type { KubeContext } from './kube-context';

const SERVICE_ACCOUNT_FOLDER = '/var/run/secrets/kubernetes.io/serviceaccount';

/** The Pod's own service account, if we are running in one. */
export function inClusterContext(
  env: NodeJS.ProcessEnv,
  folder = SERVICE_ACCOUNT_FOLDER,
): KubeContext | undefined {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = env;
  const tokenFile = path.join(folder, 'token');
  const namespaceFile = path.join(folder, 'namespace');
  if (!host || !port || !existsSync(tokenFile)) return undefined;
  return {
    name: 'in-cluster',
    namespace:
      env.POD_NAMESPACE ||
      (existsSync(namespaceFile) && readFileSync(namespaceFile, 'utf8').trim()) ||
      'default',
    server: `https://${isIPv6(host) ? `[${host}]` : host}:${port}`,
    cluster: { 'certificate-authority': path.join(folder, 'ca.crt') },
    user: { tokenFile },
  };
}
