import type { Cause } from '@/lib/diagnose/cause';
import { PHRASES } from '@/lib/diagnose/evidence/phrases';
import { isOverdue } from '@/lib/diagnose/evidence/stalling';
import { describe } from '@/lib/diagnose/remedies/commands';
import { removeEachFinalizer } from '@/lib/diagnose/remedies/last-resorts';
import { instructions } from '@/lib/diagnose/remedies/remedy';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { serviceOf } from '@/lib/graph/webhooks';
import { aside, list, msg } from '@/lib/model/message';
import { compareRefs, type Ref } from '@/lib/model/ref';
import { conditionOf, type Resource } from '@/lib/model/resource';
import { specOf } from '../fields';

/** An API that a server other than Kubernetes' own has a part in. */
interface Suspect {
  object: Resource;
  service: Ref;
}

/** Where the API server's own words say why, no other server is suspected. */
const FAULTS = [
  {
    phrase: PHRASES.undecryptable,
    because: 'It cannot decrypt what is stored.',
    remedy: {
      id: 'mend',
      title: 'Give the API server back the key or the KMS provider that encrypted those objects',
      consequence:
        'If the key is lost, they can only be deleted from etcd, or with an unsafe delete of corrupt objects.',
    },
  },
  {
    phrase: PHRASES.versionDropped,
    because: 'Objects are stored in a version that their CRD no longer has.',
    remedy: {
      id: 'mend',
      title: 'Put the version that the message names back into its CRD',
      consequence:
        'The namespace controller tries again by itself. Migrate the stored objects before you drop it again.',
    },
  },
];

/** The namespace controller fails on some kind, and seldom says on which. */
export const contentNotDeleted: Cause = (namespace, diagnosis) => {
  const message = failureOf(namespace);
  if (!message || !isOverdue(namespace, diagnosis)) return [];
  const { graph } = diagnosis;
  const fault = FAULTS.find(({ phrase }) => phrase.test(message));
  const [first, ...others] = fault ? [] : suspectsOf(namespace, graph);
  const cause = first?.object.ref ?? namespace.ref;
  const more =
    others.length > 0 ? aside(msg`, or one of ${list(others.map(({ object }) => object.ref))}`) : '';
  const likely = first ? msg` It is likely one of ${cause}${more}.` : '';
  const wording = fault?.remedy ?? {
    id: 'mend',
    title: first
      ? msg`Find the kind that fails, and mend the server behind it, likely ${first.service}`
      : 'Find the kind that fails, and mend its API',
    consequence:
      'The log of kube-apiserver names the kind. If the API is no longer wanted, deleting its APIService or CRD works too. The namespace controller tries again by itself.',
  };
  return [
    {
      code: 'api-unavailable',
      certainty: 'likely',
      cause,
      summary: msg`${namespace.ref} cannot be emptied, because the API server fails to list or delete some kind.${fault ? ` ${fault.because}` : likely}`,
      proof: [
        { ref: namespace.ref, note: 'cannot be emptied of every kind' },
        ...(first ? [{ ref: cause, note: 'depends on a server of its own' }] : []),
      ],
      message,
      remedies: (judged) => [
        instructions(wording, [describe(cause), ...(first ? [describe(first.service)] : [])]),
        ...removeEachFinalizer(graph, judged),
      ],
    },
  ];
};

function failureOf(namespace: Resource): string | undefined {
  const { status, message = '' } = conditionOf(namespace, 'NamespaceDeletionContentFailure') ?? {};
  // Pods that are slow to stop are reported in the same way.
  return status === 'True' && !PHRASES.contentRemains.test(message) ? message : undefined;
}

/** The API server cannot set up a CRD whose conversion webhook is misconfigured. Any other error is likely an aggregated API's. */
export function suspectsOf(namespace: Resource, graph: Graph): Suspect[] {
  const message = failureOf(namespace);
  if (!message) return [];
  const objects = PHRASES.definitionUnusable.test(message)
    ? graph.all(by.role('crd'))
    : // Metrics cannot be deleted, so the namespace controller does not ask for them.
      graph
        .all(by.type('APIService.apiregistration.k8s.io'))
        .filter(({ ref }) => !ref.name.endsWith('metrics.k8s.io'));
  return objects
    .toSorted((a, b) => compareRefs(a.ref, b.ref))
    .flatMap((object) => {
      const service = serviceOf(
        object.spec?.service ?? specOf(object).conversion?.webhook.clientConfig.service,
      );
      return service ? { object, service } : [];
    });
}
