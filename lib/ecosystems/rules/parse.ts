import { isMap, isNode, isScalar, LineCounter, parseAllDocuments, visit, type Document } from 'yaml';
import { messageOf, Problem } from '@/lib/model/problem';
import { firstFault } from './faults';
import { rulesFileSchema, type Rule } from './schema';

/** Refuses a wrong file with its line and the cause. */
export function parseRules(text: string, file: string): Rule[] {
  const lineCounter = new LineCounter();
  const wrongAt = (offset: number, cause: string): Problem =>
    new Problem(
      'bad-file',
      `${file}, line ${lineCounter.linePos(offset).line || 1}: ${cause}.`,
      'The format of a rules file is in docs/rules.md.',
    );

  const rulesIn = (document: Document.Parsed): Rule[] => {
    const [error] = [...document.errors, ...document.warnings];
    if (error) throw wrongAt(error.pos[0], `this is not valid YAML: ${error.message}`);
    const star = unquotedStarIn(document);
    if (star !== undefined) throw wrongAt(star, 'put a pattern that starts with * in quotes');
    let content: unknown;
    try {
      content = document.toJS();
    } catch (cause) {
      throw wrongAt(document.range[0], messageOf(cause));
    }
    const parsed = rulesFileSchema.safeParse(content, { reportInput: true });
    if (parsed.success) return parsed.data.rules;
    const { path, cause } = firstFault(parsed.error);
    throw wrongAt(offsetOf(document, path), cause);
  };

  const documents = parseAllDocuments(text, { lineCounter, prettyErrors: false, merge: true }).filter(
    ({ contents, errors }) => errors.length > 0 || !(isScalar(contents) && contents.value === null),
  );
  if (documents.length === 0) throw wrongAt(0, 'the file is empty');
  return documents.flatMap(rulesIn);
}

/** YAML takes `*.example.org` for an alias. */
function unquotedStarIn(document: Document): number | undefined {
  let offset: number | undefined;
  visit(document, {
    Alias(_, alias) {
      if (!alias.resolve(document)) offset ??= alias.range?.[0];
    },
  });
  return offset;
}

/** Where the key is written or, for one that is missing, the nearest thing around it. */
function offsetOf(document: Document, path: readonly PropertyKey[]): number {
  if (path.length === 0) return document.contents?.range?.[0] ?? 0;
  const around = path.slice(0, -1);
  const parent = document.getIn(around, true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, around);
}
