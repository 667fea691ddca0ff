apiVersion: tidegate.dev/v1
kind: PolicyTest
metadata:
  name: spot-executors
spec:
  policy: spot-executors
  base:
    apiVersion: v1
    kind: Pod
    metadata: {name: app}
    spec:
      containers: [{name: app, image: "registry.example.com/app:1.0"}]
  cases:
    - name: an executor, after the API server's own two tolerations
      object: {metadata: {labels: {spark-role: executor}}}
      mutated: {"spec.tolerations[2].key": example.com/spot}
    - name: a driver
      object: {metadata: {labels: {spark-role: driver}}}
      absent: ["spec.tolerations[2]"]
