import { BlockList, isIP } from 'node:net';
import { domainToASCII } from 'node:url';
import { Problem } from '@/lib/model/problem';

// These are the rules of Go's HTTP client, which kubectl uses. Node's libraries follow curl's, which differ.

export interface Address {
  host: string;
  port: number;
}

const DEFAULT_PORTS: Partial<Record<string, number>> = {
  'http:': 80,
  'https:': 443,
  'socks5:': 1080,
  'socks5h:': 1080,
};
const LOOPBACK_RANGES = ['127.0.0.0/8', '::1'];

export function addressOf(url: URL): Address {
  return {
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port: Number(url.port || DEFAULT_PORTS[url.protocol]),
  };
}

/** The proxy that the environment names for this URL. A loopback address never has one. */
export function proxyFromEnvironment(url: URL, env = process.env): URL | undefined {
  const read = (name: string): string => env[name] || env[name.toLowerCase()] || '';
  const variable = url.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const address = addressOf(url);
  const exceptions = [...LOOPBACK_RANGES, ...read('NO_PROXY').toLowerCase().split(',')];
  if (address.host === 'localhost' || exceptions.some((entry) => matches(entry.trim(), address)))
    return undefined;
  return read(variable) ? parseProxy(read(variable), variable) : undefined;
}

/** The error names the setting and not its value, which may hold a password. */
export function parseProxy(value: string, setting: string): URL {
  const proxy = URL.parse(value.includes('://') ? value : `http://${value}`);
  if (proxy?.hostname && proxy.protocol in DEFAULT_PORTS) return proxy;
  throw new Problem(
    'bad-kubeconfig',
    `${setting} is not the address of an HTTP, HTTPS or SOCKS5 proxy.`,
    'Write it like http://proxy.example.org:3128, and percent-encode any special characters in its password.',
  );
}

/** Whether one entry of NO_PROXY covers the address. A name is never resolved, so a range covers only IP addresses. */
function matches(entry: string, { host, port }: Address): boolean {
  if (entry === '*') return true;
  const [, network, prefix] = /^(.+)\/(\d+)$/.exec(entry) ?? [];
  if (network) return isInRange(host, network, Number(prefix));
  const [, name = entry, onlyPort] = /^\[(.+)\]:(\d*)$/.exec(entry) ?? /^([^:]+):(\d*)$/.exec(entry) ?? [];
  if (onlyPort && onlyPort !== String(port)) return false;
  return isIP(host) ? isInRange(host, name) : isInDomain(host, name);
}

function isInRange(ip: string, network: string, prefix?: number): boolean {
  const [family, bits] = isIP(network) === 4 ? (['ipv4', 32] as const) : (['ipv6', 128] as const);
  if (!isIP(ip) || !isIP(network) || (prefix ?? bits) > bits) return false;
  // Node would count every IPv4 address as part of ::/0.
  if (isIPv4(ip) !== isIPv4(network)) return false;
  const range = new BlockList();
  range.addSubnet(network, prefix ?? bits, family);
  return range.check(ip, isIP(ip) === 4 ? 'ipv4' : 'ipv6');
}

function isIPv4(ip: string): boolean {
  return isIP(ip) === 4 || ip.startsWith('::ffff:');
}

/** `example.org` covers itself and its subdomains. `.example.org` and `*.example.org` cover only the subdomains. */
function isInDomain(host: string, pattern: string): boolean {
  const name = pattern.replace(/^\*?\./, '');
  const domain = /^\p{ASCII}*$/u.test(name) ? name : domainToASCII(name);
  return pattern !== '' && (host.endsWith(`.${domain}`) || (name === pattern && host === domain));
}
