const ec2Kind = (kind: string) => ({ apiVersion: 'ec2.services.k8s.aws/v1alpha1', kind });

export const VPC = ec2Kind('VPC');
export const SUBNET = ec2Kind('Subnet');
export const GATEWAY = ec2Kind('InternetGateway');
export const ROUTE_TABLE = ec2Kind('RouteTable');
export const SECURITY_GROUP = ec2Kind('SecurityGroup');
export const NETWORK_KINDS = [VPC, SUBNET, GATEWAY, ROUTE_TABLE, SECURITY_GROUP];

export const ADOPTED_RESOURCE = { apiVersion: 'services.k8s.aws/v1alpha1', kind: 'AdoptedResource' };
export const NAMESPACE = { apiVersion: 'v1', kind: 'Namespace' };
export const CLUSTER_ROLE = { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole' };
export const CLUSTER_ROLE_BINDING = { ...CLUSTER_ROLE, kind: 'ClusterRoleBinding' };
