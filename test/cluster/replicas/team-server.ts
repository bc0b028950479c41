import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { nestedPlatform } from '@/lib/sandbox/platforms/topologies';
import { hold } from '../../browser/support/holds';
import { expectFreshServer } from '../../support/checks/fresh-snapshot';
import { expectSafe, hasPrefix } from '../../support/checks/safety';
import { eventually, type ControlPlane } from '../../support/control-plane';
import { CLIENT, cookiesIn, logIn, startProvider } from '../../support/oidc-provider';
import { targetsOf, teardownOn, writesTo } from '../../support/on-plane';
import { auditLinesIn } from '../../support/server';
import { apiOf } from './api';
import { install, kubectl, NEVER_ALLOWED, TEAM_VALUES } from './helm';

const ALICE = 'alice@example.org';
const SECRET = { secret: 's'.repeat(32), 'oidc-client-secret': CLIENT.secret };

/** As behind a load balancer, which sends the way back from the provider to another replica. */
async function signIn(account: string, first: { url: string }, second: { url: string }) {
  const begun = await fetch(`${first.url}/auth/sign-in`, { redirect: 'manual' });
  const { origin, pathname, search } = new URL(await logIn(begun.headers.get('location')!, account));
  expect(origin).toBe(TEAM_VALUES.publicUrl);
  const headers = { cookie: cookiesIn(begun).join('; ') };
  const finished = await fetch(second.url + pathname + search, { headers, redirect: 'manual' });
  expect(finished.status).toBe(303);
  return cookiesIn(finished)[0]!;
}

