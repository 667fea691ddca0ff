{{- with .Values.webhook }}
{{- if and .enabled (eq .certificate.mode "cert-manager") }}
{{- if not .certificate.issuerRef }}
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {{- include "tidegate.metadata" (list $ "webhook") | nindent 2 }}
spec:
  selfSigned: {}
{{- end }}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {{- include "tidegate.metadata" (list $ "webhook") | nindent 2 }}
spec:
  secretName: tidegate-issued-tls
  commonName: tidegate-webhook
  dnsNames: [tidegate-webhook.{{ $.Release.Namespace }}.svc]
  privateKey: {algorithm: ECDSA, size: 256, rotationPolicy: Always}
  usages: [digital signature, server auth]
  issuerRef: {{ .certificate.issuerRef | default (dict "kind" "Issuer" "name" "tidegate-webhook") | toJson }}
{{- end }}
{{- end }}
