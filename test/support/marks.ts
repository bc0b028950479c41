import * as crossplane from '@/lib/ecosystems/crossplane/marks';
import * as own from '@/lib/model/marks';

export const LABEL = { ...own.LABEL, ...crossplane.LABEL };
export const ANNOTATION = { ...own.ANNOTATION, ...crossplane.ANNOTATION };
export const FINALIZER = { ...own.FINALIZER, ...crossplane.FINALIZER };
