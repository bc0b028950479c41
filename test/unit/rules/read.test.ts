import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { readRules } from '@/lib/cli/read-rules';
import { parseRules } from '@/lib/ecosystems/rules/parse';
import { matchesWildcard } from '@/lib/model/wildcard';
import { generatedFromRules } from '@/scripts/generated-from-rules';
import { scratchFolder } from '../../support/cli';
import { DOCUMENTED_RULES } from '../../support/documented-rules';

const ruleWith = (line: string) => `version: 1\nrules:\n  - kinds: [Server.example.org]\n    ${line}\n`;
const withId = (field: string) => ruleWith(`external: { id: [{ field: '${field}' }] }`);
const withReference = (field: string) => ruleWith(`references: [{ field: '${field}', kind: Secret }]`);

it('has generated files that are current, or else needs `npm run rules`', async () => {
  for (const [file, content] of Object.entries(await generatedFromRules()))
    expect(JSON.parse(readFileSync(file, 'utf8')), file).toEqual(content);
});

describe('a wrong file', () => {
  it.for([
    [ruleWith('finalisers: []'), 'line 4: rules[0] has the unknown key "finalisers"'],
    [ruleWith('before: Network.example.org'), 'line 4: rules[0].before has to be a list'],
    [ruleWith('before: [Network]'), 'line 4: at rules[0].before[0], this kind needs its API group'],
    [
      ruleWith("before:\n      - Pod\n      - '(a+)+$'"),
      'line 6: at rules[0].before[1], write a kind as Kind.group',
    ],
    [ruleWith('before: [*.example.org]'), 'line 4: put a pattern that starts with * in quotes'],
    [withId('$.status.id'), 'line 4: at rules[0].external.id[0].field, write a path such as'],
    [ruleWith('references:\n      - field: spec.a'), 'line 5: rules[0].references[0].kind is missing'],
    [ruleWith('paused: [{ field: spec.a, label: b }]'), 'line 4: at rules[0].paused[0], give exactly one of'],
    [ruleWith('kinds: [Pod]'), 'line 4: this is not valid YAML: Map keys must be unique'],
    [`${ruleWith('before: [Pod]')}---\nversion: 2\nrules: []`, 'line 6: at version, write version: 1'],
    ['# nothing yet\n', 'line 1: the file is empty'],
  ] as const)('is refused with its line and the cause: %#', ([text, message]) => {
    expect(() => parseRules(text, 'a.yaml')).toThrow(`a.yaml, ${message}`);
  });
});

describe('a field that may hold a secret', () => {
  it.for([
    'data.name',
    'stringData.host',
    'spec.password',
    'spec.masterUserPassword',
    'spec.db_passwd',
    'status.APIKey',
    'status.token',
    'spec.clientSecret',
    'spec.auth.secretId',
    'spec.credentials.user',
    'status.connectionString',
    'spec.template.spec.containers[].env[].value',
    'spec.extraEnv[].name',
    'spec.values.database.name',
    'spec.source.helm.parameters[].name',
    'spec.forProvider.manifest.spec.id',
    'metadata.annotations',
  ])('is neither an ID nor a reference: %s', (field) => {
    for (const text of [withId(field), withReference(field)])
      expect(() => parseRules(text, 'a.yaml')).toThrow(/line 4: .*(secret|metadata\.name)/);
  });

  it('includes the last applied configuration', () => {
    const text = ruleWith(
      'external: { id: [{ annotation: kubectl.kubernetes.io/last-applied-configuration }] }',
    );
    expect(() => parseRules(text, 'a.yaml')).toThrow('can hold secrets');
  });

  it.for(['spec.passwordSecretRef.name', 'spec.secretName', 'spec.existingSecret', 'status.kmsKeyID'])(
    'is not %s',
    (field) => expect(parseRules(withReference(field), 'a.yaml')).toHaveLength(1),
  );
});

it('reads a folder in order of name, however its files were saved', async () => {
  const folder = scratchFolder();
  mkdirSync(path.join(folder, 'b'));
  writeFileSync(path.join(folder, 'a.yaml'), `\uFEFF${DOCUMENTED_RULES.replaceAll('\n', '\r\n')}`, 'utf16le');
  writeFileSync(path.join(folder, 'b', 'c.yml'), `---\n${ruleWith('before: [Pod]')}---\n`);
  writeFileSync(path.join(folder, 'README.md'), 'Not rules.');
  expect(await readRules([folder])).toEqual([
    ...parseRules(DOCUMENTED_RULES, 'a.yaml'),
    { kinds: ['Server.example.org'], before: ['Pod'] },
  ]);
});

it.for([
  ['*.b', 'a.b', true],
  ['*.*.b', 'a.b', false],
  ['a*a', 'a', false],
  ['a.b', 'axb', false],
  [`${'*a'.repeat(100)}*b*`, 'a'.repeat(5000), false],
] as const)('matches a pattern without backtracking: %#', ([pattern, text, matches]) => {
  expect(matchesWildcard(pattern, text)).toBe(matches);
});
