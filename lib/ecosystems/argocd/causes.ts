import type { Cause } from '@/lib/diagnose/cause';
import type { Remedy } from '@/lib/diagnose/finding';
import { kubectl, target } from '@/lib/diagnose/remedies/commands';
import { instructions } from '@/lib/diagnose/remedies/remedy';
import { prunedBy } from '@/lib/graph/managers';
import { msg } from '@/lib/model/message';
import type { Ref } from '@/lib/model/ref';
import { annotationOf, isTerminating, type Resource } from '@/lib/model/resource';
import { skipsReconcile } from './managers';
import { ANNOTATION, APPLICATION } from './marks';
import { deleteOptionOf, hasOwnDeleteOption, hasSyncOption } from './sync-options';

/** Argo CD ignores such an Application altogether, its deletion included. */
export const reconcileSkipped: Cause = (app) => {
  if (!isTerminating(app) || !skipsReconcile(app)) return [];
  const note = `has the annotation ${ANNOTATION.skipReconcile}`;
  return [
    {
      code: 'paused',
      certainty: 'certain',
      cause: app.ref,
      summary: msg`${app.ref} ${note}, so Argo CD will not finish deleting it.`,
      proof: [{ ref: app.ref, note }],
      remedies: () => [letItGoOn('Let Argo CD handle it again', app.ref, `${ANNOTATION.skipReconcile}-`)],
    },
  ];
};

/** Argo CD waits in silence until a person approves the deletion of an object marked `Delete=confirm`. */
export const approvalPending: Cause = (app, { graph }) => {
  if (app.kind !== APPLICATION.kind || !isTerminating(app)) return [];
  if (annotationOf(app, ANNOTATION.deletionApproved) !== undefined) return [];
  const asksFirst = (object: Resource): boolean =>
    hasOwnDeleteOption(object)
      ? hasSyncOption(object, 'Delete=confirm')
      : deleteOptionOf(app) === 'Delete=confirm';
  const marked = prunedBy(graph, app).find((object) => asksFirst(object) && !isTerminating(object));
  if (!marked) return [];
  // The value has to be a time, and this layer reads no clock.
  const approval = `${ANNOTATION.deletionApproved}=${app.metadata.deletionTimestamp ?? ''}`;
  return [
    {
      code: 'held-by-dependent',
      certainty: 'certain',
      cause: marked.ref,
      summary: msg`${app.ref} is held by ${marked.ref}, whose deletion a person has to confirm.`,
      proof: [
        { ref: app.ref, note: 'waits for what it prunes' },
        { ref: marked.ref, note: 'has the sync option Delete=confirm' },
      ],
      remedies: () => [letItGoOn('Confirm the deletion', app.ref, approval)],
    },
  ];
};

function letItGoOn(title: string, app: Ref, annotation: string): Remedy {
  const consequence = 'Argo CD then deletes all that the Application prunes, in its own order.';
  return instructions({ id: 'let-go-on', title, consequence }, [
    kubectl('annotate', ...target(app), annotation),
  ]);
}
