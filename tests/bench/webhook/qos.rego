# The mutations of policies/pod-qos.yaml, as they are with its default parameters and no cluster.
package qos

pod := input.request.object

labels := object.get(pod.metadata, "labels", {})

qos := object.get(labels, "koordinator.sh/qosClass", "")

workload := {"qos": "BE", "class": "koord-batch"} if {
	labels["spark-role"] == "executor"
} else := {"qos": "LS", "class": "koord-mid"} if {
	labels["spark-role"] == "driver"
} else := {"qos": "LS", "class": "koord-prod"} if {
	labels.type == "flink-native-kubernetes"
}

wanted := "koord-batch" if {
	qos == "BE"
} else := workload.class

class := wanted if {
	object.get(pod.spec, "priorityClassName", "") == ""
	qos != "LSR"
}

priority := [
	{"op": "add", "path": "/spec/priorityClassName", "value": class},
	{"op": "remove", "path": "/spec/priority"},
	{"op": "remove", "path": "/spec/preemptionPolicy"},
]

default priority := []

label := [{"op": "add", "path": "/metadata/labels/koordinator.sh~1qosClass", "value": workload.qos}] if qos == ""

default label := []

response := {
	"uid": input.request.uid,
	"allowed": true,
	"patchType": "JSONPatch",
	"patch": base64.encode(json.marshal(array.concat(priority, label))),
}

main := {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": response}
