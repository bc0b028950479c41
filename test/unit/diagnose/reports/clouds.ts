import { ago, event, held, object, ownedBy, saying, withMeta } from '../objects';
import {
  definition,
  going,
  goingNamespace,
  HOUR,
  operator,
  pod,
  reconcilerError,
  unready,
  type Report,
} from './cluster';

const aso = operator('aso/azureoperator-controller-manager', {
  'azure.microsoft.com': ['mysqlusers', 'storages', 'cosmosdbs'],
});
const AZURE_403 =
  'Failure responding to request: StatusCode=403 -- Original Error: autorest/azure: Service returned an error. Status=403 Code="AuthorizationFailed"';
const iam = operator('iam/aws-iam-operator', {
  'aws-iam.redradrat.xyz': ['roles', 'policies', 'policyattachments'],
});
const ackRole = (message: string) => [
  ...operator('ack-system/ack-iam-controller', { 'iam.services.k8s.aws': ['roles'] }),
  saying(
    going('iam.services.k8s.aws/v1alpha1', 'Role', 'shop/compute', 'finalizers.iam.services.k8s.aws/Role', {
      spec: { name: 'compute' },
      status: { ackResourceMetadata: { arn: 'arn:aws:iam::111122223333:role/compute' } },
    }),
    'ACK.Recoverable',
    'True',
    undefined,
    message,
  ),
];

