{{- with .Values.rules }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ printf "%s-rules" (include "teardown.name" $) | quote }}
  namespace: {{ $.Release.Namespace | quote }}
  labels:
    {{- include "teardown.labels" $ | nindent 4 }}
data:
  rules.yaml: |
    {{- toYaml (dict "version" 1 "rules" .) | nindent 4 }}
{{- end }}
