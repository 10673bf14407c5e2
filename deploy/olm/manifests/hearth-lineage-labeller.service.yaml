# Generated from deploy/*.ts by `npm run generate`. Do not edit.
apiVersion: v1
kind: Service
metadata:
  name: hearth-lineage-labeller
  labels:
    app.kubernetes.io/name: hearth
    app.kubernetes.io/component: lineage-labeller
spec:
  selector:
    app.kubernetes.io/name: hearth
    app.kubernetes.io/component: lineage-labeller
  ports:
    - name: metrics
      port: 8081
      targetPort: metrics
    - name: webhook
      port: 9443
      targetPort: webhook
