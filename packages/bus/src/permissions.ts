import { escapeToken, streamName, streamSubjects, type Topic } from "@hearth/events";

/** In the shape of nats-server's configuration. What is not allowed is refused. */
export interface Permissions {
  readonly publish: { readonly allow: readonly string[] };
  readonly subscribe: { readonly allow: readonly string[] };
}

export interface NatsUser {
  readonly user: string;
  /** The environment variable from which the server reads the password. */
  readonly passwordVariable: string;
  readonly permissions: Permissions;
}

export interface UsersOptions {
  /** Inserted verbatim, so it may be a template's expression. */
  readonly cluster: string;
  readonly services: readonly string[];
  /** Put before each user's name, since names are unique on a server that clusters share. */
  readonly prefix?: string;
}

export interface Subscriber {
  readonly cluster: string;
  /** Of the user, and of its durable consumer. */
  readonly name: string;
  /** Default: the whole cluster. */
  readonly namespace?: string | undefined;
}

const TOPICS_OF: ReadonlyMap<string, readonly Topic[]> = new Map([
  ["watcher", ["object", "watch"]],
  ["lineage-labeller", ["lineage"]],
  ["dashboard-materializer", ["dashboard"]],
  ["branding-publisher", ["branding"]],
  ["ovn-plunger", ["ovn"]],
  ["tenant-api", []],
]);

/** Replies carry the log's content, so no user may listen to another's. */
export function inboxPrefix(user: string): string {
  return `_INBOX.${escapeToken(user)}`;
}

/** One user for each service, and `admin`. */
export function natsUsers({ cluster, services, prefix = "" }: UsersOptions): NatsUser[] {
  return [
    ...services.map((service) => natsUser(prefix + service, servicePermissions(cluster, service, prefix + service))),
    natsUser(`${prefix}admin`, { publish: { allow: [">"] }, subscribe: { allow: [">"] } }),
  ];
}

export function subscriberFilter({ cluster, namespace }: Subscriber): string {
  return namespace === undefined ? streamSubjects(cluster) : `hearth.v1.${cluster}.*.${escapeToken(namespace)}.>`;
}

/** It reads through a consumer made for it: whoever creates one chooses what it reads and where it delivers. */
export function subscriberUser(subscriber: Subscriber): NatsUser {
  const { cluster, name } = subscriber;
  const consumer = `${streamName(cluster)}.${name}`;
  return natsUser(name, {
    publish: {
      allow: [`$JS.API.CONSUMER.INFO.${consumer}`, `$JS.API.CONSUMER.MSG.NEXT.${consumer}`, `$JS.ACK.${consumer}.>`],
    },
    subscribe: { allow: [`${inboxPrefix(name)}.>`, subscriberFilter(subscriber)] },
  });
}

function natsUser(user: string, permissions: Permissions): NatsUser {
  return { user, passwordVariable: `NATS_PASSWORD_${user.toUpperCase().replaceAll("-", "_")}`, permissions };
}

function servicePermissions(cluster: string, service: string, user: string): Permissions {
  const topics = TOPICS_OF.get(service)?.map((topic) => `hearth.v1.${cluster}.${topic}.>`);
  if (!topics) throw new Error(`${service} has no NATS permissions. Name one of ${[...TOPICS_OF.keys()].join(", ")}.`);
  const stream = streamName(cluster);
  const requests = [
    `STREAM.INFO.${stream}`,
    `STREAM.MSG.GET.${stream}`,
    `CONSUMER.CREATE.${stream}.>`,
    `CONSUMER.DELETE.${stream}.*`,
    `CONSUMER.MSG.NEXT.${stream}.*`,
    ...(service === "watcher" ? [`STREAM.CREATE.${stream}`, `STREAM.UPDATE.${stream}`] : []),
  ];
  const status = `hearth.v1.${cluster}.service._._.${service}.*`;
  return {
    publish: { allow: [...topics, status, ...requests.map((request) => `$JS.API.${request}`)] },
    // A keeper listens on its own subjects to notice another writer.
    subscribe: { allow: [`${inboxPrefix(user)}.>`, ...topics] },
  };
}
