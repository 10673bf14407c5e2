import type { ObjectRef, Projection } from "@hearth/events";
import { CONFIG_MAP, DEPLOYMENT, KEYCLOAK_REALM, labelOf, PACKAGE } from "@hearth/platform";
import { BindAddress, type ConfigOf, DnsName, FREE_LOOPBACK_PORT, type Setting, type Settings } from "@hearth/runtime";

const named = (name: string, help: string): Setting<string> => ({
  schema: DnsName.default(name),
  value: "NAME",
  help: `${help} (default: ${name})`,
});

export const NAME_SETTINGS = {
  brandingNamespace: named("cozy-system", "where the platform's branding is, and where the last good values are kept"),
  brandingName: named("cozystack-branding", "the source ConfigMap, there and in tenants' namespaces"),
  platformPackage: named("cozystack.cozystack-platform", "the Package whose values hold branding"),
  dashboardNamespace: named("cozy-dashboard", "where the UIs run"),
  dashboardConfigName: named("incloud-web-dashboard-config", "openapi-ui's ConfigMap"),
  dashboardDeployment: named("incloud-web-web", "openapi-ui's Deployment"),
  consoleConfigName: named("cozy-dashboard-console-config", "the newer console's ConfigMap"),
  keycloakRealm: named("keycloakrealm-cozy", "the ClusterKeycloakRealm"),
} satisfies Settings;
export type Names = ConfigOf<typeof NAME_SETTINGS>;

export const BRANDING_SETTINGS = {
  ...NAME_SETTINGS,
  brandingBindAddress: {
    schema: BindAddress.default(FREE_LOOPBACK_PORT),
    value: "HOST:PORT",
    help: "where to serve branding, to anyone (default: a free loopback port)",
  },
} satisfies Settings;

export const FIELD_MANAGER = "hearth-branding-publisher";
export const STORE_LABEL = { key: "hearth.cozystack.io/branding", value: "resolved" } as const;

/** The platform is the tenant with the empty name. */
export const PLATFORM = "";

export function isTenant(namespace: string): boolean {
  return namespace.startsWith("tenant-");
}

export function sourceRef(names: Names, tenant: string): ObjectRef {
  return { ...CONFIG_MAP, namespace: tenant || names.brandingNamespace, name: names.brandingName };
}

const STORE_PREFIX = "hearth-branding-";

/** Beside the platform's source, where no tenant can write. */
export function storeRef(names: Names, tenant: string): ObjectRef {
  return { ...CONFIG_MAP, namespace: names.brandingNamespace, name: STORE_PREFIX + (tenant || "platform") };
}

/** Those whose last good values a store would hold. */
export function sourcesOf({ metadata: { name } }: Projection, names: Names): ObjectRef[] {
  if (name === storeRef(names, PLATFORM).name) return [sourceRef(names, PLATFORM), fixedRefs(names).package];
  const tenant = name.slice(STORE_PREFIX.length);
  return name.startsWith(STORE_PREFIX) && isTenant(tenant) ? [sourceRef(names, tenant)] : [];
}

export function fixedRefs(names: Names): Record<"package" | "ui" | "deployment" | "console" | "realm", ObjectRef> {
  const namespace = names.dashboardNamespace;
  return {
    package: { ...PACKAGE, namespace: "", name: names.platformPackage },
    ui: { ...CONFIG_MAP, namespace, name: names.dashboardConfigName },
    deployment: { ...DEPLOYMENT, namespace, name: names.dashboardDeployment },
    console: { ...CONFIG_MAP, namespace, name: names.consoleConfigName },
    realm: { ...KEYCLOAK_REALM, namespace: "", name: names.keycloakRealm },
  };
}

export function isSource(
  {
    kind,
    metadata: { name, namespace = "" },
  }: Pick<Projection, "kind"> & { metadata: { name: string; namespace?: string | undefined } },
  names: Names,
): boolean {
  if (kind === PACKAGE.kind) return name === names.platformPackage;
  return (
    kind === CONFIG_MAP.kind &&
    name === names.brandingName &&
    (namespace === names.brandingNamespace || isTenant(namespace))
  );
}

export function isStore(object: Projection, names: Names): boolean {
  return (
    object.kind === CONFIG_MAP.kind &&
    object.metadata.namespace === names.brandingNamespace &&
    labelOf(object, STORE_LABEL.key) === STORE_LABEL.value
  );
}
