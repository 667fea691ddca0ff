# Koordinator's four priority bands. These classes never evict a running pod.
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: koord-prod
value: 9000
preemptionPolicy: Never
description: Latency-sensitive services and Flink
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: koord-mid
value: 7000
preemptionPolicy: Never
description: Spark drivers and other long-running work
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: koord-batch
value: 5000
preemptionPolicy: Never
description: Spark executors and other batch work
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: koord-free
value: 3000
preemptionPolicy: Never
description: Work that runs on what is left over
