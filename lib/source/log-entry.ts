import { STAMP } from '@/lib/cluster/dump/log-lines';
import { isRecord } from '@/lib/model/kube-object';
import { withoutSecrets } from './log-secrets';

/** Reads an entry of a log, as zap, klog, logrus, slog and the loggers of Java and Python write one. */

const KLOG = /(?:^|\s)([IWEF])(\d\d)(\d\d) (\d\d:\d\d:\d\d)\.\d+ +\d+ [^\]\s]+\] /;
const LEVEL =
  /(?:^|[\s[|])(TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|SEVERE|FATAL|D?PANIC|CRITICAL|DBG|INF|WRN|ERR|DEBU|ERRO|FATA|[DIWEC](?= \| ))\b(?: *\]|\[[\d:TZ+-]+\]| ?[:|])?\s*/;
const DATE = /(\d{4})[-/](\d\d)[-/](\d\d)[T ](\d\d:\d\d:\d\d)(?:[.,]\d+)?(Z|[+-]\d\d:?\d\d)?/;
/** pino and Bunyan number their levels. */
const IS_TROUBLE = /^[wefpc]|^(severe|dpanic)|^[456]0$/i;
const FAILS = /\b(fail(ed|s|ure)|error|cannot|unable|(could )?not|\w+n't|timed out|denied|refused)\b/i;
/** What the usual frameworks log with every error. */
const SAYS_NOTHING = /^(Reconciler? error|Unhandled Error)$/;

const KEYS = {
  level: String.raw`level|severity|levelname|log\.level|lvl|@level|L`,
  message: 'msg|message|@message|M',
  error: String.raw`(?:[Ee]rr(?:or)?|exception|thrown)(?:[._]?[Mm](?:essage|sg))?`,
  trace: String.raw`exc_info|traceback|stack_?[Tt]race|error\.stack_trace`,
  /** Some put the error here, and others one word that is none. */
  reason: 'reason|cause',
};
/** Below the level of a warning, only these words make an entry more than a sign of work. */
const TELLS_OF_DELAY =
  /\b(wait(ing|s)?|until|still|skip(ping)?|ignor(e|ing)|block(ed|ing)|(can)?not|\w+n't|unable|fail(ed|s)|error|invalid|forbidden|denied|refused)\b/i;

/** The value of the first of these keys, in JSON or as `key=value`. */
export function field(entry: string, keys: string): string | undefined {
  const value = String.raw`"((?:\\.|[^"\\])*)"`;
  const [, inJson, quoted, lines, bare] =
    new RegExp(
      String.raw`(?<!\\)"(?:${keys})": ?${value}|(?:^|\s)"?(?:${keys})"?=(?:${value}|<\n([^]*?)(?:\n *>|$)|'?([^\s"'{]+))`,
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
  const entry = flattened(whole.replace(STAMP, ''));
  const header =
    KLOG.exec(entry) ?? (entry.includes('level=') || entry.startsWith('{') ? null : LEVEL.exec(entry));
  const level = header?.[1] ?? field(entry, KEYS.level) ?? '';
  // A controller's recorder logs each Event, with its type.
  const isSevere = IS_TROUBLE.test(level) || field(entry, 'type') === 'Warning';
  const reason = field(entry, KEYS.reason) ?? '';
  const error = errorIn(entry) ?? (reason.includes(' ') && (isSevere || FAILS.test(reason)) ? reason : '');
  const text = header ? entry.slice(header.index + header[0].length) : entry;
  const words = (header ? undefined : field(entry, KEYS.message)) ?? wordsBeforeFields(text);
  const isError = isSevere || error !== '' || /\bpanic\b/.test(words);
  if (!isError && !TELLS_OF_DELAY.test(words)) return undefined;
  const message = [SAYS_NOTHING.test(words) && error ? '' : words, error]
    .map((part) => withoutSecrets(part).replace(/\s+/g, ' ').trim())
    .filter(Boolean)
    .join(': ');
  return message ? { message, isError } : undefined;
}

/** Of a stack trace only the line with the cause is used, which Java and Python both write last. */
function errorIn(entry: string): string | undefined {
  const error = field(entry, KEYS.error);
  if (error && !/^(null|<nil>|nil|None)$/.test(error)) return error;
  return field(entry, KEYS.trace)
    ?.match(/^(?:Caused by: )?[\w.$]+(?:Exception|Error)\b.*/gm)
    ?.at(-1);
}

/** Where loggers nest the fields of the entry itself. */
const OWN_FIELDS = /^(context|fields|mdc|extra)\./;

/** Its JSON with a path for each key, since an object that was logged may have a `name`, a `message` or an `error` too. */
export function flattened(entry: string): string {
  const pairsOf = (value: unknown, path: string[]): [string, string][] => {
    if (isRecord(value) && path.length < 3)
      return Object.entries(value).flatMap(([key, child]) => pairsOf(child, [...path, key]));
    const isPlain = typeof value === 'string' || typeof value === 'number';
    return isPlain ? [[path.join('.').replace(OWN_FIELDS, ''), String(value)]] : [];
  };
  return entry.replace(/(?<=^|\s)\{".*/, (json) => {
    try {
      return JSON.stringify(Object.fromEntries(pairsOf(JSON.parse(json), [])));
    } catch {
      return json;
    }
  });
}

function wordsBeforeFields(text: string): string {
  const [, quoted] = /^"((?:\\.|[^"\\])*)"(?: [\w.]+=|$)/.exec(text) ?? [];
  // The last column before zap's fields is its message.
  const [words = ''] = text.split(
    /(?:^|\s)\{"| "?[\w.]{1,64}"?="| (?!code|status|m=[+-]|(?<=, )namespace)[a-z][\w.]{0,64}=\S/,
  );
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
  const [, seconds, millis] =
    /(?:^|"(?:ts|time|timestamp)": ?)(?:(\d{10}(?:\.\d+)?|\d\.\d+e\+09)|(\d{13}))\b/.exec(entry) ?? [];
  if (millis) return Number(millis);
  if (seconds) return Number(seconds) * 1000;
  const [date, y, m, d, time, zone = 'Z'] =
    DATE.exec(field(entry, 'time|ts|T|asctime|@?timestamp') ?? entry.slice(0, 200)) ?? [];
  return date ? Date.parse(`${y}-${m}-${d}T${time}${zone}`) : undefined;
}
