import { afterAll, describe, expect, inject, it } from 'vitest';
import { nameRefOf } from '@/lib/sandbox/objects';
import { releaseFlags } from '../../support/helm';
import { chartOf, helm, installedAs, removeInstalled } from '../support/charts';
import { admin, annotate, get, plainDelete, teardown } from '../support/cluster';
import { recordDump } from '../support/record';
import { OWN } from './support/names';

const RELEASE = `${OWN}-marks`;
const POLICY = 'helm.sh/resource-policy';

/** A release in a namespace of its own, each of whose objects has met with something else since it was installed. */
async function tamperedCopy(namespace: string) {
  const named = (ending: string, metadata = {}) => ({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: `${RELEASE}-${ending}`, namespace, ...metadata },
  });
  const patch = (ending: string, metadata: object) => admin.patch(nameRefOf(named(ending)), { metadata });
  const chart = chartOf(
    ...['untouched', 'relabelled', 'adopted', 'replaced', 'taken', 'kept-later'].map((one) => named(one)),
    named('kept', { annotations: { [POLICY]: 'keep' } }),
    named('other-policy', { annotations: { [POLICY]: 'delete' } }),
  );
  await helm(['install', RELEASE, chart, '-n', namespace, '--create-namespace']);

  await patch('relabelled', { labels: { 'app.kubernetes.io/managed-by': 'kustomize' } });
  const { apiVersion, kind, metadata } = (await get(named('untouched')))!;
  await patch('adopted', {
    ownerReferences: [{ apiVersion, kind, name: metadata.name, uid: metadata.uid, controller: true }],
  });
  await plainDelete(named('replaced'));
  await admin.create(named('replaced'));
  await helm(['install', 'tdconf-heir', chartOf(named('taken')), '-n', namespace, '--take-ownership']);
  await annotate(named('kept-later'), { [POLICY]: 'keep' });
}

const endingsOf = (names: string[]) =>
  names.flatMap((name) => (name.startsWith(`${RELEASE}-`) ? name.slice(RELEASE.length + 1) : [])).sort();

async function leftIn(namespace: string) {
  const objects = await admin.list({ apiVersion: 'v1', kind: 'ConfigMap' }, namespace);
  return endingsOf(objects.map(({ metadata }) => metadata.name));
}

afterAll(() => removeInstalled(admin, RELEASE));

describe.runIf(inject('helm').helm)('a release whose marks were changed', () => {
  it('loses to Helm just what the review lists or warns of', async () => {
    const [byHelm, byTeardown] = [`${RELEASE}-plain`, `${RELEASE}-planned`];
    await Promise.all([byHelm, byTeardown].map(tamperedCopy));
    await recordDump('helm/marks', () => installedAs(admin, byTeardown));
    const before = await leftIn(byHelm);
    await helm(['uninstall', RELEASE, '-n', byHelm]);
    const spared = await leftIn(byHelm);

    const flags = [...releaseFlags(RELEASE, byTeardown), '--override=keep-marks'];
    const { answer: plan } = await teardown.json(['plan', ...flags]);
    const warnedOf = (words: string) =>
      endingsOf(
        plan.warnings.find(({ message }) => message.includes(words))?.message.match(/tdconf[\w-]+(?= \()/g) ??
          [],
      );
    const listed = endingsOf(plan.removes.map(({ ref }) => ref.name));
    expect(warnedOf('resource-policy')).toEqual(spared);
    expect([...listed, ...warnedOf('its marks are not'), ...spared].sort()).toEqual(before);

    const { code, stdout, stderr } = await teardown.run(['delete', ...flags, '--yes', '--timeout=2m']);
    expect(code, stdout + stderr).toBe(0);
    expect(await leftIn(byTeardown)).toEqual(spared);
  });
});
