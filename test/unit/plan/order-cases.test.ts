import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import type { Plan } from '@/lib/plan/plan';
import { runCli } from '../../support/cli';
import { stepNamed } from '../../support/order';

const FOLDER = 'test/fixtures/order';

interface Case {
  run: string;
  right: string;
  file?: string;
  before?: [string, string][];
  fates?: Record<string, string | string[]>;
  blockedBy?: string[];
  warnsOf?: string[];
  exit?: number[];
}

const cases: Record<string, Case> = JSON.parse(readFileSync(`${FOLDER}/expected.json`, 'utf8'));

it.for(Object.entries(cases))('plans in an order that works in %s', async ([name, wanted]) => {
  const words = wanted.run.replace('{folder}', FOLDER).split(' ');
  const dump = `${FOLDER}/${wanted.file ?? `${name}.yaml`}`;
  const { code, stdout } = await runCli([...words, '--from', dump, '-o', 'json']);
  const plan: Plan = JSON.parse(stdout);
  for (const pair of wanted.before ?? []) expect(plan, wanted.right).toRemoveInOrder(...pair);
  for (const [step, fates] of Object.entries(wanted.fates ?? {}))
    expect([fates].flat(), wanted.right).toContain(stepNamed(plan, step).external?.fate);
  for (const pattern of wanted.blockedBy ?? [])
    expect(JSON.stringify(plan.blockers), wanted.right).toMatch(new RegExp(pattern, 'i'));
  for (const pattern of wanted.warnsOf ?? [])
    expect(JSON.stringify([plan.blockers, plan.warnings]), wanted.right).toMatch(new RegExp(pattern, 'i'));
  if (wanted.exit) expect(wanted.exit).toContain(code);
});
