import { DEFAULT_SKIPPED_NAMESPACES, isQualifiedName } from "@hearth/platform";
import {
  BindAddress,
  type ConfigOf,
  FREE_LOOPBACK_PORT,
  type ServiceConfig,
  type Settings,
  Switch,
  TLS_SETTINGS,
} from "@hearth/runtime";
import { z } from "zod";

export const SCOPE_SETTINGS = {
  skipNamespace: {
    schema: z
      .array(z.string().regex(/^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/, "must be a namespace's name"))
      .default([...DEFAULT_SKIPPED_NAMESPACES]),
    isList: true,
    value: "NAME",
    help: `label nothing here, as in namespaces labelled cozystack.io/system=true; may be repeated (default: ${DEFAULT_SKIPPED_NAMESPACES.join(",")})`,
  },
} satisfies Settings;

export const LABELLER_SETTINGS = {
  ...SCOPE_SETTINGS,
  certificateOwnerAnnotation: {
    schema: z
      .string()
      .refine(isQualifiedName, "must be an annotation key, such as openshift.io/owning-component")
      .optional(),
    value: "KEY",
    help: "annotate certificate Secrets with their application under this key",
  },
  registerWebhook: {
    schema: Switch.default(false),
    help: "register the webhook by URL with a generated certificate, and remove it on exit",
  },
  webhookBindAddress: {
    schema: BindAddress.default(FREE_LOOPBACK_PORT),
    value: "HOST:PORT",
    help: "where to serve admission (default: a free loopback port)",
  },
  ...TLS_SETTINGS,
} satisfies Settings;

export type LabellerConfig = ServiceConfig & ConfigOf<typeof LABELLER_SETTINGS>;

export const FIELD_MANAGER = "hearth-lineage-labeller";
