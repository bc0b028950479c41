import { withoutCiCommands } from '@/lib/model/ci-commands';

/** No escape sequence, CI command or change of direction gets through. Line breaks and tabs do. */
export function printable(text: string): string {
  const visible = text
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}|\p{Cs}/gu, '\ufffd');
  return withoutCiCommands(visible);
}

/** Cuts the middle out, because generated names differ at their ends. */
export function shorten(text: string, most: number): string {
  const letters = Array.from(text);
  if (letters.length <= most) return text;
  const tail = Math.floor(most / 3);
  return [...letters.slice(0, most - tail - 1), '…', ...letters.slice(-tail)].join('');
}
