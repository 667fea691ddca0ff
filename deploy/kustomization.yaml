# kubectl apply -k deploy
#
# To uninstall, run `kubectl delete -f deploy/manifests/tidegate.yaml`. `kubectl delete -k` would also delete the CRDs,
# and with them every SparkApplication and FlinkSession.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - manifests/namespace.yaml
  - chart/files/crds.yaml
  - manifests/priority-classes.yaml
  - manifests/tidegate.yaml
  # - manifests/job-accounts.yaml   # `spark` and `flink` in the namespace default
  # - manifests/agent.yaml
  # - manifests/nfs.yaml            # put in your server and path
  # - manifests/storage-class.yaml
images:
  - {name: tidegate, newName: tidegate}   # where you pushed it
