import { finalizersOf, isTerminating, type Resource } from '@/lib/model/resource';
import type { Diagnosis } from '../diagnosis';
import { vendorOf } from './abandoned';
import { DEPLOYMENT } from './health';

/** For a cause that is found first, and whose repair would then not be enough. */
export function seemsUninstalled(resource: Resource, diagnosis: Diagnosis): boolean {
  if (!isTerminating(resource) || diagnosis.waitsOf(resource).some(({ isGuess }) => !isGuess)) return false;
  return unattendedFinalizerOf(resource, diagnosis) !== undefined;
}

/** The first finalizer whose controller is nowhere in the cluster. */
export function unattendedFinalizerOf(resource: Resource, diagnosis: Diagnosis): string | undefined {
  const { graph, absence, controllers } = diagnosis;
  if (!absence.coversCluster(DEPLOYMENT)) return undefined;
  return finalizersOf(resource).find((finalizer) => {
    const { state } = controllers.of(resource, finalizer);
    const vendor = vendorOf(graph, resource, finalizer);
    return state === 'not-found' || (state === 'unknown' && vendor !== undefined && !vendor.workload);
  });
}
