import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { runCli } from '@/test/support/cli';

// Model-labelled. Each CASE.yaml has its answer in CASE.json, whose patterns are for the first finding.
const FOLDER = 'test/fixtures/stuck';
const cases = readdirSync(FOLDER).flatMap((file) => /^(.*)\.json$/.exec(file)?.[1] ?? []);
const pattern = (source: string) => new RegExp(source, 'i');

it.each(cases)('explains %s', async (name) => {
  const want = JSON.parse(readFileSync(`${FOLDER}/${name}.json`, 'utf8'));
  const { stdout } = await runCli([...want.run.split(' '), '--from', `${FOLDER}/${name}.yaml`, '-o', 'json']);
  const [finding] = JSON.parse(stdout).findings;
  expect(finding).toBeDefined();
  const { code, cause, chain, summary, message, remedies } = finding;
  if (want.cause) expect(want.cause).toContain(`${cause.kind}/${cause.name}`);
  if (want.notCode) expect(want.notCode).not.toContain(code);
  if (want.says) expect(JSON.stringify([summary, message, chain])).toMatch(pattern(want.says));
  if (want.neverSays) expect(JSON.stringify([summary, chain, remedies])).not.toMatch(pattern(want.neverSays));
  if (want.firstRemedy) expect(JSON.stringify(remedies[0])).toMatch(pattern(want.firstRemedy));
  if (want.firstTitleNot) expect(remedies[0].title).not.toMatch(pattern(want.firstTitleNot));
  expect(stdout).not.toContain('CANARY');
});

it('does not advise finishing off a CRD whose objects are going by accident', async () => {
  const { stdout } = await runCli(['why', '--from', `${FOLDER}/provider-renamed-in-git.yaml`, '-o', 'json']);
  const findings = JSON.parse(stdout).findings;
  expect(findings.map(({ remedies }: { remedies: { id: string }[] }) => remedies[0]!.id)).toEqual([
    'orphan-first',
  ]);
});
