import { Command, Option } from 'commander';
import { label } from '@/lib/model/ref';
import { count, listOf } from '@/lib/model/wording';
import { snapshotOf } from '@/lib/server/snapshot-of';
import { formatSnapshot } from '@/lib/snapshot/file';
import type { Snapshot } from '@/lib/snapshot/snapshot';
import { checkNote } from '@/lib/snapshot/take';
import { withSource } from './connect';
import { withExamples } from './help';
import { addSourceOptions, addTargetOptions, type SourceOptions, type TargetOptions } from './options';
import { parseOptionalTargets } from './targets';
import { print, safe, tell } from './terminal';

type Options = SourceOptions & TargetOptions & { note?: string; messages: boolean };

const EXAMPLES = [
  'teardown snapshot > cluster.json',
  "teardown snapshot xcluster/platform --note 'Stuck since 14:00' --no-messages > platform.json",
  'teardown why --from platform.json',
];

export function snapshotCommand(): Command {
  const command = new Command('snapshot').description(
    'freeze the cluster, or the stacks of some targets, as one file for a teammate to open',
  );
  addTargetOptions(command)
    .optionsGroup('Output:')
    .option('--note <text>', 'a note for whoever opens it')
    .option('--no-messages', "leave out controllers' messages, which can hold account IDs")
    .addOption(new Option('-o, --output <format>', 'a snapshot is always JSON').choices(['json']));
  return withExamples(addSourceOptions(command), EXAMPLES).action(snapshot);
}

async function snapshot(words: string[], options: Options): Promise<void> {
  const note = checkNote(options.note);
  const findTargets = await parseOptionalTargets(words, options);
  await withSource(options, async (opened) => {
    const targets = findTargets?.(opened.source);
    const taken = await snapshotOf(opened, { targets, note, messages: options.messages });
    print(formatSnapshot(taken).trimEnd());
    tell(safe(describe(taken)));
  });
}

function describe({ excerpt, cluster, objects, hasMessages }: Snapshot): string {
  const subject = excerpt ? `${listOf(excerpt.targets.map(label))} in` : 'all of';
  const messages = hasMessages
    ? "with controllers' messages, which --no-messages leaves out"
    : 'with no messages';
  return `Took a snapshot of ${subject} ${cluster.name}: ${count(objects.length, 'object')}, ${messages}.`;
}
