import * as yaml from 'js-yaml';
import { toDotPath } from 'zod/v4/core';
import { Problem } from '@/lib/model/problem';
import { hasMoreValuesThan, LIMITS } from './limits';
import { loadWithRepeatedKeys } from './repeated-keys';
import type { Document } from './split';
import { tooDeep, tooManyAliases, type ValueLimits } from './value-limits';

// js-yaml reads a large dump many times as fast as `yaml`. Its typings lag behind it.
const { types } = yaml as unknown as { types: { merge: yaml.Type } };
const OPTIONS = {
  // Times stay text, as in JSON.
  schema: yaml.CORE_SCHEMA.extend({ implicit: [types.merge] }),
  maxDepth: LIMITS.depth + 2,
  maxTotalMergeKeys: LIMITS.aliasedValues,
};

/** Parsing more values than this a second time, only to name a line, could run out of memory. */
const MOST_VALUES_FOR_A_LINE = 3_000_000;

/** Parses the documents of one file, within the limits. */
export class DocumentParser {
  constructor(
    private readonly name: string,
    private readonly limits: ValueLimits,
  ) {}

  parse(document: Document): unknown {
    const value = parseJson(document.text) ?? this.parseYaml(document);
    this.limits.check(value, document.text.length, `${this.name}, line ${document.line}`);
    return value;
  }

  private parseYaml({ text, line }: Document): unknown {
    try {
      return loadYaml(text);
    } catch (error) {
      if (!(error instanceof yaml.YAMLException)) throw error;
      const { reason, mark } = error as { reason: string; mark?: yaml.Mark };
      const at = line + Math.min(mark?.line ?? 0, text.trimEnd().split('\n').length - 1);
      const place = `${this.name}, line ${at}`;
      if (reason.includes('maxDepth')) throw tooDeep(place);
      if (reason.includes('maxTotalMergeKeys')) throw tooManyAliases(place);
      // The message quotes the lines around the fault, and a reason may quote a value. Either can be a secret.
      const cause = reason.replace(/\s*(["!]|: ).*$/s, '');
      const hint = reason.startsWith('unexpected end') ? 'The file may have been cut off.' : undefined;
      throw new Problem('bad-file', `${place}: not valid YAML or JSON: ${cause}.`, hint);
    }
  }
}

/** Watching for repeated keys is slow, so it is done only for a text that has one. */
function loadYaml(text: string): unknown {
  try {
    return yaml.load(text, OPTIONS);
  } catch (error) {
    if (!(error instanceof yaml.YAMLException) || error.reason !== 'duplicated mapping key') throw error;
    return loadWithRepeatedKeys(text, OPTIONS);
  }
}

/** JSON is also YAML, so a fault is left to that parser, which knows the line. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Where the value at a path starts. It parses again, so it is only for errors. */
export function placeOf(document: Document, path: readonly PropertyKey[]): string {
  if (!hasMoreValuesThan(document.text, MOST_VALUES_FOR_A_LINE)) return `line ${lineOf(document, path)}`;
  const item = path.slice(0, path.findLastIndex((step) => typeof step === 'number') + 1);
  return `${toDotPath(item) || 'the top'} of the document at line ${document.line}`;
}

function lineOf({ text, line }: Document, path: readonly PropertyKey[]): number {
  const lines = new Map<unknown, number>();
  const opened: number[] = [];
  const listener = (event: yaml.EventType, state: yaml.State): void => {
    if (event === 'open') opened.push(state.line);
    else lines.set(state.result, opened.pop() ?? 0);
  };
  try {
    let value = yaml.load(text, { ...OPTIONS, json: true, listener });
    for (const step of path) {
      const child = (value as Record<PropertyKey, unknown>)[step];
      if (typeof child !== 'object' || child === null) break;
      value = child;
    }
    return line + (lines.get(value) ?? 0);
  } catch {
    return line;
  }
}
