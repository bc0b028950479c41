import http2 from 'node:http2';
import { TLSSocket } from 'node:tls';
import { messageOf } from '@/lib/model/problem';
import { closeWhenSilent } from './close-when-silent';
import type { Credentials } from './credentials';
import { dial } from './dial';
import type { KubeContext } from './kube-context';
import { sendOnSocket, type RawRequest, type RawResponse } from './raw-request';

interface Connection {
  session: http2.ClientHttp2Session;
  /** A stream past the server's limit stalls with no error, so the limit is kept here. */
  maxStreams: number;
  streams: number;
  certificate: string;
}

const MAX_STREAMS = 250;
const MAX_REFUSALS = 20;
/** While a server is down, a thousand watches share one failed attempt for this long. */
const REDIAL_MS = 250;
/** With Node's default flow-control window, a list would arrive at 64 KiB for each round trip. */
const WINDOW_BYTES = 16 * 1024 * 1024;

/** Carries a thousand watches on a few HTTP/2 connections. On HTTP/1.1, each request takes a socket. */
export class ConnectionPool {
  private readonly connections = new Set<Connection>();
  private opening?: Promise<void>;
  private speaksHttp2 = true;
  private isClosed = false;

  constructor(
    private readonly context: KubeContext,
    private readonly pingMs: number,
  ) {}

  /**
   * A server that is closing a connection, as it does after a 401, refuses the streams still on their way.
   * It has not acted on those, so even a DELETE can be sent again.
   */
  async send(request: RawRequest, tls: Credentials['tls']): Promise<RawResponse> {
    for (let tries = 1; ; tries += 1) {
      try {
        return await this.sendOnce(request, tls);
      } catch (error) {
        if (!messageOf(error).includes('NGHTTP2_REFUSED_STREAM') || tries === MAX_REFUSALS) throw error;
      }
    }
  }

  private async sendOnce(request: RawRequest, tls: Credentials['tls']): Promise<RawResponse> {
    while (this.speaksHttp2) {
      request.signal.throwIfAborted();
      const connection = this.freeConnection(tls);
      if (connection) return sendOnStream(connection, request);
      await this.openOne(tls);
    }
    return sendOnSocket(await dial(this.context, tls, ['http/1.1']), this.context.server, request);
  }

  close(): void {
    this.isClosed = true;
    for (const { session } of this.connections) session.destroy();
  }

  private freeConnection(tls: Credentials['tls']): Connection | undefined {
    // A client certificate is checked when a connection opens, so a renewed one needs a new connection.
    const certificate = String(tls.cert);
    return [...this.connections].find(
      (connection) =>
        connection.streams < connection.maxStreams &&
        connection.certificate === certificate &&
        !connection.session.closed &&
        !connection.session.destroyed,
    );
  }

  private openOne(tls: Credentials['tls']): Promise<void> {
    const forget = (): void => (this.opening = undefined);
    this.opening ??= this.open(tls).then(forget, (error: unknown) => {
      setTimeout(forget, REDIAL_MS).unref();
      throw error;
    });
    return this.opening;
  }

  private async open(tls: Credentials['tls']): Promise<void> {
    const socket = await dial(this.context, tls, ['h2', 'http/1.1']);
    if (!(socket instanceof TLSSocket) || socket.alpnProtocol !== 'h2') {
      this.speaksHttp2 = false;
      socket.destroy();
      return;
    }
    const session = http2.connect(this.context.server, {
      createConnection: () => socket,
      settings: { initialWindowSize: WINDOW_BYTES / 4 },
      maxSessionMemory: 256,
    });
    // Each stream gets the session's error too, and reports it to its caller.
    session.on('error', () => undefined);
    // Node would end its streams as if their answers were complete, and a broken watch would look like an idle one.
    socket.prependOnceListener('close', () => session.destroy(new Error('the connection was closed')));
    closeWhenSilent(session, socket, this.pingMs);
    const settings = await firstEvent<http2.Settings>(session, 'remoteSettings');
    session.setLocalWindowSize(WINDOW_BYTES);
    const maxStreams = Math.min(settings.maxConcurrentStreams ?? MAX_STREAMS, MAX_STREAMS);
    const connection = { session, maxStreams, streams: 0, certificate: String(tls.cert) };
    for (const other of this.connections) {
      if (other.certificate !== connection.certificate && other.streams === 0) other.session.destroy();
    }
    this.connections.add(connection);
    session.on('close', () => this.connections.delete(connection));
    // The pool was closed while this connection was opening, and it would keep the process alive.
    if (this.isClosed) session.destroy();
  }
}

/** Like `once`, but a close with no error also rejects. */
function firstEvent<Value>(emitter: NodeJS.EventEmitter, event: string): Promise<Value> {
  return new Promise((resolve, reject) => {
    emitter.once(event, resolve);
    emitter.on('error', reject);
    emitter.once('close', () => reject(new Error('the connection was closed')));
  });
}

async function sendOnStream(connection: Connection, request: RawRequest): Promise<RawResponse> {
  const { method, path, body, signal } = request;
  const stream = connection.session.request(
    { ...request.headers, ':method': method, ':path': path },
    // Node would end a DELETE before its body, and so drop the preconditions.
    { signal, endStream: body === undefined },
  );
  connection.streams += 1;
  stream.once('close', () => (connection.streams -= 1));
  if (body !== undefined) stream.end(body);
  const headers = await firstEvent<http2.IncomingHttpHeaders>(stream, 'response');
  return { status: Number(headers[':status']), headers, body: stream };
}
