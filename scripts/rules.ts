// Writes what is generated from the rules: `npm run rules`.
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { generatedFromRules } from './generated-from-rules';
import { ROOT } from './shell.js';

for (const [file, content] of Object.entries(await generatedFromRules()))
  await writeFile(path.join(ROOT, file), `${JSON.stringify(content, null, 2)}\n`);
