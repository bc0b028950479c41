import * as z from 'zod';
import { flag, maybe, message, text } from './fields';
import { isBuiltIn } from './kind';
import { isRecord, type KubeObject } from './kube-object';

/** Text or an object. It is kept under `message`, the key that a snapshot without messages looks for. */
const error = z.preprocess(
  (value) => ({ message: isRecord(value) ? (value.message ?? value.description) : value }),
  z.object({ message }),
);

const MOST_ERRORS = 5;

const errors = maybe(z.array(error).transform((all) => all.slice(0, MOST_ERRORS)));

/** Where operators that have no conditions put an error. */
const errorFields = {
  error: maybe(error),
  errors,
  errorMessage: maybe(error),
  errorMsg: maybe(error),
  lastError: maybe(error),
  lastErrors: errors,
  failureMessage: maybe(error),
  failureReason: maybe(error),
  usefulErrorMessage: maybe(error),
  // Of a VolumeAttachment.
  detachError: maybe(error),
};

/** These hold good news as well as bad. */
const remarkFields = { statusMessage: maybe(error), reason: maybe(error), description: maybe(error) };

/** No object has this. It is taken from the log of the object's controller. An empty list says that the log has no trouble that could be about it. */
export const loggedSchema = z.object({ message, isError: flag });
export type Logged = z.infer<typeof loggedSchema>;

export const statusErrorFields = {
  ...errorFields,
  message,
  ...remarkFields,
  logged: maybe(z.array(loggedSchema)),
  /** No object has this either: see `withStopSwitch`. */
  stoppedBy: text,
};

type Status = Partial<z.output<z.ZodObject<typeof statusErrorFields>>>;

export function errorsIn(status: Status): string[] {
  return messagesIn(status, errorFields);
}

export function remarksIn(status: Status): string[] {
  return [...(status.message ? [status.message] : []), ...messagesIn(status, remarkFields)];
}

function messagesIn(status: Status, fields: typeof errorFields | typeof remarkFields): string[] {
  const names = Object.keys(fields) as (keyof typeof errorFields | keyof typeof remarkFields)[];
  return names.flatMap((name) => status[name] ?? []).flatMap((one) => one.message || []);
}

const READS_AS_ERROR = /^(failed to|unable to|cannot|could not|error:?) \w+ /i;
const NAMED_AS_ERROR = /(error|failure)s?(message|msg)?$/i;
const FAILED_DELETE = /^(delet|deprovision|terminat)[a-z]*[ _-]?(failed|error)$/i;
const REMOVAL = /delet|clean.?up|destroy|finaliz|deprovision|uninstall/i;
/** These hold copies of other objects, or the record of earlier work. */
const NOT_ITS_OWN = /^(atProvider|manifests?|data|outputs?|values|history|resources|operationState)$/;
const DEEPEST = 3;
const WIDEST = 50;
/** But not a failed delete. */
export const FAILED_STATE = /^(?!delet)(\w*failed|error)$/i;

/** An operator may put its error in a field of any name. While an object is being deleted, that is kept as `lastError`, and a failed state as the phase. */
export function withErrorOfAnyField(object: KubeObject): KubeObject {
  const { metadata, status } = object;
  if (!metadata.deletionTimestamp || !isRecord(status) || status.lastError) return object;
  const [lastError] = Object.entries(status).flatMap(([name, value]) => {
    if (name in statusErrorFields || name === 'conditions' || NOT_ITS_OWN.test(name)) return [];
    if (typeof value !== 'string') return isBuiltIn(object) ? [] : failedDeletesIn(value, name);
    if (FAILED_DELETE.test(value) && !status.message) return `${name} is ${value}`;
    return READS_AS_ERROR.test(value) || (NAMED_AS_ERROR.test(name) && value.includes(' ')) ? value : [];
  });
  if (lastError) return { ...object, status: { ...status, lastError } };
  const hasFailed = [status.state, status.status].some(
    (one) => typeof one === 'string' && FAILED_STATE.test(one),
  );
  return hasFailed ? { ...object, status: { phase: 'Failed', ...status } } : object;
}

/** A nested record may be of an earlier run or of another object, so it counts only if it tells of a delete that failed. */
function failedDeletesIn(value: unknown, path: string, depth = 0): string[] {
  if (typeof value !== 'object' || !value || depth > DEEPEST) return [];
  const { type, message, description, error, success, ...rest } = value as Record<string, unknown>;
  const said = [error, message, description].find((one) => one && typeof one === 'string');
  if (typeof said !== 'string')
    return Object.entries(value)
      .slice(0, WIDEST)
      .flatMap(([name, child]) =>
        NOT_ITS_OWN.test(name) ? [] : failedDeletesIn(child, `${path}.${name}`, depth + 1),
      );
  const hasFailed =
    said === error ||
    success === false ||
    READS_AS_ERROR.test(said) ||
    [rest.state, rest.phase, rest.status, rest.reason].some(
      (one) => typeof one === 'string' && /^(?!no)\w*(failed|error)$/i.test(one),
    );
  return hasFailed && [path, type, said].some((one) => typeof one === 'string' && REMOVAL.test(one))
    ? [said]
    : [];
}
