import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import type { TargetOptions } from '@/lib/cli/options';
import { parseTargets } from '@/lib/cli/targets';
import { safe } from '@/lib/cli/terminal';
import { label } from '@/lib/model/ref';
import { BUILT_IN, defineKind } from '@/lib/sandbox/kinds';
import { manifest, namespace } from '@/lib/sandbox/platforms/builders';
import type { Source } from '@/lib/source/source';
import { writeFolder } from '../../support/bundles';
import { scratchFolder } from '../../support/cli';
import { inMemory } from '../../support/memory';

const [eks, rds] = ['eks', 'rds'].map((service) =>
  defineKind(`${service}.example.org/v1`, 'Instance', { categories: ['cloud'], shortNames: ['inst'] }),
);
const cloudNamespace = defineKind('bus.example.org/v1', 'Namespace');
let source: Source;

beforeAll(async () => {
  const map = (name: string, home: string, labels = {}) =>
    manifest(BUILT_IN.configMap, { name, namespace: home, labels });
  const objects = [
    namespace('a'),
    map('settings', 'a'),
    map('web', 'default', { app: 'web', tier: 'front' }),
    map('db', 'default', { app: 'db' }),
    map('web', 'a', { app: 'web' }),
    ...[eks!, rds!].map((kind) => manifest(kind, { name: 'both', labels: { env: 'test' } })),
    manifest(eks!, { name: 'only' }),
    manifest(cloudNamespace, { name: 'queue' }),
  ];
  ({ source } = await (await inMemory(objects, { kinds: [eks!, rds!, cloudNamespace] })).startProcess());
});

async function find(line: string, options: TargetOptions = {}) {
  return (await parseTargets(line.split(' ').filter(Boolean), options))(source).map(
    (ref) => `${ref.apiVersion} ${label(ref)}`,
  );
}

describe('a target', () => {
  it.for([
    'instance/only',
    'INSTANCES only',
    'Inst/only',
    'instances.eks.example.org/only',
    'instance.v1.eks.example.org/only',
    'instance.eks/only',
  ])('can be written %s', async (line) => {
    expect(await find(line)).toEqual(['eks.example.org/v1 Instance/only']);
  });

  it('is not a file whose flag was forgotten', async () => {
    const home = process.cwd();
    onTestFinished(() => process.chdir(home));
    process.chdir(writeFolder(scratchFolder(), { 'cm/app.yaml': '', 'cm/web': '', 'all.tar.gz': '' }));
    for (const line of ['cm/app.yaml', 'cm/db cm/app.yaml', './cm/app.yaml', 'all.tar.gz'])
      await expect(find(line)).rejects.toThrow('is a file, not a target');
    for (const line of ['cm/web', 'cm/other.yaml', 'cm app.yaml', 'cm all.tar.gz'])
      expect(await find(line)).toHaveLength(1);
  });

  it('is looked for in the given namespace, else the default one', async () => {
    expect(await find('cm web db')).toEqual([
      'v1 ConfigMap/web (in default)',
      'v1 ConfigMap/db (in default)',
    ]);
    expect(await find('cm/web', { namespace: 'a' })).toEqual(['v1 ConfigMap/web (in a)']);
    expect(await find('cm/db', { allNamespaces: true })).toEqual(['v1 ConfigMap/db (in default)']);
  });

  it('is never taken for, nor passes for gone beside, a name in another letter case', async () => {
    await expect(find('inst/Only')).rejects.toThrow('Instance/Only does not exist, but Instance/only does.');
    await expect(find('cm/Web', { namespace: 'a' })).rejects.toThrow('but ConfigMap/web (in a) does.');
  });

  it('does not pass for gone because -n was forgotten', async () => {
    const elsewhere = 'ConfigMap/settings (in default) does not exist, but ConfigMap/settings (in a) does.';
    await expect(find('cm/settings')).rejects.toThrow(elsewhere);
    const fromFile = await parseTargets([], { filename: ['-'] }, [
      { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings' } },
    ]);
    expect(() => fromFile(source)).toThrow(elsewhere);
    expect(await find('cm/settings', { namespace: 'default' })).toHaveLength(1);
    expect(await find('cm/nowhere')).toHaveLength(1);
  });

  it('lists its candidates when it is ambiguous', async () => {
    await expect(find('instance/both')).rejects.toThrow(
      'instances.eks.example.org/both and instances.rds.example.org/both',
    );
    await expect(find('cm/web', { allNamespaces: true })).rejects.toThrow(
      'configmaps.v1./web -n default and configmaps.v1./web -n a',
    );
    expect(await find('configmaps.v1./web')).toEqual(['v1 ConfigMap/web (in default)']);
  });

  it("is never a cloud's Namespace where kubectl would mean the built-in one", async () => {
    await expect(find('namespace/queue')).rejects.toMatchObject({ code: 'ambiguous-target' });
    expect(await find('namespace/a')).toEqual(['v1 Namespace/a']);
  });

  it('of a misspelled kind is told the nearest kinds', async () => {
    await expect(find('confgimap/web')).rejects.toMatchObject({ hint: 'The nearest: ConfigMap.' });
    await expect(find('zebra/web')).rejects.toMatchObject({ hint: expect.stringContaining('api-resources') });
  });

  it('does not pass for gone because -n is empty', async () => {
    await expect(find('cm/web', { namespace: '' })).rejects.toThrow('-n is empty.');
    await expect(find('cm', { namespace: '', selector: 'app' })).rejects.toThrow('-n is empty.');
    expect(await find('instance/only', { namespace: '' })).toHaveLength(1);
  });

  it.for(['', 'configmap', 'cm/', 'cm/a/b', 'cm web cm/db'])('"%s" is a wrong call', async (line) => {
    await expect(find(line)).rejects.toMatchObject({ code: 'bad-request' });
  });
});

describe('a selector', () => {
  it.for([
    ['app=web', ['web']],
    ['app==db', ['db']],
    ['app!=web', ['db']],
    ['tier', ['web']],
    ['!tier', ['db']],
    ['app in (web, db),tier notin (front)', ['db']],
    ['constructor', []],
  ] as const)('%s picks %j', async ([selector, names]) => {
    expect(await find('cm', { selector })).toEqual(names.map((name) => `v1 ConfigMap/${name} (in default)`));
  });

  it('takes a category for all of its kinds, but not a name that two kinds share', async () => {
    expect(await find('cloud', { selector: 'env=test' })).toHaveLength(2);
    await expect(find('instance', { selector: 'env=test' })).rejects.toMatchObject({
      code: 'ambiguous-target',
    });
  });

  it.for(['', ' ', 'app=web,', 'app in web', 'a=b=c'])(
    '"%s" is refused, and does not pick everything',
    async (selector) => {
      await expect(find('cm', { selector })).rejects.toMatchObject({ code: 'bad-request' });
    },
  );
});

it('keeps cluster text from driving the terminal', () => {
  expect(safe('a\u001b[2Jb\r\nDone\u009b\u202e')).toBe('a\ufffd[2Jb Done\ufffd\ufffd');
});
