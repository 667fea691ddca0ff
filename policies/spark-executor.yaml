# Spark overwrites the memory limit and the ports of an executor's pod template. The controller notes them in
# annotations, and they are put back here.
apiVersion: tidegate.dev/v1
kind: Policy
metadata:
  name: spark-executor
spec:
  match:
    kinds: [Pod]
    operations: [CREATE]
    objectSelector:
      matchLabels: {spark-role: executor, sparkoperator.k8s.io/launched-by-spark-operator: "true"}
  failurePolicy: Ignore

  variables:
    - name: annotations
      expression: object.?metadata.annotations.orValue({})

  mutations:
    - name: memory-limit
      set: spec.containers[*].resources.limits.memory
      # An executor of a larger resource profile keeps the limit that Spark gave it.
      when: >-
        item.name == 'spark-kubernetes-executor' && variables.annotations[?'tidegate.dev/memory-limit'].optMap(limit,
          isQuantity(limit) && !quantity(limit).isLessThan(quantity(item.?resources.requests.memory.orValue('0')))
        ).orValue(false)
      from: variables.annotations['tidegate.dev/memory-limit']
    - name: ports
      merge: spec.containers[*].ports
      when: item.name == 'spark-kubernetes-executor' && 'tidegate.dev/ports' in variables.annotations
      from: json.parse(variables.annotations['tidegate.dev/ports'])
