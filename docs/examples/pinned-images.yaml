# A job that is rerun tomorrow should run the same code.
apiVersion: tidegate.dev/v1
kind: Policy
metadata:
  name: pinned-images
spec:
  match:
    kinds: [SparkApplication, FlinkSession]
    templates: true
  rules:
    - name: tag
      field: spec.image
      assert: value.matches('(@sha256:.+|:[^/]+)$') && !value.endsWith(':latest')
      message: name a version or a digest, and not `latest`
    - name: role-tag
      field: spec.{driver,executor}.image
      assert: value.matches('(@sha256:.+|:[^/]+)$') && !value.endsWith(':latest')
      message: name a version or a digest, and not `latest`
