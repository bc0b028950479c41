import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { unescape } from 'node:querystring';
import tls from 'node:tls';
import { SocksClient } from 'socks';
import type { ClusterSettings } from './kubeconfig-file';
import { addressOf, parseProxy, proxyFromEnvironment, type Address } from './proxy';

const CONNECT_TIMEOUT_MS = 10_000;
const KEEP_ALIVE_MS = 30_000;

export type TlsSettings = Pick<
  tls.ConnectionOptions,
  'ca' | 'cert' | 'key' | 'rejectUnauthorized' | 'servername'
>;

/** Opens a socket to a server: through its proxy if it has one, and with TLS unless it is plain HTTP. */
export async function dial(
  { server, cluster }: { server: string; cluster?: ClusterSettings },
  settings: TlsSettings,
  ALPNProtocols: string[],
): Promise<net.Socket> {
  const url = new URL(server);
  const address = addressOf(url);
  const configured = cluster?.['proxy-url'];
  const proxy = configured ? parseProxy(configured, "The kubeconfig's proxy-url") : proxyFromEnvironment(url);
  const socket = await openTunnel(address, proxy, settings);
  socket.setNoDelay(true).setKeepAlive(true, KEEP_ALIVE_MS);
  if (url.protocol === 'http:') return socket;
  const verification = verifying(settings.servername ?? address.host, settings);
  return connected(tls.connect({ ...settings, ...verification, socket, ALPNProtocols }), 'secureConnect');
}

/** A kubeconfig gives a certificate or a key either as a path or in base64. */
export async function fileOrData(file?: string | null, data?: string | null): Promise<Buffer | undefined> {
  if (data) return Buffer.from(data, 'base64');
  return file ? readFile(file) : undefined;
}

function verifying(host: string, { ca, rejectUnauthorized = true }: TlsSettings): tls.ConnectionOptions {
  // Go trusts each certificate of the bundle, even an intermediate one whose root is absent.
  return {
    host,
    servername: net.isIP(host) ? '' : host,
    ca,
    rejectUnauthorized,
    allowPartialTrustChain: true,
  };
}

async function openTunnel(
  destination: Address,
  proxy: URL | undefined,
  settings: TlsSettings,
): Promise<net.Socket> {
  if (!proxy) return connected(net.connect(destination), 'connect');
  if (!proxy.protocol.startsWith('socks')) return httpTunnel(destination, proxy, settings);
  const login = { userId: unescape(proxy.username), password: unescape(proxy.password) };
  const { socket } = await SocksClient.createConnection({
    proxy: { ...addressOf(proxy), ...login, type: 5 },
    command: 'connect',
    destination,
    timeout: CONNECT_TIMEOUT_MS,
  });
  return socket;
}

async function httpTunnel({ host, port }: Address, proxy: URL, settings: TlsSettings): Promise<net.Socket> {
  const authority = `${net.isIPv6(host) ? `[${host}]` : host}:${port}`;
  const headers: http.OutgoingHttpHeaders = { host: authority };
  if (proxy.username) {
    const login = unescape(`${proxy.username}:${proxy.password}`);
    headers['proxy-authorization'] = `Basic ${Buffer.from(login).toString('base64')}`;
  }
  const address = addressOf(proxy);
  // As in kubectl, an HTTPS proxy is verified against the cluster's CA.
  const { servername, ca, rejectUnauthorized } = verifying(address.host, settings);
  const request = (proxy.protocol === 'https:' ? https : http).request({
    ...address,
    servername,
    ca,
    rejectUnauthorized,
    method: 'CONNECT',
    path: authority,
    headers,
    agent: false,
    timeout: CONNECT_TIMEOUT_MS,
  });
  request.on('timeout', () => request.destroy(new Error(`the proxy ${proxy.host} did not answer`))).end();
  const [response, socket] = (await once(request, 'connect')) as [http.IncomingMessage, net.Socket];
  if (response.statusCode === 200) return socket.setTimeout(0);
  socket.destroy();
  throw new Error(`the proxy ${proxy.host} answered ${String(response.statusCode)}`);
}

async function connected(socket: net.Socket, event: string): Promise<net.Socket> {
  const timer = setTimeout(() => socket.destroy(new Error('the connection timed out')), CONNECT_TIMEOUT_MS);
  try {
    await once(socket, event);
    return socket;
  } finally {
    clearTimeout(timer);
  }
}
