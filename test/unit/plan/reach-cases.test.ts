import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import type { Plan } from '@/lib/plan/plan';
import { runCli } from '../../support/cli';

const FOLDER = 'test/fixtures/reach';

interface Case {
  run: string;
  right: string;
  removes?: string[];
  spares?: string[];
  blockedBy?: string[];
  prints?: string;
  exit?: number[];
}

const cases: Record<string, Case> = JSON.parse(readFileSync(`${FOLDER}/expected.json`, 'utf8'));

it.for(Object.entries(cases))('plans only what belongs in %s', async ([name, wanted]) => {
  const words = wanted.run.replace('{folder}', FOLDER).split(' ');
  const { code, stdout, stderr } = await runCli([...words, '--from', `${FOLDER}/${name}.yaml`, '-o', 'json']);
  const { removes = [], blockers = [] }: Partial<Plan> = stdout.startsWith('{') ? JSON.parse(stdout) : {};
  const listed = removes.map(({ ref }) => `${ref.kind}/${ref.name}`);
  expect(listed, wanted.right).toEqual(expect.arrayContaining(wanted.removes ?? []));
  for (const spared of wanted.spares ?? []) expect(listed, wanted.right).not.toContain(spared);
  for (const pattern of wanted.blockedBy ?? [])
    expect(JSON.stringify(blockers), wanted.right).toMatch(new RegExp(pattern, 'i'));
  if (wanted.prints) expect(stdout + stderr).toContain(wanted.prints);
  if (wanted.exit) expect(wanted.exit).toContain(code);
});
