import { finalizersOf, isTerminating, type Resource } from '@/lib/model/resource';
import type { Diagnosis } from '../diagnosis';
import { vendorOf } from './abandoned';
import { DEPLOYMENT } from './health';

/** For a cause that is found first, and whose repair would then not be enough. */
export function seemsUninstalled(resource: Resource, diagnosis: Diagnosis): boolean {
  const { graph, absence, controllers } = diagnosis;
  if (!isTerminating(resource) || !absence.coversCluster(DEPLOYMENT)) return false;
  if (diagnosis.waitsOf(resource).some(({ isGuess }) => !isGuess)) return false;
  return finalizersOf(resource).some((finalizer) => {
    const { state } = controllers.of(resource, finalizer);
    const vendor = vendorOf(graph, resource, finalizer);
    return state === 'not-found' || (state === 'unknown' && vendor !== undefined && !vendor.workload);
  });
}
