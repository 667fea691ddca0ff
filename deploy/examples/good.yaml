# Admitted. Kubernetes' spellings become Flink's and Spark's, and defaults are filled in.
apiVersion: flink.shang12360.cn/v1
kind: FlinkSession
metadata:
  name: orders
spec:
  image: flink:1.20.3
  sa: flink
  resource:
    taskManager: {cpu: 500m, memory: 2Gi}
  s3:
    endPoint: https://s3.example.com
    bucket: flink
    credentialsSecret: {name: flink-s3}
  ha: {type: kubernetes}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata:
  name: etl
spec:
  type: Python
  sparkVersion: 4.0.1
  image: spark:4.0.1
  mainApplicationFile: local:///opt/spark/examples/src/main/python/pi.py
  driver: {serviceAccount: spark}
  executor: {instances: 2, memory: 1.5Gi}
---
# A pod like those that a Spark driver creates. It gets the BE class and the koord-batch priority.
apiVersion: v1
kind: Pod
metadata:
  name: etl-exec-1
  labels: {spark-role: executor}
spec:
  containers:
    - name: spark-kubernetes-executor
      image: spark:4.0.1
