# Generated from deploy/*.ts by `npm run generate`. Do not edit.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: hearth-watcher
  labels:
    app.kubernetes.io/name: hearth
    app.kubernetes.io/component: watcher
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: hearth
      app.kubernetes.io/component: watcher
  policyTypes:
    - Ingress
  ingress:
    - from:
        - namespaceSelector: {}
      ports:
        - port: 8081
