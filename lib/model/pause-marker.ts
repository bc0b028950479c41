import * as z from 'zod';
import { ANNOTATION } from './marks';
import { annotationOf, type Resource } from './resource';

const markerSchema = z.object({
  run: z.string(),
  actor: z.string(),
  /** The pause annotation's earlier value, to be put back. */
  previous: z.string().optional(),
});

/** Written in the same patch as a pause, so that any later run can adopt it without the journal. */
export type PauseMarker = z.infer<typeof markerSchema>;

/** A run asks several times about each paused object whenever it looks. */
const markers = new WeakMap<Resource, PauseMarker | undefined>();

/** The marker, if the object is paused and Teardown paused it. */
export function pauseMarkerOf(resource: Resource): PauseMarker | undefined {
  const marker = annotationOf(resource, ANNOTATION.pausedBy);
  if (marker === undefined || !isPauseSwitchOn(resource)) return undefined;
  if (!markers.has(resource)) markers.set(resource, parseMarker(marker));
  return markers.get(resource);
}

function parseMarker(marker: string): PauseMarker | undefined {
  try {
    return markerSchema.parse(JSON.parse(marker));
  } catch {
    // With a marker that we cannot read, the pause counts as someone else's.
    return undefined;
  }
}

export function isPauseSwitchOn(resource: Resource): boolean {
  const { pauseSwitch } = resource.traits;
  return pauseSwitch !== undefined && annotationOf(resource, pauseSwitch.annotation) === 'true';
}
