/** Drivers quote the address that they could not use, password and all, and controllers pass that on. */

/** What Go's `URL.Redacted` writes. */
export const MASK = 'xxxxx';

const KEYS = [
  'password',
  'passwd',
  'passphrase',
  'pwd',
  'account_?key',
  '(?:access|secret|api|private)[_-]?key',
  '(?<=_)(?:pass|secret)',
  'client[_-]?secret',
  '(?:access|api|auth|bearer|private|refresh|security|session)[_-]?token',
  '(?<=[?&])(?:pass|token|key|code|auth|sig|x-(?:amz|goog)-signature)',
].join('|');
const KEY = String.raw`(?:${KEYS}) ?= ?`;

/** As YAML and Go print a field. Kubernetes puts `Invalid value` between a field and the value that it refuses. */
const FIELD = String.raw`(?:${KEYS})'?:[ \t]{0,8}(?:Invalid value: )?`;

/** Go joins errors with a colon too, as in `cannot get password: secret "db" not found`. A diagnosis needs those. */
const START_OF_ERROR = String.raw`(?:cannot|could|couldn't|failed|unable|error|invalid|required|forbidden|missing|empty|must|too|not?|the|an?|secrets?|configmaps?|key|get|context|rpc|pq|operation)(?:[ :]|$)`;

/** A value with no quotes, less the punctuation after it. */
const WORD = String.raw`(?!['{[])(?:(?!\\["n])[^\s"\x60]){1,2000}(?<![,;:'.)\]}])`;

/** Up to the last `@`, because it is a password with unescaped characters that fails to parse and gets quoted. */
const UP_TO_HOST = String.raw`(?:(?!://|"[,:}\]])\S){1,2000}(?=@(?!sha\d+:))`;

const maskUserInfo = masking(/@/, [
  // scheme://user:password@host, but not registry:5000/image@digest
  String.raw`(://[^\s"/:[]{0,256}:)(?!\d{1,5}(?:[/?]|;\w+=))${UP_TO_HOST}`,
  // The same with spaces, where Go's quotes show the end of the URL.
  String.raw`("[\w+]{1,32}://[^\s"/:[]{0,256}:)(?!\d{1,5}\b)[^"\n@]{1,256}(?=@[^\s"@]{1,2000}\\?")`,
  // redis://password@host
  String.raw`(rediss?://)[^\s"/:@]{1,256}(?=@)`,
  // https://token@host
  String.raw`(https?://)[\w-]{20,256}(?=(?::|:${MASK})?@)`,
  // Go takes a password with a slash in it for a port, and repeats it.
  String.raw`(invalid port \\?":)[^"\\]{1,256}(?=\\?" after host)`,
  // user:password@tcp(host)/database, of Go's MySQL driver, and user:password@host:port
  String.raw`((?<![^\s"'\x60=(])(?!jdbc:)[\w.@-]{0,256}:)(?!//)(?:(?!://)[^\s"]){1,256}(?=@(?:\w{0,16}\(|/|[\w.-]{1,256}:\d{2,5}\b))`,
  // user/password@host, of Oracle
  String.raw`(jdbc:oracle:\w{1,8}:[^\s/@]{1,256}/)\S{1,256}(?=@)`,
]);

