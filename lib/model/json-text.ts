import { escapeCiCommands } from './ci-commands';

/** The same JSON, fit for a terminal or a CI log. JSON itself escapes only the first range of control characters. */
export function withControlsEscaped(json: string): string {
  return escapeCiCommands(json.replace(/[\u007f-\u009f]/g, escape), escape);
}

function escape(character: string): string {
  return `\\u00${character.charCodeAt(0).toString(16)}`;
}
