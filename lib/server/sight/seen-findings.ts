import { digest } from '@/lib/diagnose/digest';
import type { Finding, Link } from '@/lib/diagnose/finding';
import { msg } from '@/lib/model/message';
import { nameKey, type Ref } from '@/lib/model/ref';
import { nameOrKind } from './seen-notes';
import type { Withholder } from './withholder';

/** The findings were made on the whole graph. One is shown if it holds up anything visible. */
export function seenFindings(findings: Finding[], withhold: Withholder): Finding[] {
  if (!withhold.sight.isPartial) return findings;
  const seen = findings.flatMap((finding) => seenFinding(finding, withhold) ?? []);
  return [...new Map(seen.map((finding) => [finding.id, finding])).values()];
}

function seenFinding(finding: Finding, withhold: Withholder): Finding | undefined {
  const { code, certainty, cause } = finding;
  const affected = finding.affected.filter((ref) => !withhold.hides(ref));
  if (!affected[0]) return undefined;
  const chain = seenChain(finding.chain, affected[0], withhold);
  const subject = chain[0]?.ref ?? affected[0];
  const common = { code, certainty, subject, cause: withhold.ref(cause), chain, affected };

  if (evidenceOf(finding).some((ref) => withhold.hides(ref))) {
    return {
      ...common,
      // The real id is a digest of the cause's name, against which guesses could be tried.
      id: digest(`${code} ${nameKey(subject)} ${nameKey(common.cause)}`),
      summary: msg`${subject} is held up, and the cause lies with ${nameOrKind(cause, withhold)}. Ask someone who may see all that is involved.`,
      remedies: [],
    };
  }
  return {
    ...common,
    id: finding.id,
    summary: withhold.message(finding.summary),
    message: withhold.value(finding.message),
    remedies: finding.remedies.filter((remedy) => !withhold.reveals(remedy)),
  };
}

/** What the summary and the controller's message come from: the first object judged, and all below it. */
function evidenceOf({ chain, affected: [judged], cause }: Finding): Ref[] {
  const start = chain.findIndex(({ ref }) => ref.uid === judged?.uid);
  return [...(judged ? [judged] : []), ...chain.slice(Math.max(start, 0)).map(({ ref }) => ref), cause];
}

/** It starts at its first visible link, and a stretch of hidden links becomes one. */
function seenChain(chain: Link[], heldUp: Ref, withhold: Withholder): Link[] {
  const isHidden = (link?: Link): boolean => link !== undefined && withhold.hides(link.ref);
  const start = chain.findIndex((link) => !isHidden(link));
  const links = start < 0 ? [{ ref: heldUp, note: 'is held up' }, ...chain] : chain.slice(start);
  return links
    .filter((link, index) => !isHidden(link) || !isHidden(links[index + 1]))
    .map((link) => {
      if (isHidden(link)) return { ref: withhold.ref(link.ref), note: 'is not yours to see' };
      const note = withhold.trimmed(link.note);
      return { ...link, note: withhold.reveals(note) ? 'has to do with something hidden' : note };
    });
}
