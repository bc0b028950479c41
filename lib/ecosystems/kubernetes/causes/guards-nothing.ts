import type { Cause, Verdict } from '@/lib/diagnose/cause';
import { isNeglected } from '@/lib/diagnose/causes/controller-missing';
import type { Diagnosis } from '@/lib/diagnose/diagnosis';
import { kubectl } from '@/lib/diagnose/remedies/commands';
import { removeFinalizer } from '@/lib/diagnose/remedies/last-resorts';
import { instructions } from '@/lib/diagnose/remedies/remedy';
import { pointerToRef } from '@/lib/model/fields';
import { msg } from '@/lib/model/message';
import { pluralOf } from '@/lib/model/plural';
import { typeKey, type TypeRef } from '@/lib/model/ref';
import { finalizersOf, type Resource } from '@/lib/model/resource';
import { attachmentsOf } from '../nodes';
import { clonesOf } from '../waits';

/** A finalizer that has one job, and the sign that it has none left to do. */
export interface Protection {
  type: string;
  finalizer: RegExp;
  isIdle: (resource: Resource, diagnosis: Diagnosis) => boolean;
  /** Completes "keeps the finalizer, which ...". */
  why: string;
  /** The kind that a dump may have left out, and that would show it to be needed after all. */
  check?: TypeRef;
}

/** Their controllers look again only when what they wait for changes, so one missed change leaves the finalizer for good. */
export function guardsNothing(protections: readonly Protection[]): Cause {
  return (resource, diagnosis) => {
    const { graph } = diagnosis;
    const { ref } = resource;
    const candidates = protections.filter(({ type }) => type === typeKey(ref));
    if (candidates.length === 0 || !isNeglected(resource, diagnosis)) return [];
    const idle = finalizersOf(resource).flatMap((finalizer) => {
      const found = candidates.find(
        (one) => one.finalizer.test(finalizer) && one.isIdle(resource, diagnosis),
      );
      return found ? { ...found, finalizer } : [];
    });
    // Another finalizer may be the one at fault.
    if (idle.length < finalizersOf(resource).length) return [];
    return idle.map(({ finalizer, why, check }): Verdict => {
      const plural = check && pluralOf(check.kind);
      const look = plural ? [kubectl('get', plural, '-A')] : [];
      const doubt =
        !check || graph.catalog.showsAbsence(check)
          ? 'It was likely'
          : 'Either that was not read, or the finalizer was';
      return {
        code: 'finalizer-pending',
        certainty: 'likely',
        cause: ref,
        key: `${typeKey(ref)} ${finalizer} idle`,
        summary: msg`${ref} keeps the finalizer ${finalizer}, which ${why}. ${doubt} left behind, and nothing removes it now.`,
        proof: [{ ref, note: `has the finalizer ${finalizer}, which guards nothing` }],
        remedies: (judged) => {
          const removals = removeFinalizer(graph, judged, finalizer);
          const wording = {
            id: 'confirm-gone',
            title: 'Confirm that nothing needs the finalizer, then remove it',
            consequence: plural
              ? `Look among the ${plural} for one that needs it. If there is none, letting go loses nothing.`
              : 'It has nothing to clean up, so letting go loses nothing.',
          };
          return [
            instructions(wording, [...look, ...removals.flatMap(({ commands }) => commands)]),
            ...removals,
          ];
        },
      };
    });
  };
}

export const CLAIMS = { apiVersion: 'v1', kind: 'PersistentVolumeClaim' };

export const protectionLeft = guardsNothing([
  {
    type: 'PersistentVolume',
    finalizer: /^external-attacher\//,
    isIdle: (volume, { graph }) => attachmentsOf(graph, volume).length === 0,
    why: 'only holds a volume that is attached, and no VolumeAttachment of it is seen',
    check: { apiVersion: 'storage.k8s.io/v1', kind: 'VolumeAttachment' },
  },
  {
    type: 'PersistentVolume',
    finalizer: /^external-provisioner\.|^kubernetes\.io\/pv-controller$/,
    isIdle: ({ spec }) => spec?.persistentVolumeReclaimPolicy === 'Retain',
    why: 'only waits for the disk to be deleted, and the reclaim policy keeps the disk',
  },
  {
    type: 'PersistentVolume',
    finalizer: /^kubernetes\.io\/pv-protection$/,
    isIdle: ({ spec, status }, { graph, absence }) => {
      const claim = pointerToRef({ ...spec?.claimRef, ...CLAIMS });
      return (
        status?.phase !== 'Bound' || (claim !== undefined && absence.of(graph.resolve(claim)) !== undefined)
      );
    },
    why: 'only holds a volume that is bound, and no claim of it is seen',
    check: CLAIMS,
  },
  {
    type: 'PersistentVolumeClaim',
    finalizer: /\/cloning-protection$/,
    isIdle: (claim, { graph }) => clonesOf(graph, claim).length === 0,
    why: 'only holds a claim while it is being cloned, and no pending clone is seen',
    check: CLAIMS,
  },
]);
