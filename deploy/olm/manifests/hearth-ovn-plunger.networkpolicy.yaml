# Generated from deploy/*.ts by `npm run generate`. Do not edit.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: hearth-ovn-plunger
  labels:
    app.kubernetes.io/name: hearth
    app.kubernetes.io/component: ovn-plunger
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: hearth
      app.kubernetes.io/component: ovn-plunger
  policyTypes:
    - Ingress
  ingress:
    - from:
        - namespaceSelector: {}
      ports:
        - port: 8081
        - port: 8082
