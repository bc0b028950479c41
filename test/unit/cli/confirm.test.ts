import { PassThrough } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { afterEach, expect, it, vi } from 'vitest';
import { confirm } from '@/lib/cli/confirm';
import type { Plan } from '@/lib/plan/plan';

const PLAN = {
  targets: [{ name: 'shop' }, { name: 'blog' }],
  removes: [{}, {}, {}],
  cluster: { name: 'prod' },
  options: {},
} as Plan;

afterEach(() => vi.restoreAllMocks());

async function typing(keys: string) {
  const [input, output] = [new PassThrough(), new PassThrough()].map((end) =>
    Object.assign(end, { isTTY: true }),
  );
  vi.spyOn(process, 'stdin', 'get').mockReturnValue(input as never);
  vi.spyOn(process, 'stderr', 'get').mockReturnValue(output as never);
  const asked = confirm(PLAN).catch((error) => error.message);
  input!.write(keys);
  return { refusal: await asked, screen: stripVTControlCharacters(String(output!.read())) };
}

it('says how much goes, and goes on once the name of the first target is typed', async () => {
  const { refusal, screen } = await typing('shop\r');
  expect(screen).toContain('Type "shop" to remove 3 objects on prod: ');
  expect(refusal).toBeUndefined();
});

it.each([
  ['another word', 'yes\r'],
  ['Ctrl-C, even after the name', 'shop\x03'],
  ['Ctrl-D', '\x04'],
])('refuses on %s, and ends the line', async (_, keys) => {
  const { refusal, screen } = await typing(keys);
  expect(refusal).toBe('Not confirmed, so nothing was deleted.');
  expect(screen).toMatch(/[^\n]\n$/);
});
