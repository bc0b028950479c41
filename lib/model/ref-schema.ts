import * as z from 'zod';

// Apart from ref.ts, which the browser loads, and which would bring zod along.

export const refSchema = z.object({
  apiVersion: z.string().min(1),
  kind: z.string().min(1),
  name: z.string().min(1),
  namespace: z.string().optional(),
  uid: z.string().optional(),
});

export const exactRefSchema = refSchema.extend({ uid: z.string() });
