import { setTimeout as delay } from 'node:timers/promises';
import { describe, inject, it, type ExpectStatic } from 'vitest';
import type { KubeObject } from '@/lib/model/kube-object';
import { nameRefOf } from '@/lib/sandbox/objects';
import { ANNOTATION, LABEL } from '../../support/marks';
import { annotate, get, history, plainDelete, untilGone } from '../support/cluster';
import { nop, usage } from './support/manifests';
import { PREFIX } from '../support/settings';
import { openTeardowns } from './support/teardowns';
import { apply } from './support/world';

function guardedDatabase(name: string) {
  const [database, app] = [nop(`${PREFIX}-${name}-database`), nop(`${PREFIX}-${name}-app`)];
  const guard = usage(`${PREFIX}-${name}-usage`, { of: database, by: app });
  // Crossplane holds only the Usages that have this label, which it gives to composed ones.
  guard.metadata.labels = { [LABEL.composite]: `${PREFIX}-${name}` };
  return { database, app, guard };
}

/**
 * Holds two Usages and then removes their users. The control is held first, so its 30 s end first,
 * and the other can overtake it only by skipping its own wait.
 */
async function heldPair(name: string) {
  const pair = [guardedDatabase(`${name}-control`), guardedDatabase(`${name}-subject`)] as const;
  await apply(...pair.flatMap(Object.values));
  for (const { guard } of pair) {
    await plainDelete(guard);
    await delay(2000);
  }
  for (const { app } of pair) await plainDelete(app);
  await untilGone(...pair.map(({ app }) => app));
  return pair;
}

async function expectOvertaken(expect: ExpectStatic, control: KubeObject, subject: KubeObject) {
  await untilGone(subject, control);
  const past = await history();
  expect(past.gone(subject)!.order).toBeLessThan(past.gone(control)!.order);
}

describe.runIf(inject('features').collector).concurrent('a held Usage whose user has gone', () => {
  it('skips its wait when it is touched', async ({ expect }) => {
    const [control, { guard }] = await heldPair('touched');
    expect(await get(guard)).toBeDefined();
    await annotate(guard, { [ANNOTATION.touchedAt]: 'now' });
    await expectOvertaken(expect, control.guard, guard);
  });

  it('skips its wait when it is torn down', async ({ expect, onTestFinished }) => {
    // On a busy machine the command can take most of the 30 s to start, so the cluster is read before they begin.
    const { teardowns, close } = await openTeardowns();
    onTestFinished(close);
    const [control, { guard, database }] = await heldPair('torn-down');
    expect(await get(guard)).toBeDefined();
    const id = await teardowns.start((await teardowns.plan([guard, database].map(nameRefOf))).id);
    expect((await teardowns.ended(id)).status).toBe('done');
    await expectOvertaken(expect, control.guard, guard);
  });
});
