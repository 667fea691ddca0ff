# An executor must fit on a node, by what Spark really requests and not by its heap alone.
apiVersion: tidegate.dev/v1
kind: Policy
metadata:
  name: executor-size
spec:
  match:
    kinds: [SparkApplication]
    templates: true
  params:
    nodeMiB: 30000
  variables:
    - name: request
      expression: spark.podMebibytes(object.spec, 'executor').orValue(0)
  rules:
    - name: fits-a-node
      field: spec.executor.memory
      assert: variables.request <= params.nodeMiB
      message: with overhead an executor asks for {{ variables.request }}m, and a node has {{ params.nodeMiB }}m
