import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { Problem } from '@/lib/model/problem';
import { listOf } from '@/lib/model/wording';
import { inClusterContext } from './in-cluster';
import type { KubeContext } from './kube-context';
import { conflictIn } from './kubeconfig-conflicts';
import {
  badKubeconfig,
  readKubeconfig,
  type ClusterSettings,
  type KubeconfigFile,
  type UserSettings,
} from './kubeconfig-file';

export interface KubeconfigOptions {
  kubeconfig?: string;
  context?: string;
}

export function loadContext(options: KubeconfigOptions, env = process.env): KubeContext {
  const paths = kubeconfigPaths(options, env);
  const inCluster = inClusterContext(env);
  if (paths.length > 0) {
    const files = paths.map((file) => path.resolve(file));
    const areFilesNamed = options.kubeconfig !== undefined || Boolean(env.KUBECONFIG);
    // In a Pod, kubectl uses the Pod's namespace for a context that names none.
    return {
      ...selectContext(paths.map(readKubeconfig), options.context, inCluster?.namespace),
      files,
      areFilesNamed,
    };
  }
  if (inCluster && options.context === undefined) return inCluster;
  throw new Problem(
    'no-kubeconfig',
    `No kubeconfig was found at ${env.KUBECONFIG || defaultPath(env)}.`,
    'Pass --kubeconfig FILE, or set KUBECONFIG.',
  );
}

/** A login such as `oc login` writes a new token into the kubeconfig. One for another server or user is never taken. */
export function withLatestToken(context: KubeContext): KubeContext {
  if (!(context.user.token || context.user['auth-provider']) || !context.files) return context;
  try {
    const { server, user, userName } = selectContext(context.files.map(readKubeconfig), context.name);
    if (server !== context.server || userName !== context.userName) return context;
    const field = context.user.token ? 'token' : 'auth-provider';
    return user[field] ? { ...context, user: { ...context.user, [field]: user[field] } } : context;
  } catch {
    // The file may be half written, so the token that we have stays in use.
    return context;
  }
}

/** The names of the kubeconfig's contexts as it is now. It runs no plugin and asks no cluster. */
export function contextNames(options: KubeconfigOptions, env = process.env): string[] {
  const files = kubeconfigPaths(options, env).map(readKubeconfig);
  return [...new Set(files.flatMap((file) => file.contexts ?? []).map(({ name }) => name))];
}

function defaultPath(env: NodeJS.ProcessEnv): string {
  return path.join(env.HOME ?? homedir(), '.kube', 'config');
}

function kubeconfigPaths({ kubeconfig }: KubeconfigOptions, env: NodeJS.ProcessEnv): string[] {
  if (kubeconfig !== undefined) return [kubeconfig];
  const listed = env.KUBECONFIG ? env.KUBECONFIG.split(path.delimiter) : [defaultPath(env)];
  return listed.filter((file) => existsSync(file));
}

/** As in kubectl, the first file to set a name or the current context wins. */
function selectContext(
  files: KubeconfigFile[],
  requested: string | undefined,
  defaultNamespace = 'default',
): KubeContext {
  const contexts = files.flatMap((file) => file.contexts ?? []);
  const name = requested ?? files.map((file) => file['current-context']).find(Boolean) ?? undefined;
  const context = contexts.find((entry) => entry.name === name)?.context;
  if (!name || !context) {
    const known = [...new Set(contexts.map((entry) => entry.name))];
    throw new Problem(
      'bad-kubeconfig',
      `The kubeconfig has no ${name === undefined ? 'current context' : `context named "${name}"`}.`,
      known.length > 0 ? `Pass --context with one of: ${listOf(known, 10)}.` : 'Add a context to it.',
    );
  }
  const cluster = files
    .flatMap((file) => file.clusters ?? [])
    .find((entry) => entry.name === context.cluster);
  const server = cluster?.cluster?.server;
  if (!cluster?.cluster || !server) {
    throw badKubeconfig(
      `Context "${name}" uses the cluster "${context.cluster ?? ''}", which has no server.`,
    );
  }
  const user = files.flatMap((file) => file.users ?? []).find((entry) => entry.name === context.user);
  if (context.user && !user) {
    throw badKubeconfig(`Context "${name}" uses the user "${context.user}", which is not defined.`);
  }
  const conflict = conflictIn(cluster.cluster, user?.user ?? {});
  if (conflict) throw badKubeconfig(`Context "${name}" cannot be used: ${conflict}.`);
  const url = server.includes('://')
    ? server
    : `${defaultScheme(cluster.cluster, user?.user ?? {})}://${server}`;
  if (!/^https?:$/.test(URL.parse(url)?.protocol ?? ''))
    throw badKubeconfig(`The server of context "${name}" is not an HTTP or HTTPS URL: ${server}`);
  return {
    name,
    namespace: context.namespace || defaultNamespace,
    server: url.replace(/\/+$/, ''),
    cluster: cluster.cluster,
    user: user?.user ?? {},
    userName: user?.name,
  };
}

/** A bare `localhost:8001` is plain HTTP, unless there are credentials or TLS settings, which need HTTPS. */
function defaultScheme(cluster: ClusterSettings, user: UserSettings): string {
  const tls = [
    cluster['certificate-authority'],
    cluster['certificate-authority-data'],
    cluster['insecure-skip-tls-verify'],
  ];
  return [...tls, ...Object.values(user)].some(Boolean) ? 'https' : 'http';
}
