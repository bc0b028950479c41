import { setMaxListeners } from 'node:events';
import { isIPv6 } from 'node:net';
import { Command, InvalidArgumentError } from 'commander';
import open from 'open';
import { Access, isReachedFromAfar } from '@/lib/server/access';
import { installApp } from '@/lib/server/app';
import { witnessFor } from '@/lib/server/audit';
import { SignIn } from '@/lib/server/auth/sign-in';
import { Limits } from '@/lib/server/limits';
import { log } from '@/lib/server/log';
import { Sights } from '@/lib/server/sight/sights';
import type { OpenSource } from '@/lib/server/sources';
import { dropStalledReaders } from '@/lib/server/stalled-readers';
import { openSources } from './serve/open-sources';
import { withExamples } from './help';
import { addSourceOptions, type SourceOptions } from './options';
import { choosePort, USUAL_PORT } from './serve/port';
import { shutDown } from './serve/shut-down';
import { onStopSignal } from './signals';
import { addStateOptions, openState, type StateOptions } from './state-options';
import { addTeamOptions, entryOf, type Entry, type TeamOptions } from './team-options';
import { color, print, safe } from './terminal';

/** Starts serving the pages and routes, and resolves once they answer. */
export type WebServer = (address: { host: string; port: number }) => Promise<void>;

interface Options extends SourceOptions, TeamOptions, StateOptions {
  namespace?: string;
  port?: number;
  open: boolean;
  readOnly?: boolean;
}

const EXAMPLES = [
  'teardown',
  'teardown --context prod --read-only',
  'teardown --sandbox',
  'teardown --from snapshot.json',
  'teardown serve --port 8080 --no-open',
];

export function serveCommand(startWeb: WebServer): Command {
  const command = new Command('serve')
    .description('open the dashboard (the default)')
    .option('--port <number>', `the port to listen on (default: ${USUAL_PORT}, or a free one)`, parsePort)
    .option(
      '--host <address>',
      'the address to listen on; beyond loopback it needs a sign-in or a token',
      '127.0.0.1',
    )
    .option('--no-open', 'do not open a browser')
    .option('--read-only', 'refuse every change');
  addSourceOptions(command).option(
    '-n, --namespace <name>',
    'where to read, if your rights are in one namespace',
  );
  addStateOptions(addTeamOptions(command));
  return withExamples(command, EXAMPLES).action((options: Options) => serve(options, startWeb));
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('It must be from 0 to 65535.');
  return Number(text);
}

async function serve(options: Options, startWeb: WebServer): Promise<void> {
  const { host, publicUrl } = options;
  const entry = entryOf(options);
  const { token, oidc } = entry;
  const isShared = oidc !== undefined || isReachedFromAfar(host, publicUrl);
  const state = await openState(options);
  const sources = await openSources(options, { isShared, state });
  const address = { host, port: await choosePort(host, options.port) };
  const site = publicUrl ?? new URL(`http://${isIPv6(host) ? `[${host}]` : host}:${address.port}`);
  const signIn = oidc && (await SignIn.discover(oidc.settings, oidc.secret, site));
  const readOnly = options.readOnly === true;
  const isViewOnly = readOnly || (isShared && !signIn);
  const stopping = new AbortController();
  // Every open stream listens to it.
  setMaxListeners(0, stopping.signal);
  installApp({
    access: new Access({ address, publicUrl, token, sessions: signIn?.sessions }),
    signIn,
    sources,
    state,
    sights: new Sights(),
    limits: new Limits(options.rateLimit),
    readOnly,
    stopping: stopping.signal,
  });
  if (!isViewOnly) superviseRuns(sources.get(), { needsPerson: signIn !== undefined });
  dropStalledReaders();
  await startWeb(address);
  onStopSignal((signal) => void shutDown({ sources, state }, stopping, signal));

  const mode = isViewOnly ? ', read-only' : '';
  print(`Teardown is watching ${color.bold(safe(sources.get().source.identity.name))}${mode}.`);
  await offerLink(site, entry, options.open);
}

async function offerLink(
  site: URL,
  { token = '', isTokenGiven, oidc }: Entry,
  opensBrowser: boolean,
): Promise<void> {
  const link = oidc ? site.href : `${site.href}?token=${encodeURIComponent(token)}`;
  if (oidc) print(`Open ${link} and sign in with ${oidc.settings.issuer.href}`);
  // A token that was given is already known, and has no place in a log.
  else print(isTokenGiven ? `Open ${site.href}?token=<TEARDOWN_TOKEN>` : `Open ${link}`);
  if (opensBrowser) await openBrowser(link);
}

/** Where there is no browser, as over SSH, the printed link is enough. */
async function openBrowser(link: string): Promise<void> {
  const opener = await open(link).catch(() => undefined);
  opener?.on('error', () => undefined);
}

/** A run can be taken over before any request has come, so its witness has to be there first. */
function superviseRuns(opened: OpenSource, { needsPerson }: { needsPerson: boolean }): void {
  if (opened.type !== 'live') return;
  opened.teardowns.witness = witnessFor(opened);
  opened.teardowns.supervise({
    needsPerson,
    onFailure: (run, err) => log.warn({ run, err }, 'A run could not be taken over.'),
  });
}
