# Koordinator's node configuration. Each key holds JSON, and its reader passes over what it does not know.
apiVersion: tidegate.dev/v1
kind: Policy
metadata:
  name: slo-config
spec:
  match:
    kinds: [ConfigMap]
    names: [slo-controller-config]
  failurePolicy: Ignore

  # A field is a range of whole numbers, a list of choices, or {} for anything.
  params:
    otherKeys:
      - colocation-config
      - cpu-normalization-config
      - host-application-config
      - resource-amplification-config
      - system-config
    classes: [lsrClass, lsClass, beClass, systemClass, cgroupRoot]
    classFields:
      cpuQOS.enable: &flag {choices: [true, false]}
      cpuQOS.groupIdentity: {min: -1, max: 2}
      cpuQOS.schedIdle: &bit {min: 0, max: 1}
      cpuQOS.coreExpeller: *flag
      memoryQOS.enable: *flag
      memoryQOS.minLimitPercent: &percent {min: 0, max: 100}
      memoryQOS.lowLimitPercent: *percent
      memoryQOS.throttlingPercent: *percent
      memoryQOS.wmarkRatio: *percent
      memoryQOS.wmarkScalePermill: {min: 1, max: 1000}
      memoryQOS.wmarkMinAdj: {min: -25, max: 50}
      memoryQOS.priorityEnable: *bit
      memoryQOS.priority: {min: 0, max: 12}
      memoryQOS.oomKillGroup: *bit
      memoryQOS.pageCacheEnable: *flag
      memoryQOS.pageCacheLimitPercent: *percent
      memoryQOS.pageCacheLimitSize: {}
      memoryQOS.pageCacheReclaimSync: *flag
    strategyFields:
      resource-qos-config:
        policies.cpuPolicy: {choices: [groupIdentity, coreSched]}
        policies.netQOSPolicy: {}
      resource-threshold-config:
        enable: *flag
        cpuSuppressThresholdPercent: *percent
        cpuSuppressMinPercent: *percent
        cpuSuppressPolicy: {choices: [cpuset, cfsQuota]}
        memoryEvictThresholdPercent: *percent
        memoryEvictLowerPercent: *percent
        memoryAllocatableEvictThresholdPercent: {min: 0}
        memoryAllocatableEvictLowerPercent: {min: 0}
        cpuEvictBESatisfactionLowerPercent: *percent
        cpuEvictBESatisfactionUpperPercent: *percent
        cpuEvictBEUsageThresholdPercent: *percent
        cpuEvictTimeWindowSeconds: {min: 1}
        cpuEvictThresholdPercent: *percent
        cpuEvictLowerPercent: *percent
        cpuAllocatableEvictThresholdPercent: {min: 0}
        cpuAllocatableEvictLowerPercent: {min: 0}
        cpuEvictPolicy: {choices: [evictByRealLimit, evictByAllocatable]}
        evictEnabledPriorityThreshold: {}
        allocatableEvictPriorityThreshold: {}
      cpu-burst-config:
        policy: {choices: [none, cpuBurstOnly, cfsQuotaBurstOnly, auto]}
        cpuBurstPercent: {min: 1, max: 10000}
        cfsQuotaBurstPercent: {min: 100}
        cfsQuotaBurstPeriodSeconds: {min: -1}
        sharePoolThresholdPercent: *percent

  variables:
    - name: fields
      expression: >-
        params.strategyFields.transformMap(key, fields, [fields]
          + (key == 'resource-qos-config' ? params.classes : []).map(class,
            params.classFields.transformMapEntry(name, field, {class + '.' + name: field})))
          .transformMap(key, tables, tables.transformMapEntry(index, table, table))
    # Koordinator matches names in any case.
    - name: fieldsInLowerCase
      expression: >-
        variables.fields.transformMap(key, fields, fields.transformMapEntry(name, field, {name.lowerAscii(): field}))
    - name: documents
      expression: >-
        object.?data.orValue({}).transformMap(key, text,
          key in params.strategyFields && !json.problem(text).hasValue(), json.parse(text))
    # Every value in those documents, apart from the sections that are not checked.
    - name: settings
      expression: >-
        variables.documents.transformList(key, document, json.leaves(document)
          .filter(leaf, !leaf.path.matches(r'(?i)^nodeStrategies\[\d+\]\.(name$|nodeSelector\b)|\.(blkio|resctrl|network)QOS\b'))
          .map(leaf, [leaf.path.find(r'(?i)^(clusterStrategy|nodeStrategies\[\d+\])\.')].map(strategy, {
            'key': key, 'path': leaf.path, 'value': leaf.value, 'name': leaf.path.substring(size(strategy)),
            ?'field': strategy == '' ? optional.none()
              : variables.fieldsInLowerCase[key][?leaf.path.substring(size(strategy)).lowerAscii()]
          }))
        ).flatten(2)

  rules:
    - name: json
      forEach: data
      when: key in params.strategyFields || key in params.otherKeys
      assert: value == '' || !json.problem(value).hasValue() && type(json.parse(value)) == map
      message: "must be a JSON object{{ json.problem(value).optMap(problem, ': ' + problem).orValue('') }}"
    - name: range
      forEachFrom: variables.settings.filter(s, s.?field.min.hasValue())
      fieldFrom: "'data.' + item.key"
      sensitive: true
      assert: type(item.value) == int && item.value >= item.field.min && item.value <= item.field.?max.orValue(item.value)
      message: >-
        {{ item.path }} is {{ item.value }}, and must be a whole number from {{ item.field.min }}
        {{ item.field.?max.optMap(max, 'to ' + string(max)).orValue('up') }}, with no quotes
    - name: choice
      forEachFrom: variables.settings.filter(s, s.?field.choices.hasValue())
      fieldFrom: "'data.' + item.key"
      sensitive: true
      assert: item.value in item.field.choices
      message: "{{ item.path }} must be one of {{ item.field.choices }}"
    - name: unknown-field
      action: warn
      forEachFrom: variables.settings.filter(s, s.path != '')
      fieldFrom: "'data.' + item.key"
      assert: has(item.field)
      message: >-
        {{ item.path }} is no known setting, and has no effect{{
          strings.nearest(item.name, variables.fields[item.key].map(name, name))
            .optMap(name, name == item.name ? '; move it into clusterStrategy' : '; did you mean ' + name + '?').orValue('') }}
    - name: unknown-key
      action: warn
      forEach: data
      assert: key in params.strategyFields || key in params.otherKeys
      message: >-
        nothing reads this key{{ strings.nearest(key, params.strategyFields.map(name, name) + params.otherKeys)
          .optMap(name, '; did you mean ' + name + '?').orValue('') }}
    - name: node-selector
      action: warn
      forEachFrom: >-
        variables.documents.transformList(key, document, type(document.?nodeStrategies.orValue(null)) == list,
          document.nodeStrategies.transformList(index, strategy, {'key': key, 'index': index, 'strategy': strategy})).flatten()
      fieldFrom: "'data.' + item.key"
      assert: has(item.strategy.nodeSelector)
      message: nodeStrategies[{{ item.index }}] has no nodeSelector, so it applies to no node
