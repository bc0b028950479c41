import { readFile } from 'node:fs/promises';
import type { OutgoingHttpHeaders } from 'node:http';
import { isProblem, messageOf, Problem } from '@/lib/model/problem';
import { fileOrData, type TlsSettings } from './dial';
import { runPlugin, type IssuedCredential } from './exec-plugin';
import { asBytes } from './impersonation';
import type { KubeContext } from './kube-context';
import { withLatestToken } from './kubeconfig';
import type { UserSettings } from './kubeconfig-file';
import { oidcToken } from './oidc-token';

export interface Credentials {
  headers: OutgoingHttpHeaders;
  tls: TlsSettings;
}

/** Token files are rotated on disk, and client-go reads them again this often. */
const REREAD_AFTER_MS = 60_000;
/** Every watch keeps retrying while a login is expired, so this limits how often credentials are loaded again. */
const RETRY_AFTER_MS = 5000;

/** Shares one pending load between requests, so that an exec plugin is not started once for each. */
export class CredentialCache {
  private cached?: { credentials: Promise<Credentials>; goodUntil: number };
  /** It is kept until it expires or is refused. */
  private issued?: IssuedCredential;
  private rejectedAt = -Infinity;

  constructor(private context: KubeContext) {}

  get(): Promise<Credentials> {
    if (this.cached && Date.now() < this.cached.goodUntil) return this.cached.credentials;
    const cached = { credentials: this.load(), goodUntil: Infinity };
    const keepFor = (ms: number): number => (cached.goodUntil = Date.now() + Math.max(ms, RETRY_AFTER_MS));
    cached.credentials.then(
      () => keepFor(Math.min(REREAD_AFTER_MS, (this.issued?.expiresAt ?? Infinity) - Date.now())),
      () => keepFor(RETRY_AFTER_MS),
    );
    this.cached = cached;
    return cached.credentials;
  }

  /** Forgets credentials that the cluster refused, unless they have been replaced or were only just renewed. */
  reject(credentials: Promise<Credentials>): void {
    if (this.cached?.credentials !== credentials) return;
    const { token } = this.context.user;
    if ((this.issued ?? token) && Date.now() - this.rejectedAt < RETRY_AFTER_MS) return;
    this.rejectedAt = Date.now();
    this.cached = undefined;
    this.issued = undefined;
    this.context = withLatestToken(this.context);
  }

  private async load(): Promise<Credentials> {
    const { cluster, user, server } = this.context;
    const headers = impersonationHeaders(user);
    // Like kubectl, never send credentials over plain HTTP.
    if (new URL(server).protocol === 'http:') return { headers, tls: {} };
    const [ca, cert, key, authorization] = await this.from('the kubeconfig', () =>
      Promise.all([
        fileOrData(cluster['certificate-authority'], cluster['certificate-authority-data']),
        fileOrData(user['client-certificate'], user['client-certificate-data']),
        fileOrData(user['client-key'], user['client-key-data']),
        staticAuthorization(user),
      ]),
    );
    if (!authorization && (this.issued?.expiresAt ?? 0) <= Date.now())
      this.issued = await this.issue(ca, cert);
    const { issued } = this;
    if (authorization) headers.Authorization = authorization;
    else if (issued?.token) headers.Authorization = `Bearer ${issued.token}`;
    const tls = {
      ca,
      cert: issued?.cert ?? cert,
      key: issued?.key ?? key,
      rejectUnauthorized: !cluster['insecure-skip-tls-verify'],
      servername: cluster['tls-server-name'] || undefined,
    };
    return { headers, tls };
  }

  /** As in kubectl, a plugin is run only for a user who has no other credentials. */
  private async issue(ca?: Buffer, cert?: Buffer): Promise<IssuedCredential | undefined> {
    const { context } = this;
    const { exec, 'auth-provider': provider } = context.user;
    if (provider) return this.from('the oidc auth-provider', () => oidcToken(context));
    if (!exec || cert) return undefined;
    return this.from(`the plugin "${exec.command}"`, () => runPlugin(exec, context, ca));
  }

  private async from<Result>(source: string, load: () => Promise<Result>): Promise<Result> {
    const { name, user } = this.context;
    try {
      return await load();
    } catch (error) {
      if (isProblem(error)) throw error;
      const isNotInstalled = /^spawn .* ENOENT$/.test(messageOf(error));
      throw new Problem(
        'bad-credentials',
        `Teardown could not get credentials for "${name}" from ${source}: ${messageOf(error)}`,
        (isNotInstalled && user.exec?.installHint) ||
          'Log in again, and check that kubectl works with this context.',
      );
    }
  }
}

async function staticAuthorization(user: UserSettings): Promise<string | undefined> {
  const token = await staticToken(user);
  if (token) return `Bearer ${token}`;
  if (!user.username) return undefined;
  return `Basic ${Buffer.from(`${user.username}:${user.password ?? ''}`).toString('base64')}`;
}

/** The file wins, and `token` stands in while the file cannot be read. */
async function staticToken({ token, tokenFile }: UserSettings): Promise<string | undefined> {
  try {
    return (tokenFile ? await readFile(tokenFile, 'utf8') : token)?.trim();
  } catch (error) {
    if (!token) throw error;
    return token;
  }
}

function impersonationHeaders(user: UserSettings): OutgoingHttpHeaders {
  const headers: OutgoingHttpHeaders = {};
  if (user.as) headers['Impersonate-User'] = asBytes(user.as);
  if (user['as-uid']) headers['Impersonate-Uid'] = user['as-uid'];
  if (user['as-groups']?.length) headers['Impersonate-Group'] = user['as-groups'].map(asBytes);
  for (const [key, values] of Object.entries(user['as-user-extra'] ?? {})) {
    headers[`Impersonate-Extra-${encodeURIComponent(key)}`] = values.map(asBytes);
  }
  return headers;
}
