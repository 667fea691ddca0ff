# Every job says who pays for it. A namespace's labels serve as its jobs' defaults.
apiVersion: tidegate.dev/v1
kind: Policy
metadata:
  name: cost-labels
spec:
  match:
    kinds: [SparkApplication, ScheduledSparkApplication, FlinkSession]
  mutations:
    - name: inherit
      default: metadata.labels.{team,cost-center}
      from: namespaceObject.metadata.labels[key]
  rules:
    - name: present
      field: metadata.labels.{team,cost-center}
      required: true
      message: label the job or its namespace with its {{ key }}
