import { afterEach, expect, it, vi } from 'vitest';
import { send } from '@/components/api/request';

afterEach(() => vi.unstubAllGlobals());

function answered(status: number, body = '<html>An error page</html>') {
  vi.stubGlobal('fetch', async () => new Response(body, { status }));
  return send('/api/v1/source').catch((error) => error);
}

it.each([502, 503, 504])('takes the %i of a proxy for a server that is away', async (status) => {
  expect(await answered(status)).toMatchObject({ code: 'disconnected' });
  expect(await answered(status, '{"error":"no healthy upstream"}')).toMatchObject({ code: 'disconnected' });
});

it('says that it is the proxy that refuses a large file', async () => {
  expect(await answered(413)).toMatchObject({ status: 413, message: expect.stringContaining('the proxy') });
});

it.each([413, 503])('keeps the words of the server’s own %i', async (status) => {
  const error = { code: 'unreachable', message: 'Its own words.', hint: 'Its own hint.' };
  expect(await answered(status, JSON.stringify({ error }))).toMatchObject({ ...error, status });
});
