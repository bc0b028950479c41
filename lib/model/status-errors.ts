import * as z from 'zod';
import { maybe, message } from './fields';

/** Text or an object. It is kept under `message`, the key that a snapshot without messages looks for. */
const error = z.preprocess(
  (value) => (typeof value === 'string' ? { message: value } : value),
  z.object({ message }),
);

const MOST_ERRORS = 5;

/** Where operators that have no conditions put an error. */
const errorFields = {
  error: maybe(error),
  errors: maybe(z.array(error).transform((all) => all.slice(0, MOST_ERRORS))),
  errorMessage: maybe(error),
  lastError: maybe(error),
  failureMessage: maybe(error),
  // Of a VolumeAttachment.
  detachError: maybe(error),
};

/** These hold good news as well as bad. */
const remarkFields = { message, statusMessage: maybe(error) };

export const statusErrorFields = { ...errorFields, ...remarkFields };

type Status = Partial<z.output<z.ZodObject<typeof statusErrorFields>>>;

export function errorsIn(status: Status): string[] {
  const { error, errors = [], errorMessage, lastError, failureMessage, detachError } = status;
  return [error, ...errors, errorMessage, lastError, failureMessage, detachError].flatMap(
    (one) => one?.message || [],
  );
}

export function remarksIn(status: Status): string[] {
  return [status.message, status.statusMessage?.message].flatMap((one) => one || []);
}
