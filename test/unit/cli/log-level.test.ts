import { expect, it } from 'vitest';
import { logLevel } from '@/lib/server/log-level';

it.for([
  [undefined, 'info'],
  ['', 'info'],
  ['WARN', 'warn'],
  ['verbose', undefined],
])('TEARDOWN_LOG_LEVEL=%s is the level %s', ([setting, level]) => {
  expect(logLevel({ TEARDOWN_LOG_LEVEL: setting })).toBe(level);
});
