import * as z from 'zod';
import { isRecord } from './kube-object';

/** What the allowlist is written in. */

/** Any kind may use these field names for something else, so a field of another shape is dropped. */
export function maybe<Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> {
  return schema.optional().catch(undefined);
}

/** Compiled, a schema parses twice as fast. A page imports this file too, and parses nothing. */
export function compiledOnUse<Schema extends z.ZodType>(
  schema: Schema,
): (input: unknown) => z.output<Schema> {
  let compiled: Schema | undefined;
  return (input) => (compiled ??= z.compile(schema)).parse(input);
}

/** An object of optional fields, of which any one kind has few. Only those that are there are looked at. */
export function sparse<Shape extends Record<string, z.ZodType>>(
  shape: Shape,
): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const fields = new Map(Object.entries(shape).map(([key, field]) => [key, compiledOnUse(field)]));
  return z.custom<Record<string, unknown>>(isRecord).transform((all) => {
    const kept: Record<string, unknown> = {};
    for (const key in all) {
      const value = fields.get(key)?.(all[key]);
      if (value !== undefined) kept[key] = value;
    }
    return kept as z.output<z.ZodObject<Shape>>;
  });
}

export const text = maybe(z.string());
export const flag = maybe(z.boolean());
export const amount = maybe(z.number());
export const texts = maybe(z.array(z.string()));
export const pointer = z.object({ apiVersion: text, kind: text, name: text, namespace: text, uid: text });
