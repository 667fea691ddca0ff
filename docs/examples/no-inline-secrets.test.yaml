apiVersion: tidegate.dev/v1
kind: PolicyTest
metadata:
  name: no-inline-secrets
spec:
  policy: no-inline-secrets
  base:
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    metadata: {name: etl, namespace: jobs}
    spec: {}
  cases:
    - name: a key in clear
      object: {spec: {hadoopConf: {fs.s3a.secret.key: example}}}
      findings: [{rule: property, field: "spec.hadoopConf[fs.s3a.secret.key]"}]
    - name: a reference to the environment
      object: {spec: {sparkConf: {spark.ssl.keyPassword: "${env:KEY_PASSWORD}"}}}
