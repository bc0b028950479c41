import { groupOf, type Ref } from '@/lib/model/ref';
import { field } from './log-entry';

/** Tells which object an entry of a log is about. */

/** Whether the entry says which object it is about, as every one of controller-runtime does. */
export function namesItsObject(entry: string): boolean {
  return /reconcileID|Request\.Name|reconciler ?[Kk]ind/.test(entry);
}

/** Whether the entry has anything that could be the name of an object of this kind, or has this object's name. */
export function mayNameAnObject(entry: string, { kind, name }: Ref): boolean {
  const path = /(?<![\w./:-])[a-z\d-]+\/[a-z\d-]+(?![\w./-])/;
  const afterKind = new RegExp(
    `${literal(kind)}s?(\\\\?["']?[:=] ?\\\\?["'{]|=| \\\\?["']| [a-z]*[\\d-])`,
    'i',
  );
  return (
    entry.includes(name) ||
    path.test(entry) ||
    afterKind.test(entry) ||
    Boolean(field(entry, 'name|namespace|ns|request'))
  );
}

/** Whether the entry is about this object, and not about a namesake or one that only refers to it. `kinds` are in lower case. */
export function isAbout(entry: string, ref: Ref, kinds: ReadonlySet<string>): boolean {
  const { kind, name, namespace } = ref;
  // An operator may call a CephCluster a cluster.
  const isOtherKind = (word = ''): boolean =>
    [word, word.replace(/s$/, '')]
      .map((one) => one.toLowerCase())
      .some((one) => kinds.has(one) && !kind.toLowerCase().includes(one));
  const saidName = field(entry, 'name');
  const said = {
    kind: field(entry, 'controllerKind|reconciler ?[Kk]ind'),
    group: field(entry, 'controllerGroup|reconciler ?[Gg]roup'),
    name: field(entry, 'Request\\.Name') ?? (namesItsObject(entry) ? saidName : undefined),
    namespace: field(entry, 'namespace|ns|Request\\.Namespace'),
  };
  if ((said.kind ?? kind) !== kind || (said.name ?? name) !== name) return false;
  if (said.group && said.group !== groupOf(ref)) return false;
  if (namespace && said.namespace && said.namespace !== namespace) return false;
  if (!said.kind && isOtherKind(field(entry, saidName === name ? 'controller|kind' : 'controller')))
    return false;

  const mentions = entry.matchAll(new RegExp(`(?<![\\w.-])${literal(name)}(?![\\w/-]|\\.\\w)`, 'g'));
  return [...mentions].some(({ index }) => {
    const before = entry.slice(Math.max(0, index - 120), index);
    if (/namespace\\?"?[:= ]+\\?"?$/i.test(before)) return kind === 'Namespace';
    const [, home] =
      /^[\\"']* in (?:the )?namespace [\\"']*([a-z\d-]+)/.exec(entry.slice(index + name.length)) ?? [];
    if (namespace && home && home !== namespace) return false;
    const [, word = '', parent] = /(?:(?<![\w-])([A-Za-z]+)[\\"':=( ]+)?(?:([\w.-]*)\/)?$/.exec(before) ?? [];
    if (isOtherKind(word)) return false;
    if (parent !== undefined) return !namespace || parent === namespace || namesKind(parent, kind);
    // A name such as `default` is also a plain word.
    return /[^a-z]/.test(name) || /["'[(=]$|: ?$/.test(before) || namesKind(word, kind);
  });
}

/** In full, or by its initials, as in `PVC`. */
export function namesKind(text: string, kind: string): boolean {
  const initials = kind.replace(/[^A-Z]/g, '');
  const forms = [literal(kind), ...(initials.length > 1 ? [initials] : [])];
  return new RegExp(`(?<![a-z])(${forms.join('|')})(e?s|[-_]?controller|reconciler)?(?![a-z-])`, 'i').test(
    text,
  );
}

function literal(text: string): string {
  return text.replace(/[^\w-]/g, '\\$&');
}
