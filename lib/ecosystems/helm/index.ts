import { annotationOf } from '@/lib/model/resource';
import type { Ecosystem } from '../ecosystem';
import { ANNOTATION } from './marks';

export const helm: Ecosystem = {
  name: 'helm',
  fields: { annotations: Object.values(ANNOTATION), attributed: [ANNOTATION.resourcePolicy] },
  traitsOf(resource) {
    const isKept = annotationOf(resource, ANNOTATION.resourcePolicy)?.trim().toLowerCase() === 'keep';
    return isKept ? { keepMark: `${ANNOTATION.resourcePolicy}: keep` } : undefined;
  },
};
