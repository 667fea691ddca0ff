# Whoever can list SparkApplications can read their properties.
apiVersion: tidegate.dev/v1
kind: Policy
metadata:
  name: no-inline-secrets
spec:
  match:
    kinds: [SparkApplication]
    templates: true
  rules:
    - name: property
      forEach: spec.{sparkConf,hadoopConf}
      reason: Forbidden
      assert: "!key.matches(r'(?i)(password|secret[.]key|token)$') || value.startsWith('${env:')"
      message: put it in a Secret, and pass it with envSecretKeyRefs
