import { describe, expect, it } from 'vitest';
import { SHIPPED } from '@/lib/ecosystems';

const managed = (forProvider: object, kind = 'Instance') =>
  SHIPPED.toResource({
    apiVersion: 'rds.aws.upbound.io/v1',
    kind,
    metadata: { name: 'db' },
    spec: { forProvider },
  });

describe('cloud deletion protection', () => {
  it.for([
    [{ deletionProtection: true }, 'deletionProtection'],
    [{ deletionProtection: 'ACTIVE' }, 'deletionProtection'],
    [{ terminationProtection: true }, 'terminationProtection'],
    [{ deleteProtectionState: 'DELETE_PROTECTION_ENABLED' }, 'deleteProtectionState'],
    [{ enableDeletionProtection: true }, 'enableDeletionProtection'],
    [{ disableApiTermination: true }, 'disableApiTermination'],
    [{ settings: { deletionProtectionEnabled: true } }, 'settings.deletionProtectionEnabled'],
    [{ settings: [{ deletionProtectionEnabled: true }] }, 'settings[0].deletionProtectionEnabled'],
  ] as const)('is found in %j, and kept when parsed again', ([forProvider, field]) => {
    const resource = managed(forProvider);
    expect(resource.spec?.deletionProtection).toBe(`spec.forProvider.${field}`);
    expect(SHIPPED.toResource(resource).spec).toEqual(resource.spec);
  });

  it.for([
    managed({ deletionProtection: false }),
    managed({ deletionProtection: 'INACTIVE' }),
    managed({ disableApiTermination: true }, 'LaunchTemplate'),
  ])('is not found where it is off, or is for something else (%#)', ({ spec }) => {
    expect(spec?.deletionProtection).toBeUndefined();
  });
});
