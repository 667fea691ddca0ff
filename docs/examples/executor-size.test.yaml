apiVersion: tidegate.dev/v1
kind: PolicyTest
metadata:
  name: executor-size
spec:
  policy: executor-size
  base:
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    metadata: {name: etl, namespace: jobs}
    spec: {}
  cases:
    - name: a JVM job gets a tenth on top
      object: {spec: {executor: {memory: 24g}}}
    - name: a Python job gets four tenths
      object: {spec: {mainApplicationFile: "local:///job.py", executor: {memory: 24g}}}
      findings: [{rule: fits-a-node, field: spec.executor.memory, message: 34406m}]
