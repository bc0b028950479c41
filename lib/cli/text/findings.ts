import type { Finding, Remedy } from '@/lib/diagnose/finding';
import { label } from '@/lib/model/ref';
import { count } from '@/lib/model/wording';
import { RISK } from '@/lib/report/content/findings';
import { color, paragraph, safe } from '../terminal';

const MOST_COMMANDS = 5;
const MOST_LINKS = 12;

/** For each finding: the cause, the chain that proves it, the controller's words, then remedies, safest first. */
export function formatFindings(findings: readonly Finding[]): string {
  return findings.map(formatFinding).join('\n\n');
}

function formatFinding({ code, certainty, summary, chain, message, affected, remedies }: Finding): string {
  const facts = [
    code,
    certainty,
    ...(affected.length > 1 ? [`holds up ${count(affected.length, 'object')}`] : []),
  ];
  const links = chain.map(
    ({ ref, note }, index) => `${index === 0 ? '  ' : '> '}${safe(label(ref))} ${color.dim(safe(note))}`,
  );
  return [
    color.bold(paragraph('', safe(summary))),
    color.dim(facts.join(', ')),
    '',
    ...withoutMiddle(links).map((link) => `  ${link}`),
    ...(message ? ['', paragraph('  ', `The cluster says: ${safe(message)}`)] : []),
    ...remedies.flatMap((remedy, index) => ['', ...formatRemedy(remedy, index + 1)]),
  ].join('\n');
}

function formatRemedy({ type, title, consequence, commands }: Remedy, number: number): string[] {
  const hidden = commands.length - MOST_COMMANDS;
  return [
    `  ${number}. ${safe(title)}${RISK[type] && color.yellow(RISK[type])}`,
    paragraph('     ', safe(consequence)),
    ...commands.slice(0, MOST_COMMANDS).map((command) => `       ${color.cyan(safe(command))}`),
    ...(hidden > 0 ? [`       and ${hidden} more, which -o json lists`] : []),
  ];
}

function withoutMiddle(links: string[]): string[] {
  if (links.length <= MOST_LINKS + 1) return links;
  const half = MOST_LINKS / 2;
  return [...links.slice(0, half), `  ... ${links.length - MOST_LINKS} more ...`, ...links.slice(-half)];
}
