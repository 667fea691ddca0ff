# All that `tidegate nfs` needs. `tidegate nfs restore` also needs to create claims, which this does not grant.
apiVersion: v1
kind: ServiceAccount
metadata: {name: tidegate-nfs, namespace: tidegate-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: tidegate-nfs}
rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [get, list, watch, create, patch, delete]}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [persistentvolumeclaims/status], verbs: [patch]}
  - {apiGroups: [""], resources: [events], verbs: [create]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: tidegate-nfs}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: tidegate-nfs}
subjects: [{kind: ServiceAccount, name: tidegate-nfs, namespace: tidegate-system}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: tidegate-nfs, namespace: tidegate-system}
rules:
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, create, patch, update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: tidegate-nfs, namespace: tidegate-system}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: tidegate-nfs}
subjects: [{kind: ServiceAccount, name: tidegate-nfs, namespace: tidegate-system}]
