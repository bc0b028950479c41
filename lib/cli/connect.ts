import { hostname } from 'node:os';
import { realClock } from '@/lib/cluster/clock';
import { readInputs } from '@/lib/cluster/dump/read-dump';
import { KubeCluster } from '@/lib/cluster/kube/kube-cluster';
import type { KubeContext } from '@/lib/cluster/kube/kube-context';
import { loadContext } from '@/lib/cluster/kube/kubeconfig';
import { SHIPPED } from '@/lib/ecosystems';
import { userRulesOf } from '@/lib/graph/knowledge';
import { isProblem, Problem } from '@/lib/model/problem';
import { isSameJson } from '@/lib/model/same-json';
import type { Witness } from '@/lib/run/witness';
import { openSandbox } from '@/lib/server/open-sandbox';
import { openSaved } from '@/lib/server/open-saved';
import { openSource } from '@/lib/server/open-source';
import type { OpenSource } from '@/lib/server/opened';
import { WatchedSource, type WatchOptions } from '@/lib/source/watched-source';
import { folderState, type State } from '@/lib/state/state';
import { stateDir } from '@/lib/state/state-dir';
import type { SourceOptions } from './options';
import type { OutputOptions } from './output';
import { tellOfMisspeltKinds, type RulesOptions } from './rules-option';
import { safe, tell } from './terminal';
import { untilSynced } from './text/first-sync';
import { introOf } from './text/source';

/** Opens the sandbox, the files or the cluster that the options name. The first sync may still be under way. */
export async function connect(
  options: SourceOptions & { namespace?: string; witness?: Witness },
  state = folderState(),
): Promise<OpenSource> {
  const { ecosystems, namespace, rules, witness } = options;
  if (options.sandbox) return openSandbox(ecosystems, witness);
  if (options.from) return openFiles(options.from, ecosystems);
  return connectTo(loadContext(options), state, { ecosystems, namespace, rules, witness });
}

async function openFiles(paths: string[], ecosystems = SHIPPED): Promise<OpenSource> {
  const opened = openSaved('dump', await readInputs(paths), ecosystems);
  for (const note of opened.notes ?? []) tell(safe(note));
  const given = userRulesOf(ecosystems);
  if (given.length > 0 && !isSameJson(given, userRulesOf(opened.source.graph.ecosystems)))
    tell('Your rules are not used, because a snapshot is read with the rules that it was taken with.');
  return opened;
}

export async function connectTo(
  context: KubeContext,
  state: State,
  { rules, witness, ...options }: WatchOptions & RulesOptions & { witness?: Witness } = {},
): Promise<OpenSource> {
  const source = await WatchedSource.open(new KubeCluster(context), realClock, options);
  const storeName = state.isShared ? 'cluster' : `${hostname()}:${stateDir()}`;
  return {
    ...openSource(context.name, 'live', source, { store: state.runs, logs: state, storeName, witness }),
    rules,
  };
}

/** For a command that reads a source, does one job and ends. */
export async function withSource<Result>(
  options: SourceOptions & OutputOptions,
  work: (opened: OpenSource) => Promise<Result> | Result,
): Promise<Result> {
  const opened = await connect(options).catch(offerSandbox);
  const intro = options.output ? undefined : introOf(opened);
  if (intro) tell(intro);
  try {
    await untilSynced(opened.source);
    tellOfMisspeltKinds(opened.source.graph);
    return await work(opened);
  } finally {
    await opened.close();
  }
}

function offerSandbox(error: unknown): never {
  if (!isProblem(error) || error.code !== 'no-kubeconfig') throw error;
  throw new Problem(
    error.code,
    error.message,
    `${error.hint ?? ''} To try a made-up cluster, pass --sandbox.`,
  );
}
