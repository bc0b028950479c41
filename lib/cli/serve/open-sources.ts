import path from 'node:path';
import { contextNames, loadContext } from '@/lib/cluster/kube/kubeconfig';
import { isProblem } from '@/lib/model/problem';
import type { Kubeconfig } from '@/lib/server/contexts';
import { openSandbox } from '@/lib/server/open-sandbox';
import type { OpenSource } from '@/lib/server/opened';
import { Sources } from '@/lib/server/sources';
import type { State } from '@/lib/state/state';
import { connect, connectTo } from '../connect';
import type { SourceOptions } from '../options';
import { print, safe } from '../terminal';

/** What a server offers. A shared one keeps to its first context, whose RBAC is the one that it knows. */
export async function openSources(
  options: SourceOptions,
  { isShared, state }: { isShared: boolean; state: State },
): Promise<Sources> {
  const first = await openFirstSource(options, state);
  // Its visitors have kubeconfigs and rules files of their own.
  if (isShared) Object.assign(first, { kubeconfig: undefined, rules: undefined });
  const offersContexts = first.type === 'live' && !isShared;
  return new Sources(first, {
    snapshots: state.snapshots,
    replicas: state.runs.replicas,
    kubeconfig: offersContexts ? kubeconfigOf(options, state) : undefined,
  });
}

/** Only the lack of any kubeconfig leads to the sandbox. A cluster that was meant, and fails, is an error. */
async function openFirstSource(options: SourceOptions, state: State): Promise<OpenSource> {
  try {
    return await connect(options, state);
  } catch (error) {
    if (!isProblem(error) || error.code !== 'no-kubeconfig' || options.context !== undefined) throw error;
    print(`${safe(error.message)} Opening the sandbox: a made-up cluster that lives in this process.`);
    return openSandbox(options.ecosystems);
  }
}

/** Its files are read afresh each time. Their paths are made absolute, because the web server changes directory. */
function kubeconfigOf(options: SourceOptions, state: State): Kubeconfig {
  const kubeconfig = options.kubeconfig && path.resolve(options.kubeconfig);
  const { ecosystems, rules } = options;
  const listed = process.env.KUBECONFIG?.split(path.delimiter).filter(Boolean);
  const env = { ...process.env, KUBECONFIG: listed?.map((file) => path.resolve(file)).join(path.delimiter) };
  return {
    names: () => contextNames({ kubeconfig }, env),
    load: (context) => loadContext({ kubeconfig, context }, env),
    connect: (context) => connectTo(context, state, { ecosystems, rules }),
  };
}
