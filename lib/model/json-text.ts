/** JSON escapes only the first range of control characters, and terminals obey the second too. */
export function withControlsEscaped(json: string): string {
  return json.replace(/[\u007f-\u009f]/g, (char) => `\\u00${char.charCodeAt(0).toString(16)}`);
}
