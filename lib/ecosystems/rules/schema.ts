import * as z from 'zod';
import {
  comparedField,
  finalizerPattern,
  keptAnnotation,
  keptField,
  keyName,
  kindName,
  kindPattern,
  namespaceAnnotation,
} from './names';

// Snapshots carry rules, so a rule that is valid today has to stay valid. After a change, run `npm run rules`.

export const MOST_RULES = 1000;

const listOf = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> => z.array(item).min(1).max(100);
const prose = z.string().trim().min(1).max(500);
const scalar = z.union([z.string().max(200), z.boolean(), z.number()], 'write text, a number, true or false');

function exactlyOneOf(...keys: string[]): z.core.$ZodCheck<Record<string, unknown>> {
  return z.refine((value) => keys.filter((key) => value[key] !== undefined).length === 1, {
    error: `give exactly one of ${keys.join(', ')}`,
  });
}

const conditionKeys = {
  field: comparedField.optional(),
  annotation: keyName.optional(),
  label: keyName.optional(),
  finalizer: finalizerPattern.optional(),
  equals: listOf(scalar).optional().describe('It has one of these values.'),
  notEquals: listOf(scalar).optional().describe('It is set, and has none of these values.'),
  hasItem: z
    .string()
    .min(1)
    .max(200)
    .optional()
    .describe('It is a list with commas, and this is one of its items.'),
  exists: z.literal(true).optional().describe('It is there, even if it is false or empty.'),
};
const hasOneSubject = exactlyOneOf('field', 'annotation', 'label', 'finalizer');

const condition = z.strictObject(conditionKeys).check(hasOneSubject).meta({
  id: 'condition',
  description: 'Unless it says more, it holds for any value but false and the empty text.',
});

const keepSwitch = z
  .strictObject({
    ...conditionKeys,
    namespaceDefault: namespaceAnnotation
      .optional()
      .describe("The Namespace's annotation that counts where the object says nothing."),
    namespaceDefaultIgnored: z
      .strictObject({
        in: listOf(keyName).optional().describe('In these namespaces.'),
        bySingleNamespaceController: z
          .boolean()
          .optional()
          .describe('By a controller that watches one namespace only, or has rights in no other.'),
      })
      .optional()
      .describe('Where the namespaceDefault does not count.'),
  })
  .check(hasOneSubject);

const reference = z
  .strictObject({
    field: keptField.describe('The field that holds the name.'),
    kind: kindName,
    namespaceField: keptField.optional().describe("By default, the object's own namespace is meant."),
  })
  .refine(({ field, namespaceField }) => namespaceField?.startsWith(listPartOf(field)) ?? true, {
    path: ['namespaceField'],
    error: 'it has to be in the same list as the field',
  });

/** The start of a path, up to its last list of objects. */
export function listPartOf(path: string): string {
  return /^.*\[\]\./.exec(path)?.[0] ?? '';
}

const remover = z.strictObject({
  name: prose.describe('Completes "It is removed by ...".'),
  workload: keyName
    .optional()
    .describe('The name of its Deployment, StatefulSet or DaemonSet, or the end of that.'),
  labels: z
    .record(keyName, z.string().max(63))
    .optional()
    .describe('A workload with any of these counts too.'),
  kind: z
    .enum(['Deployment', 'StatefulSet', 'DaemonSet'])
    .optional()
    .describe("The workload's kind. By default, Deployment."),
  startedFor: z
    .strictObject({ kind: kindName, name: keyName.optional(), nameLabel: keyName.optional() })
    .check(exactlyOneOf('name', 'nameLabel'))
    .optional()
    .describe('The object, in the same namespace, without which the workload is removed.'),
  mayBeHidden: z.boolean().optional().describe('It may run where the cluster does not show it.'),
  serves: z
    .union(
      [z.literal('own-namespace'), z.strictObject({ namespaceLabel: keyName })],
      'write own-namespace, or a namespaceLabel',
    )
    .optional()
    .describe('Each such workload serves one namespace: its own, or the one in this label of it.'),
  runsIn: z.enum(['api-server', 'controller-manager', 'crossplane-provider']).optional(),
  package: keyName.optional().describe('The Crossplane provider, if it is not that of the object.'),
});

const wait = z.strictObject({
  kinds: listOf(kindPattern),
  among: z.enum(['referrers', 'dependents', 'namespace', 'cluster']),
});

const explanation = {
  means: prose.describe('The cause, as a sentence.'),
  advice: prose.optional().describe('What to do about it.'),
};

