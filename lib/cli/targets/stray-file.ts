import { existsSync } from 'node:fs';
import { Problem } from '@/lib/model/problem';

const FILE_NAME = /\.(ya?ml|json|txt|log|gz|tgz|tar|zip)$/i;

/** Without its -f, `deploy/app.yaml` would be a Deployment that is already gone, and the call would succeed. */
export function assertNoStrayFile(words: readonly string[]): void {
  // In `kind name...` a name may be anything, which leaves a way to write such a target.
  const file = words.find(
    (word, index) => (index === 0 || word.includes('/')) && FILE_NAME.test(word) && existsSync(word),
  );
  if (file === undefined) return;
  throw new Problem(
    'bad-request',
    `"${file}" is a file, not a target.`,
    'Give manifests with -f, and a dump or an archive with --from.',
  );
}
