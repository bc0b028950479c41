import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import * as z from 'zod';
import { messageOf, Problem } from '@/lib/model/problem';

const text = z.string().nullish();

const clusterSchema = z.object({
  server: text,
  'certificate-authority': text,
  'certificate-authority-data': text,
  'insecure-skip-tls-verify': z.boolean().nullish(),
  'tls-server-name': text,
  'proxy-url': text,
});

const execSchema = z.object({
  apiVersion: text,
  command: z.string(),
  args: z.array(z.string()).nullish(),
  env: z.array(z.object({ name: z.string(), value: z.string() })).nullish(),
  provideClusterInfo: z.boolean().nullish(),
  installHint: text,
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
  'auth-provider': z.unknown().optional(),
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

export function readKubeconfig(file: string): KubeconfigFile {
  if (!existsSync(file)) {
    throw new Problem(
      'bad-kubeconfig',
      `There is no kubeconfig at ${file}.`,
      'Check the path given to --kubeconfig.',
    );
  }
  let content: unknown;
  try {
    // Pretty errors quote the line, which may hold a token.
    content = parse(readFileSync(file, 'utf8'), {
      prettyErrors: false,
      uniqueKeys: false,
      logLevel: 'error',
    });
  } catch (error) {
    throw badKubeconfig(`The kubeconfig ${file} cannot be read: ${messageOf(error)}`);
  }
  const parsed = fileSchema.safeParse(content ?? {});
  if (!parsed.success) {
    throw badKubeconfig(`${file} is not a valid kubeconfig:\n${z.prettifyError(parsed.error)}`);
  }
  resolvePaths(parsed.data, path.dirname(path.resolve(file)));
  return parsed.data;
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
