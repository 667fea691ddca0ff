{{/* Names are fixed, since a cluster has one registration and so one release. */}}

{{/* Takes a component's name. */}}
{{- define "tidegate.labels" -}}
app.kubernetes.io/name: tidegate
app.kubernetes.io/component: {{ . }}
{{- end }}

{{/* Takes (list $ component), and optionally a name. */}}
{{- define "tidegate.metadata" -}}
name: {{ if gt (len .) 2 }}{{ index . 2 }}{{ else }}tidegate-{{ index . 1 }}{{ end }}
namespace: {{ (first .).Release.Namespace | quote }}
labels: {{- include "tidegate.labels" (index . 1) | nindent 2 }}
{{- end }}

{{/* "true" unless something else made the object. Takes (list $ apiVersion kind namespace name). */}}
{{- define "tidegate.mayOwn" -}}
{{- $release := (first .).Release }}
{{- $found := lookup (index . 1) (index . 2) (index . 3) (index . 4) }}
{{- $owner := printf "%s/%s" (dig "metadata" "annotations" "meta.helm.sh/release-namespace" "" $found) (dig "metadata" "annotations" "meta.helm.sh/release-name" "" $found) }}
{{- if or (not $found) (eq $owner (printf "%s/%s" $release.Namespace $release.Name)) }}true{{ end }}
{{- end }}

{{/* The annotations of an object that outlives the release. */}}
{{- define "tidegate.keep" -}}
helm.sh/resource-policy: keep
argocd.argoproj.io/sync-options: Delete=false,Prune=false
{{- end }}

{{/* A role and its binding. Takes a dict of name, component, rules, account, home and, for a Role, namespace. */}}
{{- define "tidegate.grant" -}}
{{- $kind := ternary "Role" "ClusterRole" (hasKey . "namespace") }}
{{- range list $kind (print $kind "Binding") }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ . }}
metadata:
  name: {{ $.name }}
  {{- with $.namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels: {{- include "tidegate.labels" $.component | nindent 4 }}
  {{- if $.keep }}
  annotations: {{- include "tidegate.keep" . | nindent 4 }}
  {{- end }}
{{- if eq . $kind }}
rules: {{- trim $.rules | nindent 2 }}
{{- else }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ $.name }}}
subjects:
  - {kind: ServiceAccount, name: {{ quote $.account }}, namespace: {{ quote $.home }}}
{{- end }}
{{- end }}
{{- end }}

{{/* Grants a template's rules to a component. Takes (list $ component template), then for a Role its namespace and name. */}}
{{- define "tidegate.allow" -}}
{{- $name := print "tidegate-" (index . 1) }}
{{- $grant := dict "name" $name "component" (index . 1) "account" $name "home" (first .).Release.Namespace "rules" (include (index . 2) (first .)) }}
{{- if gt (len .) 3 }}{{ $_ := set $grant "namespace" (index . 3) }}{{ end }}
{{- if gt (len .) 4 }}{{ $_ := set $grant "name" (index . 4) }}{{ end }}
{{- include "tidegate.grant" $grant }}
{{- end }}

{{- define "tidegate.leaseRules" -}}
- {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create]}
- {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [{{ . }}], verbs: [get, patch]}
{{- end }}

{{/* A pod template as far as its container's ports. Takes a dict of root, component, env, security, labels and annotations. */}}
{{- define "tidegate.pod" -}}
{{- $values := .root.Values }}
{{- $own := index $values .component }}
{{- $security := dict "runAsNonRoot" true "allowPrivilegeEscalation" false "readOnlyRootFilesystem" true "capabilities" (dict "drop" (list "ALL")) "seccompProfile" (dict "type" "RuntimeDefault") }}
{{- range list .security $own.securityContext }}{{ range $key, $value := . }}{{ $_ := set $security $key $value }}{{ end }}{{ end -}}
metadata:
  labels: {{- merge (include "tidegate.labels" .component | fromYaml) (.labels | default dict) ($own.podLabels | default dict) | toYaml | nindent 4 }}
  {{- with merge (.annotations | default dict) ($own.podAnnotations | default dict) }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  serviceAccountName: tidegate-{{ .component }}
  enableServiceLinks: false
  {{- with $own.priorityClassName | default (ternary "tidegate" "" $values.priorityClasses.own) }}
  priorityClassName: {{ quote . }}
  {{- end }}
  nodeSelector: {{- merge (dict) ($own.nodeSelector | default dict) (dict "kubernetes.io/os" "linux") | toYaml | nindent 4 }}
  {{- range $key, $value := dict "imagePullSecrets" $values.imagePullSecrets "tolerations" $own.tolerations "affinity" $own.affinity }}
  {{- with $value }}
  {{ $key }}: {{- toYaml . | nindent 4 }}
  {{- end }}
  {{- end }}
  containers:
    - name: {{ .component }}
      {{- with $values.image }}
      image: {{ ternary (printf "%s@%s" .repository .digest) (printf "%s:%v" .repository (.tag | default $.root.Chart.AppVersion)) (not (empty .digest)) | quote }}
      imagePullPolicy: {{ .pullPolicy }}
      {{- end }}
      args: {{ concat (list .component) ($own.extraArgs | default list) | toJson }}
      env:
        {{- range $name, $value := merge (dict "TIDEGATE_LOG_LEVEL" $values.logLevel) .env }}
        {{- if kindIs "map" $value }}
        - {name: {{ $name }}, valueFrom: {{ toJson $value }}}
        {{- else if $value }}
        - {name: {{ $name }}, value: {{ $value | toString | replace "$" "$$" | toJson }}}
        {{- end }}
        {{- end }}
        {{- with $own.extraEnv }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      resources: {{- toYaml $own.resources | nindent 8 }}
      securityContext: {{- toYaml $security | nindent 8 }}
      readinessProbe: {httpGet: {path: /readyz, port: admin}, periodSeconds: 2, timeoutSeconds: 3}
      livenessProbe: {httpGet: {path: /healthz, port: admin}, periodSeconds: 10, timeoutSeconds: 5, failureThreshold: 6}
      ports:
        - {name: admin, containerPort: 8080}
{{- end }}
