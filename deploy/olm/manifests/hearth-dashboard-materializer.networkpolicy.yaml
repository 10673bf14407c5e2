# Generated from deploy/*.ts by `npm run generate`. Do not edit.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: hearth-dashboard-materializer
  labels:
    app.kubernetes.io/name: hearth
    app.kubernetes.io/component: dashboard-materializer
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: hearth
      app.kubernetes.io/component: dashboard-materializer
  policyTypes:
    - Ingress
  ingress:
    - from:
        - namespaceSelector: {}
      ports:
        - port: 8081
