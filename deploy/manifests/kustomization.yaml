# Generated from deploy/*.ts by `npm run generate`. Do not edit.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - hearth.yaml