/** Two replicas as the chart runs them: under its ServiceAccount, with a sign-in and state in the cluster. */
export function describeTeamServer(plane: ControlPlane) {
  describe.concurrent('replicas of a team server', () => {
    let chart, provider, cookie, copied, one, other, third;
    const started = [];
    const api = (server) => apiOf(server, { cookie });

    async function startReplica() {
      const server = await chart.startContainer(SECRET, `--oidc-issuer-url=${provider.issuer}`);
      started.push(server);
      return server;
    }

    /** Its run will stand still at the Release, with the claim and its XRs paused. */
    async function heldPlatform(prefix: string) {
      const platform = nestedPlatform({ prefix, claim: 'Background', timeScale: 0.1 });
      const live = (await plane.apply(platform.objects)).filter(({ kind }) => kind !== 'Secret');
      return {
        ...platform,
        live,
        planOn: (server) => api(server).plan(platform.top, live),
        letGo: await hold(plane, platform.release),
        untilHeld: () =>
          eventually(
            'the Release',
            async () => (await plane.get(platform.release))?.metadata.deletionTimestamp,
          ),
      };
    }

    async function expectOnlyAliceWrote(prefix: string, approved) {
      await expectSafe(plane, { prefix, approved, user: chart.user });
      const writes = (await plane.audit(chart.user)).filter(({ isWrite }) => isWrite);
      const actorsOf = (entries) => [...new Set(entries.map(({ impersonatedUser }) => impersonatedUser))];
      // The server tries to write a run's lock itself where the person was refused.
      const acts = writes.filter(({ isLock, resource }) => !(isLock && resource === 'leases'));
      expect(actorsOf(acts.filter((entry) => hasPrefix(prefix, entry)))).toEqual([ALICE]);
      expect(actorsOf(writes.filter(({ namespace }) => namespace === 'team'))).toEqual([undefined]);
    }

    beforeAll(async () => {
      await kubectl(
        plane,
        'create',
        'clusterrolebinding',
        'platform',
        '--clusterrole=cluster-admin',
        '--group=oidc:platform',
      );
      chart = await install(plane, 'team', TEAM_VALUES);
      await eventually('its state', () => chart.may('create configmaps', 'team'));
      provider = await startProvider({
        alice: { email: ALICE, email_verified: true, groups: ['platform', 'admins'] },
        bob: { email: 'bob@example.org', email_verified: true, groups: ['platform'] },
      });
      [one, other] = await Promise.all([startReplica(), startReplica()]);
      cookie = await signIn('alice', one, other);
    });
    afterAll(async () => {
      await Promise.all(started.map((server) => server.stop()));
      provider?.stop();
    });

    it('have only the rights that they need', async ({ expect }) => {
      const named = [`impersonate users ${ALICE}`, 'impersonate groups oidc:platform'];
      expect(await chart.allowedOf([...NEVER_ALLOWED, ...named])).toEqual(named);
      expect(await chart.allowedOf(NEVER_ALLOWED, 'team')).toEqual([
        'create configmaps',
        'patch leases.coordination.k8s.io',
      ]);
    });

    // These share the replicas, and end them one by one.
    describe.sequential('in turn', () => {
      it('share plans and snapshots', async () => {
        const { id, removes } = await (await heldPlatform('shared')).planOn(one);
        expect((await api(other).ask(`/plans/${id}/rehearsal`, {})).plan.fates).not.toEqual([]);
        expect(await (await api(other).send(`/plans/${id}/export?format=markdown`)).text()).toContain(
          removes[0].ref.name,
        );
        const snapshot = await api(one).ask('/snapshots', { note: 'Before' });
        expect((await api(other).ask(`/graph?source=${snapshot.id}`)).nodes).not.toEqual([]);
        await expectSafe(plane, { prefix: 'shared', approved: [], user: chart.user });
      });

      it('end a session on both when it is signed out on one, with its streams', async () => {
        copied = { cookie: await signIn('alice', one, other) };
        const { id: planId } = await (await heldPlatform('copied')).planOn(one);
        const streams = await Promise.all(
          [one, other].map(({ url }) => fetch(`${url}/api/v1/events`, { headers: copied })),
        );
        expect(streams.map(({ status }) => status)).toEqual([200, 200]);
        const signOut = { method: 'POST', headers: copied, redirect: 'manual' } as const;
        expect((await fetch(`${one.url}/auth/sign-out`, signOut)).status).toBe(303);

        for (const server of [other, one]) {
          expect((await apiOf(server, copied).send('/runs', { planId })).status).toBe(401);
          expect((await apiOf(server, copied).send('/graph')).status).toBe(401);
          expect((await api(server).send('/graph')).status).toBe(200);
        }
        await Promise.all(streams.map((stream) => stream.text()));
        expect((await fetch(`${other.url}/auth/sign-out`, signOut)).status).toBe(303);
        await expectSafe(plane, { prefix: 'copied', approved: [], user: chart.user });
      });

      it('let someone who is not a named user preview a plan, and not start it', async () => {
        const { top, live } = await heldPlatform('unnamed');
        const bob = apiOf(one, { cookie: await signIn('bob', one, other) });
        const { id, removes, blockers } = await bob.plan(top, live);
        expect([removes.length > 0, blockers.map(({ code }) => code)]).toEqual([true, ['forbidden']]);
        expect((await bob.send('/runs', { planId: id })).status).toBe(403);
        await expectSafe(plane, { prefix: 'unnamed', approved: [], user: chart.user });
      });

      it("refuse one of two overlapping runs that start at once, and cancel each other's", async () => {
        const platform = await heldPlatform('twice');
        const plans = [await platform.planOn(one), await platform.planOn(other)];
        const answers = await Promise.all(
          [one, other].map((server, index) => api(server).send('/runs', { planId: plans[1 - index].id })),
        );
        expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
        const loser = answers.findIndex(({ ok }) => !ok);
        const { id } = await answers[1 - loser]!.json();
        expect((await answers[loser]!.json()).error.hint).toContain(`/runs/${id}`);

        await platform.untilHeld();
        expect((await plane.get(platform.top))!.metadata.annotations).toHaveProperty([
          'crossplane.io/paused',
        ]);
        const refused = await teardownOn(plane).run(['delete', ...targetsOf(platform.top), '--yes']);
        expect(refused).toMatchObject({
          code: 1,
          stderr: expect.stringContaining(`is already being torn down by run ${id}`),
        });

        const run = await api([one, other][loser]).ask(`/runs/${id}/cancel`, {});
        expect(run.status).toBe('cancelled');
        expect((await plane.get(platform.top))!.metadata.annotations ?? {}).not.toHaveProperty([
          'crossplane.io/paused',
        ]);
        await expectOnlyAliceWrote('twice', run.steps);
        expect(await writesTo(plane, 'twice')).toEqual([]);

        const head = { apiVersion: 'v1', kind: 'ConfigMap', namespace: 'team', name: `teardown-run-${id}` };
        await expect(plane.admin.patch(head, { data: { head: 'earlier' } })).rejects.toThrow('immutable');
      });

      it('refuse what a command that shares their state is tearing down, and show its run', async () => {
        const platform = await heldPlatform('joined');
        const { id: planId } = await platform.planOn(one);
        const args = ['delete', ...targetsOf(platform.top), '--yes', '--state-namespace=team', '-o', 'json'];
        const command = teardownOn(plane).start(args, { env: { TEARDOWN_SECRET: SECRET.secret } });
        await platform.untilHeld();
        const refusal = await api(one).send('/runs', { planId });
        await platform.letGo();

        const { code, stdout } = await command.ended;
        const { id, steps } = JSON.parse(stdout);
        expect([code, refusal.status, (await refusal.json()).error.hint]).toEqual([
          0,
          409,
          `Follow that run at /runs/${id}.`,
        ]);
        expect(await api(other).ask(`/runs/${id}`)).toMatchObject({ status: 'done', actor: 'teardown' });
        await expectSafe(plane, { prefix: 'joined', approved: steps });
        await expectSafe(plane, { prefix: 'joined', approved: [], user: chart.user });
      });

      it('finish a run, as its person, when one is killed and the next is rolled', async () => {
        const platform = await heldPlatform('relay');
        const { id } = await api(one).ask('/runs', { planId: (await platform.planOn(one)).id });
        const takeoversBy = ({ output }) =>
          auditLinesIn(output.stdout).filter(({ action }) => action === 'run.takeover');
        await platform.untilHeld();
        await one.stop('SIGKILL');
        await eventually('a takeover', () => takeoversBy(other).length > 0);

        third = await startReplica();
        const readStream = await api(third).stream(id);
        expect((await other.stop()).code).toBe(0);
        await eventually('a handover', () => takeoversBy(third).length > 0);
        await platform.letGo();

        const events = await readStream();
        expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
        expect(events.at(-1)).toMatchObject({ status: 'done' });
        expect(plane.cloud.remaining('/relay-')).toEqual([]);
        for (const server of [other, third]) {
          expect(takeoversBy(server)[0]).toMatchObject({ run: id, user: ALICE, groups: ['oidc:platform'] });
        }
        await expectOnlyAliceWrote('relay', (await api(third).ask(`/runs/${id}`)).steps);
        // The chart gives no right to Secrets.
        const comparison = { prefix: 'relay', kinds: ({ kind }) => kind !== 'Secret' };
        await expectFreshServer(plane, () => api(third).ask('/snapshot'), comparison);
      });

      it('refuse a session that was signed out before they started', async () => {
        expect((await apiOf(third, copied).send('/graph')).status).toBe(401);
      });

      it('stop a run on Ctrl-C, rather than hand it over', async () => {
        const platform = await heldPlatform('stopped');
        const { id: planId, removes } = await platform.planOn(third);
        const { id } = await api(third).ask('/runs', { planId });
        expect(await third.stop('SIGINT')).toMatchObject({
          code: 0,
          stdout: expect.stringContaining(`resume or cancel it at /runs/${id}`),
        });
        await expectSafe(plane, { prefix: 'stopped', approved: removes, user: chart.user });
      });
    });
  });
}
