import { expect, it } from 'vitest';
import type { KubeObject } from '@/lib/model/kube-object';
import { eventually } from '../../support/control-plane';
import { teardownOn } from '../../support/on-plane';
import { planeForFile } from '../../support/plane-for-file';
import { aws, crdDescribing } from '../../support/references';

const plane = planeForFile({ crossplane: false, controllerManager: false });
const teardown = teardownOn(plane);
const create = (object: KubeObject) =>
  plane.admin.create({ ...object, metadata: { name: object.metadata.name } });

it('a real API server gives the kind of a reference, from the schemas of the kinds in use alone', async () => {
  const topic = aws('sns Topic', 'alerts');
  const alarm = aws('cloudwatch Alarm', 'cpu', { actionRef: { name: 'alerts' }, password: 'MARKER' });
  await create(crdDescribing(aws('sqs Queue', 'unused')));
  await create(crdDescribing(topic));
  await create(crdDescribing(alarm, { actionRef: 'Reference to a Topic in sns to populate action.' }));
  for (const object of [topic, alarm])
    await eventually('its kind to be served', () => create(object).catch(() => undefined));

  const { code, answer, stderr } = await teardown.json(['plan', 'topic/alerts']);
  expect(answer.blockers).toMatchObject([{ override: 'references', cause: { name: 'cpu' } }]);
  expect(code).toBe(3);
  expect(JSON.stringify(answer) + stderr).not.toContain('MARKER');
  const got = (await plane.audit()).filter(({ verb }) => verb === 'get').map(({ name }) => name);
  expect(got).toContain('alarms.cloudwatch.aws.upbound.io');
  expect(got).not.toContain('queues.sqs.aws.upbound.io');
});
