import { Command } from 'commander';
import { check, type Selection } from '@/lib/check/check';
import { assertNotLeftOut } from '@/lib/graph/excerpt';
import type { Graph } from '@/lib/graph/graph';
import { Problem } from '@/lib/model/problem';
import { label, type Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { checkReport } from '@/lib/report/content/check';
import { originOf } from '@/lib/report/origin';
import type { OpenSource } from '@/lib/server/opened';
import { readGiven } from './check/given';
import { withSource } from './connect';
import { EXIT } from './exit';
import { withExamples } from './help';
import { addSourceOptions, addTargetOptions, type SourceOptions, type TargetOptions } from './options';
import { addOutputOptions, printAnswer, type Answer, type OutputOptions } from './output';
import { parseOptionalTargets, parseTargets } from './targets';
import { assertNamespaceIsNamed } from './targets/find';
import { formatCheck } from './text/check';

type Options = SourceOptions & TargetOptions & OutputOptions;

const EXAMPLES = [
  'teardown check',
  'teardown check xcluster/platform',
  'teardown check -n team',
  'crossplane render xr.yaml composition.yaml functions.yaml | teardown check -f - -o markdown',
  'teardown check --sandbox',
];

export function checkCommand(): Command {
  const command = new Command('check').description(
    'find what a plain delete would strand, before anyone deletes',
  );
  for (const add of [addTargetOptions, addOutputOptions, addSourceOptions]) add(command);
  return withExamples(
    command,
    EXAMPLES,
    'The output of crossplane render, given with -f or --from, is checked by itself, with no cluster.',
    'Exit codes: 0 no risk; 1 an error; 2 a wrong call; 3 there is a risk.',
  ).action(run);
}

async function run(words: string[], options: Options): Promise<void> {
  const { manifests, render } = await readGiven(options);
  const findTargets = manifests
    ? await parseTargets(words, options, manifests)
    : await parseOptionalTargets(words, { ...options, filename: undefined });

  async function answer({ source, notes }: OpenSource): Promise<void> {
    const { graph } = source;
    const result = check(graph, selectionOf(graph, findTargets?.(source), options));
    const forms: Answer = {
      text: () => formatCheck(result),
      json: () => ({ ...result, notes }),
      // The timestamps in a render are made up.
      report: () => checkReport(result, { ...originOf(source), ...(render && { asOf: Date.now() }) }),
    };
    await printAnswer(forms, options);
    process.exitCode = result.risks.length > 0 ? EXIT.blocked : EXIT.done;
  }

  await (render ? answer(render).finally(() => render.close()) : withSource(options, answer));
}

/** A slip in a name must not pass for a clean stack or namespace. */
function selectionOf(
  graph: Graph,
  refs: Ref[] | undefined,
  { namespace, allNamespaces }: Options,
): Selection {
  if (refs) return { targets: refs.map((ref) => objectAt(graph, ref)) };
  if (allNamespaces || namespace === undefined) return {};
  assertNamespaceIsNamed(namespace);
  const home = { apiVersion: 'v1', kind: 'Namespace', name: namespace };
  const isEmpty = ![...graph.resources()].some(({ ref }) => ref.namespace === namespace);
  if (isEmpty && (!graph.catalog.isComplete || graph.showsAbsence(home))) objectAt(graph, home);
  return { namespace };
}

function objectAt(graph: Graph, ref: Ref): Resource {
  const { id, presence } = graph.resolve(ref);
  const found = graph.get(id);
  if (found) return found;
  assertNotLeftOut(graph, ref);
  const { isComplete } = graph.catalog;
  if (isComplete && presence === 'unknown')
    throw new Problem('forbidden', `${label(ref)} cannot be checked, because its kind could not be listed.`);
  const fault = isComplete ? 'does not exist' : 'is not in the files';
  throw new Problem(
    'not-found',
    `${label(ref)} ${fault}, so it cannot be checked.`,
    'Check its name and its namespace.',
  );
}
