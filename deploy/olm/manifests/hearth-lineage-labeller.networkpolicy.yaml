# Generated from deploy/*.ts by `npm run generate`. Do not edit.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: hearth-lineage-labeller
  labels:
    app.kubernetes.io/name: hearth
    app.kubernetes.io/component: lineage-labeller
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: hearth
      app.kubernetes.io/component: lineage-labeller
  policyTypes:
    - Ingress
  ingress:
    - from:
        - namespaceSelector: {}
      ports:
        - port: 8081
    - ports:
        - port: 9443
