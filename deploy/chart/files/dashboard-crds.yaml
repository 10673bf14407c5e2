# Generated from deploy/*.ts by `npm run generate`. Do not edit.
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: customcolumnsoverrides.dashboard.cozystack.io
  spec:
    group: dashboard.cozystack.io
    scope: Cluster
    names:
      kind: CustomColumnsOverride
      plural: customcolumnsoverrides
      singular: customcolumnsoverride
      shortNames: []
    versions:
      - name: v1alpha1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            x-kubernetes-preserve-unknown-fields: true
        subresources:
          status: {}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: customformsoverrides.dashboard.cozystack.io
  spec:
    group: dashboard.cozystack.io
    scope: Cluster
    names:
      kind: CustomFormsOverride
      plural: customformsoverrides
      singular: customformsoverride
      shortNames:
        - cfo
    versions:
      - name: v1alpha1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            x-kubernetes-preserve-unknown-fields: true
        subresources:
          status: {}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: customformsprefills.dashboard.cozystack.io
  spec:
    group: dashboard.cozystack.io
    scope: Cluster
    names:
      kind: CustomFormsPrefill
      plural: customformsprefills
      singular: customformsprefill
      shortNames:
        - cfp
    versions:
      - name: v1alpha1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            x-kubernetes-preserve-unknown-fields: true
        subresources:
          status: {}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: breadcrumbs.dashboard.cozystack.io
  spec:
    group: dashboard.cozystack.io
    scope: Cluster
    names:
      kind: Breadcrumb
      plural: breadcrumbs
      singular: breadcrumb
      shortNames: []
    versions:
      - name: v1alpha1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            x-kubernetes-preserve-unknown-fields: true
        subresources:
          status: {}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: factories.dashboard.cozystack.io
  spec:
    group: dashboard.cozystack.io
    scope: Cluster
    names:
      kind: Factory
      plural: factories
      singular: factory
      shortNames: []
    versions:
      - name: v1alpha1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            x-kubernetes-preserve-unknown-fields: true
        subresources:
          status: {}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: cfomappings.dashboard.cozystack.io
  spec:
    group: dashboard.cozystack.io
    scope: Cluster
    names:
      kind: CFOMapping
      plural: cfomappings
      singular: cfomapping
      shortNames: []
    versions:
      - name: v1alpha1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            x-kubernetes-preserve-unknown-fields: true
        subresources:
          status: {}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: navigations.dashboard.cozystack.io
  spec:
    group: dashboard.cozystack.io
    scope: Cluster
    names:
      kind: Navigation
      plural: navigations
      singular: navigation
      shortNames: []
    versions:
      - name: v1alpha1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            x-kubernetes-preserve-unknown-fields: true
        subresources:
          status: {}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: sidebars.dashboard.cozystack.io
  spec:
    group: dashboard.cozystack.io
    scope: Cluster
    names:
      kind: Sidebar
      plural: sidebars
      singular: sidebar
      shortNames: []
    versions:
      - name: v1alpha1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            x-kubernetes-preserve-unknown-fields: true
        subresources:
          status: {}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: marketplacepanels.dashboard.cozystack.io
  spec:
    group: dashboard.cozystack.io
    scope: Cluster
    names:
      kind: MarketplacePanel
      plural: marketplacepanels
      singular: marketplacepanel
      shortNames: []
    versions:
      - name: v1alpha1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            x-kubernetes-preserve-unknown-fields: true
        subresources:
          status: {}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: tableurimappings.dashboard.cozystack.io
  spec:
    group: dashboard.cozystack.io
    scope: Cluster
    names:
      kind: TableUriMapping
      plural: tableurimappings
      singular: tableurimapping
      shortNames: []
    versions:
      - name: v1alpha1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            x-kubernetes-preserve-unknown-fields: true
        subresources:
          status: {}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: breadcrumbsinside.dashboard.cozystack.io
  spec:
    group: dashboard.cozystack.io
    scope: Cluster
    names:
      kind: BreadcrumbInside
      plural: breadcrumbsinside
      singular: breadcrumbinside
      shortNames: []
    versions:
      - name: v1alpha1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            x-kubernetes-preserve-unknown-fields: true
        subresources:
          status: {}
