import { STAMP } from '@/lib/cluster/dump/log-lines';
import { isRecord } from '@/lib/model/kube-object';
import { withoutSecrets } from './log-secrets';

/** Reads an entry of a log, as zap, klog, logrus, slog and the loggers of Java and Python write one. */

const KLOG = /(?:^|\s)([IWEF])(\d\d)(\d\d) (\d\d:\d\d:\d\d)\.\d+ +\d+ [^\]\s]+\] /;
const LEVEL =
  /(?:^|[\s[|])(TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|SEVERE|FATAL|D?PANIC|DBG|INF|WRN|ERR|[DIWEC](?= \| ))\b ?[\]:|]?\s*/;
const DATE = /(\d{4})[-/](\d\d)[-/](\d\d)[T ](\d\d:\d\d:\d\d)(?:[.,]\d+)?(Z|[+-]\d\d:?\d\d)?/;
const IS_TROUBLE = /^[wefpc]|^(severe|dpanic)/i;
/** Below the level of a warning, only these words make an entry more than a sign of work. */
const TELLS_OF_DELAY =
  /\b(wait(ing|s)?|until|still|skip(ping)?|ignor(e|ing)|block(ed|ing)|(can)?not|\w+n't|unable|fail(ed|s)|error|invalid|forbidden|denied|refused)\b/i;

/** The value of the first of these keys, in JSON or as `key=value`. */
export function field(entry: string, keys: string): string | undefined {
  const value = String.raw`"((?:\\.|[^"\\])*)"`;
  const [, inJson, quoted, lines, bare] =
    new RegExp(
      String.raw`(?<!\\)"(?:${keys})": ?${value}|(?:^|\s)"?(?:${keys})"?=(?:${value}|<\n([^]*?)(?:\n *>|$)|([^\s"{]+))`,
    ).exec(entry) ?? [];
  const escapes: Record<string, string> = { n: '\n', t: ' ' };
  return (
    (inJson ?? quoted)?.replace(/\\(u00[\da-f]{2}|.)/g, (_, code: string) =>
      code.length > 1 ? String.fromCharCode(parseInt(code.slice(1), 16)) : (escapes[code] ?? code),
    ) ??
    lines ??
    bare
  );
}

/** Its message and its error, and none of its other fields. Nothing if it tells of no trouble and no delay. */
export function troubleOf(whole: string): { message: string; isError: boolean } | undefined {
  const entry = withoutNestedFields(whole.replace(STAMP, ''));
  const header =
    KLOG.exec(entry) ?? (entry.includes('level=') || entry.startsWith('{') ? null : LEVEL.exec(entry));
  const level = header?.[1] ?? field(entry, 'level|severity|log\\.level|lvl') ?? '';
  const error = field(entry, 'error|err|errorMessage|error\\.message');
  const text = header ? entry.slice(header.index + header[0].length) : entry;
  const words = (header ? undefined : field(entry, 'msg|message')) ?? wordsBeforeFields(text);
  const isError = IS_TROUBLE.test(level) || Boolean(error) || /\bpanic\b/.test(words);
  if (!isError && !TELLS_OF_DELAY.test(words)) return undefined;
  const message = [words === 'Reconciler error' ? '' : words, error ?? '']
    .map((part) => withoutSecrets(part).replace(/\s+/g, ' ').trim())
    .filter(Boolean)
    .join(': ');
  return message ? { message, isError } : undefined;
}

/** Where loggers nest the fields of the entry itself. */
const OWN_FIELDS = ['', 'context', 'fields'];

/** An object that was logged may have a field called `message` or `error` too. */
function withoutNestedFields(entry: string): string {
  return entry.replace(/(?<=^|\s)\{".*/, (json) => {
    try {
      return JSON.stringify(JSON.parse(json), (key, value: unknown) => {
        if (typeof value !== 'object' || OWN_FIELDS.includes(key)) return value;
        const isError = /^err(or)?$/.test(key) && isRecord(value) && typeof value.message === 'string';
        return isError ? value.message : undefined;
      });
    } catch {
      return json;
    }
  });
}

function wordsBeforeFields(text: string): string {
  const [, quoted] = /^"((?:\\.|[^"\\])*)"(?: [\w.]+=|$)/.exec(text) ?? [];
  // The last column before zap's fields is its message.
  const [words = ''] = text.split(/(?:^|\s)\{"| "?[\w.]{1,64}"?="| (?!code|status)[a-z][\w.]{0,64}=\S/);
  return quoted ?? field(text, 'msg') ?? words.split('\t').at(-1) ?? '';
}

/** klog writes no year, so it gets the one that puts it nearest to `near`. */
export function timeOf(entry: string, near: number): number | undefined {
  const [, stamp] = STAMP.exec(entry) ?? [];
  if (stamp) return Date.parse(stamp);
  const [, , month, day, clock] = KLOG.exec(entry) ?? [];
  if (clock) {
    const year = new Date(near).getUTCFullYear();
    return [year - 1, year, year + 1]
      .map((one) => Date.parse(`${one}-${month}-${day}T${clock}Z`))
      .sort((a, b) => Math.abs(a - near) - Math.abs(b - near))[0];
  }
  const [, seconds] = /(?:^|"ts": ?)(\d{10}(?:\.\d+)?|\d\.\d+e\+09)\b/.exec(entry) ?? [];
  if (seconds) return Number(seconds) * 1000;
  const [date, y, m, d, time, zone = 'Z'] =
    DATE.exec(field(entry, 'time|ts|@?timestamp') ?? entry.slice(0, 200)) ?? [];
  return date ? Date.parse(`${y}-${m}-${d}T${time}${zone}`) : undefined;
}
