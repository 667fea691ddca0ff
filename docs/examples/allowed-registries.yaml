# Images come from the company's registries, in pods, workloads and debug containers.
apiVersion: tidegate.dev/v1
kind: Policy
metadata:
  name: allowed-registries
spec:
  match:
    kinds: [Pod]
    subresources: [ephemeralcontainers]
    templates: true
  params:
    # The closing slash keeps registry.example.com.evil.test out.
    prefixes: [registry.example.com/, docker.io/apache/]
  rules:
    - name: registry
      forEach: spec.{containers,initContainers,ephemeralContainers}
      field: image
      assert: params.prefixes.exists(prefix, value.startsWith(prefix))
      message: use an image from {{ params.prefixes.join(' or ') }}
