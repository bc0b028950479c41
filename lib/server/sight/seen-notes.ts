import { msg, textOf, type Message } from '@/lib/model/message';
import type { Ref } from '@/lib/model/ref';
import type { Blocker, Warning } from '@/lib/plan/plan';
import { WITHHELD, type Withholder } from './withholder';

type Note = Blocker | Warning;

const ASK_SOMEONE = 'Ask someone who may see it to look at this teardown.';

/** Each goes between the subject and the cause. */
const TIES: Partial<Record<Note['code'], string>> = {
  'outside-user': 'is still needed by',
  protected: 'is protected by',
  'live-parent': 'would be made again by',
  managed: 'is managed by',
  'provider-unhealthy': 'is left to a provider that is not healthy:',
  replay: 'could have a refused delete replayed by',
  'outside-reference': 'is referred to by',
  'protection-lost': 'will no longer be protected by',
  rehearsal: 'came to harm in the rehearsal, through the removal of',
  stuck: 'is held up, and the cause lies with',
};

export function nameOrKind(ref: Ref, withhold: Withholder, article = 'a'): Message {
  return withhold.hides(ref) ? `${article} hidden ${ref.kind}` : msg`${ref}`;
}

/** Notes that read the same once their names are out become one, so that their number does not show. */
export function seenNotes<Seen extends Note>(notes: readonly Seen[], withhold: Withholder): Seen[] {
  const seen = notes
    .map((note) => ({ ...note, message: withhold.trimmed(note.message) }))
    .map((note) => (withhold.reveals(note) ? (nameless(note, withhold) as Seen) : note));
  return [...new Map(seen.map((note) => [`${note.code} ${textOf(note.message)}`, note])).values()];
}

/** Built afresh, so that no field is carried over unread. */
function nameless(note: Note, withhold: Withholder): Note {
  const { code, message, subject, cause } = note;
  return {
    code,
    message: withhold.reveals([subject, cause, message]) ? retell(note, withhold) : message,
    hint: ASK_SOMEONE,
    subject: subject && withhold.ref(subject),
    cause: cause && withhold.ref(cause),
  } as Note;
}

function retell({ code, subject, cause }: Note, withhold: Withholder): Message {
  const first = subject ?? cause;
  if (!first) return WITHHELD;
  const tie = TIES[code];
  if (subject && cause && tie)
    return msg`${nameOrKind(subject, withhold, 'A')} ${tie} ${nameOrKind(cause, withhold)}.`;
  return msg`A note on ${nameOrKind(first, withhold)} (${code}) is withheld, because it names something that you may not see.`;
}
