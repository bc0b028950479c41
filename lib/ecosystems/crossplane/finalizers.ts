import { workload, type CatalogueEntry, type Remover } from '@/lib/diagnose/finalizers/entry';
import { FINALIZER } from './marks';

const core = workload('Crossplane', 'crossplane', 'app=crossplane');
const provider: Remover = { name: 'its Crossplane provider', locator: { by: 'crossplane-provider' } };
const providerKubernetes: Remover = {
  name: 'provider-kubernetes',
  locator: { by: 'crossplane-provider', name: 'provider-kubernetes' },
};

const ENTRIES: [finalizer: string, remover: Remover, loss: string][] = [
  [FINALIZER.managed, provider, 'the external resource is left behind, with nothing to manage it'],
  [
    FINALIZER.configInUse,
    provider,
    'the resources that use this config cannot connect, and so cannot be deleted',
  ],
  [FINALIZER.configUsage, provider, 'the config can go before the resource that needs it'],
  [`${FINALIZER.referredByPrefix}*`, providerKubernetes, 'it can go before the Object that refers to it'],
  [FINALIZER.claim, core, 'its composite resource and all below that live on, unless already being deleted'],
  [FINALIZER.composite, core, 'little is lost, as the garbage collector still deletes what it composed'],
  [
    FINALIZER.xrdDefined,
    core,
    'the CRD is deleted under composite resources that no longer have a controller',
  ],
  [FINALIZER.xrdOffered, core, 'the CRD is deleted under claims that no longer have a controller'],
  [FINALIZER.usage, core, 'the protection ends at once, the in-use label stays, and no delete is replayed'],
  ['revision.pkg.crossplane.io', core, 'a stale entry stays in the package Lock'],
  ['lock.pkg.crossplane.io', core, 'the record of dependencies between packages is lost'],
  ['watchoperation.ops.crossplane.io', core, 'its watch is left running'],
];

export const FINALIZERS = ENTRIES.map(([finalizer, remover, loss]): CatalogueEntry => ({
  finalizers: [finalizer],
  remover,
  loss,
  isVerified: true,
  waitsForOthers: finalizer === FINALIZER.configInUse || undefined,
}));
