import * as z from 'zod';
import { savedEdgesIn, type SavedEdge } from '@/lib/graph/saved-edges';
import { savedUnmatchedIn, type Unmatched } from '@/lib/graph/unmatched';
import { extend } from '@/lib/model/extend';
import { defineFields } from '@/lib/model/fields';
import { isBuiltIn } from '@/lib/model/kind';
import { isRecord, type KubeObject } from '@/lib/model/kube-object';
import { identityOf, type Identity } from './identity';
import { mentionsIn, type Mentions } from './mentions';

export const DEPENDS_ON = 'config.kubernetes.io/depends-on';

interface Transient extends Mentions, Identity {
  /** In a snapshot, these stand in for all the rest. */
  saved?: SavedEdge[];
  savedUnmatched?: Unmatched[];
}

export const { fields, topOf } = defineFields({
  annotations: [DEPENDS_ON],
  top: { transient: z.custom<Transient>().optional() },
  digest: withTransient,
});

const END_TIMES = ['completionTime', 'completionTimestamp', 'finishedAt', 'stoppedAt'];

/** The record of a finished run or backup needs nothing, unless it has cleanup to do. */
function hasEnded({ metadata, status }: KubeObject): boolean {
  return !metadata.finalizers?.length && isRecord(status) && END_TIMES.some((field) => status[field]);
}

/** Whatever an object itself has under this name is replaced. */
function withTransient(object: KubeObject): KubeObject {
  if (isBuiltIn(object)) return 'transient' in object ? { ...object, transient: undefined } : object;
  const { named, literals } = mentionsIn(hasEnded(object) ? undefined : object.spec);
  const { ids, attributes, region, scope } = identityOf(object, literals);
  const transient: Transient = {
    named,
    literals,
    ids,
    attributes,
    region,
    scope,
    saved: savedEdgesIn(object),
    savedUnmatched: savedUnmatchedIn(object),
  };
  return extend(object, { transient }) as KubeObject & { transient: Transient };
}
