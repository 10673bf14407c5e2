# Generated from deploy/*.ts by `npm run generate`. Do not edit.
apiVersion: v2
name: hearth
description: The event-driven control plane for multi-tenant Kubernetes platforms
version: 0.1.0
appVersion: 0.1.0