const finalizer = z.strictObject({
  names: listOf(finalizerPattern),
  removedBy: remover.refine(({ workload, labels }) => workload !== undefined || labels === undefined, {
    error: 'labels need the name of a workload too',
  }),
  waitsFor: listOf(wait).optional().describe('It stays while any of these objects exists.'),
  waitsForOthers: z.boolean().optional().describe('It waits for objects that waitsFor cannot describe.'),
  needs: z
    .strictObject({ kinds: listOf(kindName), sameLabel: keyName })
    .optional()
    .describe('Its cleanup needs an object of one of these kinds that has the same value of this label.'),
  takesMinutes: z
    .int()
    .min(1)
    .max(60)
    .optional()
    .describe('How long its cleanup may take in silence while all is well.'),
  ifSilent: z
    .strictObject(explanation)
    .required()
    .optional()
    .describe('Why it usually stays when its controller reports nothing.'),
  drain: z
    .strictObject({
      stoppedBy: listOf(keptAnnotation)
        .optional()
        .describe('A Pod that sets one of these annotations to true is not evicted.'),
    })
    .optional()
    .describe('On a Node, it stays until the Pods have been evicted.'),
  loss: prose.describe('Completes "If it is stripped, ...".'),
  destroysNothing: z.boolean().optional().describe('Its cleanup destroys nothing outside the cluster.'),
  certainty: z.enum(['certain', 'likely']).optional().describe('By default, certain.'),
});

const idSource = z
  .strictObject({ field: keptField.optional(), annotation: keptAnnotation.optional() })
  .check(exactlyOneOf('field', 'annotation'));

const sizeSource = z.strictObject({
  field: keptField.describe('It holds a number, or a quantity such as 100Gi.'),
  unit: z
    .enum(['M', 'Mi', 'G', 'Gi', 'T', 'Ti'])
    .optional()
    .describe('Of a plain number. By default, bytes.'),
  notEquals: listOf(scalar).optional().describe('These values mean that it has no fixed size.'),
});

const external = z.strictObject({
  when: listOf(condition).optional().describe('Only where one of these holds.'),
  type: z
    .string()
    .trim()
    .min(1)
    .max(60)
    .optional()
    .describe('What it is, such as load balancer. Objects with the same type and ID stand for one thing.'),
  id: listOf(idSource).optional().describe('The first that is set is its ID.'),
  finalizer: finalizerPattern.optional().describe('The finalizer that stays until it has been deleted.'),
  keep: listOf(keepSwitch).optional().describe('If any holds, it outlives the object.'),
  mayKeep: z
    .strictObject({
      when: listOf(condition),
      onlyIf: prose.describe('Completes "It is kept only if ...".'),
    })
    .optional()
    .describe('A keep switch that its controller may ignore, by a setting that cannot be seen.'),
  heldBy: listOf(kindPattern)
    .optional()
    .describe('Its deletion is refused while the resource of an object of these kinds refers to it.'),
  orphanWith: z
    .strictObject({ annotation: keptAnnotation, value: z.string().min(1).max(200) })
    .optional()
    .describe('Setting this has its controller let go of the object and delete nothing.'),
  protection: listOf(condition).optional().describe('If any holds, its deletion is refused.'),
  finalSnapshot: listOf(condition)
    .optional()
    .describe('If any holds, its data is copied first. Otherwise it is not.'),
});

const pausedWith = z.strictObject({
  kind: kindName.describe('The kind of another object, which is in the same namespace or in none.'),
  nameLabel: keyName
    .optional()
    .describe('The label that names that object. By default, any of the kind counts.'),
  when: condition.describe('What has to hold for that object.'),
});

const message = z.strictObject({
  contains: z.string().min(4).max(200).describe('Plain text, in any letter case.'),
  ...explanation,
  mayPass: z.boolean().optional().describe('A healthy deletion may say this for a while.'),
});

const rule = z.strictObject({
  kinds: listOf(kindPattern).describe('Each is Kind.group, where * stands for any text.'),
  exceptKinds: listOf(kindPattern).optional(),
  references: listOf(reference).optional(),
  finalizers: listOf(finalizer).optional(),
  external: external.optional().describe('The object stands for something outside the cluster.'),
  paused: listOf(condition).optional().describe('If any holds, its controller does not finish deleting it.'),
  pausedWith: listOf(pausedWith)
    .optional()
    .describe('Where the object says nothing, the first of these that is set decides.'),
  holdsData: z.boolean().optional().describe('What it stands for holds data.'),
  size: listOf(sizeSource).optional().describe('The first that is set says how much it can hold.'),
  errorConditions: listOf(keyName)
    .optional()
    .describe('The condition types that report an error by being True.'),
  messages: listOf(message).optional(),
  before: listOf(kindPattern).optional().describe('In a plan that has both, it goes before these kinds.'),
});

export const rulesSchema = z
  .array(
    rule.refine(
      ({ kinds, references, external, paused, size }) =>
        !kinds.includes('Secret') || !(references ?? external ?? paused ?? size),
      { path: ['kinds'], error: 'no rule may read the fields or annotations of a Secret' },
    ),
  )
  .max(MOST_RULES);

export const rulesFileSchema = z
  .strictObject({
    version: z.literal(1, 'write version: 1, which is the only one that this Teardown reads'),
    rules: rulesSchema,
  })
  .meta({ title: 'Teardown rules' });

export type Rule = z.infer<typeof rule>;
export type Condition = z.infer<typeof keepSwitch>;
export type PausedWith = z.infer<typeof pausedWith>;
export type Reference = z.infer<typeof reference>;
export type FinalizerRule = z.infer<typeof finalizer>;
export type WaitRule = z.infer<typeof wait>;
export type IdSource = z.infer<typeof idSource>;
export type SizeSource = z.infer<typeof sizeSource>;
