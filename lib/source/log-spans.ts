/** kube-rs names an entry's object in a span, as `Kind.version.group/name.namespace`, and the message follows all spans. */
const IN_SPANS =
  /reconciling object\{object\.ref=(\w+)\.[\w.-]*\/([\w.-]+)[^}]*\}(?::\w+(?:\{[^}]*\})?)*: (?:[\w:]+: )?(?:error=)?(.*)/;

/** The entry as controller-runtime would have written it. */
export function withoutSpans(entry: string): string {
  const match = IN_SPANS.exec(entry);
  if (!match) return entry;
  const [, controllerKind, path = '', message] = match;
  const [, name = path, namespace] = /^(.+)\.([^.]+)$/.exec(path) ?? [];
  const fields = JSON.stringify({ controllerKind, name, namespace, reconcileID: '' });
  return `${entry.slice(0, match.index)}${message} ${fields}`;
}
