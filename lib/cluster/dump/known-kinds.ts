import { SHIPPED } from '@/lib/ecosystems';
import { groupOf, typeKey, type TypeRef } from '@/lib/model/ref';
import { SHORT_NAMES } from './short-names';

/** By API group. With those that have short names and those of the ecosystems, these are the kinds that Teardown knows by name. */
const KINDS: Record<string, string[]> = {
  '': ['Secret'],
  batch: ['Job'],
  'admissionregistration.k8s.io': ['MutatingWebhookConfiguration', 'ValidatingWebhookConfiguration'],
  'apiregistration.k8s.io': ['APIService'],
  'coordination.k8s.io': ['Lease'],
  'discovery.k8s.io': ['EndpointSlice'],
  'events.k8s.io': ['Event'],
};

/** Each provider has these in a group of its own. */
const OF_PROVIDERS = ['ProviderConfig', 'ClusterProviderConfig'].flatMap((kind) => [kind, `${kind}Usage`]);

const TYPES = [
  ...SHORT_NAMES.keys(),
  ...SHIPPED.kinds.map(typeKey),
  ...Object.entries(KINDS).flatMap(([group, kinds]) =>
    kinds.map((kind) => (group ? `${kind}.${group}` : kind)),
  ),
];
const BY_TYPE = new Map(TYPES.map((type) => [type.toLowerCase(), type.replace(/\..*/, '')]));
const BY_KIND = new Map(OF_PROVIDERS.map((kind) => [kind.toLowerCase(), kind]));

/** How a well-known kind is really spelled, in whatever letter case it is given. */
export function knownSpelling(type: TypeRef): string | undefined {
  const ofProvider = groupOf(type) ? BY_KIND.get(type.kind.toLowerCase()) : undefined;
  return BY_TYPE.get(typeKey(type).toLowerCase()) ?? ofProvider;
}
