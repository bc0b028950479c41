import { readFile } from 'node:fs/promises';
import type { OutgoingHttpHeaders } from 'node:http';
import type { RequestOptions } from 'node:https';
import type { ConnectionOptions } from 'node:tls';
import { KubeConfig } from '@kubernetes/client-node/dist/config.js';
import { messageOf, Problem } from '@/lib/model/problem';
import { withLatestToken, type KubeContext } from './kubeconfig';

export interface Credentials {
  headers: OutgoingHttpHeaders;
  tls: Pick<ConnectionOptions, 'ca' | 'cert' | 'key' | 'rejectUnauthorized' | 'servername'>;
}

/** Token files are rotated on disk, and client-go reads them again this often. */
const REREAD_AFTER_MS = 60_000;
/** While a login has run out, every watch keeps asking. A plugin or the kubeconfig is consulted no more often than this. */
const RETRY_AFTER_MS = 5000;

/** Shares one pending load between requests, so that an exec plugin is not started once for each. */
export class CredentialCache {
  private config: KubeConfig;
  private cached?: { credentials: Promise<Credentials>; goodUntil: number };
  private rejectedAt = -Infinity;

  constructor(private context: KubeContext) {
    this.config = libraryConfig(context);
  }

  get(): Promise<Credentials> {
    if (this.cached && Date.now() < this.cached.goodUntil) return this.cached.credentials;
    const cached = { credentials: this.load(), goodUntil: Date.now() + REREAD_AFTER_MS };
    cached.credentials.catch(() => (cached.goodUntil = Date.now() + RETRY_AFTER_MS));
    this.cached = cached;
    return cached.credentials;
  }

  /** Forgets credentials that the cluster refused, unless they have been replaced or are themselves a new try. */
  reject(credentials: Promise<Credentials>): void {
    if (this.cached?.credentials !== credentials) return;
    const { exec, token } = this.context.user;
    if ((exec ?? token) && Date.now() - this.rejectedAt < RETRY_AFTER_MS) return;
    this.rejectedAt = Date.now();
    this.cached = undefined;
    this.context = withLatestToken(this.context);
    // The library keeps a plugin's token until it says it expires.
    this.config = libraryConfig(this.context);
  }

  private async load(): Promise<Credentials> {
    const { user, name } = this.context;
    try {
      const options: RequestOptions = { headers: {} };
      await this.config.applyToHTTPSOptions(options);
      const headers = { ...(options.headers as OutgoingHttpHeaders), ...impersonationHeaders(user) };
      if (options.auth) headers.Authorization = `Basic ${Buffer.from(options.auth).toString('base64')}`;
      if (user.tokenFile) headers.Authorization = `Bearer ${(await readFile(user.tokenFile, 'utf8')).trim()}`;
      const { ca, cert, key, rejectUnauthorized = true, servername } = options;
      return { headers, tls: { ca, cert, key, rejectUnauthorized, servername } };
    } catch (error) {
      const source = user.exec ? `the plugin "${user.exec.command}"` : 'the kubeconfig';
      throw new Problem(
        'bad-credentials',
        `Credentials for "${name}" could not be had from ${source}: ${messageOf(error).trim() || 'it failed'}`,
        user.exec?.installHint ?? 'Log in again, and check that kubectl works with this context.',
      );
    }
  }
}

function libraryConfig(context: KubeContext): KubeConfig {
  const { cluster, user } = context;
  const config = new KubeConfig();
  config.loadFromClusterAndUser(
    {
      name: 'cluster',
      server: context.server,
      caFile: cluster['certificate-authority'] ?? undefined,
      caData: cluster['certificate-authority-data'] ?? undefined,
      tlsServerName: cluster['tls-server-name'] ?? undefined,
      // The library refuses a plain HTTP server, such as `kubectl proxy`, without this.
      skipTLSVerify: cluster['insecure-skip-tls-verify'] === true || context.server.startsWith('http:'),
    },
    {
      name: 'user',
      token: user.token ?? undefined,
      username: user.username ?? undefined,
      password: user.password ?? undefined,
      certFile: user['client-certificate'] ?? undefined,
      certData: user['client-certificate-data'] ?? undefined,
      keyFile: user['client-key'] ?? undefined,
      keyData: user['client-key-data'] ?? undefined,
      authProvider: user['auth-provider'],
      exec: user.exec && { ...user.exec, args: user.exec.args ?? [], env: pluginEnvironment(context) },
    },
  );
  return config;
}

/** Plugins read the API version to answer in from this variable, which the library does not set. */
function pluginEnvironment({ user, cluster, server }: KubeContext): { name: string; value: string }[] {
  const request = {
    apiVersion: user.exec?.apiVersion,
    kind: 'ExecCredential',
    spec: { interactive: false, cluster: user.exec?.provideClusterInfo ? { ...cluster, server } : undefined },
  };
  return [...(user.exec?.env ?? []), { name: 'KUBERNETES_EXEC_INFO', value: JSON.stringify(request) }];
}

function impersonationHeaders(user: KubeContext['user']): OutgoingHttpHeaders {
  const headers: OutgoingHttpHeaders = {};
  if (user.as) headers['Impersonate-User'] = user.as;
  if (user['as-uid']) headers['Impersonate-Uid'] = user['as-uid'];
  if (user['as-groups']?.length) headers['Impersonate-Group'] = user['as-groups'];
  for (const [key, values] of Object.entries(user['as-user-extra'] ?? {})) {
    headers[`Impersonate-Extra-${encodeURIComponent(key)}`] = values;
  }
  return headers;
}
