{{- with .Values.priorityClasses }}
{{- $wanted := . }}
{{- range list
  (list "koord-prod" 9000 .preemptionPolicy "Latency-sensitive services and Flink")
  (list "koord-mid" 7000 .preemptionPolicy "Spark drivers and other long-running work")
  (list "koord-batch" 5000 .preemptionPolicy "Spark executors and other batch work")
  (list "koord-free" 3000 .preemptionPolicy "Work that runs on what is left over")
  (list "tidegate" 1000000 "Never" "Tidegate's own pods, which go before those that they admit")
}}
{{- if and (ternary $wanted.own $wanted.create (eq (first .) "tidegate")) (include "tidegate.mayOwn" (list $ "scheduling.k8s.io/v1" "PriorityClass" "" (first .))) }}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: {{ first . }}
  annotations: {{- include "tidegate.keep" . | nindent 4 }}
value: {{ index . 1 }}
preemptionPolicy: {{ index . 2 }}
description: {{ index . 3 }}
{{- end }}
{{- end }}
{{- end }}
