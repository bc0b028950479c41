import * as z from 'zod';
import { managerKindOf } from './manager';
import type { Change } from './manager-kind';
import { ANNOTATION } from './marks';
import { annotationOf, isTerminating, type Resource } from './resource';

const markerSchema = z.object({
  run: z.string(),
  actor: z.string(),
  /** The switch's earlier value, to be put back. */
  previous: z.unknown().optional(),
  /** Somebody who resumes it and suspends it again leaves the marker in place, but not this. */
  generation: z.number().optional(),
});

/** Written in the same patch as a suspension, so that any later run can adopt it without the journal. */
type SuspensionMarker = z.infer<typeof markerSchema>;

/** The marker on a manager whose switch is off, though someone else may have switched it since. */
export function lastMarkerOf(manager: Resource): SuspensionMarker | undefined {
  const text = annotationOf(manager, ANNOTATION.suspendedBy);
  if (text === undefined || !managerKindOf(manager)?.switch.isOff(manager)) return undefined;
  try {
    return markerSchema.parse(JSON.parse(text));
  } catch {
    // With a marker that we cannot read, the suspension counts as someone else's.
    return undefined;
  }
}

/** The marker, if the manager is suspended and Teardown suspended it. */
export function suspensionMarkerOf(manager: Resource): SuspensionMarker | undefined {
  const marker = lastMarkerOf(manager);
  const { generation = manager.metadata.generation } = marker ?? {};
  return generation === manager.metadata.generation || isTerminating(manager) ? marker : undefined;
}

export function isSuspendedByUs(manager: Resource): boolean {
  return suspensionMarkerOf(manager) !== undefined;
}

/** By Teardown or by anyone. */
export function isSuspended(manager: Resource): boolean {
  return isSuspendedByUs(manager) || (managerKindOf(manager)?.isSuspended?.(manager) ?? false);
}

/** It puts things back by itself. One that is being deleted applies nothing more. */
export function isActive(manager: Resource): boolean {
  return !isTerminating(manager) && (managerKindOf(manager)?.isActive(manager) ?? false);
}

/** Why a manager that is no longer active may apply something all the same. */
export function pendingWorkOf(manager: Resource): string | undefined {
  if (isTerminating(manager) || !isSuspendedByUs(manager)) return undefined;
  return managerKindOf(manager)?.switch.pending(manager);
}

export function toSuspend(manager: Resource, by: { run: string; actor: string }, now: string): Change {
  const setting = managerKindOf(manager)?.switch;
  const { spec, annotations } = setting?.turnOff(manager, now) ?? {};
  const { generation } = manager.metadata;
  const marker: SuspensionMarker = {
    ...by,
    previous: setting?.read(manager),
    generation: generation !== undefined && setting?.raisesGeneration ? generation + 1 : undefined,
  };
  return { spec, annotations: { ...annotations, [ANNOTATION.suspendedBy]: JSON.stringify(marker) } };
}

export function toResume(manager: Resource): Change {
  const setting = managerKindOf(manager)?.switch;
  // Without a marker, the suspension has not shown yet, and the switch is still as it was.
  const { previous } = lastMarkerOf(manager) ?? { previous: setting?.read(manager) };
  const { spec, annotations } = setting?.turnOn(manager, previous) ?? {};
  return { spec, annotations: { ...annotations, [ANNOTATION.suspendedBy]: null } };
}
