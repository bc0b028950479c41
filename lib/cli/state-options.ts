import { InvalidArgumentError, Option, type Command } from 'commander';
import parseDuration from 'parse-duration';
import { realClock } from '@/lib/cluster/clock';
import { KubeCluster } from '@/lib/cluster/kube/kube-cluster';
import { loadContext, type KubeconfigOptions } from '@/lib/cluster/kube/kubeconfig';
import { Problem } from '@/lib/model/problem';
import { log } from '@/lib/server/log';
import { clusterState } from '@/lib/state/cluster-state';
import { isUsableId } from '@/lib/state/keys';
import { folderState, type State } from '@/lib/state/state';

export interface StateOptions extends KubeconfigOptions {
  stateNamespace?: string;
  stateRetention?: number;
  /** The state's warnings are not logged. */
  isQuiet?: boolean;
}

const DEFAULT_RETENTION_MS = 30 * 24 * 3_600_000;
const SHORTEST_SECRET = 32;

export function addStateOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--state-namespace <name>', 'keep runs and snapshots in the cluster, for several replicas')
        .argParser(parseNamespace)
        .conflicts(['sandbox', 'from']),
    )
    .option('--state-retention <duration>', 'how long the cluster keeps them (default: 30d)', parseRetention);
}

/** For a command that runs beside a team server. How long things are kept is for that server to say. */
export function addSharedStateOption(command: Command): Command {
  const description = 'share runs with the team server that keeps its state there; needs its TEARDOWN_SECRET';
  return command.option('--state-namespace <name>', description, parseNamespace);
}

function parseNamespace(text: string): string {
  if (!isUsableId(text)) throw new InvalidArgumentError('It must be the name of a namespace.');
  return text;
}

function parseRetention(text: string): number {
  const milliseconds = /^[1-9]\d*[hd]$/.test(text) ? parseDuration(text) : null;
  if (milliseconds === null) throw new InvalidArgumentError('Write it in hours or days, like 12h or 90d.');
  return milliseconds;
}

/** For a server, which also removes what has expired. */
export async function openState(options: StateOptions): Promise<State> {
  const { stateNamespace, stateRetention } = options;
  if (stateNamespace === undefined && stateRetention !== undefined) {
    const hint = 'The state folder keeps everything until you delete it.';
    throw new Problem('bad-request', '--state-retention needs --state-namespace.', hint);
  }
  return joinState(options, stateRetention ?? DEFAULT_RETENTION_MS);
}

/** The state folder, or else a namespace of the cluster that the options name. */
export async function joinState(options: StateOptions, retentionMs?: number): Promise<State> {
  const { stateNamespace: namespace } = options;
  if (namespace === undefined) return folderState();
  const secret = process.env.TEARDOWN_SECRET ?? '';
  if (secret.length < SHORTEST_SECRET) {
    throw new Problem(
      'bad-request',
      `--state-namespace needs TEARDOWN_SECRET, of at least ${SHORTEST_SECRET} characters, to sign what it stores.`,
      'Give every process that shares the state the same one. To make one: openssl rand -hex 32',
    );
  }
  // A connection of its own, so that no renewal of a Lease waits behind the graph's lists.
  return clusterState(new KubeCluster(loadContext(options)), {
    namespace,
    secret,
    retentionMs,
    clock: realClock,
    warn: (message) => (options.isQuiet ? undefined : log.warn(message)),
  });
}

/** For a command that does one job with the state, and ends. */
export async function withState(options: StateOptions, work: (state: State) => Promise<void>): Promise<void> {
  const state = await joinState(options);
  try {
    await work(state);
  } finally {
    state.close();
  }
}
