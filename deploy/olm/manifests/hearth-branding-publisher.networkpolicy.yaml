# Generated from deploy/*.ts by `npm run generate`. Do not edit.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: hearth-branding-publisher
  labels:
    app.kubernetes.io/name: hearth
    app.kubernetes.io/component: branding-publisher
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: hearth
      app.kubernetes.io/component: branding-publisher
  policyTypes:
    - Ingress
  ingress:
    - from:
        - namespaceSelector: {}
      ports:
        - port: 8081
    - ports:
        - port: 8080
