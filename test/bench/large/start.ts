import { startCli } from '../../support/cli';
import { eventually } from '../../support/control-plane';
import { freePorts } from '../../support/control-plane/processes';
import type { Api } from './streams';

const TOKEN = 'bench-token';
const LIVE = '"state":"live"';

/** Starts the server with the Overview open on it, as `teardown` does, and resolves once that shows the whole cluster. */
export async function startWithPageOpen(kubeconfig: string) {
  const startedAt = performance.now();
  const [port] = await freePorts(1);
  const url = `http://127.0.0.1:${port}`;
  const args = ['serve', '--no-open', '--port', String(port), '--kubeconfig', kubeconfig];
  const { child, ended } = startCli(args, { env: { TEARDOWN_TOKEN: TOKEN } });
  const api: Api = async (path, signal) => {
    const response = await fetch(`${url}/api/v1/${path}`, {
      headers: { authorization: `Bearer ${TOKEN}` },
      signal,
    });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response;
  };
  return {
    api,
    pid: child.pid!,
    progressReports: await progressUntilLive(api),
    seconds: (performance.now() - startedAt) / 1000,
    link: (path: string) => `${url}${path}token=${TOKEN}`,
    stop: () => (child.kill(), ended),
  };
}

/** The whole view comes before the status that says so. */
async function progressUntilLive(api: Api): Promise<number> {
  const open = () => api('events?with=findings&with=runs').catch(() => undefined);
  const { body } = await eventually('the server', open);
  let heard = '';
  for await (const text of body!.pipeThrough(new TextDecoderStream())) {
    heard += text;
    if (heard.includes(LIVE)) return heard.split('"state":"syncing"').length - 1;
  }
  throw new Error('The stream ended before the first sync did.');
}
