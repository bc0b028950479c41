import { msg, textOf, type Message } from '@/lib/model/message';
import type { Ref } from '@/lib/model/ref';
import type { Blocker, Warning } from '@/lib/plan/plan';
import { WITHHELD, type Redactor } from './redactor';

type Note = Blocker | Warning;

const ASK_SOMEONE = 'Ask someone who may see it to look at this teardown.';

/** Each goes between the subject and the cause. */
const VERBS: Partial<Record<Note['code'], string>> = {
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

export function nameOrKind(ref: Ref, redact: Redactor, article = 'a'): Message {
  return redact.hides(ref) ? `${article} hidden ${ref.kind}` : msg`${ref}`;
}

/** Notes that read the same once their names are out become one, so that their number does not show. */
export function redactNotes<Item extends Note>(notes: readonly Item[], redact: Redactor): Item[] {
  const redacted = notes
    .map((note) => ({ ...note, message: redact.trimmed(note.message) }))
    .map((note) => (redact.reveals(note) ? (nameless(note, redact) as Item) : note));
  return [...new Map(redacted.map((note) => [`${note.code} ${textOf(note.message)}`, note])).values()];
}

/** Built afresh, so that no field is carried over unread. */
function nameless(note: Note, redact: Redactor): Note {
  const { code, message, subject, cause } = note;
  return {
    code,
    message: redact.reveals([subject, cause, message]) ? genericMessage(note, redact) : message,
    hint: ASK_SOMEONE,
    subject: subject && redact.ref(subject),
    cause: cause && redact.ref(cause),
  } as Note;
}

function genericMessage({ code, subject, cause }: Note, redact: Redactor): Message {
  const first = subject ?? cause;
  if (!first) return WITHHELD;
  const verb = VERBS[code];
  if (subject && cause && verb)
    return msg`${nameOrKind(subject, redact, 'A')} ${verb} ${nameOrKind(cause, redact)}.`;
  return msg`A note on ${nameOrKind(first, redact)} (${code}) is withheld, because it could reveal something that you may not see.`;
}