const maskValues = masking(new RegExp(KEYS, 'i'), [
  // key='value', key="value" and ODBC's key={value}
  String.raw`(${KEY}')(?:\\.|''|[^'\\\n])+`,
  String.raw`(${KEY}")(?:\\.|""|[^"\\\n])+(?=")`,
  String.raw`(${KEY}\\")[^"\n]+(?=\\")`,
  String.raw`(${KEY}\{)(?:\}\}|[^}\n])+`,
  // libpq ends a value with a space, so it may have semicolons.
  String.raw`(=\S{0,256} \w{0,16}${KEY})(?!['{])(?:(?!\\")[^\s"\x60])+`,
  // ADO.NET and JDBC end a value with a semicolon, so it may have spaces.
  String.raw`(${KEY})(?![\s'{])[^;"=\n]{1,256}(?=;(?:[\w ]{1,32}=|"|$))`,
  String.raw`(; ?\w{0,16}${KEY})(?![\s'{])[^;"\n]{1,256}(?<![\s\\=])(?=;|\\?")`,
  // Any other value ends with a space or with the next key.
  String.raw`(${KEY})(?!['{])(?:(?!;[\w ]{1,32}=|&[\w-]{1,32}=|\\")[^\s"\x60])+`,
  // "key": "value"
  String.raw`((?:${KEYS})": ?")(?:\\.|[^"\\\n])+`,
  String.raw`((?:${KEYS})\\": ?\\")[^"\n]+(?=\\")`,
  // key: 'value' and key: "value"
  String.raw`(${FIELD}')(?:\\.|''|[^'\\\n])+(?=')`,
  String.raw`(${FIELD}")(?![,}\]])(?:\\.|[^"\\\n])+(?=")`,
  String.raw`(${FIELD}\\")(?:(?!\\")[^\n])+(?=\\")`,
  // key: value, but not a part of an ARN
  String.raw`(${FIELD})(?<!arn:\S{1,256})(?!${START_OF_ERROR})${WORD}`,
  // --key value
  String.raw`(--[\w-]{0,32}(?:${KEYS}) \\?['"]?)(?!-|(?:is|flag|or|and) |${START_OF_ERROR})${WORD}`,
]);

const maskStatements = masking(/password|identified|authorization/i, [
  // SQL's PASSWORD 'value' and IDENTIFIED BY 'value'
  String.raw`(\b(?:password|identified (?:with \w{1,64} )?by)[ (][EN]?')(?:\\.|''|[^'\\\n])+(?=')`,
  // An HTTP header, also as JSON and Go print it.
  String.raw`(authorization[\\"':= []{1,8}(?:bearer|basic|token|apikey|negotiate) )[\w.~+/=-]+`,
]);

const maskTokens = masking(/token|bearer|secret|cookie| -u |--user |PRIVATE KEY|data\W{0,2}:/i, [
  String.raw`(token=\\?["']?)[^\s"'&\\]+`,
  String.raw`((?:token|secret)\\?["']: ?\\?["'])[^"'\\]+`,
  String.raw`(cookie: )[\w-]+=[^"\n]+`,
  String.raw`( (?:-u|--user) [^\s:]+:)\S+`,
  String.raw`(-----BEGIN [A-Z ]{0,32}PRIVATE KEY-----)(?:(?!-----END)[^])+`,
  // The data of a Secret, in a patch or a manifest that was refused
  String.raw`(\b(?:string)?data(?:\\*":\s?\{|:map\[string\][\w[\] ]{1,16}(?:\{\})?\{))[^{}]+`,
]);

/** After the word, but not the next word of a sentence, the next error of a chain, or the name of an object. */
const AFTER_TOKEN =
  /((?:[Tt]oken|TOKEN|[Bb]earer):? \\?["']?)(?![A-Z]?[a-z-]+\b(?![\d.]\w)|(?:[A-Z][a-z]+)+:|\S{1,256} not found)[\w.~+/=-]{6,}/g;

/** Keys and tokens whose issuer gives them a prefix: JWT, AWS, GitHub, GitLab, Slack, Vault, Stripe and Google. */
const ISSUED =
  /\b(?:eyJ[\w.-]{20,}|A[KS]IA[A-Z\d]{16}|(?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|hv[sb]\.|[rs]k_live_|AIza|ya29\.)(?=[\w.-]{0,64}[A-Z])[\w-]{16,}|(?<=hooks\.slack\.com\/services\/)[\w/]+)/g;

export function maskPasswords(message: string): string {
  return maskTokens(maskStatements(maskValues(maskUserInfo(message))))
    .replace(AFTER_TOKEN, `$1${MASK}`)
    .replace(ISSUED, MASK);
}

/**
 * Each pattern matches what leads up to a password as its one group, and then the password.
 * Every condition of every object comes through here, so they are tried only on a message that has the sign.
 */
function masking(sign: RegExp, sources: readonly string[]): (message: string) => string {
  const patterns = sources.map((source) => new RegExp(source, 'gi'));
  return (message) =>
    sign.test(message)
      ? patterns.reduce((masked, one) => masked.replace(one, `$1${MASK}`), message)
      : message;
}