export const CLOUDS: Report[] = [
  {
    source: 'azure-service-operator 2607: the name is invalid, so the resource was never created',
    objects: () => [
      ...operator('azureserviceoperator-system/azureserviceoperator-controller-manager', {
        'resources.azure.com': ['resourcegroups'],
      }),
      saying(
        going(
          'resources.azure.com/v1api20200601',
          'ResourceGroup',
          'shop/main',
          'serviceoperator.azure.com/finalizer',
        ),
        'Ready',
        'False',
        'InvalidResourceGroup',
        'deleting resource "/subscriptions/0000/resourceGroups/map[create:true]": DELETE https://management.azure.com/subscriptions/0000/resourceGroups/map RESPONSE 400: 400 Bad Request ERROR CODE: InvalidResourceGroup The provided resource group name has these invalid characters',
      ),
    ],
    cause: /ResourceGroup/,
    says: /never/,
    remedy: /^[^.]*orphan/i,
  },
  {
    source: 'aws-load-balancer-controller 2341: a binding names a target group that never existed',
    objects: () => {
      const binding = going(
        'elbv2.k8s.aws/v1beta1',
        'TargetGroupBinding',
        'chat/ws',
        'elbv2.k8s.aws/resources',
        { spec: { serviceRef: { name: 'ws' } } },
      );
      return [
        ...operator('kube-system/aws-load-balancer-controller', { 'elbv2.k8s.aws': ['targetgroupbindings'] }),
        binding,
        event(
          binding,
          'FailedCleanup',
          "Failed cleanup due to ValidationError: 'arn:aws:elasticloadbalancing:us-east-2:1:targetgroup/ws/4e44' is not a valid target group ARN status code: 400",
        ),
      ];
    },
    cause: /TargetGroupBinding/,
    says: /never|gone/,
    remedy: /then remove the finalizer/,
  },
  {
    source:
      'aws-load-balancer-controller 1879: a rule of another security group holds that of the load balancer',
    objects: () => {
      const ingress = going('networking.k8s.io/v1', 'Ingress', 'game/web', 'ingress.k8s.aws/resources', {
        status: { loadBalancer: { ingress: [{ hostname: 'web.elb.example.com' }] } },
      });
      return [
        ...operator('kube-system/aws-load-balancer-controller', { 'networking.k8s.io': ['ingresses'] }),
        ingress,
        event(
          ingress,
          'FailedDeployModel',
          'Failed deploy model due to failed to delete securityGroup: timed out waiting for the condition',
        ),
      ];
    },
    cause: /Ingress\/web/,
    says: /securityGroup/,
    remedy: /depends on|still uses/,
  },
  {
    source: 'k8s-config-connector 108: a policy member outlives the instance that it is on',
    objects: () => [
      ...operator('cnrm-system/cnrm-controller-manager', { 'iam.cnrm.cloud.google.com': ['*'] }),
      goingNamespace('project'),
      definition('spanner.cnrm.cloud.google.com/v1beta1', 'SpannerInstance'),
      saying(
        going(
          'iam.cnrm.cloud.google.com/v1beta1',
          'IAMPolicyMember',
          'project/reader',
          'cnrm.cloud.google.com/finalizer',
          {
            spec: {
              resourceRef: {
                apiVersion: 'spanner.cnrm.cloud.google.com/v1beta1',
                kind: 'SpannerInstance',
                name: 'main',
              },
            },
          },
        ),
        'Ready',
        'False',
        undefined,
        "couldn't get resource config for resource reference: error retrieving resource 'project/main': spannerinstances.spanner.cnrm.cloud.google.com \"main\" not found",
      ),
    ],
    cause: /SpannerInstance\/main/,
    says: /gone/,
    remedy: /nothing is left to delete/,
  },
  {
    source: 'tofu-controller 1293: a finalizer stands for a dependent that is long gone',
    objects: () => [
      ...operator('flux-system/tofu-controller', { 'infra.contrib.fluxcd.io': ['terraforms'] }),
      saying(
        held(
          going(
            'infra.contrib.fluxcd.io/v1alpha2',
            'Terraform',
            'infra/test-vpc',
            'finalizers.tf.contrib.fluxcd.io',
          ),
          'tf.dependency.of.test-rds',
        ),
        'Ready',
        'False',
        'DeletionBlockedByDependants',
        'Deletion in progress, but blocked. Please delete test-rds to resume ...',
      ),
    ],
    cause: /test-vpc|test-rds/,
    says: /test-rds.*(gone|no longer)/,
    remedy: /^Remove the finalizer tf.dependency.of.test-rds/,
  },
  {
    source: 'aws-controllers-k8s 1787: a key is scheduled for deletion in 30 days',
    objects: () => [
      ...operator('ack-system/ack-kms-controller', { 'kms.services.k8s.aws': ['keys'] }),
      saying(
        going('kms.services.k8s.aws/v1alpha1', 'Key', 'shop/main', 'finalizers.kms.services.k8s.aws/Key', {
          status: { ackResourceMetadata: { arn: 'arn:aws:kms:eu-west-1:1:key/0f1e' } },
        }),
        'ACK.Recoverable',
        'True',
        undefined,
        'KMSInvalidStateException: arn:aws:kms:eu-west-1:1:key/0f1e is pending deletion.',
      ),
    ],
    cause: /Key\/main/,
    says: /scheduled/,
    remedy: /Wait|orphan/i,
  },
  {
    source: 'upjet 67: the refresh of a resource that went with its parent fails',
    objects: () => [
      saying(
        going(
          'elbv2.aws.upbound.io/v1beta1',
          'LBListener',
          'web',
          'finalizer.managedresource.crossplane.io',
          { spec: { forProvider: {} } },
        ),
        'Synced',
        'False',
        'ReconcileError',
        'observe failed: cannot run refresh: refresh failed: reading listener: LoadBalancerNotFound: NotFound',
      ),
    ],
    cause: /LBListener/,
    says: /gone already/,
    remedy: /nothing is left to delete, then orphan/,
  },
  {
    source: 'terraform-operator 104: the Pod that does the cleanup fails',
    objects: () => {
      const stack = going(
        'tf.isaaguilar.com/v1alpha2',
        'Terraform',
        'infra/net',
        'finalizer.tf.isaaguilar.com',
        { status: { phase: 'initializing-delete' } },
      );
      return [
        ...operator('tf-system/terraform-operator', { 'tf.isaaguilar.com': ['terraforms'] }),
        stack,
        ownedBy(
          stack,
          withMeta(pod('infra/net-init-delete-x', { phase: 'Failed' }), { creationTimestamp: ago(7100) }),
        ),
      ];
    },
    cause: /net-init-delete-x/,
    says: /failed/,
    remedy: /logs pod\/net-init-delete-x/,
  },
  {
    source: 'pulumi-kubernetes-operator 1222: the program went before the stack that it has to destroy',
    objects: () => [
      ...operator('pulumi/pulumi-kubernetes-operator', { 'pulumi.com': ['stacks'] }),
      definition('pulumi.com/v1', 'Program'),
      saying(
        going('pulumi.com/v1', 'Stack', 'preview/pr-12', 'finalizer.stack.pulumi.com', {
          spec: { destroyOnFinalize: true, programRef: { name: 'site' } },
        }),
        'Stalled',
        'True',
        'SourceUnavailable',
        'unable to retrieve program for stack: Program.pulumi.com "site" not found',
      ),
    ],
    cause: /Program\/site/,
    says: /gone/,
    remedy: /^Restore Program/,
  },
  {
    source: 'pulumi-kubernetes-operator 753: the controller waits for a workspace that was deleted',
    objects: () => [
      ...operator('pulumi/pulumi-kubernetes-operator', { 'pulumi.com': ['stacks'] }),
      saying(
        going('pulumi.com/v1', 'Stack', 'preview/pr-12', 'finalizer.stack.pulumi.com'),
        'Reconciling',
        'True',
        'StackProcessing',
        'waiting for workspace readiness',
      ),
    ],
    cause: /Stack/,
    says: /waiting for workspace/,
    remedy: /restart/,
  },
  {
    source: 'aws-load-balancer-controller 2220: the delete of a security group times out',
    objects: () => [
      ...operator('kube-system/aws-load-balancer-controller', {
        'networking.k8s.io': ['ingresses'],
        'elbv2.k8s.aws': ['targetgroupbindings'],
      }),
      going('networking.k8s.io/v1', 'Ingress', 'shop/sidecar', 'ingress.k8s.aws/resources'),
    ],
    logs: {
      'kube-system/aws-load-balancer-controller': [
        JSON.stringify({
          level: 'error',
          ts: Date.parse(ago(60)) / 1000,
          msg: 'Reconciler error',
          controller: 'ingress',
          name: 'sidecar',
          namespace: 'shop',
          error: 'failed to delete securityGroup: timed out waiting for the condition',
        }),
      ],
    },
    cause: /Ingress\/sidecar/,
    says: /securityGroup/,
    remedy: /still uses/,
  },
  {
    source: 'provider-kubernetes 76: an Object cannot release a Secret that is gone',
    objects: () => [
      unready(
        going(
          'kubernetes.crossplane.io/v1alpha1',
          'Object',
          'copy',
          'finalizer.managedresource.crossplane.io',
          {
            spec: {
              forProvider: {},
              references: [
                { patchesFrom: { apiVersion: 'v1', kind: 'Secret', name: 'conn', namespace: 'default' } },
              ],
            },
          },
        ),
        'ReconcileError',
        'cannot remove finalizer from Object: cannot get referenced resource: secrets "conn" not found',
        HOUR,
        'Synced',
      ),
    ],
    cause: /Secret\/conn/,
    says: /gone/,
    remedy: /Restore Secret|remove the finalizer/,
  },
  {
    source: 'openstack-resource-controller 184: the Secret with the credentials never existed',
    objects: () => [
      ...operator('orc-system/orc-controller-manager', { 'openstack.k-orc.cloud': ['networks'] }),
      going('openstack.k-orc.cloud/v1alpha1', 'Network', 'shop/net', 'openstack.k-orc.cloud/network', {
        spec: { cloudCredentialsRef: { cloudName: 'openstack', secretName: 'clouds' } },
      }),
    ],
    logs: {
      'orc-system/orc-controller-manager': [reconcilerError('Network shop/net', 'Secret "clouds" not found')],
    },
    cause: /Secret\/clouds/,
    says: /gone/,
    remedy: /Restore Secret/,
  },
  {
    source: 'openstack-resource-controller 226: a subnet is guarded for an interface that it owns',
    objects: () => {
      const subnet = held(
        going('openstack.k-orc.cloud/v1alpha1', 'Subnet', 'shop/inner', 'openstack.k-orc.cloud/subnet'),
        'openstack.k-orc.cloud/routerinterface',
      );
      return [
        ...operator('orc-system/orc-controller-manager', {
          'openstack.k-orc.cloud': ['subnets', 'routerinterfaces'],
        }),
        subnet,
        ownedBy(
          subnet,
          held(
            object('openstack.k-orc.cloud/v1alpha1', 'RouterInterface', 'shop/inner-subnet', {
              spec: { subnetRef: 'inner' },
            }),
            'openstack.k-orc.cloud/routerinterface',
          ),
        ),
      ];
    },
    cause: /RouterInterface/,
    says: /inner-subnet/,
    remedy: /delete routerinterface/i,
  },
  {
    source: 'aws-network-policy-agent 568: the feature whose controller removes the finalizer was turned off',
    objects: () => [
      ...operator('kube-system/aws-node', { 'networking.k8s.aws': ['policyendpoints'] }),
      going('networking.k8s.io/v1', 'NetworkPolicy', 'shop/deny', 'networking.k8s.aws/resources'),
    ],
    cause: /deny/,
    says: /turned off|uninstalled|no controller/,
    remedy: /remove the finalizer/i,
  },
  {
    source:
      'multicluster-gateway-controller 162: a record with no endpoints was never made, and cannot be deleted',
    objects: () => [
      ...operator('mgc/mgc-controller-manager', { 'kuadrant.io': ['dnsrecords'] }),
      going('kuadrant.io/v1alpha1', 'DNSRecord', 'mgc/myapp.example.net', 'kuadrant.io/dns-record'),
    ],
    logs: {
      'mgc/mgc-controller-manager': [
        reconcilerError(
          'DNSRecord mgc/myapp.example.net',
          'failed to update record in route53 hosted zone /hostedzone/Z049: no endpoints',
        ),
      ],
    },
    cause: /myapp/,
    says: /no endpoints/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'dns-operator 267: the namespace swept away the credentials of a record',
    objects: () => [
      ...operator('kuadrant/dns-operator', { 'kuadrant.io': ['dnsrecords'] }),
      goingNamespace('test'),
      going('kuadrant.io/v1alpha1', 'DNSRecord', 'test/wild', 'kuadrant.io/dns-record', {
        spec: { providerRef: { name: 'aws-credentials' } },
      }),
    ],
    cause: /aws-credentials|wild/,
    says: /(Secret|providerRef).*gone/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'azure-service-operator 1273: the resource is outside the scope of the credentials',
    objects: () => [
      ...aso,
      going('azure.microsoft.com/v1alpha1', 'CosmosDB', 'shop/db', 'azure.microsoft.com/finalizer', {
        status: { message: AZURE_403 },
      }),
    ],
    cause: /CosmosDB\/db/,
    says: /not authorized/,
    remedy: /access/,
  },
  {
    source: 'azure-service-operator 1267: a user names a resource group that the operator may not read',
    objects: () => {
      const user = going(
        'azure.microsoft.com/v1alpha1',
        'MySQLUser',
        'monitoring/grafana',
        'azure.microsoft.com/finalizer',
      );
      return [
        ...aso,
        user,
        event(
          user,
          'FailedDelete',
          `Failed to delete resource: 1 error occurred:\n\t* mysql.DatabasesClient#Get: ${AZURE_403}`,
        ),
      ];
    },
    cause: /grafana/,
    says: /not authorized/,
    remedy: /access/,
  },
  {
    source: 'azure-service-operator 804: the resource group of a storage account never existed',
    objects: () => [
      ...aso,
      going('azure.microsoft.com/v1alpha1', 'Storage', 'default/st21', 'azure.microsoft.com/finalizer', {
        status: {
          state: 'NotReady',
          message: `storage.AccountsClient#Create: Failure sending request: StatusCode=404 -- Original Error: Code="ResourceGroupNotFound" Message="Resource group 'helm222' could not be found."`,
        },
      }),
    ],
    cause: /st21/,
    says: /gone already|never created/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'knative-gcp 281: the namespace swept away the Secret of a topic',
    objects: () => [
      ...operator('cloud-run-events/controller', { 'pubsub.cloud.run': ['topics'] }),
      goingNamespace('shop'),
      going('pubsub.cloud.run/v1alpha1', 'Topic', 'shop/orders', 'topic-controller', {
        spec: { secret: { name: 'google-cloud-key', key: 'key.json' } },
      }),
    ],
    cause: /google-cloud-key|orders/,
    says: /Secret.*gone/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'aws-iam-operator 6: a role still has a policy',
    objects: () => [
      ...iam,
      going('aws-iam.redradrat.xyz/v1beta1', 'Role', 'default/role-sample1', 'role.aws-iam.redradrat.xyz'),
    ],
    logs: {
      'iam/aws-iam-operator': [
        `${ago(60)}\tERROR\tcontrollers.Role\tunable to delete Role\t{"role": "default/role-sample1", "error": "DeleteConflict: Cannot delete entity, must detach all policies first.\\n\\tstatus code: 409, request id: 52f7"}`,
      ],
    },
    cause: /role-sample1/,
    says: /depends on it.*detach all policies/,
    remedy: /^Remove what still depends/,
  },
  {
    source: 'aws-controllers-k8s 1910: a role still has inline policies',
    objects: () =>
      ackRole('DeleteConflict: Cannot delete entity, must delete policies first.\n\tstatus code: 409'),
    cause: /compute/,
    says: /depends on it.*policies/,
    remedy: /^Remove what still depends/,
  },
  {
    source: 'iam-controller 181: an instance profile that EKS left behind holds a role',
    objects: () =>
      ackRole('DeleteConflict: Cannot delete entity, must remove roles from instance profile first.'),
    cause: /compute/,
    says: /depends on it.*instance profile/,
    remedy: /^Remove what still depends/,
  },
  {
    source: 'aws-iam-operator 18: a policy is deleted before its attachment',
    objects: () => [
      ...iam,
      going('aws-iam.redradrat.xyz/v1beta1', 'Policy', 'default/reader', 'policy.aws-iam.redradrat.xyz'),
      held(
        object('aws-iam.redradrat.xyz/v1beta1', 'PolicyAttachment', 'default/app-reader', {
          spec: { policy: { name: 'reader', namespace: 'default' } },
        }),
        'policyattachment.aws-iam.redradrat.xyz',
      ),
    ],
    cause: /PolicyAttachment/,
    says: /held/,
    remedy: /delete/,
  },
];
