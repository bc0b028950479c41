import { expect, it } from 'vitest';
import { ApiError } from '@/lib/cluster/api-error';
import { Problem } from '@/lib/model/problem';
import { witnessed } from '@/lib/run/witness';
import { auditWrite } from '@/lib/server/audit';
import { openSource } from '@/lib/server/open-source';
import { dumpSource } from '@/lib/source/dump-source';
import { cluster } from '../../support/runs';
import { captureAudit } from './support';

it.for([
  { outcome: 'refused', error: new ApiError(403, 'Forbidden', 'is forbidden') },
  { outcome: 'refused', error: new ApiError(429, 'TooManyRequests', 'too many requests') },
  { outcome: 'unknown', error: new ApiError(504, 'Timeout', 'may still be processing the request') },
  { outcome: 'unknown', error: new Problem('unreachable', 'socket hang up') },
])('audits a delete as $outcome after $error.message', async ({ outcome, error }) => {
  const { source } = await cluster([], () => ({ delete: () => Promise.reject(error) }));
  const opened = openSource('prod', 'dump', dumpSource([], 'empty'));
  const lines = captureAudit();
  const ref = { apiVersion: 'v1', kind: 'Namespace', name: 'shop', uid: '1' };
  const audited = witnessed(source, (write) => auditWrite(opened, write));
  await expect(audited.cluster.delete(ref, 'Background')).rejects.toBe(error);
  expect(lines).toMatchObject([{ action: 'object.delete', outcome, error: error.message }]);
});
