# Koordinator's node configuration. The node agent's own reader judges it, so what is admitted is what the agent accepts.
apiVersion: tidegate.dev/v1
kind: Policy
metadata:
  name: slo-config
spec:
  match:
    kinds: [ConfigMap]
    names: [slo-controller-config]
  failurePolicy: Ignore

  params:
    # Koordinator's keys that the agent does not read.
    otherKeys:
      - colocation-config
      - cpu-normalization-config
      - host-application-config
      - resource-amplification-config
      - system-config

  variables:
    - name: agentKeys
      expression: "['resource-qos-config', 'resource-threshold-config', 'cpu-burst-config']"
    - name: problems
      expression: >-
        object.?data.orValue({}).transformList(key, text, key in variables.agentKeys,
          qos.configProblems(key, text).map(problem, {'key': key, 'kind': problem.kind, 'message': problem.message})
        ).flatten()

  rules:
    - name: json
      forEach: data
      when: key in variables.agentKeys || key in params.otherKeys
      assert: value == '' || !json.problem(value).hasValue() && type(json.parse(value)) == map
      message: "must be a JSON object{{ json.problem(value).optMap(problem, ': ' + problem).orValue('') }}"
    - name: shape
      forEachFrom: variables.problems
      fieldFrom: "'data.' + item.key"
      sensitive: true
      assert: item.kind != 'shape'
      message: "{{ item.message }}"
    - name: range
      forEachFrom: variables.problems
      fieldFrom: "'data.' + item.key"
      sensitive: true
      assert: item.kind != 'range'
      message: "{{ item.message }}"
    - name: choice
      forEachFrom: variables.problems
      fieldFrom: "'data.' + item.key"
      sensitive: true
      assert: item.kind != 'choice'
      message: "{{ item.message }}"
    - name: unknown-field
      action: warn
      forEachFrom: variables.problems
      fieldFrom: "'data.' + item.key"
      sensitive: true
      assert: item.kind != 'unknown-field'
      message: "{{ item.message }}"
    - name: node-selector
      action: warn
      forEachFrom: variables.problems
      fieldFrom: "'data.' + item.key"
      sensitive: true
      assert: item.kind != 'node-selector'
      message: "{{ item.message }}"
    - name: unknown-key
      action: warn
      forEach: data
      assert: key in variables.agentKeys || key in params.otherKeys
      message: >-
        nothing reads this key{{ strings.nearest(key, variables.agentKeys + params.otherKeys)
          .optMap(name, '; did you mean ' + name + '?').orValue('') }}
