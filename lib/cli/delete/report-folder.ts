import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { messageOf, Problem } from '@/lib/model/problem';
import { render } from '@/lib/report/render';
import type { OpenSource } from '@/lib/server/opened';
import { snapshotOf } from '@/lib/server/snapshot-of';
import { formatSnapshot } from '@/lib/snapshot/file';
import { safe, tell } from '../terminal';
import type { Saveable } from './outcome';

/** Makes the folder and proves that it takes a file, while there is still nothing to lose. */
export async function openReportFolder(name: string): Promise<string> {
  if (name === '') throw new Problem('bad-request', '--report needs the name of a folder.');
  try {
    await mkdir(name, { recursive: true });
    const probe = path.join(name, `.probe-${crypto.randomUUID()}`);
    await writeFile(probe, 'probe');
    await rm(probe);
    return name;
  } catch (error) {
    throw new Problem(
      'storage',
      `The report cannot be written to ${name}: ${messageOf(error)}`,
      'Nothing was deleted. Give --report a folder that you may write to.',
    );
  }
}

/** The quickest files come first, since a runner that is being stopped allows only seconds. */
export async function saveReport(
  folder: string,
  outcome: Saveable,
  opened: OpenSource | undefined,
  messages: boolean | undefined,
): Promise<void> {
  const report = outcome.report();
  const note = 'The cluster as teardown delete left it.';
  const files: Record<string, () => Promise<string | undefined> | string> = {
    'report.json': () => JSON.stringify(outcome.json(), undefined, 2),
    'findings.json': () => JSON.stringify({ findings: outcome.findings }, undefined, 2),
    'report.md': () => render(report, 'markdown'),
    'snapshot.json': async () =>
      opened?.source.isSynced ? formatSnapshot(await snapshotOf(opened, { note, messages })) : undefined,
    'report.html': () => render(report, 'html'),
  };
  // A file of an earlier attempt must not pass for this one's.
  await Promise.all(Object.keys(files).map((name) => rm(path.join(folder, name), { force: true })));
  for (const [name, textOf] of Object.entries(files)) {
    const text = await textOf();
    if (text !== undefined) await writeWhole(path.join(folder, name), `${text.trimEnd()}\n`);
  }
  tell(safe(`The report is in ${folder}.`));
}

/** A kill leaves the whole file or none. */
async function writeWhole(file: string, text: string): Promise<void> {
  await writeFile(`${file}.part`, text);
  await rename(`${file}.part`, file);
}
