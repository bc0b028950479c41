{{- /* A run locks its objects with Leases. The server writes them for a person who may not. */}}
{{- if and .Values.impersonation.enabled (not .Values.readOnly) }}
{{- $name := printf "%s:locks" (include "teardown.clusterName" .) -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name | quote }}
  namespace: default
  labels:
    {{- include "teardown.labels" . | nindent 4 }}
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [list, create, patch, delete]
---
{{ include "teardown.binding" (dict "root" . "kind" "Role" "name" $name "namespace" "default") }}
{{- end }}
