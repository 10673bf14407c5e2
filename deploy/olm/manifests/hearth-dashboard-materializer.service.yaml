# Generated from deploy/*.ts by `npm run generate`. Do not edit.
apiVersion: v1
kind: Service
metadata:
  name: hearth-dashboard-materializer
  labels:
    app.kubernetes.io/name: hearth
    app.kubernetes.io/component: dashboard-materializer
spec:
  selector:
    app.kubernetes.io/name: hearth
    app.kubernetes.io/component: dashboard-materializer
  ports:
    - name: metrics
      port: 8081
      targetPort: metrics
