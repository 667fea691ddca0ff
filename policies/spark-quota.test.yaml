apiVersion: tidegate.dev/v1
kind: PolicyTest
metadata:
  name: spark-quota
spec:
  policy: spark-quota
  base:
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    metadata: {name: demo, namespace: jobs}
    spec:
      sparkVersion: 3.5.5
      image: registry.example/spark:3.5.5
      mainClass: org.example.Main
      mainApplicationFile: local:///opt/app.jar
      driver: {cores: 1, memory: 1g}
      executor: {cores: 1, memory: 1g, instances: 1}
  context:
    - apiVersion: v1
      kind: ResourceQuota
      metadata: {name: team, namespace: jobs}
      spec: {hard: {requests.memory: 4Gi, cpu: "4"}}
      status: {used: {requests.memory: 3Gi}}
    - apiVersion: v1
      kind: ResourceQuota
      metadata: {name: low-priority, namespace: jobs}
      spec: {hard: {pods: "1"}, scopes: [BestEffort]}
    - apiVersion: v1
      kind: ResourceQuota
      metadata: {name: limits, namespace: strict}
      spec: {hard: {limits.cpu: "10"}}
  cases:
    - name: memory is counted once, and what is in use may be freed
    - name: overhead counts
      object: {spec: {executor: {instances: 2}}}
      findings:
        - {rule: fits, field: spec, message: "need requests.memory=4224Mi, but ResourceQuota team allows 4Gi in all (3Gi is used)"}
    - name: dynamic allocation counts its first executors only
      object: {spec: {executor: {cores: 4}, dynamicAllocation: {enabled: true, maxExecutors: 50}}}
      findings:
        - {rule: fits, field: spec, message: requests.cpu=5}
    - name: an application that no longer fits can be suspended
      oldObject: {spec: {executor: {instances: 2}}}
      object: {spec: {executor: {instances: 2}, suspend: true}}
    - name: but cannot grow
      oldObject: {spec: {executor: {instances: 2}}}
      object: {spec: {executor: {instances: 3}}}
      findings:
        - {rule: fits, field: spec, message: 5632Mi}
    - name: a quota on CPU limits needs one on each role
      object: {metadata: {namespace: strict}, spec: {driver: {coreLimit: "1"}}}
      findings:
        - {rule: cpu-limit, field: spec.executor.coreLimit, message: ResourceQuota limits}
    - name: unless a LimitRange gives one
      object: {metadata: {namespace: strict}}
      context:
        - apiVersion: v1
          kind: LimitRange
          metadata: {name: defaults, namespace: strict}
          spec: {limits: [{type: Container, default: {cpu: "2"}}]}
