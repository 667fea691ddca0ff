# The rules of spark.yaml.
package spark

spec := input.request.object.spec

roles := {"driver": spec.driver, "executor": spec.executor}

broken contains "spec.type" if not spec.type in {"Java", "Scala", "Python", "R"}

broken contains "spec.mode" if spec.mode != "cluster"

broken contains "spec.image" if not startswith(spec.image, "registry.example/")

broken contains "spec.mainApplicationFile" if not regex.match(`^(local|s3a|hdfs)://`, spec.mainApplicationFile)

broken contains "spec.mainClass" if {
	spec.type in {"Java", "Scala"}
	not spec.mainClass
}

broken contains "spec.restartPolicy.type" if not spec.restartPolicy.type in {"Never", "OnFailure", "Always"}

broken contains "spec.executor.instances" if spec.executor.instances > 50

broken contains concat(".", ["spec", name, "cores"]) if {
	some name, role in roles
	role.cores < 1
}

broken contains concat(".", ["spec", name, "memory"]) if {
	some name, role in roles
	not regex.match(`^[0-9]+[mg]$`, role.memory)
}

broken contains sprintf("spec.%s.volumeMounts[%d].name", [name, index]) if {
	some name, role in roles
	some index, mount in role.volumeMounts
	not mount.name in {volume.name | some volume in spec.volumes}
}

response := {"uid": input.request.uid, "allowed": true} if {
	count(broken) == 0
} else := {"uid": input.request.uid, "allowed": false, "status": {"details": {"causes": [{"field": field} | some field in broken]}}}

main := {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": response}
