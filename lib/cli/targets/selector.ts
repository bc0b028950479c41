import { Problem } from '@/lib/model/problem';

type Labels = Record<string, string>;
export type Selector = (labels: Labels) => boolean;

const KEY = String.raw`([A-Za-z0-9][\w./-]*)`;
const EXISTS = new RegExp(String.raw`^(!?)\s*${KEY}$`);
const EQUALS = new RegExp(String.raw`^${KEY}\s*(==?|!=)\s*([\w.-]*)$`);
const IN_SET = new RegExp(String.raw`^${KEY}\s+(in|notin)\s*\(([\w.,\s-]+)\)$`);

/** A label selector as kubectl takes it. An empty one is refused: an unset variable must not select everything. */
export function parseSelector(selector: string): Selector {
  const commaOutsideBrackets = /,(?![^(]*\))/;
  const tests = selector.split(commaOutsideBrackets).map((term) => parseTerm(term.trim(), selector));
  return (labels) => tests.every((test) => test(labels));
}

function parseTerm(term: string, selector: string): Selector {
  const [, negation, name] = EXISTS.exec(term) ?? [];
  if (name) return (labels) => Object.hasOwn(labels, name) !== (negation === '!');
  const [, key, operator, values] = EQUALS.exec(term) ?? IN_SET.exec(term) ?? [];
  if (key === undefined || values === undefined) {
    throw new Problem(
      'bad-request',
      `"${selector}" is not a label selector.`,
      'Write it like app=web,tier!=db or "env in (dev,test)".',
    );
  }
  const wanted: (string | undefined)[] = values.split(',').map((value) => value.trim());
  const isNegated = operator === '!=' || operator === 'notin';
  return (labels) => wanted.includes(labels[key]) !== isNegated;
}
