import { expect, it } from 'vitest';
import { jsonOf } from '@/lib/model/json-in-slices';
import { msg } from '@/lib/model/message';
import { stringifyWithParts } from '@/lib/model/message-schema';
import { atOnce } from '@/lib/model/work';

const ref = { apiVersion: 'v1', kind: 'Secret', name: 'db' };
const steps = Array.from({ length: 300 }, (_, index) => ({ index, hint: msg`${ref} waits`, no: undefined }));

it.each([
  ['a short value', { message: msg`${ref} stays`, list: [1, undefined] }],
  ['a long list', steps],
  ['nothing but a long list', { steps }],
  ['long lists at any depth', { 'a "name"': steps, message: msg`${ref}`, plan: { id: 'a', steps } }],
])('writes what one call would, for %s', (_, value) => {
  for (const stringify of [JSON.stringify, stringifyWithParts])
    expect(JSON.parse(atOnce(jsonOf(value, stringify)))).toEqual(JSON.parse(stringify(value)));
});

it('pauses in a long list only', () => {
  expect([...jsonOf({ plan: { steps } })]).toHaveLength(3);
  expect([...jsonOf({ steps: steps.slice(0, 100) })]).toHaveLength(0);
});
