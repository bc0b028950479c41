import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as z from 'zod';
import type { KubeContext } from './kube-context';
import type { ExecSettings } from './kubeconfig-file';

const EXTENSION = 'client.authentication.k8s.io/exec';
/** A plugin that takes longer is probably waiting for a login, and has printed where to go for it. */
const SHOW_STDERR_AFTER_MS = 2000;

const optional = z.string().nullish();
const answerSchema = z.object({
  status: z.object({
    token: optional,
    clientCertificateData: optional,
    clientKeyData: optional,
    expirationTimestamp: optional,
  }),
});

/** What a plugin or an identity provider has issued. */
export interface IssuedCredential {
  token?: string;
  cert?: string;
  key?: string;
  expiresAt: number;
}

export async function runPlugin(
  exec: ExecSettings,
  context: KubeContext,
  ca?: Buffer,
): Promise<IssuedCredential> {
  const cluster = exec.provideClusterInfo ? clusterInfo(context, ca) : undefined;
  const request = {
    apiVersion: exec.apiVersion,
    kind: 'ExecCredential',
    spec: { interactive: false, cluster },
  };
  const variables = Object.fromEntries((exec.env ?? []).map(({ name, value }) => [name, value ?? '']));
  const env = { ...process.env, ...variables, KUBERNETES_EXEC_INFO: JSON.stringify(request) };
  const status = statusIn(await outputOf(exec, env));
  const issued = {
    token: status.token || undefined,
    cert: status.clientCertificateData || undefined,
    key: status.clientKeyData || undefined,
    expiresAt: Date.parse(status.expirationTimestamp ?? '') || Infinity,
  };
  if (!issued.token && !(issued.cert && issued.key))
    throw new Error('it returned neither a token nor a certificate with its key');
  return issued;
}

/** A plugin gets the CA itself and never its path, and only the extension that is meant for it. */
function clusterInfo({ server, cluster }: KubeContext, ca: Buffer | undefined): object {
  return {
    server,
    'tls-server-name': cluster['tls-server-name'] || undefined,
    'insecure-skip-tls-verify': cluster['insecure-skip-tls-verify'] || undefined,
    'certificate-authority-data': ca?.toString('base64'),
    'proxy-url': cluster['proxy-url'] || undefined,
    'disable-compression': cluster['disable-compression'] || undefined,
    config: cluster.extensions?.find(({ name }) => name === EXTENSION)?.extension ?? null,
  };
}

async function outputOf({ command, args }: ExecSettings, env: NodeJS.ProcessEnv): Promise<string> {
  const plugin = spawn(command, args ?? [], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  let [stdout, stderr] = ['', ''];
  plugin.stdout.setEncoding('utf8').on('data', (chunk: string) => (stdout += chunk));
  plugin.stderr.setEncoding('utf8').on('data', (chunk: string) => (stderr += chunk));
  const timer = setTimeout(() => {
    process.stderr.write(stderr);
    plugin.stderr.on('data', (chunk: string) => process.stderr.write(chunk));
  }, SHOW_STDERR_AFTER_MS);
  try {
    const [code, signal] = (await once(plugin, 'close')) as [number | null, string | null];
    if (code !== 0)
      throw new Error(stderr.trim() || `it ended with ${signal ?? `exit code ${String(code)}`}`);
    return stdout;
  } finally {
    clearTimeout(timer);
  }
}

function statusIn(output: string): z.infer<typeof answerSchema>['status'] {
  try {
    return answerSchema.parse(JSON.parse(output)).status;
  } catch {
    // The parser's own message would quote the output, which may hold a token.
    throw new Error('its output is not an ExecCredential in JSON');
  }
}
