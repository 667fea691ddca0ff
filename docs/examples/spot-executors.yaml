# Executors may run on spot nodes, since Spark survives losing one. Drivers may not.
apiVersion: tidegate.dev/v1
kind: Policy
metadata:
  name: spot-executors
spec:
  match:
    kinds: [Pod]
    objectSelector:
      matchLabels: {spark-role: executor}
  failurePolicy: Ignore
  mutations:
    - name: tolerate
      merge: spec.tolerations
      value: [{key: example.com/spot, operator: Exists, effect: NoSchedule}]
