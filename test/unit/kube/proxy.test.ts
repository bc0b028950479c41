import { describe, expect, it } from 'vitest';
import { proxyFromEnvironment } from '@/lib/cluster/kube/proxy';

// The expected values are those of Go's http.ProxyFromEnvironment.

const proxyFor = (url: string, env: object) => proxyFromEnvironment(new URL(url), env)?.href;

describe('the proxy from the environment', () => {
  it.for([
    ['10.0.0.0/8', '10.1.2.3:6443', true],
    ['10.9.9.9/8', '10.1.2.3', true],
    ['10.0.0.0/16', '10.1.2.3', false],
    ['10.0.0.0/33', '10.0.0.0', false],
    ['0.0.0.0/0', 'api.example.org', false],
    ['fd00::/8', '[fd12::1]:6443', true],
    ['::/0', '10.1.2.3', false],
    ['10.1.2.3', '10.1.2.3:6443', true],
    ['10.1.2.3:6443', '10.1.2.3:6443', true],
    ['10.1.2.3:443', '10.1.2.3:6443', false],
    ['.2.3', '10.1.2.3', false],
    ['10.*', '10.1.2.3', false],
    ['fd12:0::1', '[fd12::1]', true],
    ['[fd12::1]:443', '[fd12::1]', true],
    ['[fd12::1]:80', '[fd12::1]', false],
    ['example.org', 'example.org', true],
    ['example.org', 'api.eu.example.org', true],
    ['example.org', 'badexample.org', false],
    ['.example.org', 'example.org', false],
    ['.example.org', 'api.example.org', true],
    ['*.example.org', 'example.org', false],
    ['*.example.org', 'api.example.org', true],
    ['*example.org', 'api.example.org', false],
    ['example.org:443', 'api.example.org', true],
    ['example.org:443', 'api.example.org:6443', false],
    ['other.test , Example.ORG,', 'API.example.org', true],
    ['other.test example.org', 'example.org', false],
    ['bücher.example', 'api.xn--bcher-kva.example', true],
    ['other.test,*', '10.1.2.3', true],
    ['', 'example.org.', false],
    ['', 'localhost:6443', true],
    ['', '127.8.0.1', true],
    ['', '[::1]', true],
  ] as const)('with NO_PROXY=%s, is skipped for %s: %s', ([NO_PROXY, host, isSkipped]) => {
    expect(proxyFor(`https://${host}`, { HTTPS_PROXY: 'proxy.test', NO_PROXY }) === undefined).toBe(
      isSkipped,
    );
  });

  it.for([
    [{ HTTPS_PROXY: 'proxy.test:3128' }, 'http://proxy.test:3128/'],
    [{ HTTPS_PROXY: 'me:secret@10.0.0.1:3128' }, 'http://me:secret@10.0.0.1:3128/'],
    [{ HTTPS_PROXY: 'socks5://proxy.test' }, 'socks5://proxy.test'],
    [{ HTTPS_PROXY: 'upper.test', https_proxy: 'lower.test' }, 'http://upper.test/'],
    [{ HTTPS_PROXY: '', https_proxy: 'lower.test' }, 'http://lower.test/'],
    [{ HTTPS_PROXY: 'proxy.test', no_proxy: 'example.org' }, undefined],
    [{ HTTPS_PROXY: 'proxy.test', NO_PROXY: 'other.test', no_proxy: '*' }, 'http://proxy.test/'],
    [{ HTTP_PROXY: 'proxy.test', ALL_PROXY: 'proxy.test', npm_config_proxy: 'proxy.test' }, undefined],
  ] as const)('with %j is %s', ([env, proxy]) => {
    expect(proxyFor('https://example.org', env)).toBe(proxy);
  });

  it('is HTTP_PROXY for a plain HTTP server', () => {
    expect(proxyFor('http://example.org', { HTTP_PROXY: 'a.test', HTTPS_PROXY: 'b.test' })).toBe(
      'http://a.test/',
    );
  });

  it('names a variable that is wrong, without its password', () => {
    expect(() => proxyFor('https://example.org', { HTTPS_PROXY: 'ftp://me:MARKER@proxy.test' })).toThrow(
      /^HTTPS_PROXY is not the address(?!.*MARKER)/,
    );
  });
});
