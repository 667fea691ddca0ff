# Each team has a ceiling on executors. The team is a label on the namespace, which its users cannot edit.
apiVersion: tidegate.dev/v1
kind: Policy
metadata:
  name: executor-caps
spec:
  match:
    kinds: [SparkApplication]
    templates: true
  params:
    teams: {research: 200}
    others: 20
  variables:
    - name: cap
      expression: params.teams[?namespaceObject.metadata.?labels.team.orValue('')].orValue(params.others)
  rules:
    - name: executors
      field: spec.{executor,dynamicAllocation,sparkConf}
      forEachFrom: >-
        value.filter(name, name in ['instances', 'maxExecutors', 'spark.executor.instances', 'spark.dynamicAllocation.maxExecutors'])
      fieldFrom: "'[' + item + ']'"
      assert: int(value[item]) <= variables.cap
      message: this team may run at most {{ variables.cap }} executors in one application
    - name: bounded
      field: spec.dynamicAllocation.maxExecutors
      required: true
      when: >-
        (object.spec.?dynamicAllocation.enabled.orValue(false)
          || object.spec.?sparkConf['spark.dynamicAllocation.enabled'].orValue('').lowerAscii() == 'true')
          && !object.spec.?sparkConf['spark.dynamicAllocation.maxExecutors'].hasValue()
      message: dynamic allocation has no ceiling of its own; set one of at most {{ variables.cap }}
    - name: bound-in-effect
      field: spec.dynamicAllocation.maxExecutors
      assert: value == null || object.spec.dynamicAllocation.?enabled.orValue(false)
      message: this bound counts only beside `enabled`; set that field to true
