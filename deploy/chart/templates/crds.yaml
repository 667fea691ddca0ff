{{- /* Templates, and not the crds folder, so that an upgrade brings new fields. */}}
{{- if .Values.crds.install }}
{{- range .Files.Get "files/crds.yaml" | splitList "\n---\n" | rest }}
{{- $definition := fromYaml . }}
{{- if include "tidegate.mayOwn" (list $ $definition.apiVersion $definition.kind "" $definition.metadata.name) }}
{{- $_ := set $definition.metadata "annotations" (merge (include "tidegate.keep" . | fromYaml) ($definition.metadata.annotations | default dict)) }}
---
{{ toYaml $definition }}
{{- end }}
{{- end }}
{{- end }}
