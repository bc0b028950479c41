import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it, vi } from 'vitest';
import { uploadOf } from '@/components/dump/chosen-files';
import { LOG_LIMITS, readLogs } from '@/lib/cli/why/read-logs';
import { LIMITS } from '@/lib/cluster/dump/limits';
import { troubleIn } from '@/lib/cluster/dump/pod-logs';
import { readInputs } from '@/lib/cluster/dump/read-dump';
import { Unpacker } from '@/lib/cluster/dump/unpacker';
import { diagnose } from '@/lib/diagnose/diagnose';
import { logsWanted } from '@/lib/diagnose/logs-wanted';
import { openSaved } from '@/lib/server/open-saved';
import { readUpload } from '@/lib/server/uploads/read-upload';
import { inputsOf } from '@/lib/server/uploads/upload-inputs';
import { takeSnapshot } from '@/lib/snapshot/take';
import { dumpSource } from '@/lib/source/dump-source';
import { tarGzOf, writeFolder, zipOf } from '@/test/support/bundles';
import { scratchFolder } from '@/test/support/cli';
import { inputOf } from '@/test/support/parse-dump';
import { ago, brief, deleted, inCluster, liveGraph, NOW, object, ownedBy, widget, withMeta } from './objects';
import {
  bundleOf,
  HOUR,
  klog,
  logged,
  operator,
  pod,
  reconcilerError,
  webhook,
  wholeCluster,
} from './reports/cluster';

const stuck = deleted(widget('shop/blue'));
const manager = operator('acme/manager', { 'acme.io': ['widgets'] });
const DENIED = 'AccessDenied: no right to DeleteWidget';
const findingsIn = ({ graph, clock }) => diagnose(graph, { now: clock.now() });
const withLog = (lines: string[], objects = [stuck, ...manager], workload = 'acme/manager') =>
  bundleOf({ objects: () => objects, logs: { [workload]: lines } });
const messageOf = (source) => findingsIn(source)[0]?.message?.toString();

const POD = 'manager-6d5f7c9b8-x2k4p';
const WRAPPERS = {
  '--prefix': (line) => `[pod/${POD}/manager] ${line}`,
  '--prefix --timestamps': (line) => `[pod/${POD}/manager] ${ago(30)} ${line}`,
  stern: (line) => `${POD} manager ${line}`,
  'stern -A': (line) => `\x1b[32macme\x1b[0m ${POD} \x1b[36mmanager\x1b[0m ${line}\x1b[K\r`,
  containerd: (line) => `${ago(30)} stderr F ${line}`,
  Docker: (line) => JSON.stringify({ log: `${line}\n`, stream: 'stderr', time: ago(30) }),
  'a web page': (line) => line.replaceAll(' ', '\u00a0'),
  'a ticket': (line) => `    ${line}`,
};

