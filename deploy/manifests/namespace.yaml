# Generated from deploy/*.ts by `npm run generate`. Do not edit.
apiVersion: v1
kind: Namespace
metadata:
  name: hearth-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
