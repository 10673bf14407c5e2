# Generated from deploy/*.ts by `npm run generate`. Do not edit.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/component: watcher
    app.kubernetes.io/name: hearth
  name: hearth-watcher-release
  namespace: hearth-system
rules:
  - apiGroups:
      - coordination.k8s.io
    resources:
      - leases
    verbs:
      - list
      - watch
      - create
      - patch
      - delete
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/component: lineage-labeller
    app.kubernetes.io/name: hearth
  name: hearth-lineage-labeller-release
  namespace: hearth-system
rules:
  - apiGroups:
      - coordination.k8s.io
    resources:
      - leases
    verbs:
      - list
      - watch
      - create
      - patch
      - delete
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/component: dashboard-materializer
    app.kubernetes.io/name: hearth
  name: hearth-dashboard-materializer-default
  namespace: default
rules:
  - apiGroups:
      - ""
    resources:
      - events
    verbs:
      - create
      - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/component: dashboard-materializer
    app.kubernetes.io/name: hearth
  name: hearth-dashboard-materializer-release
  namespace: hearth-system
rules:
  - apiGroups:
      - coordination.k8s.io
    resources:
      - leases
    verbs:
      - list
      - watch
      - create
      - patch
      - delete
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/component: branding-publisher
    app.kubernetes.io/name: hearth
  name: hearth-branding-publisher-dashboard
  namespace: cozy-dashboard
rules:
  - apiGroups:
      - ""
    resourceNames:
      - incloud-web-dashboard-config
      - cozy-dashboard-console-config
    resources:
      - configmaps
    verbs:
      - get
      - patch
  - apiGroups:
      - apps
    resourceNames:
      - incloud-web-web
    resources:
      - deployments
    verbs:
      - get
      - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/component: branding-publisher
    app.kubernetes.io/name: hearth
  name: hearth-branding-publisher-platform
  namespace: cozy-system
rules:
  - apiGroups:
      - ""
    resources:
      - configmaps
    verbs:
      - get
      - list
      - create
      - patch
      - delete
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/component: branding-publisher
    app.kubernetes.io/name: hearth
  name: hearth-branding-publisher-release
  namespace: hearth-system
rules:
  - apiGroups:
      - coordination.k8s.io
    resources:
      - leases
    verbs:
      - list
      - watch
      - create
      - patch
      - delete
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/component: ovn-plunger
    app.kubernetes.io/name: hearth
  name: hearth-ovn-plunger-kubeovn
  namespace: cozy-kubeovn
rules:
  - apiGroups:
      - apps
    resources:
      - deployments
      - statefulsets
    verbs:
      - get
  - apiGroups:
      - ""
    resources:
      - pods
    verbs:
      - list
  - apiGroups:
      - ""
    resources:
      - pods/exec
    verbs:
      - get
      - create
  - apiGroups:
      - ""
    resources:
      - events
    verbs:
      - create
      - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/component: ovn-plunger
    app.kubernetes.io/name: hearth
  name: hearth-ovn-plunger-release
  namespace: hearth-system
rules:
  - apiGroups:
      - coordination.k8s.io
    resources:
      - leases
    verbs:
      - list
      - watch
      - create
      - patch
      - delete
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/component: watcher
    app.kubernetes.io/name: hearth
  name: hearth-watcher-release
  namespace: hearth-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: hearth-watcher-release
subjects:
  - kind: ServiceAccount
    name: hearth-watcher
    namespace: hearth-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/component: lineage-labeller
    app.kubernetes.io/name: hearth
  name: hearth-lineage-labeller-release
  namespace: hearth-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: hearth-lineage-labeller-release
subjects:
  - kind: ServiceAccount
    name: hearth-lineage-labeller
    namespace: hearth-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/component: dashboard-materializer
    app.kubernetes.io/name: hearth
  name: hearth-dashboard-materializer-default
  namespace: default
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: hearth-dashboard-materializer-default
subjects:
  - kind: ServiceAccount
    name: hearth-dashboard-materializer
    namespace: hearth-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/component: dashboard-materializer
    app.kubernetes.io/name: hearth
  name: hearth-dashboard-materializer-release
  namespace: hearth-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: hearth-dashboard-materializer-release
subjects:
  - kind: ServiceAccount
    name: hearth-dashboard-materializer
    namespace: hearth-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/component: branding-publisher
    app.kubernetes.io/name: hearth
  name: hearth-branding-publisher-dashboard
  namespace: cozy-dashboard
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: hearth-branding-publisher-dashboard
subjects:
  - kind: ServiceAccount
    name: hearth-branding-publisher
    namespace: hearth-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/component: branding-publisher
    app.kubernetes.io/name: hearth
  name: hearth-branding-publisher-platform
  namespace: cozy-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: hearth-branding-publisher-platform
subjects:
  - kind: ServiceAccount
    name: hearth-branding-publisher
    namespace: hearth-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/component: branding-publisher
    app.kubernetes.io/name: hearth
  name: hearth-branding-publisher-release
  namespace: hearth-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: hearth-branding-publisher-release
subjects:
  - kind: ServiceAccount
    name: hearth-branding-publisher
    namespace: hearth-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/component: ovn-plunger
    app.kubernetes.io/name: hearth
  name: hearth-ovn-plunger-kubeovn
  namespace: cozy-kubeovn
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: hearth-ovn-plunger-kubeovn
subjects:
  - kind: ServiceAccount
    name: hearth-ovn-plunger
    namespace: hearth-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/component: ovn-plunger
    app.kubernetes.io/name: hearth
  name: hearth-ovn-plunger-release
  namespace: hearth-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: hearth-ovn-plunger-release
subjects:
  - kind: ServiceAccount
    name: hearth-ovn-plunger
    namespace: hearth-system
