import { Problem } from '@/lib/model/problem';

/** Leaves blank lines for the logs that `kubectl cluster-info dump` puts between its lists. A log can look like anything. */
export function withoutPodLogs(text: string, name: string): string {
  const starts = /^==== START (logs for (?:container \S+ of pod )?\S+ ====)/gm;
  let kept = '';
  let from = 0;
  for (let start = starts.exec(text); start; start = starts.exec(text)) {
    // It follows on the same line if the log does not end in a line break.
    const mark = `==== END ${start[1]}`;
    const end = text.indexOf(mark, start.index);
    if (end < 0) {
      throw new Problem(
        'bad-file',
        `${name} ends in the middle of a Pod's log, so it has been cut off.`,
        'Run `kubectl cluster-info dump` again, with `--output-directory`.',
      );
    }
    kept += text.slice(from, start.index) + text.slice(start.index, end).replace(/[^\n]+/g, '');
    from = starts.lastIndex = end + mark.length;
  }
  return kept + text.slice(from);
}
