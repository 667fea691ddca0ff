apiVersion: tidegate.dev/v1
kind: PolicyTest
metadata:
  name: slo-config
spec:
  policy: slo-config
  base:
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: slo-controller-config, namespace: koordinator-system}
  cases:
    - name: a valid configuration, with names in any case
      object:
        data:
          colocation-config: '{"enable": true}'
          resource-qos-config: |
            {
              "clusterStrategy": {"beClass": {"CPUQoS": {"enable": true, "groupIdentity": -1}, "networkQOS": {"enable": true}}},
              "nodeStrategies": [{"name": "a", "nodeSelector": {"matchLabels": {"a": "b"}}, "lsClass": {"cpuQOS": {"groupIdentity": 2}}}]
            }
    - name: another ConfigMap
      object: {metadata: {name: other}, data: {resource-qos-config: "{"}}
    - name: text that is no JSON object
      object: {data: {resource-qos-config: '{"a": 1,}', cpu-burst-config: "3"}}
      findings:
        - {rule: json, field: data.resource-qos-config, message: trailing comma at line 1}
        - {rule: json, field: data.cpu-burst-config}
    - name: values out of range
      object:
        data:
          resource-qos-config: '{"clusterStrategy": {"lsClass": {"cpuQOS": {"enable": "true", "groupIdentity": 3}}}}'
          resource-threshold-config: '{"nodeStrategies": [{"nodeSelector": {}, "cpuSuppressThresholdPercent": "65"}]}'
      findings:
        - {rule: range, field: data.resource-qos-config, message: "groupIdentity is 3, and must be a whole number from -1 to 2"}
        - {rule: choice, field: data.resource-qos-config, message: cpuQOS.enable}
        - {rule: range, field: data.resource-threshold-config, message: "nodeStrategies[0]"}
    - name: JSON of the wrong shape
      object:
        data:
          resource-qos-config: '{"clusterStrategy": {"beClass": [{"cpuQOS": {"enable": true}}]}}'
          resource-threshold-config: '{"nodeStrategies": {"enable": true}}'
          cpu-burst-config: '{"nodeStrategies": [{"nodeSelector": {"pool": "batch"}, "policy": "auto"}]}'
      findings:
        - {rule: shape, field: data.resource-qos-config, message: clusterStrategy.beClass must be an object}
        - {rule: shape, field: data.resource-threshold-config, message: nodeStrategies must be a list}
        - {rule: shape, field: data.cpu-burst-config, message: "unknown field `pool`"}
    - name: settings that nothing reads
      object:
        data:
          resource-qos-config: '{"clusterStrategy": {"beClass": {"cpuQOS": {"groupIdentiy": -1}}}}'
          cpu-burst-config: '{"policy": "auto", "nodeStrategies": [{"policy": "auto"}]}'
          resource-qos-confg: "{}"
      findings:
        - {rule: unknown-field, action: warn, field: data.resource-qos-config, message: "did you mean `groupIdentity`"}
        - {rule: unknown-field, action: warn, field: data.cpu-burst-config, message: move it into clusterStrategy}
        - {rule: node-selector, action: warn, field: data.cpu-burst-config}
        - {rule: unknown-key, action: warn, field: data.resource-qos-confg, message: did you mean resource-qos-config}
