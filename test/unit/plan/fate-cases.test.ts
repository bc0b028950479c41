import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import type { Plan } from '@/lib/plan/plan';
import { runCli } from '../../support/cli';

const FOLDER = 'test/fixtures/fates';

interface Case {
  run: string;
  right: string;
  fates?: Record<string, string>;
  blockedBy?: string[];
  warnsOf?: string[];
}

const cases: Record<string, Case> = JSON.parse(readFileSync(`${FOLDER}/expected.json`, 'utf8'));
const plan = (name: string, ...more: string[]) =>
  runCli([
    ...cases[name]!.run.replace('{folder}', FOLDER).split(' '),
    '--from',
    `${FOLDER}/${name}.yaml`,
    ...more,
  ]);

it.for(Object.entries(cases))('counts all destruction in %s', async ([name, wanted]) => {
  const { removes, blockers, warnings }: Plan = JSON.parse((await plan(name, '-o', 'json')).stdout);
  const fates = Object.fromEntries(
    removes.map(({ ref, external }) => [`${ref.kind}/${ref.name}`, external?.fate]),
  );
  expect(fates, wanted.right).toMatchObject(wanted.fates ?? {});
  for (const pattern of wanted.blockedBy ?? [])
    expect(JSON.stringify(blockers), wanted.right).toContain(pattern);
  for (const pattern of wanted.warnsOf ?? [])
    expect(JSON.stringify([blockers, warnings]), wanted.right).toContain(pattern);
});

it('rehearses a snapshot that takes its content along', async () => {
  const { verdict }: Plan = JSON.parse((await plan('snapshot-balancer-bucket', '-o', 'json')).stdout);
  expect(verdict?.status).toBe('clean');
});

it.for([[[]], [['-o', 'markdown']], [['-o', 'html']]])(
  'shows an unknown fate in the totals, with %j',
  async ([output]) => {
    const metadata = { name: 'w', uid: 'w', finalizers: ['example.com/cleanup'] };
    const stdin = JSON.stringify({ apiVersion: 'example.com/v1', kind: 'Widget', metadata });
    const { stdout } = await runCli(['plan', 'widget/w', '--from', '-', ...output!], { stdin });
    expect(stdout).toContain('0 cloud resources destroyed, 0 kept and 1 of unknown fate');
    expect(stdout).toContain('example.com/cleanup');
  },
);
