import { readFileSync } from 'node:fs';
import path from 'node:path';

/** The worked example of the manual. */
export const DOCUMENTED_RULES = /```yaml\n(.*?)```/s.exec(
  readFileSync(path.resolve(import.meta.dirname, '../../docs/rules.md'), 'utf8'),
)![1]!;
