import { RequestError, send } from '../api/request';

export async function copyFile(url: string): Promise<void> {
  const text = send(url).then(async (response) => new Blob([await response.text()], { type: 'text/plain' }));
  await Promise.all([text, writeToClipboard(text)]);
}

/** Safari allows copying only during the click, so the clipboard is handed a promise. */
async function writeToClipboard(text: Promise<Blob>): Promise<void> {
  try {
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': text })]);
  } catch {
    throw new RequestError('clipboard', 'The browser did not allow copying.', 'Download it instead.');
  }
}
