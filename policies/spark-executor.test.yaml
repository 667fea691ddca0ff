apiVersion: tidegate.dev/v1
kind: PolicyTest
metadata:
  name: spark-executor
spec:
  policy: spark-executor
  base:
    apiVersion: v1
    kind: Pod
    metadata:
      name: demo-exec-1
      labels: {spark-role: executor, sparkoperator.k8s.io/launched-by-spark-operator: "true"}
    spec:
      containers:
        - {name: log, image: log:1}
        - name: spark-kubernetes-executor
          image: spark:4.0.1
          ports: [{name: blockmanager, containerPort: 7079, protocol: TCP}]
          resources: {requests: {memory: 1408Mi}, limits: {memory: 1408Mi}}
  cases:
    - name: an executor with nothing noted is left alone
      mutated:
        spec.containers[1].resources.limits.memory: 1408Mi
    - name: the limit and the ports are put back, on Spark's container only
      object:
        metadata:
          annotations:
            tidegate.dev/memory-limit: 2Gi
            tidegate.dev/ports: '[{"name": "jmx-exporter", "containerPort": 8090, "protocol": "TCP"}]'
      mutated:
        spec.containers[1].resources.limits.memory: 2Gi
        spec.containers[1].ports:
          - {name: blockmanager, containerPort: 7079, protocol: TCP}
          - {name: jmx-exporter, containerPort: 8090, protocol: TCP}
      absent: ["spec.containers[0].ports", "spec.containers[0].resources.limits"]
    - name: a limit below the request is not applied
      object: {metadata: {annotations: {tidegate.dev/memory-limit: 1Gi}}}
      mutated:
        spec.containers[1].resources.limits.memory: 1408Mi
