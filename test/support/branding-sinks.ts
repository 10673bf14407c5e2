import { customResourceDefinition } from "@hearth/sandbox";
import { deployment, object } from "./objects.ts";

// What Cozystack's charts make, before anyone has branded it.

export const CHART_KEYS = {
  TITLE_TEXT: "Cozystack Dashboard",
  FOOTER_TEXT: "Cozystack",
  LOGO_TEXT: "",
  CUSTOM_TENANT_TEXT: "v1",
  CUSTOM_LOGO_SVG: "chart",
  ICON_SVG: "chart",
  OTHER: "kept",
};
export const SINKS = {
  ui: object("v1", "ConfigMap", "cozy-dashboard", "incloud-web-dashboard-config", {}, { data: CHART_KEYS }),
  web: deployment("cozy-dashboard", "incloud-web-web"),
  newer: object(
    "v1",
    "ConfigMap",
    "cozy-dashboard",
    "cozy-dashboard-console-config",
    {},
    { data: { "config.json": '{"version":"1.6"}' } },
  ),
  realm: object(
    "v1.edp.epam.com/v1alpha1",
    "ClusterKeycloakRealm",
    undefined,
    "keycloakrealm-cozy",
    {},
    { spec: { realmName: "cozy" } },
  ),
};
export const REALM_CRD = customResourceDefinition({
  group: "v1.edp.epam.com",
  version: "v1alpha1",
  kind: SINKS.realm.kind,
  plural: "clusterkeycloakrealms",
  namespaced: false,
});
