import { digest } from '@/lib/model/digest';

/** A value of a spec or status may be a secret, so it is only ever held as a hash. That is enough to match it. */

const LONGEST_VALUE = 1024;

/** Each of these names one thing in all the world. */
const UNIQUE_FORMS = [
  /^arn:/,
  /^(projects|organizations|folders|\/subscriptions|\/providers)\/./,
  /^[a-z]+(-[a-z]+)*-[0-9a-f]{8,}$/,
  /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/,
  /^ocid1\./,
  /\.gserviceaccount\.com$/,
];
const OPAQUE_ID = /^(?=.*\d)(?=.*[a-z])[a-z\d]{10,}$/i;
const ID_FIELD = /(^id|I[dD])s?$/;

export interface Value {
  hash: string;
  /** An ID, ARN or self link. Anything else is a plain name, which things of many kinds may share. */
  isUnique: boolean;
}

export function valueOf(field: string, raw: unknown): Value | undefined {
  const text = typeof raw === 'number' && ID_FIELD.test(field) ? String(raw) : raw;
  if (typeof text !== 'string' || text === '' || text.length > LONGEST_VALUE || text.includes('\n'))
    return undefined;
  const value = normalize(text);
  return {
    hash: digest(value),
    isUnique:
      UNIQUE_FORMS.some((form) => form.test(value)) || (ID_FIELD.test(field) && OPAQUE_ID.test(value)),
  };
}

/** The clouds accept several spellings of one ID. */
function normalize(value: string): string {
  if (value.startsWith('arn:')) return value.replace(/[:/]\*$/, '');
  if (/^\/subscriptions\//i.test(value)) return value.toLowerCase();
  return value.replace(
    /^serviceAccount:|^(https:)?\/\/[\w.-]+\.googleapis\.com\/([\w.]+\/)*?(?=projects\/)/,
    '',
  );
}
