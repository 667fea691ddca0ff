# Finished applications go away after a week, and keep their history in the event log.
apiVersion: tidegate.dev/v1
kind: Policy
metadata:
  name: job-clean-up
spec:
  match:
    kinds: [SparkApplication]
  defaults:
    spec:
      timeToLiveSeconds: 604800
      sparkConf:
        spark.eventLog.enabled: "true"
        spark.eventLog.dir: s3a://spark-history/events