describe('an entry about the stuck object', () => {
  const time = ago(30);
  it.each([
    ['zap', reconcilerError('Widget shop/blue', DENIED), DENIED],
    [
      'JSON',
      JSON.stringify({
        level: 'error',
        ts: Date.parse(time) / 1000,
        msg: 'cleanup',
        widget: 'shop/blue',
        error: DENIED,
      }),
      `cleanup: ${DENIED}`,
    ],
    [
      'JSON with nested fields',
      JSON.stringify({ level: 'ERROR', fields: { message: 'cleanup', widget: 'shop/blue', error: DENIED } }),
      `cleanup: ${DENIED}`,
    ],
    [
      'pino',
      JSON.stringify({ level: 50, msg: 'cleanup', widget: 'shop/blue', err: { message: DENIED } }),
      `cleanup: ${DENIED}`,
    ],
    ['klog', klog('E', `error syncing 'shop/blue': ${DENIED}`), `error syncing 'shop/blue': ${DENIED}`],
    [
      'structured klog',
      klog('E', `"Cleanup failed" err="${DENIED}" Widget="shop/blue"`),
      `Cleanup failed: ${DENIED}`,
    ],
    [
      'klog over lines',
      klog('E', `"Cleanup failed" Widget="shop/blue" err=<\n\t${DENIED}\n >`),
      `Cleanup failed: ${DENIED}`,
    ],
    [
      'klogr',
      klog('E', `ctrl "msg"="Reconciler error" "error"="${DENIED}" "name"="blue" "namespace"="shop"`),
      DENIED,
    ],
    [
      'logrus',
      `time="${time}" level=warning msg="cleanup" error="${DENIED}" widget=blue`,
      `cleanup: ${DENIED}`,
    ],
    [
      'Java',
      `${time} ERROR Widget(shop/blue): cleanup failed\norg.acme.ApiException: ${DENIED}\n\tat org.acme.Main.run(Main.java:1)`,
      `Widget(shop/blue): cleanup failed org.acme.ApiException: ${DENIED}`,
    ],
    [
      'KubeVirt',
      JSON.stringify({ level: 'info', kind: '', msg: 'requeue', name: 'blue', reason: `error: ${DENIED}` }),
      `requeue: error: ${DENIED}`,
    ],
    [
      'klog in JSON',
      JSON.stringify({ ts: Date.parse(time), msg: 'Unhandled Error', err: `shop/blue: ${DENIED}` }),
      `shop/blue: ${DENIED}`,
    ],
    [
      'slog',
      `time=${time} level=ERROR msg=cleanup object.name=blue object.namespace=shop err="${DENIED}"`,
      `cleanup: ${DENIED}`,
    ],
    ['logrus on a terminal', `ERRO[0012] cleanup    error="${DENIED}" widget=blue`, `cleanup: ${DENIED}`],
    [
      'a recorder of Events',
      `${time}\tDEBUG\tevents\t${DENIED}\t{"type": "Warning", "object": {"kind":"Widget","name":"blue"}, "reason": "Failed"}`,
      DENIED,
    ],
    [
      'a controller with no object of its own',
      JSON.stringify({
        Node: { name: 'a' },
        name: '',
        reconcileID: '1',
        Widget: { name: 'blue' },
        error: DENIED,
        msg: 'cleanup',
      }),
      `cleanup: ${DENIED}`,
    ],
    [
      'kopf',
      `[${time}] kopf.objects [ERROR   ] [shop/blue] Handler failed.\nTraceback (most recent call last):\n${'  File "a.py", line 1, in a\n    call(CANARY)\n    ^^^^\n'.repeat(6)}acme.ApiError: ${DENIED}`,
      `[shop/blue] Handler failed. acme.ApiError: ${DENIED}`,
    ],
    [
      'Python in JSON',
      JSON.stringify({
        message: 'Handler failed',
        levelname: 'ERROR',
        object: { kind: 'Widget', name: 'blue', namespace: 'shop' },
        exc_info: `Traceback (most recent call last):\n  File "a.py", line 1\n    call()\nApiError: ${DENIED}`,
      }),
      `Handler failed: ApiError: ${DENIED}`,
    ],
    [
      'Java in JSON',
      JSON.stringify({
        level: 'ERROR',
        message: 'cleanup',
        mdc: { 'resource.name': 'blue' },
        exception: { message: DENIED },
      }),
      `cleanup: ${DENIED}`,
    ],
    [
      'the Java Operator SDK',
      `${time} [ERROR] Error in ResourceID{name='blue', namespace='shop'}\nio.OperatorException: failed\n\tat a.B.c(B.java:1)\nCaused by: a.ApiException: ${DENIED}`,
      `Error in ResourceID{name='blue', namespace='shop'} io.OperatorException: failed Caused by: a.ApiException: ${DENIED}`,
    ],
  ])('is read as %s writes it', (_, entry, message) => {
    const [finding] = findingsIn(withLog([entry]));
    expect(`${finding?.message}`).toBe(message);
    expect(`${finding?.summary}`).toMatch(/not authorized.*from the controller's log/);
    expect(finding?.certainty).toBe('likely');
    for (const [tool, wrap] of Object.entries(WRAPPERS))
      expect(messageOf(withLog(entry.split('\n').map(wrap))), tool).toBe(message);
  });

  it('may give its UID alone', () => {
    const uid = '0b1c2d3e-0000-4000-8000-123456789abc';
    const objects = [withMeta(stuck, { uid }), deleted(widget('shop/red')), ...manager];
    const findings = findingsIn(withLog([`level=error msg="${DENIED}" widgetUID=${uid}`], objects));
    expect(findings.map(({ cause, message }) => [cause.name, message?.toString()])).toEqual([
      ['blue', DENIED],
      ['red', undefined],
    ]);
  });

  it('counts only from the last try', () => {
    const earlier = reconcilerError('Widget shop/blue', DENIED).replace(ago(60), ago(600));
    expect(messageOf(withLog([earlier, reconcilerError('Widget shop/blue', 'disk on fire')]))).toBe(
      'disk on fire',
    );
  });

  it('may end with a carriage return alone', () => {
    const log = [klog('I', 'starting'), klog('E', 'cannot delete shop/blue')].join('\r');
    expect(messageOf(withLog([log]))).toBe('cannot delete shop/blue');
  });

  it('has the time that kubectl added, since its own may be of any zone', () => {
    const entry = `${ago(30)} E0504 04:59:30.000000 1 main.go:1] cannot delete shop/blue`;
    expect(messageOf(withLog([entry]))).toBe('cannot delete shop/blue');
  });

  it('need not name it, if it is about a finalizer and the controller has no other to remove', () => {
    const log = [klog('E', 'finalizer failed: disk on fire')];
    expect(messageOf(withLog(log))).toBe('finalizer failed: disk on fire');
    expect(messageOf(withLog(log, [stuck, deleted(widget('shop/red')), ...manager]))).toBeUndefined();
    expect(messageOf(withLog([klog('E', 'finalizer of mall/red failed')]))).toBeUndefined();
  });

  it.each([
    ['cannot delete the bucket "logs": disk on fire', true],
    ['cannot delete widget "red": disk on fire', false],
    ['cannot serve metrics: disk on fire', false],
  ])('that names no object, such as %s, counts: %s', (text, counts) => {
    expect(messageOf(withLog([klog('E', text)]))).toBe(counts ? text : undefined);
  });

  it('is not needed where the controller cannot fill a cache', () => {
    const refusal =
      'Failed to watch *v1.Job: jobs.batch is forbidden: User "system:serviceaccount:acme:manager" cannot list resource "jobs"';
    const objects = [stuck, deleted(widget('shop/red')), ...manager];
    expect(brief(findingsIn(withLog([klog('E', refusal)], objects)))).toEqual([
      'prerequisite-missing ServiceAccount/manager?',
    ]);
    expect(messageOf(withLog([reconcilerError('Widget shop/blue', DENIED), klog('E', refusal)]))).toBe(
      DENIED,
    );
  });

  it('has to name the kind if the controller is not known', () => {
    const from = (entry: string) => messageOf(withLog([klog('E', entry)], [stuck], 'other/app'));
    expect(from('cannot delete widget shop/blue')).toBe('cannot delete widget shop/blue');
    expect(from('cannot paint shop/blue')).toBeUndefined();
  });
});

it.each([
  ['another kind', reconcilerError('Gadget shop/blue', DENIED)],
  ['another namespace', reconcilerError('Widget mall/blue', DENIED)],
  ['another namespace, in plain text', klog('E', `cannot delete mall/blue: ${DENIED}`)],
  ['another namespace, in words', klog('E', 'cannot delete widget "blue" in namespace "mall"')],
  ['another namespace, as ns', 'level=error msg=failed name=blue ns=mall'],
  ['another kind, in plain text', klog('E', 'cannot sync Deployment shop/blue')],
  ['another kind, in the plural', klog('E', 'secrets "blue" not found')],
  ['another kind, as a key', klog('E', '"failed" gadget="shop/blue"')],
  ['another kind, as a field', 'level=error msg=failed kind=Gadget name=blue namespace=shop'],
  [
    'another kind, as a nested field',
    JSON.stringify({ level: 'error', msg: 'failed', object: { kind: 'Gadget', name: 'blue' } }),
  ],
  ['another namespace, with a prefix', 'level=error msg=failed resource_name=blue resource_namespace=mall'],
  ['an error that is none', 'level=info msg=done widget=blue err=<nil>'],
  [
    'the time before the deletion, in milliseconds',
    JSON.stringify({ level: 50, time: Date.parse(ago(HOUR)), msg: 'failed shop/blue' }),
  ],
  ['another controller', 'level=error msg=failed controller=gadget request=shop/blue'],
  ['another API group', 'level=error msg=failed controllerGroup=other.io controllerKind=Widget name=blue'],
  ['a longer name', klog('E', `cannot delete shop/blue-2: ${DENIED}`)],
  ['an object that refers to it', reconcilerError('Widget shop/red', `cannot get "blue": ${DENIED}`)],
  ['a namespace of that name', klog('E', `cannot delete blue/red: ${DENIED}`)],
  ['the plain word', klog('E', `the sky is not blue today: ${DENIED}`)],
  ['the time before the deletion', reconcilerError('Widget shop/blue', DENIED).replace(ago(60), ago(HOUR))],
  [
    'that time, which logrus writes last',
    JSON.stringify({ level: 'error', msg: `shop/blue: ${DENIED.repeat(9)}`, time: ago(HOUR) }),
  ],
  ['work that goes well', logged('Widget shop/blue', 'Reconciling errors.acme.io')],
])('ignores an entry about %s', (_, entry) => {
  const objects = [stuck, object('acme.io/v1', 'Gadget', 'shop/blue'), ...manager];
  expect(withLog([entry], objects).graph.get(stuck.metadata.uid!)?.status?.logged ?? []).toEqual([]);
});

describe('a log that names no Pod in its path', () => {
  const read = (objects, path: string | undefined, ...lines: string[]) =>
    findingsIn(
      dumpSource(wholeCluster(objects), 'dump', undefined, undefined, [
        { path, entries: troubleIn(lines.join('\n')) },
      ]),
    );

  it.each([undefined, 'nodes/node-a/kubelet.log'])("may be a kubelet's, at %s", (path) => {
    const uid = '0b1c2d3e-0000-4000-8000-123456789abc';
    const objects = [withMeta(deleted(pod('shop/db')), { uid })];
    const entry = `Operation for "{podName:${uid}}" failed. No retries until 12:01 m=+8.1. Error: UnmountVolume.TearDown failed: device or resource busy`;
    const [finding] = read(objects, path, `May 04 11:59:00 node-a kubelet[7]: ${klog('E', entry)}`);
    expect(`${finding?.summary}`).toMatch(/cannot unmount its volumes. Another process/);
    expect(`${read(objects, path, klog('E', '"Stuck" err="disk on fire" pod="shop/db"'))[0]?.message}`).toBe(
      'Stuck: disk on fire',
    );
    expect(read(objects, 'shop/web-0/logs.txt', klog('E', entry))[0]?.message).toBeUndefined();
  });

  it('has a panic that counts for every object, if they are all of one operator', () => {
    const messagesFor = (other) =>
      read([stuck, deleted(other), ...manager], undefined, 'panic: nil map').map(({ message }) =>
        message?.toString(),
      );
    expect(messagesFor(widget('shop/red'))).toEqual(['panic: nil map', 'panic: nil map']);
    expect(messagesFor({ ...widget('shop/red'), apiVersion: 'other.io/v1' })).not.toContain('panic: nil map');
  });
});

it('quotes the panic of a controller that is down, and is still certain that it is', () => {
  const crashing = operator(
    'acme/manager',
    { 'acme.io': ['widgets'] },
    { state: { waiting: { reason: 'CrashLoopBackOff' } } },
  );
  const [finding] = findingsIn(withLog(['panic: nil map'], [stuck, ...crashing]));
  const { code, certainty } = findingsIn(withLog([], [stuck, ...crashing]))[0]!;
  expect(finding).toMatchObject({ code, certainty, message: 'panic: nil map' });
  expect(code).toBe('controller-missing');
});

it('names the controllers and Pods of a live cluster whose logs are over its limits', async () => {
  const objects = [stuck, ...manager];
  const [wanted] = logsWanted(liveGraph(objects), { now: NOW }, inCluster(objects));
  const crowded = { ...wanted!, pods: Array(4).fill(wanted!.pods[0]), active: 4 };
  const cluster = {
    get: async () => manager.find(({ kind }) => kind === 'Pod'),
    log: vi.fn(async () => 'a\nb\n'),
  };
  const { logs, caveats } = await readLogs(cluster, [crowded, wanted!], {
    ...LOG_LIMITS,
    controllers: 1,
    lines: 2,
  });
  expect(cluster.log).toHaveBeenCalledTimes(3);
  expect(caveats).toEqual([
    expect.stringContaining('only 3 of its 4 Pods were asked; only its last 2 lines were read'),
    expect.stringContaining('left out Deployment/manager'),
  ]);
  expect([...logs.values()].flat().map(({ isPartial }) => isPartial)).toEqual([true, true, true]);
});

it('ignores the log of a workload that is not the controller', () => {
  expect(
    messageOf(withLog([reconcilerError('Widget shop/blue', DENIED)], undefined, 'shop/web')),
  ).toBeUndefined();
});

it('blames the controller only if its log has nothing that could be about the object', () => {
  const isBlamed = (...log: string[]) => `${findingsIn(withLog(log))[0]?.summary}`.includes('overlooked');
  expect(isBlamed(reconcilerError('Widget shop/red', DENIED))).toBe(true);
  expect(isBlamed(klog('E', 'Failed to watch *v1.Gadget: forbidden'))).toBe(false);
  expect(isBlamed(logged('Widget shop/blue', 'Skipping, as it is not ours'))).toBe(false);
  expect(`${inCluster([stuck, ...manager])[0]?.summary}`).not.toContain('overlooked');
});

it('suspects no webhook if the log tells of the object, and of no refusal', () => {
  const objects = [stuck, ...manager, webhook('check.acme.io', 'acme/manager', 'acme.io', ['widgets'])];
  const [finding] = findingsIn(withLog([logged('Widget shop/blue', 'Skipping, as it is not ours')], objects));
  expect(finding).toMatchObject({ code: 'finalizer-pending', message: 'Skipping, as it is not ours' });
  expect(inCluster(objects)[0]?.code).toBe('admission-refused');
});

it('reports no healthy deletion for what it logs', () => {
  const log = [reconcilerError('Widget shop/blue', 'secrets "key" not found').replace(ago(60), ago(5))];
  expect(brief(findingsIn(withLog(log, [deleted(stuck, 20), ...manager])))).toEqual([]);
  const child = ownedBy(stuck, deleted(widget('shop/part'), 20));
  expect(brief(findingsIn(withLog(log, [stuck, child, ...manager])))).toEqual([]);
  expect(brief(findingsIn(withLog(log)))).toEqual(['prerequisite-missing Secret/key?']);
});

it.each([
  JSON.stringify({ level: 'error', msg: 'failed', name: 'blue', token: 'CANARY', spec: { key: 'CANARY' } }),
  `level=error msg=failed widget=blue key=CANARY`,
  `${ago(5)} ERR failed shop/blue key=CANARY`,
  JSON.stringify({
    level: 'error',
    data: { error: 'CANARY', message: 'CANARY' },
    msg: 'failed',
    name: 'blue',
  }),
  klog('E', '"failed" Widget="shop/blue" key="CANARY"'),
  klog('E', 'failed shop/blue: &Secret{Data:map[string][]byte{key: CANARY}}'),
  klog('E', 'failed shop/blue: map[key:CANARY]'),
  klog('E', 'failed shop/blue: {"kind":"Secret","data":{"key":"CANARY"}}'),
  `${ago(5)}\tERROR\tfailed\t{"name": "blue", "key": "CANARY"}`,
  `${ago(5)} ERROR failed shop/blue:\n  stringData:\n    key: CANARY`,
  ...[
    'failed to apply {"stringData":{"key":"CANARY"}}',
    'failed to open postgres://app:CANARY@db:5432/shop',
    'failed with Authorization: Bearer CANARY',
    'failed with eyJhbGciOiJSUzI1NiCANARY.eyJpc3Mi.c2ln',
    'failed with key CANARYc2VjcmV0IGtleSBvZiB0aGUgc2hvcA12==',
    ...[
      'AKIACANARY0123456789',
      'wJalrXUtnFEMI/K7MDENG/bPxRfiCYCANARYKEY1',
      'token=CANARY',
      'secret=CANARY',
      'X-Vault-Token: CANARY',
      'token "CANARY12"',
      '{"token":"CANARY"}',
      'Bearer CANARY123',
      'Authorization: token CANARY',
      'Cookie: session=CANARY',
      'curl -u admin:CANARY',
      'https://example.org/?code=CANARY&key=CANARY',
      'https://hooks.slack.com/services/T0/B0/CANARY',
      'postgres://app:CANARY',
      ...['ghp_', 'glpat-', 'xoxb-', 'hvs.', 'sk_live_', 'AIza'].map((one) => `${one}CANARY0123456789ab`),
    ].map((secret) => `failed with ${secret}`),
    'failed to parse -----BEGIN PRIVATE KEY-----\nCANARY',
  ].map((error) => reconcilerError('Widget shop/blue', error)),
])('keeps no value from %s', (entry) => {
  const source = withLog([klog('E', 'failed shop/red: CANARY'), entry]);
  expect(messageOf(source)).toContain('failed');
  expect(JSON.stringify([takeSnapshot(source), findingsIn(source)])).not.toContain('CANARY');
});

it.each([
  'failed to get token: context deadline exceeded',
  'failed to get token: Unauthorized',
  'failed to refresh token: ExpiredToken: it has expired',
  'failed to get secret: secrets "db-1" not found',
  'failed to call https://vault:8200',
])('masks nothing of %s', (error) => {
  expect(messageOf(withLog([reconcilerError('Widget shop/blue', error)]))).toBe(error);
});

it('is left out of a snapshot without messages', () => {
  const source = withLog([reconcilerError('Widget shop/blue', `account 123456789012: ${DENIED}`)]);
  expect(JSON.stringify(takeSnapshot(source))).toContain('123456789012');
  expect(JSON.stringify(takeSnapshot(source, { messages: false }))).not.toContain('123456789012');
});

describe('a log is found', () => {
  const objects = JSON.stringify(wholeCluster([stuck, ...manager]));
  const log = `${reconcilerError('Widget shop/blue', DENIED)}\n`;
  const marked = ['START', 'END']
    .map((mark) => `==== ${mark} logs for container manager of pod acme/${POD} ====\n`)
    .join(log);
  const opened = async (...paths: string[]) => openSaved('dump', await readInputs(paths)).source;

  /** As a folder that is dropped on the page. */
  async function dropped(files) {
    const chosen = Object.keys(files).map((name) => ({
      path: `bundle/${name}`,
      file: new File([files[name]], name),
    }));
    const request = new Response((await uploadOf(chosen)).body);
    const question = { name: 'bundle', contentType: request.headers.get('content-type') } as never;
    const body = new Uint8Array(await request.arrayBuffer());
    return { ...openSaved('dump', await inputsOf(body, question, new Unpacker())), size: body.length };
  }

  it('in a dropped folder whose logs are too large to upload whole', async () => {
    const noise = `${klog('E', `failed ${'x'.repeat(2000)}`)}\n`.repeat(500);
    const others = Object.fromEntries([...'01234567'].map((one) => [`shop/web-${one}/logs.txt`, noise]));
    const { source, size } = await dropped({
      'objects.json': objects,
      ...others,
      [`acme/${POD}.log`]: noise + log,
    });
    expect(messageOf(source)).toBe(DENIED);
    expect(size).toBeLessThan(5 * 1024 * 1024);
  });

  it('or is named in a note, if it is too large or damaged', async () => {
    const files = {
      'objects.json': objects,
      'acme/damaged.log.gz': gzipSync(log).subarray(0, 30),
      'acme/empty.log': '',
      'acme/huge.log.gz': gzipSync(Buffer.alloc(LIMITS.logs.each + 1, 'a')),
    };
    const packed = openSaved('dump', [await new Unpacker().file(await tarGzOf(files), 'bundle')]);
    for (const { notes } of [await dropped(files), packed])
      expect(notes).toEqual([
        'Skipped 1 file with no Kubernetes objects: empty.log.',
        'Left out 2 logs as too large or unreadable, so a cause may be missed: bundle/acme/damaged.log.gz and bundle/acme/huge.log.gz.',
      ]);
  });

  it.each(['a.log.gz', 'a.txt', 'a.json', 'output'])('beside a dump as %s', async (name) => {
    const dump = `${klog('I', 'Waited for 1s due to client-side throttling')}\n${objects}`;
    const folder = writeFolder(scratchFolder(), { dump, [name]: name.endsWith('.gz') ? gzipSync(log) : log });
    expect(messageOf(await opened(path.join(folder, 'dump'), path.join(folder, name)))).toBe(DENIED);
  });

  it('in a folder of logs beside a dump, but not alone', async () => {
    const folder = writeFolder(scratchFolder(), { 'dump.json': objects, [`logs/${POD}.log`]: log });
    expect(messageOf(await opened(path.join(folder, 'dump.json'), path.join(folder, 'logs')))).toBe(DENIED);
    await expect(opened(path.join(folder, 'logs'))).rejects.toThrow('has only logs');
  });

  it.each([
    [`cluster-resources/pods/logs/acme/${POD}/manager.log`, log],
    [`namespaces/acme/pods/${POD}/manager/manager/logs/current.log`, log],
    [`acme/${POD}/logs.txt`, marked],
    [`acme/${POD}/0.log.20260504-115900.gz`, gzipSync(log)],
    ['controller.log', Buffer.from(`\ufeff${log}`, 'utf16le')],
  ])('at %s', async (name, text) => {
    const files = { 'objects.json': objects, [name]: text };
    expect(messageOf(await opened(writeFolder(scratchFolder(), files)))).toBe(DENIED);
    for (const pack of [tarGzOf, zipOf]) {
      const input = await new Unpacker().file(await pack(files), 'bundle');
      expect(messageOf(openSaved('dump', [input]).source)).toBe(DENIED);
    }
    expect(messageOf((await dropped(files)).source)).toBe(DENIED);
  });

  it('between the lists of `kubectl cluster-info dump`', () => {
    const text = `${objects}\n${marked}`;
    expect(messageOf(openSaved('dump', [inputOf(Buffer.from(text), 'dump')]).source)).toBe(DENIED);
  });

  it('in an upload', async () => {
    const bundle = await tarGzOf({ 'objects.json': objects, [`acme/${POD}.log`]: log });
    expect(messageOf((await readUpload(bundle, 'bundle.tgz', 1, [])).source)).toBe(DENIED);
  });

  it('beside a dump, whatever that is called, but not alone', async () => {
    const folder = writeFolder(scratchFolder(), {
      'dump.log': JSON.stringify(JSON.parse(objects), undefined, 2),
      'a.log': log,
    });
    expect(messageOf(await opened(path.join(folder, 'dump.log'), path.join(folder, 'a.log')))).toBe(DENIED);
    await expect(opened(path.join(folder, 'a.log'))).rejects.toThrow('is a log');
  });
});

it("asks for the leader's log since the deletion, if the controller has several Pods", () => {
  const [workload, ...rest] = manager;
  const replicated = { ...workload!, spec: { ...(workload!.spec as object), replicas: 2 } };
  expect(inCluster([stuck, replicated, ...rest])[0]?.remedies.flatMap(({ commands }) => commands)).toContain(
    `kubectl logs pod/manager-6d5f7c9b8-x2k4p -n acme --all-containers --since-time=${ago(1200)} | grep -F -e blue`,
  );
});
