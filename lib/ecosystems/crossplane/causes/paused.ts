import type { Cause } from '@/lib/diagnose/cause';
import type { Remedy } from '@/lib/diagnose/finding';
import { atRiskFrom } from '@/lib/diagnose/remedies/cascade';
import { externalNameOf, orphan, removeFinalizer } from '@/lib/diagnose/remedies/last-resorts';
import { confirmed, offer, tearDown } from '@/lib/diagnose/remedies/remedy';
import { rootOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { objectsFrom } from '@/lib/graph/neighbours';
import { list, msg, type Message } from '@/lib/model/message';
import { isPauseSwitchOn, pauseMarkerOf } from '@/lib/model/pause-marker';
import {
  conditionOf,
  destroysExternalResource,
  holds,
  isPaused,
  isTerminating,
  type Resource,
} from '@/lib/model/resource';
import { suspensionMarkerOf } from '@/lib/model/suspension';
import { FINALIZER } from '../marks';

/** Pausing covers deletion too, so a paused object keeps its finalizer for ever. */
export const paused: Cause = (resource, { graph, timing }) => {
  if (!isPaused(resource)) return [];
  const finalizer = [FINALIZER.claim, FINALIZER.composite, FINALIZER.managed].find((one) =>
    holds(resource, one),
  );
  if (!finalizer) return [];
  const marker = pauseMarkerOf(resource) ?? suspensionMarkerOf(resource);
  // A run deletes first and unpauses a moment later.
  if (marker && !timing.hasStalled(resource.metadata.deletionTimestamp)) return [];

  const isAnnotated = isPauseSwitchOn(resource);
  const by = marker ? ` by a teardown that ${marker.actor} started` : '';
  const note = `${resource.traits.paused?.note ?? ''}${by}`;
  return [
    {
      code: 'paused',
      certainty: 'certain',
      cause: resource.ref,
      summary: msg`${resource.ref} ${note}, so its controller will not finish deleting it.`,
      proof: [{ ref: resource.ref, note }],
      message: conditionOf(resource, 'Synced')?.message,
      remedies: (judged) => [
        ...emptyFirst(graph, resource, marker !== undefined),
        ...(isAnnotated ? [unpause(resource)] : [restorePolicies(resource), ...orphan(judged)]),
        ...removeFinalizer(graph, judged, finalizer),
      ],
    },
  ];
};

/** Unpausing sets off a cascade, which keeps no order. */
function emptyFirst(graph: Graph, resource: Resource, isOurPause: boolean): Remedy[] {
  const users = atRiskFrom(graph, resource).filter((user) => !isTerminating(user));
  if (users.length === 0) return [];
  const parts = objectsFrom(graph, resource, 'claims', 'composes').filter((part) => !isTerminating(part));
  const own = rootOf(graph, resource);
  const roots = users.map((user) => rootOf(graph, user)).filter((root) => root !== own);
  const targets = new Set([...roots, ...(isOurPause ? [resource] : parts)]);
  if (targets.size === 0) return [];
  const wording = {
    title: isOurPause ? 'Finish the teardown' : 'Tear down what has to go first, then unpause it',
    consequence: msg`Unpausing it now would delete what ${list(users.map(({ ref }) => ref))} still needs, in no order. Nothing is deleted until you have reviewed the plan.`,
  };
  return [
    tearDown(
      wording,
      [...targets].map(({ ref }) => ref),
    ),
  ];
}

function unpause(resource: Resource): Remedy {
  const consequence = msg`${whatFollows(resource)} Someone may have paused it to prevent that.`;
  return offer({ id: 'unpause', title: 'Unpause it', consequence }, { type: 'unpause' }, [resource]);
}

function restorePolicies(resource: Resource): Remedy {
  const wording = {
    id: 'restore-policies',
    title: 'Let the provider manage it again',
    consequence: whatFollows(resource),
  };
  return confirmed(offer(wording, { type: 'restore-policies' }, [resource]));
}

function whatFollows(resource: Resource): Message {
  if (resource.role !== 'managed')
    return 'Crossplane finishes deleting it, and everything below it goes too.';
  const outcome = destroysExternalResource(resource) ? 'destroys' : 'keeps';
  return msg`The provider finishes deleting it, and ${outcome} ${externalNameOf(resource)}.`;
}
