# Generated from deploy/*.ts by `npm run generate`. Do not edit.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: hearth-ovn-plunger
  labels:
    app.kubernetes.io/name: hearth
    app.kubernetes.io/component: ovn-plunger
