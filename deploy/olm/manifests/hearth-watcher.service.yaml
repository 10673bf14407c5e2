# Generated from deploy/*.ts by `npm run generate`. Do not edit.
apiVersion: v1
kind: Service
metadata:
  name: hearth-watcher
  labels:
    app.kubernetes.io/name: hearth
    app.kubernetes.io/component: watcher
spec:
  selector:
    app.kubernetes.io/name: hearth
    app.kubernetes.io/component: watcher
  ports:
    - name: metrics
      port: 8081
      targetPort: metrics
