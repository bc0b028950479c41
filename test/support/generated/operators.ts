import { BUILT_IN, crdOf, defineKind } from '@/lib/sandbox/kinds';
import { manifest, namespace } from '@/lib/sandbox/platforms/builders';
import { operator } from '@/lib/sandbox/platforms/operators';
import type { Node } from './platform';
import type { Recipe } from './recipe';

const PRODUCTS = ['Queue', 'Ledger'];
const TEAMS = ['team-0', 'team-1'];
const OPERATORS_HOME = 'operators';

/** Operators that no catalogue knows, each with its CRD and the objects that carry its finalizer. */
export function operatorNodes({ operators }: Recipe): Node[] {
  if (operators.length === 0) return [];
  const home: Node = { type: 'namespace', manifest: namespace(OPERATORS_HOME), home: OPERATORS_HOME };
  return [home, ...operators.flatMap((recipe, index) => productNodes(PRODUCTS[index]!, recipe))];
}

function productNodes(product: string, recipe: Recipe['operators'][number]): Node[] {
  const word = product.toLowerCase();
  const kind = defineKind(`${word}.example.org/v1`, product, { namespaced: true });
  const finalizer = `${word}.example.org/cleanup`;
  const crd: Node = { type: 'crd', manifest: crdOf(kind), home: OPERATORS_HOME };
  const served = { cluster: [undefined], namespace: [TEAMS[recipe.namespace]], 'each-namespace': TEAMS };

  const installations = served[recipe.serves].map((serves) => {
    const home = recipe.livesApart ? OPERATORS_HOME : (serves ?? TEAMS[recipe.namespace]!);
    const manifests = operator({
      name: [word, 'operator', serves ?? []].flat().join('-'),
      namespace: home,
      finalizer,
      kinds: [kind, BUILT_IN.configMap],
      serves,
      hasClusterRole: recipe.hasClusterRole,
    });
    const parts = Object.values(manifests).map((manifest): Node => ({
      type: 'operator-part',
      manifest,
      home,
    }));
    const nodeOf = (part: keyof typeof manifests) =>
      parts.find(({ manifest }) => manifest === manifests[part])!;
    nodeOf('deployment').runsWith = [nodeOf('account'), nodeOf('credentials')];
    return { serves, parts };
  });

  const objects = recipe.objects.map(({ isBuiltIn, namespace: team }, index): Node => {
    const { serves: home = TEAMS[team]!, parts } = installations[team % installations.length]!;
    const meta = { name: `${word}-${index}`, namespace: home, finalizers: [finalizer] };
    return isBuiltIn
      ? { type: 'operated', manifest: manifest(BUILT_IN.configMap, meta), home, finalizedWith: parts }
      : { type: 'operated', manifest: manifest(kind, meta), home, finalizedWith: [...parts, crd] };
  });
  return [crd, ...installations.flatMap(({ parts }) => parts), ...objects];
}
