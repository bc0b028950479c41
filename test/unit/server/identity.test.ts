import { Command } from 'commander';
import { describe, expect, it } from 'vitest';
import { addTeamOptions, entryOf } from '@/lib/cli/team-options';
import { Access } from '@/lib/server/access';
import { personOf } from '@/lib/server/auth/claims';
import { Sessions } from '@/lib/server/auth/sessions';
import { folderSignOuts } from '@/lib/state/folder-sign-outs';
import { scratchFolder } from '../../support/cli';
import { SECRET, SITE } from './support';

const CLAIMS = { iss: 'https://id.example', sub: '42', email: 'ada@example.org', groups: ['dev', 'ops'] };

const signOuts = await folderSignOuts(scratchFolder());

describe('claims', () => {
  it.for([
    [{}, 'https://id.example#42', []],
    [{ usernamePrefix: '-' }, '42', []],
    [{ usernameClaim: 'email', groupsClaim: 'groups' }, 'ada@example.org', ['dev', 'ops']],
    [{ usernameClaim: 'email', usernamePrefix: 'id:', groupsClaim: 'sub' }, 'id:ada@example.org', ['42']],
    [
      { usernamePrefix: 'id:', groupsClaim: 'groups', groupsPrefix: 'id:', allowedGroups: ['id:ops', 'dev'] },
      'id:42',
      ['id:ops'],
    ],
    [{ usernamePrefix: '-', groupsClaim: 'groups', allowedGroups: [] }, '42', []],
    [{ usernamePrefix: '-', groupsClaim: 'absent' }, '42', []],
  ] as const)('name a person as kube-apiserver would: %j', ([rules, user, groups]) => {
    expect(personOf(CLAIMS, { usernameClaim: 'sub', ...rules })).toEqual({ user, groups });
  });

  const rules = { usernameClaim: 'email', groupsClaim: 'groups' };

  it('lose any group that is reserved, or that a header would change', () => {
    const groups = ['system:masters', ' system:masters', 'admins ', 'a\nb', '', 'équipe'];
    expect(personOf({ ...CLAIMS, groups }, rules).groups).toEqual(['équipe']);
    expect(
      personOf({ ...CLAIMS, groups: ['tem:masters'] }, { ...rules, groupsPrefix: 'sys' }).groups,
    ).toEqual([]);
  });

  it.for([
    [{ email: 'system:admin' }, 'never acts as'],
    [{ email: 'ada@example.org ' }, 'never acts as'],
    [{ email: '' }, 'has no "email"'],
    [{ email: 7 }, 'has no "email"'],
    [{ email_verified: false }, 'not verified'],
    [{ email_verified: 'true' }, 'not verified'],
    [{ groups: [{ name: 'dev' }] }, 'not a list of names'],
  ] as const)('are refused: %j', ([claims, reason]) => {
    expect(() => personOf({ ...CLAIMS, ...claims }, rules)).toThrow(reason);
  });
});

describe('the settings', () => {
  const OIDC = '--oidc-issuer-url https://id.example --oidc-client-id teardown';
  const PUBLIC = '--host 0.0.0.0 --public-url https://teardown.example';

  function entry(args: string, env = {}) {
    const command = new Command().exitOverride().configureOutput({ writeErr: () => undefined });
    addTeamOptions(command.option('--host <address>', '', '127.0.0.1')).parse(args.split(' '), {
      from: 'user',
    });
    return entryOf(command.opts(), env);
  }

  it.for([
    ['--host 0.0.0.0', 'needs a sign-in or a token'],
    ['--public-url https://teardown.example', 'needs a sign-in or a token'],
    ['--public-url https://example.org/teardown', 'cannot have a path'],
    ['--oidc-client-id teardown', 'needs both'],
    ['--oidc-issuer-url id.example', 'must be a URL'],
    [`${OIDC} --host 0.0.0.0`, 'needs --public-url'],
    [`${OIDC} --public-url http://teardown.example`, 'has to use https'],
    [`${OIDC} ${PUBLIC}`, 'TEARDOWN_SECRET'],
    [`${OIDC} --oidc-allowed-groups dev`, 'needs --oidc-groups-claim'],
    [`${OIDC} --oidc-groups-claim groups --oidc-allowed-groups dev,system:masters`, 'never acts as'],
    ['--rate-limit 0', 'whole number'],
  ])('are refused: %s', ([args, reason]) => {
    expect(() => entry(args!)).toThrow(reason);
  });

  it('make up no token beside a sign-in, and take no short secret', () => {
    expect(entry(`${OIDC} ${PUBLIC}`, { TEARDOWN_SECRET: SECRET })).toMatchObject({
      token: undefined,
      oidc: { secret: SECRET },
    });
    expect(() => entry(OIDC, { TEARDOWN_SECRET: 'short' })).toThrow('at least 32');
  });
});

describe('the token', () => {
  it.for([
    ['on loopback', {}, true],
    ['beyond loopback', { address: { host: '0.0.0.0', port: 1 } }, false],
    ['behind a proxy', { publicUrl: new URL('https://teardown.example') }, false],
    ['beside a sign-in', { sessions: new Sessions(SECRET, SITE, signOuts) }, false],
  ] as const)('may change things only for the person at this machine: %s', async ([, options, mayChange]) => {
    const access = new Access({ address: { host: '127.0.0.1', port: 1 }, token: 'token', ...options });
    const viewer = await access.identify(new Request(SITE, { headers: { authorization: 'Bearer token' } }));
    expect(viewer).toEqual({ name: 'token', mayChange });
  });
});
