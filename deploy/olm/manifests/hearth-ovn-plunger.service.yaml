# Generated from deploy/*.ts by `npm run generate`. Do not edit.
apiVersion: v1
kind: Service
metadata:
  name: hearth-ovn-plunger
  labels:
    app.kubernetes.io/name: hearth
    app.kubernetes.io/component: ovn-plunger
spec:
  selector:
    app.kubernetes.io/name: hearth
    app.kubernetes.io/component: ovn-plunger
  ports:
    - name: metrics
      port: 8081
      targetPort: metrics
    - name: stream
      port: 8082
      targetPort: stream
