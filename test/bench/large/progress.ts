import { eventually } from '../../support/control-plane';
import type { Api } from './streams';

/** Follows the Overview from the moment that the server listens, as the page does. Counts the reports of progress. */
export async function progressUntilLive(api: Api): Promise<number> {
  const { body } = await eventually('the server', () =>
    api('events?with=findings&with=runs').catch(() => undefined),
  );
  let heard = '';
  for await (const text of body!.pipeThrough(new TextDecoderStream())) {
    heard += text;
    if (heard.includes('"state":"live"', heard.length - text.length - 20))
      return heard.split('"state":"syncing"').length - 1;
  }
  throw new Error('The stream ended before the first sync did.');
}
