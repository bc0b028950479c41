import { expect, it } from 'vitest';
import { digest } from '@/lib/model/digest';

it('is 64-bit FNV-1a, which the marks that runs have left in clusters hold', () => {
  expect(digest('foobar')).toBe(0x85944171f73967e8n.toString(36));
});
