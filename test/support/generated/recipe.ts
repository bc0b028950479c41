import fc from 'fast-check';

/** Choices for one platform. Each number picks from whatever has been built by then, so any recipe is valid. */

const pick = fc.nat(99);
const sometimes = (oneIn: number) => fc.integer({ min: 1, max: oneIn }).map((roll) => roll === oneIn);
const parent = fc.option(pick, { nil: undefined, freq: 4 });
const policy = fc.constantFrom('Background' as const, 'Foreground' as const);

const composite = fc.record({
  type: fc.constant('composite' as const),
  parent: fc.option(pick, { nil: undefined, freq: 2 }),
  namespace: fc.nat(1),
  claim: fc.option(policy, { nil: undefined, freq: 2 }),
  writesSecret: sometimes(5),
});

const managed = fc.record({
  type: fc.constant('managed' as const),
  parent,
  namespace: fc.nat(1),
  config: pick,
  deletionMs: fc.constantFrom(0, 50, 700, 4000, 45_000),
  refersTo: fc.array(pick, { maxLength: 2 }),
  /** It quotes the IDs of those, as a Composition does between XRs, and has no reference fields. */
  quotesIds: sometimes(3),
  /** It is an association, which serves whoever uses the first of those. */
  isAttachment: sometimes(5),
  writesSecret: sometimes(3),
  orphan: sometimes(10),
});

const config = fc.record({ type: fc.constant('config' as const), parent, secret: pick });

const usage = fc.record({
  of: pick,
  by: fc.option(pick, { nil: undefined, freq: 12 }),
  parent: fc.option(pick, { nil: undefined, freq: 3 }),
  isLegacy: fc.boolean(),
  replay: fc.boolean(),
  /** Someone tried to delete its `of` earlier, and was refused. */
  refused: fc.option(policy, { nil: undefined, freq: 2 }),
});

const operator = fc.record({
  /** For each namespace, there is an installation of its own that has rights only there. */
  serves: fc.constantFrom('cluster' as const, 'namespace' as const, 'each-namespace' as const),
  namespace: fc.nat(1),
  livesApart: fc.boolean(),
  hasClusterRole: fc.boolean(),
  objects: fc.array(fc.record({ isBuiltIn: sometimes(3), namespace: fc.nat(1) }), { maxLength: 3 }),
});

export const recipes = fc.record({
  shape: fc.constantFrom('v1' as const, 'v2' as const),
  first: composite,
  parts: fc.array(
    fc.oneof(
      { arbitrary: composite, weight: 3 },
      { arbitrary: managed, weight: 6 },
      { arbitrary: config, weight: 2 },
    ),
    { minLength: 1, maxLength: 16, size: 'max' },
  ),
  usages: fc.array(usage, { maxLength: 3 }),
  operators: fc.oneof(
    { arbitrary: fc.constant([]), weight: 3 },
    { arbitrary: fc.array(operator, { minLength: 1, maxLength: 2 }), weight: 1 },
  ),
  /** Root XRs of another kind that have the name of one of these, each with a resource of its own. */
  namesakes: fc.array(pick, { maxLength: 2 }),
  pausedByOthers: fc.oneof({ arbitrary: fc.constant(undefined), weight: 20 }, { arbitrary: pick, weight: 1 }),
  targets: fc.oneof(
    { arbitrary: fc.constant('roots' as const), weight: 3 },
    { arbitrary: fc.constant('everything' as const), weight: 2 },
    { arbitrary: fc.array(pick, { minLength: 1, maxLength: 4 }), weight: 4 },
    { arbitrary: fc.record({ anyOne: pick }), weight: 1 },
  ),
  includeUsers: fc.boolean(),
  hasCollector: sometimes(5).map((without) => !without),
  switches: fc.record({
    usageHold: fc.constantFrom('all' as const, 'composed' as const),
    waitForOtherFinalizers: fc.boolean(),
    configUsageFinalizer: fc.boolean(),
  }),
  /** The run is stopped this long after its start, and another process goes on with it. */
  interruptAtMs: fc.option(fc.constantFrom(0, 7, 12, 18, 24, 31, 60, 720, 4100), { nil: undefined, freq: 2 }),
  /** That process is on another machine, and has only the cluster to go by. */
  losesJournal: fc.boolean(),
});

export type Recipe = typeof recipes extends fc.Arbitrary<infer Value> ? Value : never;

const earlierDelete = fc.record({
  /** Half of them pick among the roots, as people do. */
  isOfRoot: fc.boolean(),
  of: pick,
  policy: fc.constantFrom('Background' as const, 'Foreground' as const, 'Orphan' as const),
  thenMs: fc.constantFrom(0, 30, 800, 6000, 200_000, 200_000),
});

/** A platform in which earlier deletes are done, half done or refused. */
export const usedRecipes = fc.record({
  recipe: recipes,
  earlier: fc.array(earlierDelete, { minLength: 1, maxLength: 3 }),
  /** What is done about it: a teardown of the recipe's targets, or the first remedy of each finding. */
  answer: fc.constantFrom('targets' as const, 'targets' as const, 'remedies' as const),
});

export type UsedRecipe = typeof usedRecipes extends fc.Arbitrary<infer Value> ? Value : never;
