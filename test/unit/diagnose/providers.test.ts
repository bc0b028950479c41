import { describe, expect, it } from 'vitest';
import {
  brief,
  chainOf,
  config,
  core,
  deleted,
  event,
  failing,
  inCluster,
  inDump,
  managed,
  namespace,
  progressing,
  saying,
  widget,
} from './objects';

const database = managed('Database', 'orders', { providerConfigRef: { name: 'prod' } });
const prod = config('prod', 'gcp-key');
const key = core('Secret', 'system/gcp-key');
const withConfig = (...objects: (typeof prod)[]) => [...objects, prod, key];

describe('prerequisite-missing', () => {
  it.each([
    'connect failed: cannot get terraform setup: cannot get credentials secret: Secret "gcp-key" not found',
    'connect failed: cannot extract credentials: secrets "gcp-key" not found',
    'cannot get credentials: Secret \\"gcp-key\\" not found',
  ])("takes a Secret's absence from: %s", (message) => {
    const [finding] = inDump([failing(database, message), prod]);
    expect(finding).toMatchObject({
      code: 'prerequisite-missing',
      certainty: 'certain',
      cause: { kind: 'Secret', name: 'gcp-key', namespace: 'system' },
    });
  });

  it('names a config that only the message knows of', () => {
    const message =
      'connect failed: cannot get referenced ProviderConfig: ProviderConfig.gcp.upbound.io "prod" not found';
    expect(brief(inDump([failing(database, message)]))).toEqual(['prerequisite-missing ProviderConfig/prod']);
  });

  it('works from the structure where the message does not say', () => {
    const vague = failing(database, 'connect failed: no usable settings');
    expect(brief(inCluster([vague, config('other')]))).toEqual(['prerequisite-missing ProviderConfig/prod']);
    expect(brief(inCluster([deleted(database), prod]))).toEqual(['prerequisite-missing Secret/gcp-key?']);
  });

  it('does not take a Secret for gone because a dump left Secrets out', () => {
    expect(brief(inDump([failing(database, 'connect failed: oauth2: token expired'), prod]))).toEqual([
      'external-unreachable Database/orders',
    ]);
  });

  it.each([
    [
      'DeletionError',
      undefined,
      'error getting app project "team": appproject.argoproj.io "team" not found',
      'AppProject/team',
    ],
    ['Ready', 'False', 'failed to prune: serviceaccounts "deployer" not found', 'ServiceAccount/deployer'],
  ])("reads another controller's %s condition", (type, status, message, cause) => {
    expect(brief(inDump([saying(deleted(widget('ops/app')), type, status, undefined, message)]))).toEqual([
      `prerequisite-missing ${cause}`,
    ]);
  });

  it("does not take the cloud's own objects for Kubernetes ones", () => {
    const stuck = failing(database, 'observe failed: instance "orders-1" not found in zone');
    expect(brief(inCluster(withConfig(stuck)))).toEqual(['already-gone Database/orders?']);
  });

  it('gathers all that lacks one Secret, and offers one confirmation for them', () => {
    const stuck = ['a', 'b', 'c'].map((name) =>
      failing(
        managed('Disk', name, { providerConfigRef: { name: 'prod' } }),
        'connect failed: Secret "gcp-key" not found',
      ),
    );
    const findings = inCluster([...stuck, prod]);
    expect(brief(findings)).toEqual(['prerequisite-missing Secret/gcp-key']);
    expect(findings[0]!.remedies.map(({ type, confirmation }) => [type, confirmation])).toEqual([
      ['repair', undefined],
      ['orphan', '3 objects'],
      ['remove-finalizer', '3 objects'],
    ]);
    expect(findings[0]!.remedies[1]!.consequence).toContain(
      'Disk "cloud-a", Disk "cloud-b" and Disk "cloud-c"',
    );
  });
});

describe('external-refused and external-unreachable', () => {
  it.each([
    ['delete failed: googleapi: Error 400: deletion protection is enabled', 'external-refused'],
    ['delete failed: pq: cannot drop database (2BP01)', 'external-refused'],
    ['cannot delete external resource: AccessDenied', 'external-refused'],
    ['observe failed: 403 Forbidden', 'external-unreachable'],
    ['connect failed: x509: certificate has expired', 'external-unreachable'],
    ['delete failed: dial tcp 10.0.0.8:5432: i/o timeout', 'external-unreachable'],
  ])('reads "%s" as %s', (message, code) => {
    expect(inCluster(withConfig(failing(database, message)))).toMatchObject([{ code, message }]);
  });

  it("reads Upjet's asynchronous failures", () => {
    const stuck = saying(
      progressing(database),
      'LastAsyncOperation',
      'False',
      'AsyncDeleteFailure',
      'the cloud said no',
    );
    expect(brief(inCluster(withConfig(stuck)))).toEqual(['external-refused Database/orders']);
  });

  it('takes an Event as evidence, unless a condition has the later word', () => {
    const warning = event(database, 'CannotDeleteExternalResource', 'quota project is locked');
    expect(brief(inCluster(withConfig(deleted(database), warning)))).toEqual([
      'external-refused Database/orders',
    ]);
    expect(inCluster(withConfig(progressing(database), warning))).toEqual([]);
  });

  it('gathers the resources that one config fails in the same words', () => {
    const stuck = ['a', 'b'].map((name, index) =>
      failing(
        managed('Disk', name, { providerConfigRef: { name: 'prod' } }),
        `observe failed: ExpiredToken for ${name}, request id 7f${index}`,
      ),
    );
    expect(inCluster(withConfig(...stuck))).toMatchObject([
      { code: 'external-unreachable', affected: [{}, {}] },
    ]);
  });

  describe('of a network that has a subnet', () => {
    const network = failing(managed('Network', 'net'), 'delete failed: the network is already being used');
    const subnet = managed('Subnetwork', 'sub', { forProvider: { networkRef: { name: 'net' } } });

    it('is no finding while the subnet is going', () => {
      expect(inCluster([network, progressing(subnet)])).toEqual([]);
    });

    it("has the subnet's cause if that is stuck", () => {
      const findings = inCluster([network, failing(subnet, 'observe failed: 401')]);
      expect(brief(findings)).toEqual(['external-unreachable Subnetwork/sub']);
      expect(chainOf(findings[0])).toEqual(['net', 'sub']);
    });

    it('points at a subnet that nobody is deleting', () => {
      const [finding] = inCluster([network, subnet]);
      expect(brief([finding!])).toEqual(['external-refused Subnetwork/sub?']);
      expect(finding!.remedies[0]).toMatchObject({
        action: { type: 'teardown' },
        objects: [{ name: 'sub' }],
      });
    });
  });
});

describe('namespace-refuses-write', () => {
  const schema = managed('Schema', 'shop/orders');

  it('is certain from the refusal, whatever was to be written', () => {
    const stuck = failing(
      schema,
      'secrets "conn" is forbidden: unable to create new content in namespace shop because it is being terminated',
    );
    expect(brief(inDump([stuck]))).toEqual(['namespace-refuses-write Schema/orders']);
  });

  it('is likely from failed tracking in a terminating namespace, and not in a live one', () => {
    const stuck = failing(schema, 'connect failed: cannot track ProviderConfig usage: forbidden');
    expect(brief(inCluster([stuck, deleted(namespace('shop'))]))).toEqual([
      'namespace-refuses-write Schema/orders?',
    ]);
    expect(brief(inCluster([stuck, namespace('shop')]))).toEqual(['external-unreachable Schema/orders']);
  });
});
