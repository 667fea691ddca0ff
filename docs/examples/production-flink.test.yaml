apiVersion: tidegate.dev/v1
kind: PolicyTest
metadata:
  name: production-flink
spec:
  policy: production-flink
  base:
    apiVersion: flink.shang12360.cn/v1
    kind: FlinkSession
    metadata: {name: orders, namespace: shop}
    spec: {ha: {type: kubernetes}}
  context:
    - {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {environment: production}}}
    - {apiVersion: v1, kind: Namespace, metadata: {name: sandbox}}
  cases:
    - name: with HA
    - name: without
      object: {spec: {ha: null}}
      findings: [{rule: ha, field: spec.ha.type}]
    - name: without, elsewhere
      object: {metadata: {namespace: sandbox}, spec: {ha: null}}
    - name: deleted by anyone
      delete: true
      findings: [{rule: deletion}]
    - name: deleted by an operator
      delete: true
      groups: [flink-operators]
