# Generated from deploy/*.ts by `npm run generate`. Do not edit.
apiVersion: addon.open-cluster-management.io/v1alpha1
kind: AddOnDeploymentConfig
metadata:
  name: hearth
  namespace: open-cluster-management
spec:
  agentInstallNamespace: ""
  customizedVariables:
    - name: IMAGE
      value: hearth:0.1.0
---
apiVersion: addon.open-cluster-management.io/v1alpha1
kind: ClusterManagementAddOn
metadata:
  name: hearth
  annotations:
    addon.open-cluster-management.io/lifecycle: addon-manager
spec:
  addOnMeta:
    displayName: Hearth
    description: The event-driven control plane for multi-tenant Kubernetes platforms
  supportedConfigs:
    - group: addon.open-cluster-management.io
      resource: addontemplates
      defaultConfig:
        name: hearth-0.1.0
    - group: addon.open-cluster-management.io
      resource: addondeploymentconfigs
      defaultConfig:
        name: hearth
        namespace: open-cluster-management
  installStrategy:
    type: Placements
    placements:
      - name: hearth
        namespace: open-cluster-management
