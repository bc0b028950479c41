import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { diagnose } from '@/lib/diagnose/diagnose';
import { SHIPPED } from '@/lib/ecosystems';
import { Graph } from '@/lib/graph/graph';
import { findingsReport } from '@/lib/report/content/findings';
import { planReport } from '@/lib/report/content/plan';
import { runReport } from '@/lib/report/content/run';
import { FORMATS } from '@/lib/report/formats';
import { render } from '@/lib/report/render';
import { runCli } from '../../support/cli';
import { resource, xr } from '../../support/manifests';
import { cluster } from '../../support/runs';
import { ORIGIN, planOf, stepOf } from './awkward';

const CASES = 'test/fixtures/cases';

describe('a large plan', () => {
  const steps = Array.from({ length: 2000 }, (_, index) =>
    stepOf(`object-${index}-${'x'.repeat(200)}`, index, index < 3 ? [] : [index % 3]),
  );

  it('fits in a ticket, and says how much is left out', async () => {
    const warnings = steps.map(({ ref }) => `${ref.name} ${'<>'.repeat(3000)}`);
    const markdown = await render(planReport(planOf(steps, warnings), ORIGIN), 'markdown');
    expect(markdown.length).toBeLessThan(65_536);
    const listed = markdown.match(/^\| \d+ \|/gm)!.length;
    expect(markdown).toContain(`Left out for size: ${2000 - listed} more rows.`);
  });

  it('keeps what is blocked in a graph that is cut, and counts the rest', async () => {
    const plan = planOf(steps.slice(0, 100));
    plan.blockers = [{ code: 'paused', message: 'Paused.', subject: steps[99]!.ref }];
    const markdown = await render(planReport(plan, ORIGIN), 'markdown');
    expect(markdown.match(/^ {2}n\d+\[/gm)).toHaveLength(60);
    expect(markdown).toMatch(/Kind99<br>.*<br>Blocked/);
    expect(markdown).toContain('Left out for size: 40 of 100 objects and 40 arrows.');
  });

  it('is drawn in part in HTML if it is a tangle', async () => {
    const awaited = (index: number) =>
      index < 10 ? [] : [(index * 7) % (index - 5), (index * 13) % (index - 3)];
    const tangle = Array.from({ length: 119 }, (_, index) =>
      stepOf(`object-${index}`, index, awaited(index)),
    );
    const html = await render(planReport(planOf(tangle), ORIGIN), 'html');
    expect(html).toContain('Left out for size: 39 of 119 objects');
    expect(Number(/viewBox="0 0 ([\d.]+)/.exec(html)![1])).toBeLessThan(2000);
  });

  it('is listed whole in HTML', async () => {
    const html = await render(planReport(planOf(steps), ORIGIN), 'html');
    expect(html.match(/<td>Kind\d+\/object-/g)).toHaveLength(4000);
    expect(html).toContain('2000 objects');
  });
});

it.for(FORMATS)('reports a stuck run as %s, with or without what its controller said', async (format) => {
  const base = resource('base');
  const refusal = { message: 'account 123456789012 forbids it', until: { field: 'protected', value: false } };
  const root = xr('root', base, resource('user', { needs: { subnetRef: base }, refusal }));
  const world = await cluster([root]);
  const run = await world.tearDown([root]);
  const findings = diagnose(world.graph, { now: world.clock.now() });
  const told = await render(runReport(run, ORIGIN, { findings }), format);
  expect(told).toMatch(
    /Timed out: 0 of 5 objects gone.*left behind.*Pauses still held.*XApp\/root.*Stuck.*123456789012.*external-refused.*123456789012/s,
  );
  const silent = await render(runReport(run, { ...ORIGIN, withMessages: false }, { findings }), format);
  expect(silent).not.toContain('123456789012');
  expect(silent).toMatch(/Waiting for Subnet\/user.*external-refused.*Controller messages are left out/s);
});

it('does not call the cluster clear for a person who sees only a part of it', () => {
  const verdictOf = (isPartial: boolean) =>
    findingsReport([], { ...ORIGIN, isPartial }, new Graph(SHIPPED)).verdict;
  expect([verdictOf(false), verdictOf(true)]).toEqual([
    { tone: 'good', text: 'Nothing is stuck.' },
    { tone: 'warn', text: 'Nothing that its author may see is stuck.' },
  ]);
});

it('names the managers that a plan suspends, and what it overrides', async () => {
  const step = {
    ...stepOf('managed', 0),
    suspends: [stepOf('manager', 1).ref],
    overrides: ['keep-marks' as const],
  };
  expect(await render(planReport(planOf([step]), ORIGIN), 'markdown')).toMatch(
    /Kind1\/manager \| Stays suspended.*overrides keep-marks/s,
  );
});

describe.concurrent('the command line', () => {
  it('starts without ELK', ({ expect }) => {
    expect(readFileSync('dist/cli.js', 'utf8').includes('org.eclipse.elk')).toBe(false);
  });

  it('prints a finding as one HTML file, and keeps its exit code', async ({ expect }) => {
    const { code, stdout } = await runCli(['why', '--from', `${CASES}/secret-gone.yaml`, '-o', 'html']);
    expect(code).toBe(3);
    expect(stdout).toMatch(/^<!doctype html>.*default-src 'none'.*<svg.*Root cause.*<\/html>\n$/s);
    expect(stdout).not.toMatch(/<script|<link|\b(src|href)=|url\(|CANARY/);
  });

  it('prints a plan as Markdown, with its rehearsal', async ({ expect }) => {
    const from = ['--from', 'test/fixtures/recorded/v1/without-usage.yaml'];
    const { code, stdout } = await runCli([
      'plan',
      'xplatform/tdconf-without-usage-platform',
      ...from,
      '--rehearse',
      '-o',
      'markdown',
    ]);
    expect(stdout).toMatch(
      /^# Plan to tear down.*```mermaid.*## What goes, in order.*## Rehearsal of a plain/s,
    );
    expect(code).toBe(0);
  });

  it('leaves out a message that a chain quotes', async ({ expect }) => {
    const why = (...flags: string[]) =>
      runCli(['why', '--from', `${CASES}/dead-apiservice.yaml`, '-o', 'json', ...flags]);
    const [told, silent] = await Promise.all([why(), why('--no-messages')]);
    expect(told.stdout).toMatch(/"is not available: .*"message"/s);
    expect(silent.stdout).toContain('"is not available"');
    expect(silent.stdout).not.toContain('"message"');
  });
});
