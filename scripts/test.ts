// Runs every suite, after getting what each needs. What cannot be had is skipped loudly, and fails in CI.
import { ensureBinaries } from '../test/support/control-plane/binaries';
import { ensureChromium } from './chromium';
import { succeeds } from './shell.js';

interface Suite {
  name: string;
  args: string[];
  /** Why it cannot run. */
  lacks: string[];
}

const plane = await ensureBinaries();
const noPlane = plane.ok ? [] : [plane.reason];
const chromium = ensureChromium();

const noBrowser = chromium
  ? []
  : ['Chromium was not found and could not be installed. Set TEARDOWN_TEST_CHROMIUM to its path.'];

const suites: Suite[] = [
  {
    name: 'tests in memory',
    args: ['vitest', 'run', '--project', 'unit', '--project', 'property'],
    lacks: [],
  },
  { name: 'tests on a real API server', args: ['vitest', 'run', '--project', 'cluster'], lacks: noPlane },
  { name: 'browser tests', args: ['playwright', 'test'], lacks: [...noPlane, ...noBrowser] },
];

const skipped = suites.filter(({ lacks }) => lacks.length > 0);
const failed = suites.filter(
  (suite) => !skipped.includes(suite) && !succeeds('npx', suite.args, process.stdout),
);
const mustRunAll = process.env.CI === 'true';

for (const { name, lacks } of skipped) {
  const rule = '!'.repeat(80);
  console.error(
    [rule, `SKIPPED: the ${name}${mustRunAll ? ', which is a failure in CI' : ''}.`, ...lacks, rule].join(
      '\n',
    ),
  );
}
for (const { name } of failed) console.error(`FAILED: the ${name}.`);
process.exitCode = failed.length > 0 || (mustRunAll && skipped.length > 0) ? 1 : 0;
