apiVersion: tidegate.dev/v1
kind: PolicyTest
metadata:
  name: executor-caps
spec:
  policy: executor-caps
  base:
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    metadata: {name: etl, namespace: jobs}
    spec: {}
  context:
    - {apiVersion: v1, kind: Namespace, metadata: {name: jobs}}
    - {apiVersion: v1, kind: Namespace, metadata: {name: lab, labels: {team: research}}}
  cases:
    - name: above the usual cap
      object: {spec: {executor: {instances: 21}}}
      findings: [{rule: executors, field: spec.executor.instances, message: at most 20}]
    - name: the same through sparkConf
      object: {spec: {sparkConf: {spark.executor.instances: "21"}}}
      findings: [{rule: executors, field: "spec.sparkConf[spark.executor.instances]"}]
    - name: a team with a higher cap
      object: {metadata: {namespace: lab}, spec: {dynamicAllocation: {enabled: true, maxExecutors: 200}}}
    - name: no ceiling
      object: {spec: {dynamicAllocation: {enabled: true}}}
      findings: [{rule: bounded, field: spec.dynamicAllocation.maxExecutors}]
    - name: a ceiling that Spark would never see
      object: {spec: {dynamicAllocation: {maxExecutors: 5}, sparkConf: {spark.dynamicAllocation.enabled: "true"}}}
      findings: [{rule: bound-in-effect, field: spec.dynamicAllocation.maxExecutors}]
