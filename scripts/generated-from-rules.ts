import { readdir } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import { readRules } from '../lib/cli/read-rules';
import { rulesFileSchema } from '../lib/ecosystems/rules/schema';
import { ROOT } from './shell.js';

/** The content of each generated file. The shipped rules become JSON, which every bundler and test runner can import. */
export async function generatedFromRules(): Promise<Record<string, unknown>> {
  const folder = path.join(ROOT, 'lib/ecosystems');
  const files = (await readdir(folder, { recursive: true })).filter((file) => file.endsWith('.yaml')).sort();
  return {
    'lib/ecosystems/rules/shipped.generated.json': await readRules(
      files.map((file) => path.join(folder, file)),
    ),
    'rules.schema.json': z.toJSONSchema(rulesFileSchema, { target: 'draft-7', io: 'input' }),
  };
}
