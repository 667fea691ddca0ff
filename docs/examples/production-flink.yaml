# Flink in production survives its JobManager, and only operators delete it.
apiVersion: tidegate.dev/v1
kind: Policy
metadata:
  name: production-flink
spec:
  match:
    kinds: [FlinkSession]
    operations: [CREATE, UPDATE, DELETE]
    namespaceSelector:
      matchLabels: {environment: production}
  rules:
    - name: ha
      field: spec.ha.type
      when: object != null
      assert: flink.options(object.spec)[?'high-availability.type'].value.orValue('none').lowerAscii() != 'none'
      message: production needs HA; use kubernetes or zookeeper
    - name: deletion
      when: request.operation == 'DELETE'
      # Kubernetes' own controllers delete it along with its namespace.
      assert: sets.intersects(request.userInfo.?groups.orValue([]), ['flink-operators', 'system:serviceaccounts:kube-system'])
      message: only the group flink-operators may delete a production cluster
