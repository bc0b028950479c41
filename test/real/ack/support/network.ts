import type { KubeObject } from '@/lib/model/kube-object';
import type { TypeRef } from '@/lib/model/ref';
import { conditionOf } from '@/lib/sandbox/objects';
import { admin, until } from '../../support/cluster';
import { PREFIX } from '../../support/settings';
import { GATEWAY, NAMESPACE, ROUTE_TABLE, SECURITY_GROUP, SUBNET, VPC } from './kinds';
import { ec2, REGION, textsOf } from './moto';

export const STYLES = ['references', 'ids'] as const;
type Style = (typeof STYLES)[number];
type Annotations = Record<string, string>;

export const RETAIN = { 'services.k8s.aws/deletion-policy': 'retain' };

const ID_FIELDS = {
  [VPC.kind]: 'vpcID',
  [SUBNET.kind]: 'subnetID',
  [GATEWAY.kind]: 'internetGatewayID',
  [ROUTE_TABLE.kind]: 'routeTableID',
  [SECURITY_GROUP.kind]: 'id',
};

export const idOf = ({ kind, status }: KubeObject) => (status as Record<string, string>)[ID_FIELDS[kind]!]!;

export const admitting = (group: object) => ({
  ingressRules: [{ ipProtocol: 'tcp', fromPort: 443, toPort: 443, userIDGroupPairs: [group] }],
});

/** Creates a namespace, and gives a function that creates an object in it and waits until that is in the cloud. */
export async function createSite(
  scenario: string,
  annotations: Annotations = {},
  labels?: Record<string, string>,
) {
  const home = `${PREFIX}-ack-${scenario}`;
  const namespace = await admin.create({
    ...NAMESPACE,
    metadata: { name: home, annotations: { 'services.k8s.aws/default-region': REGION, ...annotations } },
  });
  async function create(type: TypeRef, name: string, spec: object, annotations?: Annotations) {
    const metadata = { name: `${home}-${name}`, namespace: home, annotations, labels };
    const object = await admin.create({ ...type, metadata, spec });
    return until(
      object,
      'to be synced',
      (live) => conditionOf(live, 'ACK.ResourceSynced')?.status === 'True',
    );
  }
  return { namespace, create };
}

/** A VPC with a gateway, a route to that, two subnets on the route table, and a group that admits another. */
export async function createNetwork(
  scenario: string,
  style: Style,
  annotations: Record<string, Annotations> = {},
) {
  const site = await createSite(scenario, annotations.namespace);
  const create = (type: TypeRef, name: string, spec: object) =>
    site.create(type, name, spec, annotations[name]);
  const referenceTo = ({ metadata }: KubeObject) => ({ from: { name: metadata.name } });
  const link = (referenceField: string, idField: string, target: KubeObject) =>
    style === 'ids' ? { [idField]: idOf(target) } : { [referenceField]: referenceTo(target) };

  const vpc = await create(VPC, 'vpc', { cidrBlocks: ['10.0.0.0/16'] });
  const inVpc = link('vpcRef', 'vpcID', vpc);
  const gateway = await create(GATEWAY, 'gateway', link('vpcRef', 'vpc', vpc));
  const routes = await create(ROUTE_TABLE, 'routes', {
    ...inVpc,
    routes: [{ destinationCIDRBlock: '0.0.0.0/0', ...link('gatewayRef', 'gatewayID', gateway) }],
  });
  const onTable =
    style === 'ids' ? { routeTables: [idOf(routes)] } : { routeTableRefs: [referenceTo(routes)] };
  const a = await create(SUBNET, 'a', { ...inVpc, ...onTable, cidrBlock: '10.0.1.0/24' });
  const b = await create(SUBNET, 'b', { ...inVpc, ...onTable, cidrBlock: '10.0.2.0/24' });
  const web = await create(SECURITY_GROUP, 'web', { ...inVpc, name: 'web', description: 'Web servers' });
  const db = await create(SECURITY_GROUP, 'db', {
    ...inVpc,
    name: 'db',
    description: 'Databases',
    ...admitting(link('groupRef', 'groupID', web)),
  });
  const parts = { vpc, gateway, routes, a, b, web, db };
  return { ...parts, namespace: site.namespace, all: Object.values(parts) };
}

/** A VPC with a subnet that someone made in the console. */
export async function vpcWithForeignSubnet(scenario: string) {
  const { namespace, create } = await createSite(scenario);
  const vpc = await create(VPC, 'vpc', { cidrBlocks: ['10.0.0.0/16'] });
  const made = await ec2('CreateSubnet', { VpcId: idOf(vpc), CidrBlock: '10.0.9.0/24' });
  return { namespace, vpc, subnetId: textsOf('subnetId', made)[0]! };
}
