import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { CORE_SCHEMA, loadAll, Type, YAMLException } from 'js-yaml';
import * as z from 'zod';
import { messageOf, Problem } from '@/lib/model/problem';
import { toText } from '../dump/decode';

const text = z.string().nullish();
const flag = z.boolean().nullish();

/** kubectl reads YAML 1.1, which has merge keys, and in which `yes` and `off` are booleans. */
const YAML_SCHEMA = CORE_SCHEMA.extend({
  implicit: [
    new Type('tag:yaml.org,2002:merge', { kind: 'scalar', resolve: (value) => value === '<<' }),
    new Type('tag:yaml.org,2002:bool', {
      kind: 'scalar',
      resolve: (value: string) => /^(true|yes|on|false|no|off)$/i.test(value),
      construct: (value: string) => /^(true|yes|on)$/i.test(value),
    }),
  ],
});

const clusterSchema = z.object({
  server: text,
  'certificate-authority': text,
  'certificate-authority-data': text,
  'insecure-skip-tls-verify': flag,
  'tls-server-name': text,
  'proxy-url': text,
  'disable-compression': flag,
  extensions: z.array(z.object({ name: text, extension: z.unknown().optional() })).nullish(),
});

const execSchema = z.object({
  apiVersion: text,
  command: z.string(),
  args: z.array(z.string()).nullish(),
  env: z.array(z.object({ name: z.string(), value: text })).nullish(),
  provideClusterInfo: flag,
  installHint: text,
});

const authProviderConfigSchema = z.object({
  'idp-issuer-url': text,
  'idp-certificate-authority': text,
  'idp-certificate-authority-data': text,
  'client-id': text,
  'client-secret': text,
  'id-token': text,
  'refresh-token': text,
});

const userSchema = z.object({
  token: text,
  tokenFile: text,
  username: text,
  password: text,
  'client-certificate': text,
  'client-certificate-data': text,
  'client-key': text,
  'client-key-data': text,
  'auth-provider': z.object({ name: z.string(), config: authProviderConfigSchema.nullish() }).nullish(),
  exec: execSchema.nullish(),
  as: text,
  'as-uid': text,
  'as-groups': z.array(z.string()).nullish(),
  'as-user-extra': z.record(z.string(), z.array(z.string())).nullish(),
});

const contextSchema = z.object({ cluster: text, user: text, namespace: text });

const fileSchema = z.object({
  'current-context': text,
  clusters: z.array(z.object({ name: z.string(), cluster: clusterSchema.nullish() })).nullish(),
  users: z.array(z.object({ name: z.string(), user: userSchema.nullish() })).nullish(),
  contexts: z.array(z.object({ name: z.string(), context: contextSchema.nullish() })).nullish(),
});

export type KubeconfigFile = z.infer<typeof fileSchema>;
export type ClusterSettings = z.infer<typeof clusterSchema>;
export type UserSettings = z.infer<typeof userSchema>;
export type ExecSettings = z.infer<typeof execSchema>;
export type AuthProviderConfig = z.infer<typeof authProviderConfigSchema>;

export function readKubeconfig(file: string): KubeconfigFile {
  // Like kubectl, read only the first document.
  const [document] = readDocuments(file);
  const parsed = fileSchema.safeParse(document ?? {});
  if (!parsed.success) {
    throw badKubeconfig(`${file} is not a valid kubeconfig:\n${z.prettifyError(parsed.error)}`);
  }
  for (const section of ['clusters', 'users', 'contexts'] as const) {
    const names = (parsed.data[section] ?? []).map(({ name }) => name);
    const repeated = names.find((name, index) => names.indexOf(name) !== index);
    if (repeated !== undefined)
      throw badKubeconfig(`The kubeconfig ${file} has two ${section} named "${repeated}".`);
  }
  resolvePaths(parsed.data, path.dirname(path.resolve(file)));
  return parsed.data;
}

export function readDocuments(file: string): unknown[] {
  if (!existsSync(file)) {
    throw new Problem(
      'bad-kubeconfig',
      `There is no kubeconfig at ${file}.`,
      'Check the path given to --kubeconfig.',
    );
  }
  try {
    return documentsIn(toText(readFileSync(file)));
  } catch (error) {
    throw badKubeconfig(`The kubeconfig ${file} cannot be read: ${reasonOf(error)}`);
  }
}

export function documentsIn(text: string): unknown[] {
  return loadAll(text, null, { schema: YAML_SCHEMA, json: true });
}

/** The parser's own message quotes the file, which may hold a token. */
function reasonOf(error: unknown): string {
  if (!(error instanceof YAMLException)) return messageOf(error);
  return `line ${error.mark.line + 1} is not valid YAML (${error.reason.replace(/ ?["!].*/s, '')}).`;
}

/** Paths are relative to the file that has them. A bare command is looked up on PATH. */
function resolvePaths(config: KubeconfigFile, folder: string): void {
  for (const { cluster } of config.clusters ?? []) {
    if (cluster) cluster['certificate-authority'] &&= path.resolve(folder, cluster['certificate-authority']);
  }
  for (const { user } of config.users ?? []) {
    if (!user) continue;
    for (const field of ['tokenFile', 'client-certificate', 'client-key'] as const) {
      user[field] &&= path.resolve(folder, user[field]);
    }
    if (user.exec?.command.includes(path.sep)) user.exec.command = path.resolve(folder, user.exec.command);
  }
}

export function badKubeconfig(message: string): Problem {
  return new Problem('bad-kubeconfig', message, 'Check it with: kubectl config view');
}
