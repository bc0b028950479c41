apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: widgets.example.com }
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Widget, plural: widgets }
  versions:
    - name: v1
      served: true
      storage: true
      schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } }
---
apiVersion: v1
kind: ServiceAccount
metadata: { name: manager }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: manager }
rules:
  - { apiGroups: [example.com], resources: [widgets], verbs: [get, list, watch, patch] }
  - { apiGroups: [''], resources: [services], verbs: [get, list, watch, patch] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: manager }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: manager }
subjects:
  - { kind: ServiceAccount, name: manager, namespace: ops }
  - { kind: User, name: MARKER-person }
---
apiVersion: v1
kind: Secret
metadata: { name: cloud-token }
stringData: { token: MARKER-secret }
---
apiVersion: v1
kind: ConfigMap
metadata: { name: settings }
data: { url: MARKER-setting }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: controller }
spec:
  selector: { matchLabels: { run: controller } }
  template:
    metadata:
      labels: { run: controller }
      annotations: { example.com/token: MARKER-annotation }
    spec:
      serviceAccountName: manager
      containers:
        - name: manager
          image: example.org/manager:MARKER-tag
          command: [manager, MARKER-command]
          args: [--password=MARKER-argument]
          env:
            - { name: PASSWORD, value: MARKER-variable }
            - { name: TOKEN, valueFrom: { secretKeyRef: { name: cloud-token, key: token } } }
          livenessProbe:
            httpGet: { port: 80, httpHeaders: [{ name: Authorization, value: MARKER-header }] }
      volumes:
        - { name: settings, configMap: { name: settings } }
        - { name: store, csi: { driver: example.com, volumeAttributes: { key: MARKER-attribute } } }
