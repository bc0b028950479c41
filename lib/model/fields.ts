import * as z from 'zod';
import { isRecord, type KubeObject } from './kube-object';
import { maskPasswords } from './passwords';
import type { Ref } from './ref';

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
export function sparse<Kept extends Shape>(shape: Kept): z.ZodType<z.output<z.ZodObject<Kept>>> {
  const fields = new Map(Object.entries(shape).map(([key, field]) => [key, compiledOnUse(field)]));
  return z.custom<Record<string, unknown>>(isRecord).transform((all) => {
    const kept: Record<string, unknown> = {};
    for (const key in all) {
      const value = fields.get(key)?.(all[key]);
      if (value !== undefined) kept[key] = value;
    }
    return kept as z.output<z.ZodObject<Kept>>;
  });
}

export const text = maybe(z.string());
export const flag = maybe(z.boolean());
export const amount = maybe(z.number());
export const texts = maybe(z.array(z.string()));
export const pointer = z.object({ apiVersion: text, kind: text, name: text, namespace: text, uid: text });

const LONGEST_MESSAGE = 4000;

/** A controller's own words. */
export const message = maybe(z.string().transform((value) => maskPasswords(value).slice(0, LONGEST_MESSAGE)));

export type Pointer = z.infer<typeof pointer>;

/** A pointer as a Ref, unless it is a placeholder that names nothing yet. */
export function pointerToRef(pointer: Pointer | undefined, defaultNamespace?: string): Ref | undefined {
  const { apiVersion, kind, name } = pointer ?? {};
  if (!apiVersion || !kind || !name) return undefined;
  return { apiVersion, kind, name, namespace: pointer?.namespace ?? defaultNamespace };
}

export type Shape = Record<string, z.ZodType>;

/** What one ecosystem keeps of an object. None of it may hold a secret. A change to it has the edges read again. */
export interface Fields<Spec extends Shape = Shape, Status extends Shape = Shape, Top extends Shape = Shape> {
  annotations?: readonly string[];
  /** The annotations for which `managedFields` still says who set them. */
  attributed?: readonly string[];
  spec?: Spec;
  status?: Status;
  /** Fields beside `spec` and `status`. */
  top?: Top;
  /** Adds the few facts that are kept of free-form parts. They are listed above too, so they survive a second parse. */
  digest?: (object: KubeObject) => KubeObject;
}

type Values<Kept extends Shape> = Partial<z.output<z.ZodObject<Kept>>>;

interface Readers<Spec extends Shape, Status extends Shape, Top extends Shape> {
  fields: Fields<Spec, Status, Top>;
  specOf: (object: { spec?: object } | undefined) => Values<Spec>;
  statusOf: (object: { status?: object } | undefined) => Values<Status>;
  topOf: (object: object) => Values<Top>;
}

/** Gives an ecosystem typed access to its own fields, which no other code has. */
export function defineFields<Spec extends Shape, Status extends Shape, Top extends Shape>(
  fields: Fields<Spec, Status, Top>,
): Readers<Spec, Status, Top> {
  const none = {};
  return {
    fields,
    specOf: (object) => object?.spec ?? none,
    statusOf: (object) => object?.status ?? none,
    topOf: (object) => object,
  };
}
