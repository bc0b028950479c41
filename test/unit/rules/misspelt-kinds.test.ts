import { expect, it } from 'vitest';
import { misspeltKinds } from '@/lib/ecosystems/rules/misspelt-kinds';
import { defineKind } from '@/lib/sandbox/kinds';

const SERVED = ['Server', 'Database'].map((kind) => defineKind('db.example.org/v1', kind));

it.each([
  ['DataBase.db.example.org', 'Database.db.example.org'],
  ['Servers.db.example.org', 'Database.db.example.org and Server.db.example.org'],
  ['Server.v1.db.example.org', 'Server.db.example.org'],
  ['Server.example.org', 'Server.db.example.org'],
  ['Server', 'Server.db.example.org'],
])('says what the cluster has instead of %s', (kind, meant) => {
  const note = `Your rules name ${kind}, which this cluster does not have. It has ${meant}.`;
  const referring = { kinds: ['Database.db.example.org'], references: [{ field: 'spec.host', kind }] };
  expect(misspeltKinds([{ kinds: [kind] }], SERVED)).toEqual([note]);
  expect(misspeltKinds([referring, referring], SERVED)).toEqual([note]);
});

it('says nothing of a kind that exists, of a pattern, or of an operator that is not installed', () => {
  const kinds = ['Server.db.example.org', 'Backup*.db.example.org', 'Server.mail.example.org'];
  expect(misspeltKinds([{ kinds }], SERVED)).toEqual([]);
});
