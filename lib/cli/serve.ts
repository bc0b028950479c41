import { setMaxListeners } from 'node:events';
import { isIPv6 } from 'node:net';
import { Command } from 'commander';
import { Problem } from '@/lib/model/problem';
import { Access, isReachedFromAfar } from '@/lib/server/access';
import { installApp } from '@/lib/server/app';
import { SignIn } from '@/lib/server/auth/sign-in';
import { collectGarbageSooner } from '@/lib/server/heap';
import { LARGEST_UPLOAD_MIB, Limits, TEAM_UPLOAD_MIB } from '@/lib/server/limits';
import { log } from '@/lib/server/log';
import { LOG_LEVELS, logLevel } from '@/lib/server/log-level';
import type { OpenSource } from '@/lib/server/opened';
import { VisibilityCache } from '@/lib/server/visibility/visibility-cache';
import { dropStalledReaders } from '@/lib/server/stalled-readers';
import { sendUncompressed } from '@/lib/server/uncompressed';
import { Planner } from '@/lib/server/planning/planner';
import { Uploads } from '@/lib/server/uploads/uploads';
import packageJson from '@/package.json';
import { withExamples } from './help';
import { addSourceOptions, type SourceOptions } from './options';
import { tellOfMisspeltKinds } from './rules-option';
import { offerLink } from './serve/offer-link';
import { openSources } from './serve/open-sources';
import { choosePort, parsePort, USUAL_PORT } from './serve/port';
import { shutDown } from './serve/shut-down';
import { onStopSignal } from './signals';
import { addStateOptions, openState, type StateOptions } from './state-options';
import { addTeamOptions, entryOf, metricsTokenOf, type TeamOptions } from './team-options';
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

async function serve(options: Options, startWeb: WebServer): Promise<void> {
  checkLogLevel();
  const { host, publicUrl } = options;
  const entry = entryOf(options);
  const { token, oidc } = entry;
  const metricsToken = metricsTokenOf(entry);
  const isShared = oidc !== undefined || isReachedFromAfar(host, publicUrl);
  const state = await openState(options);
  const sources = await openSources(options, { isShared, state });
  collectGarbageSooner(sources.get().source.synced);
  const address = { host, port: await choosePort(host, options.port) };
  const site = publicUrl ?? new URL(`http://${isIPv6(host) ? `[${host}]` : host}:${address.port}`);
  const signIn =
    oidc && (await SignIn.discover(oidc.settings, oidc.secret, site, await state.openSignOuts()));
  const readOnly = options.readOnly === true;
  const isViewOnly = readOnly || (isShared && !signIn);
  const usualUploadMib = isShared || state.isShared ? TEAM_UPLOAD_MIB : LARGEST_UPLOAD_MIB;
  const stopping = new AbortController();
  // Every open stream listens to it.
  setMaxListeners(0, stopping.signal);
  installApp({
    access: new Access({ address, publicUrl, token, metricsToken, sessions: signIn?.sessions }),
    signIn,
    sources,
    uploads: new Uploads(sources, options.ecosystems),
    planner: new Planner(),
    state,
    visibility: new VisibilityCache(),
    limits: new Limits(options.rateLimit, options.maxUpload ?? usualUploadMib),
    readOnly,
    stopping: stopping.signal,
  });
  if (!isViewOnly) superviseRuns(sources.get(), { needsPerson: signIn !== undefined });
  dropStalledReaders();
  if (!isShared) sendUncompressed();
  await startWeb(address);
  onStopSignal((signal) => void shutDown({ sources, state }, stopping, signal));

  const { type, source } = sources.get();
  const cluster = source.identity.name;
  // A person at a terminal is told the same in words.
  if (!process.stderr.isTTY)
    log.info({ version: packageJson.version, ...address, cluster, isViewOnly }, 'The server has started.');
  const doing = type === 'dump' || type === 'snapshot' ? `showing the ${type}` : 'watching';
  print(`Teardown is ${doing} ${color.bold(safe(cluster))}${isViewOnly ? ', read-only' : ''}.`);
  // A sync that fails is reported on the page.
  void source.synced.then(
    () => tellOfMisspeltKinds(source.graph),
    () => undefined,
  );
  await offerLink(site, entry, options.open);
}

function checkLogLevel(): void {
  if (logLevel() !== undefined) return;
  throw new Problem(
    'bad-request',
    'TEARDOWN_LOG_LEVEL is not a log level.',
    `Use one of: ${LOG_LEVELS.join(', ')}.`,
  );
}

function superviseRuns(opened: OpenSource, { needsPerson }: { needsPerson: boolean }): void {
  if (opened.type !== 'live') return;
  opened.teardowns.supervise({
    needsPerson,
    onFailure: (run, err) => log.warn({ run, err }, 'A run could not be taken over.'),
  });
}
