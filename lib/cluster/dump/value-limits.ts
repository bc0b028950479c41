import { isRecord } from '@/lib/model/kube-object';
import { Problem } from '@/lib/model/problem';
import { LIMITS } from './limits';

/** A long text counts as many values. */
const CHARACTERS_PER_VALUE = 100;

/** Holds the parsed documents of one file to the limits. `place` is for messages. */
export class ValueLimits {
  private aliasedValues = 0;
  private objects = 0;
  private documents = 0;

  /** An alias is parsed as a shared value, which costs nothing until it is walked. */
  check(root: unknown, textLength: number, place: string): void {
    if (++this.documents > LIMITS.objects) throw tooMany(place, 'the file has', LIMITS.objects, 'documents');
    // Every value written out takes at least one character.
    let written = textLength;
    const countValues = (key: string, value: unknown, depth: number): number => {
      const characters = key.length + (typeof value === 'string' ? value.length : 0);
      const weight = 1 + Math.floor(characters / CHARACTERS_PER_VALUE);
      written -= weight;
      if (written < 0) this.aliasedValues += weight;
      if (this.aliasedValues > LIMITS.aliasedValues) throw tooManyAliases(place);
      if (typeof value !== 'object' || value === null) return 1;
      if (depth > LIMITS.depth) throw tooDeep(place);
      let values = 1;
      // Not `Object.entries`, whose pairs would take more memory than the values do.
      if (Array.isArray(value)) for (const item of value) values += countValues('', item, depth + 1);
      else if (isRecord(value))
        for (const field in value) values += countValues(field, value[field], depth + 1);
      const isObject = isRecord(value) && isRecord(value.metadata) && value.metadata.name !== undefined;
      if (isObject && ++this.objects > LIMITS.objects)
        throw tooMany(place, 'the file has', LIMITS.objects, 'objects');
      if ((isObject || key === 'metadata') && values > LIMITS.valuesInObject)
        throw tooMany(place, 'one object has', LIMITS.valuesInObject, 'values');
      return values;
    };
    countValues('', root, 1);
  }
}

export function tooDeep(place: string): Problem {
  return new Problem('too-large', `${place}: nested more than ${LIMITS.depth} levels deep.`);
}

export function tooManyAliases(place: string): Problem {
  return tooMany(place, 'aliases expand to', LIMITS.aliasedValues, 'values');
}

function tooMany(place: string, subject: string, limit: number, things: string): Problem {
  return new Problem('too-large', `${place}: ${subject} more than ${limit.toLocaleString('en')} ${things}.`);
}
