import { about, list, type Message } from '@/lib/model/message';
import { nameKey, type Ref } from '@/lib/model/ref';
import { count } from '@/lib/model/wording';

/** A manager can have thousands of objects, so each note is about one manager and names the first of them. */
export interface Managed<Manager> {
  manager: Manager;
  subject: Ref;
  /** `X`, or `X and 2 other objects`. */
  names: Message;
  them: 'it' | 'them';
}

export function byManager<Manager extends { ref: Ref }>(
  pairs: readonly (readonly [manager: Manager, object: Ref])[],
): Managed<Manager>[] {
  const groups = new Map<string, { manager: Manager; subject: Ref; others: Ref[] }>();
  for (const [manager, subject] of pairs) {
    const key = manager.ref.uid ?? nameKey(manager.ref);
    const group = groups.get(key);
    if (group) group.others.push(subject);
    else groups.set(key, { manager, subject, others: [] });
  }
  return [...groups.values()].map(({ manager, subject, others }) => ({
    manager,
    subject,
    names: list(
      others.length > 0 ? [subject, about(others, count(others.length, 'other object'))] : [subject],
    ),
    them: others.length > 0 ? 'them' : 'it',
  }));
}
