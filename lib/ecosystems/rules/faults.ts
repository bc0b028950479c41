import type * as z from 'zod';
import { toDotPath } from 'zod/v4/core';

export interface Fault {
  path: PropertyKey[];
  /** Where it is and what is wrong, as a sentence without its full stop. */
  cause: string;
}

const TYPES: Record<string, string> = {
  array: 'a list',
  object: 'a mapping',
  record: 'a mapping',
  string: 'text',
  boolean: 'true or false',
};

/** Words an issue of a parse that was made with `reportInput`. It quotes keys, and never a value. */
function faultOf(issue: z.core.$ZodIssue): Fault {
  const { path } = issue;
  const place = toDotPath(path) || 'the top level';
  if (issue.code === 'unrecognized_keys') {
    const [key = ''] = issue.keys;
    return { path: [...path, key], cause: `${place} has the unknown key "${key.slice(0, 80)}"` };
  }
  if (issue.code === 'invalid_type') {
    const type = TYPES[issue.expected] ?? issue.expected;
    return { path, cause: issue.input === undefined ? `${place} is missing` : `${place} has to be ${type}` };
  }
  return { path, cause: `at ${place}, ${issue.message.charAt(0).toLowerCase()}${issue.message.slice(1)}` };
}

/** A misspelt key also shows as a missing one, and is the better thing to report. */
export function firstFault({ issues }: z.ZodError): Fault {
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  return issue ? faultOf(issue) : { path: [], cause: 'it is not valid' };
}
