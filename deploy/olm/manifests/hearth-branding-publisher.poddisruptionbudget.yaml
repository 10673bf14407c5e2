# Generated from deploy/*.ts by `npm run generate`. Do not edit.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: hearth-branding-publisher
  labels:
    app.kubernetes.io/name: hearth
    app.kubernetes.io/component: branding-publisher
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: hearth
      app.kubernetes.io/component: branding-publisher
