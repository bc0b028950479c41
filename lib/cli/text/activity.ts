import { label } from '@/lib/model/ref';
import { count } from '@/lib/model/wording';
import { timeOf } from '@/lib/report/content/parts';
import { describeRemedy, describeTargets, FATE_WORDS, standingOfRemedy } from '@/lib/run/activity/describe';
import type { ListedActivity, ListedLeftBehind } from '@/lib/run/activity/schemas';
import type { Run } from '@/lib/run/run';
import { color, safe } from '../terminal';
import { followUp, type FollowUpOptions } from './follow-up';

const SHORT_ID_LENGTH = 8;

type Column<Row> = [heading: string, cellOf: (row: Row) => string];

interface Layout {
  withCluster?: boolean;
}

export function formatActivity(
  { runs, remedies, older, leftBehind, caveats }: ListedActivity,
  layout: Layout,
): string {
  const due = leftBehind.filter(({ dealtWith }) => !dealtWith).length;
  const ofRuns = formatTable(runs, [
    ['RUN', ({ id }) => id.slice(0, SHORT_ID_LENGTH)],
    ...clusterColumn(layout),
    ['STATUS', ({ status }) => status],
    ['STARTED', ({ startedAt }) => timeOf(startedAt)],
    ['BY', ({ actor }) => actor],
    ['GONE', ({ gone, total }) => `${gone}/${total}`],
    ['TARGETS', (run) => describeTargets(run)],
  ]);
  const ofRemedies = formatTable(remedies, [
    ...clusterColumn(layout),
    ['OUTCOME', (remedy) => standingOfRemedy(remedy).word.toLowerCase()],
    ['AT', ({ at }) => timeOf(at)],
    ['BY', ({ actor }) => actor],
    ['REMEDY', describeRemedy],
  ]);
  return [
    ofRuns || (older === 0 && `No runs were found${among(caveats)}.`),
    ofRemedies,
    older > 0 && `${count(older, 'older entry is', 'older entries are')} not shown.`,
    due > 0 &&
      color.yellow(
        `${count(due, 'cloud resource is', 'cloud resources are')} left behind. Add --left-behind to see which.`,
      ),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** The end of a sentence that says that nothing was found. */
export function among(unreadable: readonly string[]): string {
  return unreadable.length > 0 ? `, but ${count(unreadable.length, 'record')} could not be read` : '';
}

/** Empty if nothing is. */
export function formatLeftBehind(
  leftBehind: readonly ListedLeftBehind[],
  options: FollowUpOptions,
  layout: Layout = {},
): string {
  const common: Column<ListedLeftBehind>[] = [
    ['ID', ({ id }) => id],
    ...clusterColumn(layout),
    ['NAME IN THE CLOUD', ({ name }) => name],
    ['OBJECT', ({ ref }) => label(ref)],
  ];
  const due = formatTable(
    leftBehind.filter(({ dealtWith }) => !dealtWith),
    [
      ...common,
      ['LEFT', ({ at }) => timeOf(at)],
      [
        'BY',
        ({ by }) =>
          by
            ? `${by.actor}, ${by.type === 'run' ? `run ${by.id.slice(0, SHORT_ID_LENGTH)}` : 'a remedy'}`
            : '',
      ],
      ['WHY', ({ fate, why }) => `${FATE_WORDS[fate]}. ${why}`],
    ],
  );
  const done = formatTable(
    leftBehind.flatMap(({ dealtWith, ...left }) => (dealtWith ? { ...left, dealtWith } : [])),
    [...common, ['AT', ({ dealtWith }) => timeOf(dealtWith.at)], ['BY', ({ dealtWith }) => dealtWith.actor]],
  );
  const mark = followUp(
    ['runs', '--dealt-with', 'ID', ...(layout.withCluster ? ['--all-clusters'] : [])],
    options,
  );
  return [
    due && `${color.bold('To deal with')}\n${due}\n\nOnce one is dealt with: ${mark}`,
    done && `${color.bold('Dealt with')}\n${done}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function howToGoOn({ id }: Pick<Run, 'id'>, options: FollowUpOptions): string {
  return [
    `To go on: ${followUp(['resume', id], options)}`,
    `To give up, and lift any pauses: ${followUp(['cancel', id], options)}`,
  ].join('\n');
}

function clusterColumn({ withCluster }: Layout): Column<{ cluster: { name: string } }>[] {
  return withCluster ? [['CLUSTER', ({ cluster }) => cluster.name]] : [];
}

/** As kubectl prints one. Empty if there are no rows. */
function formatTable<Row>(rows: readonly Row[], columns: Column<NoInfer<Row>>[]): string {
  if (rows.length === 0) return '';
  const lines = [
    columns.map(([heading]) => heading),
    ...rows.map((row) => columns.map(([, cellOf]) => safe(cellOf(row)))),
  ];
  const widths = columns.map((_, index) =>
    lines.reduce((widest, cells) => Math.max(widest, cells[index]?.length ?? 0), 0),
  );
  return lines
    .map((cells) =>
      cells
        .map((cell, index) => cell.padEnd(widths[index] ?? 0))
        .join('   ')
        .trimEnd(),
    )
    .join('\n');
}
