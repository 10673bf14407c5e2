# Generated from deploy/*.ts by `npm run generate`. Do not edit.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: hearth-watcher
  labels:
    app.kubernetes.io/name: hearth
    app.kubernetes.io/component: watcher
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: hearth
      app.kubernetes.io/component: watcher
