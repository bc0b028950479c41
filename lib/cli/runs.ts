import { Command, InvalidArgumentError, Option } from 'commander';
import { realClock } from '@/lib/cluster/clock';
import { Problem } from '@/lib/model/problem';
import { activityReport } from '@/lib/report/content/activity';
import { Activity, type ActivityContent } from '@/lib/run/activity/activity';
import { searchActivity } from '@/lib/run/activity/search';
import { History } from '@/lib/run/history';
import type { State } from '@/lib/state/state';
import { withExamples } from './help';
import { addClusterOptions, collect } from './options';
import { addOutputOptions, printAnswer, type OutputOptions } from './output';
import { markAsAsked, type MarkOptions } from './runs/mark';
import { runAnswer } from './runs/run-answer';
import { scopeOf, type ScopeOptions } from './runs/scope';
import { addSharedStateOption, withState } from './state-options';
import { safe, tell } from './terminal';
import { among, formatActivity, formatLeftBehind } from './text/activity';

interface Options extends ScopeOptions, MarkOptions, OutputOptions {
  leftBehind?: boolean;
  filter?: string;
  limit?: number;
}

const EXAMPLES = [
  'teardown runs',
  'teardown runs 5d0c41f2 -o markdown > report.md',
  'teardown runs --left-behind --all-clusters',
  'teardown runs --dealt-with vpc-0a1b2c3d',
];

export function runsCommand(): Command {
  const command = new Command('runs')
    .description('list runs, remedies and what they left behind, or show one run')
    .argument('[run]', 'its ID, or the start of it')
    .optionsGroup('List:')
    .option('--left-behind', 'list the cloud resources that were left behind')
    .option('--filter <words>', 'only what has all of these words, such as a cloud ID or a person')
    .option('--limit <number>', 'only this many of the latest runs and remedies', parseLimit)
    .addOption(
      new Option('--all-clusters', 'all that the state folder has, without asking any cluster').conflicts([
        'context',
        'stateNamespace',
      ]),
    );
  addSharedStateOption(command)
    .optionsGroup('Left behind:')
    .option(
      '--dealt-with <id>',
      'mark one as dealt with, by its ID or its name in the cloud (repeatable)',
      collect,
    )
    .addOption(
      new Option('--not-dealt-with <id>', 'undo that (repeatable)').argParser(collect).conflicts('dealtWith'),
    );
  for (const add of [addOutputOptions, addClusterOptions]) add(command);
  return withExamples(command, EXAMPLES).action((prefix: string | undefined, options: Options) =>
    // It tells of what cannot be read by itself, in plain words.
    withState({ ...options, isQuiet: true }, (state) =>
      prefix === undefined ? list(state, options) : show(state, prefix, options),
    ),
  );
}

function parseLimit(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

async function list(state: State, options: Options): Promise<void> {
  const { filter, limit, allClusters, messages = true } = options;
  const scope = await scopeOf(options);
  const activity = new Activity(new History(state.runs, scope.id), state, realClock);
  const stored = await activity.read();
  assertReadable(stored);
  const marked = await markAsAsked(activity, scope.user, options);
  const content = marked ? await activity.read() : stored;
  for (const caveat of content.unreadable) tell(safe(`warning: ${caveat}`));

  const isOnlyLeftBehind = marked !== undefined || options.leftBehind;
  const all = searchActivity(content, { filter, limit });
  const found = {
    ...all,
    runs: messages ? all.runs : all.runs.map(({ message, ...run }) => run),
    remedies: messages
      ? all.remedies
      : all.remedies.map((remedy) => ({
          ...remedy,
          objects: remedy.objects.map(({ message, ...object }) => object),
        })),
    ...(isOnlyLeftBehind && { runs: [], remedies: [], older: 0 }),
    ...(marked && { leftBehind: content.leftBehind.filter(({ id }) => marked.includes(id)) }),
  };
  const layout = { withCluster: allClusters };
  await printAnswer(
    {
      text: () =>
        isOnlyLeftBehind
          ? formatLeftBehind(found.leftBehind, options, layout) ||
            `No record of anything left behind was found${among(found.caveats)}.`
          : formatActivity(found, layout),
      json: () => (isOnlyLeftBehind ? { leftBehind: found.leftBehind, caveats: found.caveats } : found),
      report: () =>
        activityReport(found, { filter }, { cluster: scope.name, asOf: Date.now(), withMessages: messages }),
    },
    options,
  );
}

/** Unread is not empty. */
function assertReadable({ runs, remedies, unreadable }: ActivityContent): void {
  const [first] = unreadable;
  if (first === undefined || runs.length > 0 || remedies.length > 0) return;
  const lead = unreadable.length > 1 ? `${unreadable.length} stored records cannot be read. ` : '';
  throw new Problem(
    'storage',
    lead + first,
    'So Teardown cannot say which runs there were, or what they left behind.',
  );
}

/** An ID says which cluster is meant, so none is asked, and a run can be read after its cluster is gone. */
async function show(state: State, prefix: string, options: Options): Promise<void> {
  const { filter, limit, leftBehind, dealtWith, notDealtWith, messages = true } = options;
  if ([filter, limit, leftBehind, dealtWith, notDealtWith].some((given) => given !== undefined)) {
    throw new Problem(
      'bad-request',
      '--left-behind, --filter, --limit, --dealt-with and --not-dealt-with do not go with the ID of a run.',
      'A run is always shown with what it left behind.',
    );
  }
  const history = new History(state.runs, undefined);
  const run = await history.getByPrefix(prefix);
  const content = await new Activity(history, state, realClock).read();
  const origin = { cluster: run.cluster.name, asOf: Date.now(), withMessages: messages };
  await printAnswer(runAnswer(run, content, origin, options), options);
}
