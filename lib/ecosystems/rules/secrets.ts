/** Which fields a rule may read. Rules can come from anyone, inside a snapshot, so this goes by the path alone. */

/** These hold free-form content, in which any field may be a secret. */
const FREE_FORM_FIELD = /^((string|binary)?data|helm|set|inline|raw|value)$/i;
const FREE_FORM_WORD =
  /^(envs?|vars|variables|values|args|command|manifests?|patch(es)?|substitute|headers|annotations|applied)$/;

const SECRET_WORD =
  /passw|passphrase|secret|token|credential|apikey|accesskey|privatekey|^(pass|pwd?|pin|psk|creds?|auth|keys?|dsn|string|data|cert|certificate|kubeconfig|licen[cs]e|salt|seed|signature|webhook)$/;
/** `secretName` and `passwordSecretRef.name` only say where a secret is. */
const NAMES_ANOTHER = /(^| )(names?|namespace|arn)$|^(existing|tls) secret$|^(\w+ )?(key|certificate) id$/;

/** Says why no rule may look at this field, even to compare it. */
export function whyUnreadable(segments: readonly string[]): string | undefined {
  const freeForm = segments.find(
    (segment) => FREE_FORM_FIELD.test(segment) || wordsOf(segment).some((word) => FREE_FORM_WORD.test(word)),
  );
  return freeForm && `"${freeForm}" can hold secrets, so no rule may read it or anything in it`;
}

/** Says why the value of this field may not be kept, as an ID or a name is. */
export function whyNotKept(segments: readonly string[]): string | undefined {
  if (NAMES_ANOTHER.test(wordsOf(segments.at(-1) ?? '').join(' '))) return undefined;
  const secret = segments.find((segment) => wordsOf(segment).some((word) => SECRET_WORD.test(word)));
  return secret && `"${secret}" can hold a secret, so no rule may keep its value`;
}

function wordsOf(segment: string): string[] {
  return segment
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/([A-Z])([A-Z][a-z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean);
}
