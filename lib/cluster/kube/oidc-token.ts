import { readFileSync } from 'node:fs';
import { access, constants, open, realpath } from 'node:fs/promises';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { decodeJwt } from 'jose';
import { dump } from 'js-yaml';
import { isRecord } from '@/lib/model/kube-object';
import { messageOf } from '@/lib/model/problem';
import { toText } from '../dump/decode';
import type { IssuedCredential } from './exec-plugin';
import type { KubeContext } from './kube-context';
import { withLatestToken } from './kubeconfig';
import { documentsIn, readDocuments, type AuthProviderConfig } from './kubeconfig-file';
import { withLockFile } from './lock-file';
import { REFRESH_TIMEOUT_MS, refreshTokens } from './oidc-refresh';

/** As in kubectl, a token is refreshed this long before it expires. */
const EXPIRY_MARGIN_MS = 10_000;
const LONGEST_REFRESH_MS = 2 * REFRESH_TIMEOUT_MS;
const LONGEST_WRITE_MS = 2000;

/** It is valid YAML and JSON with or without quotes around it. */
const PLAIN_TOKEN = /^\w[\w.~+/=-]*$/;

const refreshes = new Set<Promise<unknown>>();

/**
 * The ID token of an `auth-provider: oidc` user. A refresh token may be good for one use only, and kubectl shares it.
 * So it is read from the kubeconfig just before it is used, and its successor is written back there.
 */
export async function oidcToken(context: KubeContext): Promise<IssuedCredential> {
  const latest = (): AuthProviderConfig => withLatestToken(context).user['auth-provider']?.config ?? {};
  const config = latest();
  const unexpired = unexpiredToken(config);
  if (unexpired) return unexpired;
  const [file] = await filesToUpdate(context, config);
  // This is not kubectl's lock, because kubectl fails instead of waiting for that one.
  const refreshing = withLockFile(`${await realpath(file)}.teardown-lock`, LONGEST_REFRESH_MS, async () => {
    const current = latest();
    return unexpiredToken(current) ?? refresh(context, current);
  });
  refreshes.add(refreshing);
  return refreshing.finally(() => refreshes.delete(refreshing));
}

/** To exit in the middle of a refresh would lose the rotated refresh token. */
export async function refreshesFinished(): Promise<void> {
  await Promise.allSettled(refreshes);
}

function unexpiredToken({ 'id-token': token }: AuthProviderConfig): IssuedCredential | undefined {
  return token && expiryOf(token) > Date.now() ? { token, expiresAt: expiryOf(token) } : undefined;
}

function expiryOf(token: string): number {
  try {
    return (decodeJwt(token).exp ?? 0) * 1000 - EXPIRY_MARGIN_MS;
  } catch {
    throw new Error('its id-token is not a JWT');
  }
}

async function refresh(context: KubeContext, config: AuthProviderConfig): Promise<IssuedCredential> {
  const files = await filesToUpdate(context, config);
  const { id_token: token, refresh_token: rotated } = await refreshTokens(config);
  const changes = { ...(token && { 'id-token': token }), ...(rotated && { 'refresh-token': rotated }) };
  for (const file of files)
    await withLockFile(`${file}.lock`, LONGEST_WRITE_MS, () => save(file, config, changes));
  if (!token)
    throw new Error('the identity provider returned no ID token, so the login may lack the openid scope');
  return { token, expiresAt: expiryOf(token) };
}

/** The files that hold the refresh token. It is not used unless its successor can be saved in all of them. */
async function filesToUpdate(
  { files = [] }: KubeContext,
  config: AuthProviderConfig,
): Promise<[string, ...string[]]> {
  if (!config['refresh-token']) throw new Error('its id-token has expired, and it has no refresh-token');
  const [first, ...others] = files.filter((file) => entriesOf(readDocuments(file), config).length > 0);
  if (!first) throw new Error('its id-token has expired, and the kubeconfig no longer holds this login');
  try {
    // The lock is made in the file's folder.
    const written = [first, ...others].flatMap((file) => [file, path.dirname(file)]);
    await Promise.all(written.map((name) => access(name, constants.W_OK)));
  } catch (error) {
    throw new Error(`its id-token has expired, and a new one could not be saved (${messageOf(error)})`);
  }
  return [first, ...others];
}

/** Several users may have been given the same login. */
function entriesOf(value: unknown, config: AuthProviderConfig): object[] {
  if (isRecord(value) && value['refresh-token'] === config['refresh-token']) return [value];
  const children: unknown[] = typeof value === 'object' && value !== null ? Object.values(value) : [];
  return children.flatMap((child) => entriesOf(child, config));
}

/** Only the tokens are replaced, so that comments stay. A token that the file lacks has to be added as YAML. */
function withTokens(file: string, config: AuthProviderConfig, changes: Record<string, string>): string {
  const text = toText(readFileSync(file));
  const before: Record<string, unknown> = config;
  const swaps = Object.entries(changes).map(([key, token]) => ({ old: before[key], token }));
  const documents = readDocuments(file);
  for (const entry of entriesOf(documents, config)) Object.assign(entry, changes);
  const edited = swaps.reduce(
    (result, { old, token }) =>
      typeof old === 'string' && old && PLAIN_TOKEN.test(token) ? result.replaceAll(old, token) : result,
    text,
  );
  if (isDeepStrictEqual(documentsIn(edited), documents)) return edited;
  return documents.map((document) => dump(document, { lineWidth: -1 })).join('---\n');
}

async function save(
  file: string,
  config: AuthProviderConfig,
  changes: Record<string, string>,
): Promise<void> {
  const content = Buffer.from(withTokens(file, config, changes));
  // Writing in place keeps links, mounts, the owner and the mode. The file is never empty on the way.
  const handle = await open(file, 'r+');
  try {
    await handle.writeFile(content);
    await handle.truncate(content.length);
  } finally {
    await handle.close();
  }
}
