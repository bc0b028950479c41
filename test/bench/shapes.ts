import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import type { KubeObject } from '@/lib/model/kube-object';
import { scratchFolder } from '../support/cli';
import { chainOfUsages, wideComposite } from './extreme-shapes';
import { percentile, report, type Figure } from './figures';
import { PRINT_USAGE, usageIn } from './usage-of-process';

const PARTS = 5000;
const REPEATS = 3;
const MOST_TIMES_WHY = 4;
/** Ten times the work may cost this many times as much. */
const MOST_GROWTH = 12;

function saved(items: KubeObject[]): string {
  const file = path.join(scratchFolder(), 'dump.json');
  writeFileSync(file, JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
  return file;
}

/** Runs the command as it ships, and checks that it printed what the row is about. */
function usageOf(args: string[], file: string, expected: RegExp) {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['bin/teardown.js', ...args, '--from', file],
    {
      env: { ...process.env, NODE_OPTIONS: PRINT_USAGE },
      encoding: 'utf8',
      maxBuffer: Infinity,
    },
  );
  if (status !== 0 || !expected.test(stdout)) throw new Error(`${stdout.slice(-2000)}${stderr}`);
  return usageIn(stderr);
}

function ratio(
  work: string,
  unit: string,
  measured: number,
  [name, baseline]: [string, number],
  most: number,
): Figure {
  return {
    work,
    measured: `${measured.toFixed(1)} ${unit}, ${(measured / baseline).toFixed(1)} times`,
    baseline: `${name}: ${baseline.toFixed(1)} ${unit}`,
    target: `at most ${most} times`,
    isMet: measured <= most * baseline,
  };
}

/** A plan of up to 2,000 objects is rehearsed, and a chain has three for each link. */
async function chainFigures(work: string, links: number, verdicts: [RegExp, RegExp]): Promise<Figure[]> {
  const args = ['plan', 'subnet/link-0', '--include-users'];
  const short = usageOf(args, saved(await chainOfUsages(links / 10)), verdicts[0]);
  const long = usageOf(args, saved(await chainOfUsages(links)), verdicts[1]);
  const name = `${links / 10} Usages`;
  return [
    ratio(work, 's', long.cpuSeconds, [name, short.cpuSeconds], MOST_GROWTH),
    ratio('Its memory', 'MiB', long.peakMib, [name, short.peakMib], MOST_GROWTH),
  ];
}

export async function benchShapes(): Promise<boolean> {
  const wide = saved(await wideComposite(PARTS));
  // In turns, so that both meet the same noise.
  const pairs = Array.from({ length: REPEATS }, () => [
    usageOf(['why'], wide, /./),
    usageOf(['plan', 'xapp/wide', '--rehearse'], wide, /this plan: All \d+ gone, in order/),
  ]);
  const medianOf = (side: number) =>
    percentile(
      pairs.map((pair) => pair[side]!.cpuSeconds),
      0.5,
    );
  const [played, skipped] = [/everything went/, /Not rehearsed/];
  return report('CPU time and peak memory of the command, on a dump', [
    ratio(
      `One XR with ${PARTS} parts, with --rehearse`,
      's',
      medianOf(1),
      ['why', medianOf(0)],
      MOST_TIMES_WHY,
    ),
    ...(await chainFigures('A chain of 3000 Usages', 3000, [played, skipped])),
    ...(await chainFigures('A chain of 600 Usages, rehearsed', 600, [played, played])),
  ]);
}
