{{- include "teardown.checks" . -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "teardown.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicaCount }}
  strategy:
    # A replica that is ready is there to take over the runs of one that goes.
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  selector:
    matchLabels:
      {{- include "teardown.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "teardown.labels" . | nindent 8 }}
      {{- $annotations := deepCopy .Values.podAnnotations }}
      {{- /* The rules are read at the start, so a change to them has to replace the Pods. */}}
      {{- with .Values.rules }}{{ $_ := set $annotations "checksum/rules" (toJson . | sha256sum) }}{{ end }}
      {{- with $annotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ include "teardown.name" . }}
      automountServiceAccountToken: true
      # A Service named teardown would set variables that start with TEARDOWN_.
      enableServiceLinks: false
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ . | quote }}
        {{- end }}
      {{- end }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: teardown
          {{- with .Values.image }}
          image: {{ ternary (printf "%s:%s" .repository (.tag | default $.Chart.AppVersion)) (printf "%s@%s" .repository .digest) (empty .digest) | quote }}
          imagePullPolicy: {{ .pullPolicy }}
          {{- end }}
          args:
            {{- include "teardown.args" . | nindent 12 }}
          env:
            {{- include "teardown.env" . | nindent 12 }}
          ports:
            - name: http
              containerPort: 8080
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 90
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: state
              mountPath: /state
            {{- if .Values.rules }}
            - name: rules
              mountPath: /rules
              readOnly: true
            {{- end }}
            {{- if .Values.oidc.caConfigMap }}
            - name: oidc-ca
              mountPath: /oidc
              readOnly: true
            {{- end }}
      volumes:
        - name: state
          emptyDir:
            sizeLimit: 1Gi
        {{- if .Values.rules }}
        - name: rules
          configMap:
            name: {{ printf "%s-rules" (include "teardown.name" .) | quote }}
        {{- end }}
        {{- with .Values.oidc.caConfigMap }}
        - name: oidc-ca
          configMap:
            name: {{ . | quote }}
        {{- end }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "teardown.selector" . | nindent 14 }}
      {{- range $field := list "nodeSelector" "tolerations" "affinity" }}
      {{- with get $.Values $field }}
      {{ $field }}:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- end }}
