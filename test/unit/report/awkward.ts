import type { Finding } from '@/lib/diagnose/finding';
import { SHIPPED } from '@/lib/ecosystems';
import { Graph } from '@/lib/graph/graph';
import type { Plan, Step } from '@/lib/plan/plan';
import { findingsReport } from '@/lib/report/content/findings';
import { planReport } from '@/lib/report/content/plan';
import { runReport } from '@/lib/report/content/run';
import type { Run } from '@/lib/run/run';

/** A ClusterRole's name, an external name and a controller's message can each be nearly anything. */
export const AWKWARD = [
  '<script>alert(1)</script>',
  '"><img src=//example.org/x onerror=alert(1)>',
  '</title></style></pre></svg><!--',
  '![x](https://example.org/x.png) [y](javascript:alert(1)) www.example.org',
  'a | b \\| <b>c</b> \\\\| d',
  '```\n# Heading\n````\n<h1>out</h1>\n~~~',
  '`` *bold* _it_ ~~gone~~ $x$ &amp; `',
  '@team #12 GH-7 :tada: me@example.org',
  '"] --> n9["x"]; click n0 call alert() %%{init: {}}%%',
  'direction LR',
  'end',
  '$$x^2$$',
  '1. fa:fa-bomb #quot; style a fill:#f00;',
  '- \u001b[2J\u202egnp.exe\u0000 日本語 🙂',
];

export const ORIGIN = { cluster: 'prod', asOf: 0, withMessages: true };

export function stepOf(name: string, index: number, awaited: number[] = index > 0 ? [index - 1] : []): Step {
  return {
    ref: { apiVersion: 'example.org/v1', kind: `Kind${index}`, name, uid: `uid-${index}` },
    role: 'managed',
    wave: index + 1,
    method: 'delete',
    waitsFor: awaited.map((earlier) => ({ uid: `uid-${earlier}`, reason: 'uses' })),
    external: { name, fate: 'destroyed' },
  };
}

export function planOf(removes: Step[], notes: string[] = []): Plan {
  return {
    id: 'plan',
    cluster: { id: 'id', name: 'prod' },
    targets: removes.slice(0, 1).map(({ ref }) => ref),
    options: {},
    removes,
    blockers: notes.map((message) => ({ code: 'protected', message, hint: message })),
    warnings: notes.map((message) => ({ code: 'unread', message })),
  };
}

/** The three reports, with the text in every place that the cluster has a say in. */
export function reportsWith(text: string) {
  const origin = { ...ORIGIN, cluster: text };
  const steps = [0, 1].map((index) => stepOf(text, index));
  const [subject, cause] = steps.map(({ ref }) => ref);
  const remedy = {
    id: 'r',
    type: 'repair' as const,
    title: text,
    consequence: text,
    commands: [text],
    objects: [],
  };
  const finding: Finding = {
    id: 'f',
    code: 'in-use',
    certainty: 'certain',
    subject: subject!,
    cause: cause!,
    chain: steps.map(({ ref }) => ({ ref, note: text })),
    summary: text,
    message: text,
    affected: [stepOf(text, 2).ref],
    remedies: [remedy],
  };
  const plan = planOf(steps, [text]);
  const run: Run = {
    ...plan,
    actor: text,
    suspended: [{ ref: subject!, resume: text }],
    status: 'failed',
    message: text,
    startedAt: '2030-01-01T00:00:00Z',
    steps: steps.map((step) => ({ ...step, state: 'stuck', detail: text })),
  };
  return [
    findingsReport([finding], origin, new Graph(SHIPPED)),
    planReport(plan, origin),
    runReport(run, origin),
  ];
}
