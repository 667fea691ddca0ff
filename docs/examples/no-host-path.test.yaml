apiVersion: tidegate.dev/v1
kind: PolicyTest
metadata:
  name: no-host-path
spec:
  policy: no-host-path
  base:
    apiVersion: v1
    kind: Pod
    metadata: {name: app}
    spec:
      containers: [{name: app, image: "registry.example.com/app:1.0"}]
  cases:
    - name: scratch space
      object: {spec: {volumes: [{name: scratch, emptyDir: {}}]}}
    - name: the node's logs
      object: {spec: &logs {volumes: [{name: logs, hostPath: {path: /var/log}}]}}
      findings: &refused [{rule: host-path, field: "spec.volumes[0].hostPath"}]
    - name: the shipper
      object: &shipper {metadata: {name: shipper-x7k2p, namespace: logging}, spec: *logs}
      now: 2030-01-30T23:59:59Z
    - name: the shipper, once its exception has ended
      object: *shipper
      now: 2030-01-31T00:00:00Z
      findings: *refused
