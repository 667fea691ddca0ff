apiVersion: tidegate.dev/v1
kind: PolicyTest
metadata:
  name: pinned-images
spec:
  policy: pinned-images
  base:
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    metadata: {name: etl, namespace: jobs}
    spec: {}
  cases:
    - name: a version
      object: {spec: {image: "spark:4.0.1"}}
    - name: a registry's port is no tag
      object: {spec: {image: "registry.example.com:5000/spark"}}
      findings: [{rule: tag, field: spec.image}]
    - name: latest, in Flink
      object: {apiVersion: flink.shang12360.cn/v1, kind: FlinkSession, spec: {image: "flink:latest"}}
      findings: [{rule: tag, field: spec.image}]
    - name: a role's own image
      object: {spec: {image: "spark:4.0.1", executor: {image: spark}}}
      findings: [{rule: role-tag, field: spec.executor.image}]
