# Generated from deploy/*.ts by `npm run generate`. Do not edit.
apiVersion: v1
kind: Service
metadata:
  name: hearth-branding-publisher
  labels:
    app.kubernetes.io/name: hearth
    app.kubernetes.io/component: branding-publisher
spec:
  selector:
    app.kubernetes.io/name: hearth
    app.kubernetes.io/component: branding-publisher
  ports:
    - name: metrics
      port: 8081
      targetPort: metrics
    - name: branding
      port: 8080
      targetPort: branding
