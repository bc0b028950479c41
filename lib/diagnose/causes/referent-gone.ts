import { lookUp } from '@/lib/graph/controllers/catalogue';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { isBuiltIn } from '@/lib/model/kind';
import { msg } from '@/lib/model/message';
import type { Ref } from '@/lib/model/ref';
import { finalizersOf, isTerminating, type Resource } from '@/lib/model/resource';
import type { Cause } from '../cause';
import { isOverdue } from '../evidence/stalling';
import { kubectl, target } from '../remedies/commands';
import { ifRestorable } from '../remedies/if-restorable';
import { removeEachFinalizer } from '../remedies/last-resorts';
import { instructions } from '../remedies/remedy';

/** What a rule says that the cleanup needs: the object, or else the name that it would have. */
export function neededBy(graph: Graph, resource: Resource): Ref[] {
  const { namespace } = resource.ref;
  return finalizersOf(resource).flatMap((finalizer) => {
    const { kinds = [], sameLabel = '' } = lookUp(graph, finalizer, resource)?.needs ?? {};
    const [usual] = kinds;
    const name = resource.metadata.labels?.[sameLabel];
    if (!usual || !name) return [];
    const found = kinds
      .flatMap((kind) => graph.all(by.type(kind)))
      .find(
        ({ ref, metadata }) =>
          ref.namespace === namespace && (metadata.labels?.[sameLabel] ?? ref.name) === name,
      );
    return found?.ref ?? { ...graph.catalog.typeNamed(usual), name, namespace };
  });
}

/** Many controllers look up an object's class or parent first, and give up in silence if that is gone. */
export const referentGone: Cause = (resource, diagnosis) => {
  const { graph, absence } = diagnosis;
  if (resource.role !== 'plain' || !isTerminating(resource)) return [];
  if (diagnosis.waitsOf(resource).length > 0 || !isOverdue(resource, diagnosis)) return [];
  const referred = graph
    .edgesFrom(resource.ref.uid, 'refers-to')
    .filter(({ to, inferred }) => !inferred && !isBuiltIn(to.ref));
  const ends = [
    ...neededBy(graph, resource).map((ref) => graph.resolve(ref)),
    ...referred.map(({ to }) => to),
  ];
  const ref = ends.find((end) => absence.of(end))?.ref;
  if (!ref) return [];
  const restore = {
    id: 'restore',
    title: msg`Restore ${ref}`,
    consequence:
      'Apply it again from Git or a backup, and delete it once the cleanup has finished. Its controller may make again what it stands for.',
  };
  return [
    {
      code: 'prerequisite-missing',
      certainty: 'likely',
      cause: ref,
      summary: msg`${ref} seems to be gone, and ${resource.ref} likely cannot be cleaned up without it.`,
      proof: [
        { ref: resource.ref, note: 'likely needs this to clean up' },
        { ref, note: 'seems to be gone' },
      ],
      remedies: (judged) => [
        ifRestorable(
          graph,
          ref,
          judged,
          instructions(restore, [
            kubectl('apply', '-f', `./${ref.name}.yaml`),
            kubectl('get', ...target(ref)),
          ]),
        ),
        ...removeEachFinalizer(graph, judged),
      ],
    },
  ];
};
