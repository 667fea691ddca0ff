# Ten rules that spark.rego has too.
apiVersion: tidegate.dev/v1
kind: Policy
metadata: {name: spark}
spec:
  match:
    kinds: [sparkoperator.k8s.io/SparkApplication]
  rules:
    - {name: type, field: spec.type, assert: "value in ['Java', 'Scala', 'Python', 'R']", message: unknown}
    - {name: mode, field: spec.mode, assert: "value == 'cluster'", message: use cluster}
    - {name: image, field: spec.image, assert: "value.startsWith('registry.example/')", message: use ours}
    - {name: file, field: spec.mainApplicationFile, assert: "value.matches('^(local|s3a|hdfs)://')", message: out of reach}
    - {name: class, field: spec.mainClass, when: "object.spec.type in ['Java', 'Scala']", required: true, message: name it}
    - {name: restart, field: spec.restartPolicy.type, assert: "value in ['Never', 'OnFailure', 'Always']", message: unknown}
    - {name: executors, field: spec.executor.instances, assert: "value <= 50", message: too many}
    - {name: cores, field: "spec.{driver,executor}.cores", assert: "value >= 1", message: too few}
    - {name: memory, field: "spec.{driver,executor}.memory", assert: "value.matches('^[0-9]+[mg]$')", message: use m or g}
    - name: mounts
      field: spec.{driver,executor}.volumeMounts[*].name
      assert: object.spec.volumes.exists(volume, volume.name == value)
      message: no such volume
