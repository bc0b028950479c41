import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { stringify } from 'yaml';

/** The product acts as `teardown`. The others do the test's set-up and play the controllers. */
export const INFRASTRUCTURE_USERS = ['admin', 'crossplane', 'controller-manager'] as const;
const ADMINISTRATORS = ['teardown', ...INFRASTRUCTURE_USERS] as const;
/** These have no rights until a test binds a role to them. */
const PLAIN_USERS = ['viewer', 'operator', 'alice', 'bob', 'claimant'] as const;

export type User = (typeof ADMINISTRATORS)[number] | (typeof PLAIN_USERS)[number];

export interface Users {
  tokenFile: string;
  tokenFor(user: User): string;
  kubeconfigFor(user: User): string;
}

export function createUsers(folder: string, server: string, ca: string): Users {
  const secret = randomUUID();
  const tokenFile = path.join(folder, 'tokens.csv');
  const tokenFor = (user: User) => `${user}-${secret}`;
  const kubeconfigFor = (user: User) => path.join(folder, `${user}.kubeconfig`);
  const rows = [
    ...ADMINISTRATORS.map((user) => `${tokenFor(user)},${user},${user},system:masters`),
    ...PLAIN_USERS.map((user) => `${tokenFor(user)},${user},${user}`),
  ];
  writeFileSync(tokenFile, rows.join('\n'));
  for (const user of [...ADMINISTRATORS, ...PLAIN_USERS]) {
    const name = 'test-cluster';
    const kubeconfig = {
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': name,
      clusters: [{ name, cluster: { server, 'certificate-authority-data': btoa(ca) } }],
      users: [{ name: user, user: { token: tokenFor(user) } }],
      contexts: [{ name, context: { cluster: name, user } }],
    };
    writeFileSync(kubeconfigFor(user), stringify(kubeconfig));
  }
  return { tokenFile, tokenFor, kubeconfigFor };
}
