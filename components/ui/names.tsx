import { Fragment, type ReactNode } from 'react';
import { label, type Ref } from '@/lib/model/ref';
import { splitName } from './name-parts';

/** A long name is cut in the middle if it must be. */
export function Name({ name, longestTail = 12 }: { name: string; longestTail?: number }): ReactNode {
  const [head, tail] = splitName(name, longestTail);
  if (!tail) {
    return (
      <span title={name} className="block truncate font-medium">
        {name}
      </span>
    );
  }
  return (
    <span
      title={name}
      className="relative grid grid-cols-[minmax(2rem,auto)_auto] justify-start font-medium whitespace-pre"
    >
      <span className="sr-only select-none">{name}</span>
      <span aria-hidden className="overflow-hidden text-ellipsis">
        {head}
      </span>
      <span aria-hidden>{tail}</span>
    </span>
  );
}

type Named = Pick<Ref, 'kind' | 'name' | 'namespace'>;

/** An object on one line, however long its name. */
export function ShortRef({ of }: { of: Named }): ReactNode {
  return (
    <span
      title={label({ apiVersion: '', ...of })}
      className="grid min-w-0 grid-cols-[minmax(0,auto)_auto] justify-start gap-1.5 overflow-hidden text-left"
    >
      <span className="text-muted truncate">{of.kind}</span>
      <Name name={of.name} />
    </span>
  );
}

/** An object with nothing left out, for where a person decides by it. */
export function FullRef({ of }: { of: Named }): ReactNode {
  return (
    <span className="min-w-0 wrap-anywhere">
      <span className="text-muted">{of.kind}</span> <span className="font-medium">{of.name}</span>
      {of.namespace && <span className="text-muted"> in {of.namespace}</span>}
    </span>
  );
}

/** Text that may wrap after a dot, a slash or a colon, rather than in the middle of a word. */
export function Breakable({ text }: { text: string }): ReactNode {
  return text.split(/(?<=[./:])/).map((part, index) => (
    <Fragment key={index}>
      {part}
      <wbr />
    </Fragment>
  ));
}
