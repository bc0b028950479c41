import assert from 'node:assert/strict';
import type { KubeObject } from '@/lib/model/kube-object';
import { nameRefOf } from '@/lib/sandbox/objects';
import { eventually } from '../../support/control-plane';

const eventsIn = (text: string) =>
  [...text.matchAll(/^data: (.*)\n\n/gm)].map(([, json]) => JSON.parse(json!));

/** The API of a server, with the given credentials. */
export function apiOf({ url }: { url: string }, headers: Record<string, string>) {
  const send = (path: string, body?: object) =>
    fetch(`${url}/api/v1${path}`, { method: body ? 'POST' : 'GET', body: JSON.stringify(body), headers });
  async function ask(path: string, body?: object) {
    const response = await send(path, body);
    const text = await response.text();
    assert(response.ok, `${path}: ${text}`);
    return JSON.parse(text);
  }
  return {
    send,
    ask,
    /** Once the server's graph has caught up with `live`, the objects that were applied. */
    async plan(target: KubeObject, live: KubeObject[]) {
      for (const { metadata } of live) {
        await eventually(metadata.name, async () => (await send(`/resource?uid=${metadata.uid}`)).ok);
      }
      return ask('/plans', { targets: [nameRefOf(target)] });
    },
    /** Resolves once it is open, to a function that reads it to its end. */
    async stream(id: string, lastEventId = 0) {
      const resuming = { ...headers, 'last-event-id': String(lastEventId) };
      const response = await fetch(`${url}/api/v1/runs/${id}/events`, { headers: resuming });
      assert(response.ok);
      const text = response.text();
      text.catch(() => undefined);
      return async () => eventsIn(await text);
    },
    /** Hangs up once such an event has come. */
    async streamUntil(id: string, isEnough: (event) => boolean) {
      let text = '';
      for await (const chunk of (await send(`/runs/${id}/events`)).body!.pipeThrough(
        new TextDecoderStream(),
      )) {
        text += chunk;
        if (eventsIn(text).some(isEnough)) return eventsIn(text);
      }
      assert.fail(`The stream ended first: ${text}`);
    },
  };
}
