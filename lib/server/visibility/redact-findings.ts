import { digest } from '@/lib/model/digest';
import type { Finding, Link } from '@/lib/diagnose/finding';
import { msg } from '@/lib/model/message';
import { nameKey, type Ref } from '@/lib/model/ref';
import { nameOrKind } from './redact-notes';
import type { Redactor } from './redactor';

/** The findings were made on the whole graph. One is shown if it holds up anything visible. */
export function redactFindings(findings: Finding[], redact: Redactor): Finding[] {
  if (!redact.visibility.isPartial) return findings;
  const redacted = findings.flatMap((finding) => redactFinding(finding, redact) ?? []);
  return [...new Map(redacted.map((finding) => [finding.id, finding])).values()];
}

function redactFinding(finding: Finding, redact: Redactor): Finding | undefined {
  const { code, certainty, cause } = finding;
  const affected = finding.affected.filter((ref) => !redact.hides(ref));
  if (!affected[0]) return undefined;
  const chain = redactChain(finding.chain, affected[0], redact);
  const subject = chain[0]?.ref ?? affected[0];
  const common = { code, certainty, subject, cause: redact.ref(cause), chain, affected };

  if (evidenceOf(finding).some((ref) => redact.hides(ref))) {
    return {
      ...common,
      // The real id is a digest of the cause's name, against which guesses could be tried.
      id: digest(`${code} ${nameKey(subject)} ${nameKey(common.cause)}`),
      summary: msg`${subject} is held up, and the cause lies with ${nameOrKind(cause, redact)}. Ask someone who may see all that is involved.`,
      remedies: [],
    };
  }
  return {
    ...common,
    id: finding.id,
    summary: redact.message(finding.summary),
    message: redact.value(finding.message),
    remedies: finding.remedies.filter((remedy) => !redact.reveals(remedy)),
  };
}

/** What the summary and the controller's message come from: the first object judged, and all below it. */
function evidenceOf({ chain, affected: [judged], cause }: Finding): Ref[] {
  const start = chain.findIndex(({ ref }) => ref.uid === judged?.uid);
  return [...(judged ? [judged] : []), ...chain.slice(Math.max(start, 0)).map(({ ref }) => ref), cause];
}

/** It starts at its first visible link, and a stretch of hidden links becomes one. */
function redactChain(chain: Link[], heldUp: Ref, redact: Redactor): Link[] {
  const isHidden = (link?: Link): boolean => link !== undefined && redact.hides(link.ref);
  const start = chain.findIndex((link) => !isHidden(link));
  const links = start < 0 ? [{ ref: heldUp, note: 'is held up' }, ...chain] : chain.slice(start);
  return links
    .filter((link, index) => !isHidden(link) || !isHidden(links[index + 1]))
    .map((link) => {
      if (isHidden(link)) return { ref: redact.ref(link.ref), note: 'is hidden from you' };
      const note = redact.trimmed(link.note);
      return { ...link, note: redact.reveals(note) ? 'involves something that is hidden from you' : note };
    });
}
