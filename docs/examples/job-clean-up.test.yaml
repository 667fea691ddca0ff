apiVersion: tidegate.dev/v1
kind: PolicyTest
metadata:
  name: job-clean-up
spec:
  policy: job-clean-up
  base:
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    metadata: {name: etl, namespace: jobs}
    spec: {}
  cases:
    - name: what the author set stays
      object: {spec: {sparkConf: {spark.eventLog.enabled: "false"}}}
      mutated:
        spec.timeToLiveSeconds: 604800
        spec.sparkConf: {spark.eventLog.enabled: "false", spark.eventLog.dir: "s3a://spark-history/events"}
