# Refuses what could never start. An application that only has to wait for room is held by the controller.
apiVersion: tidegate.dev/v1
kind: Policy
metadata:
  name: spark-quota
spec:
  match:
    kinds: [sparkoperator.k8s.io/SparkApplication]
    templates: true
  reads: [ResourceQuota, LimitRange]

  variables:
    - name: spec
      expression: object.?spec.orValue({})
    # Which pods a scoped quota covers is settled only when they are admitted.
    - name: quotas
      expression: >-
        !cluster.has('ResourceQuota') ? [] : cluster.list('ResourceQuota')
          .filter(quota, quota.?spec.scopes.orValue([]) == [] && !quota.?spec.scopeSelector.hasValue())
    - name: cpuLimitQuotas
      expression: variables.quotas.filter(quota, 'limits.cpu' in quota.?spec.hard.orValue({}))
    - name: hasDefaultCpuLimit
      expression: >-
        cluster.has('LimitRange') && cluster.list('LimitRange').exists(range, range.?spec.limits.orValue([])
          .exists(limit, limit.?type == optional.of('Container') && limit.?default.cpu.or(limit.?max.cpu).hasValue()))

  rules:
    - name: fits
      field: spec
      # An application that a quota has shrunk under can still be suspended or edited.
      forEachFrom: >-
        variables.quotas.map(quota, spark.quotaExcess(variables.spec, quota).filter(excess,
          oldObject == null || !(excess in spark.quotaExcess(oldObject.?spec.orValue({}), quota)))).flatten()
      reason: Forbidden
      sensitive: true
      assert: "false"
      message: >-
        the driver and first executors need {{ item.resource }}={{ item.requested }}, but ResourceQuota
        {{ item.quota }} allows {{ item.hard }} in all ({{ item.used }} is used); ask for fewer or smaller
        executors, or raise the quota
    - name: cpu-limit
      forEachFrom: "variables.cpuLimitQuotas == [] || variables.hasDefaultCpuLimit ? [] : ['driver', 'executor']"
      fieldFrom: "'spec.' + item + '.coreLimit'"
      reason: Required
      assert: spark.podDemand(variables.spec, item).optMap(demand, 'limits.cpu' in demand).orValue(true)
      message: >-
        ResourceQuota {{ variables.cpuLimitQuotas[0].metadata.name }} counts limits.cpu, so it refuses every
        {{ item }} pod that has no CPU limit; set one
