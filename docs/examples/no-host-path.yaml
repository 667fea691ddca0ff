# Pods keep off the node's file system, with an exception for the log shipper.
apiVersion: tidegate.dev/v1
kind: Policy
metadata:
  name: no-host-path
spec:
  match:
    kinds: [Pod]
    templates: true
  rules:
    - name: host-path
      forEach: spec.volumes
      field: hostPath
      reason: Forbidden
      assert: value == null
      message: use an emptyDir for scratch space, or a claim for data that lasts
---
apiVersion: tidegate.dev/v1
kind: PolicyException
metadata:
  name: log-shipper
spec:
  policy: no-host-path
  rule: host-path
  namespaces: [logging]
  names: ["shipper*"]
  expires: 2030-01-31
