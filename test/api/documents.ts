import { CONTENT_TYPE, SCHEMAS, TOPICS } from "@hearth/events";
import { z } from "zod";

/** By event type. They describe what a reader accepts, so unknown fields are allowed. */
export function jsonSchemas(): Record<string, object> {
  return Object.fromEntries(
    SCHEMAS.flatMap(({ shape }) =>
      ("options" in shape.type ? shape.type.options : [shape.type.value]).map((type) => {
        const schema = z.object({ ...shape, type: z.literal(type) });
        return [type, { title: type, ...z.toJSONSchema(schema, { target: "draft-7", io: "input" }) }];
      }),
    ),
  );
}

const PARAMETERS = {
  cluster: "The cluster's name.",
  namespace: "The namespace, or _ for none.",
  group: "The API group, or _ for the core group. Bytes outside A-Za-z0-9- are written %XX.",
  kind: "The kind.",
  name: "The name, escaped like the group. A long one is cut, so take names from the payload.",
};

function byName<Name extends string>(names: readonly Name[], value: (name: Name) => object): object {
  return Object.fromEntries(names.map((name) => [name, value(name)]));
}

export function asyncApi(): object {
  const types = Object.keys(jsonSchemas());
  const messagesOf = (topic: string): object =>
    byName(
      types.filter((type) => type.startsWith(`hearth.${topic}.`)),
      (type) => ({
        name: type,
        headers: { type: "object", properties: { "Content-Type": { type: "string", const: CONTENT_TYPE } } },
        payload: {
          schemaFormat: "application/schema+json;version=draft-07",
          schema: { $ref: `./schemas/${type}.json` },
        },
      }),
    );
  return {
    asyncapi: "3.1.0",
    info: {
      title: "Hearth events",
      version: "1",
      description: "What Hearth publishes: CloudEvents 1.0 in structured JSON. Ignore unknown fields and types.",
    },
    defaultContentType: CONTENT_TYPE,
    servers: {
      nats: {
        host: "{address}",
        protocol: "nats",
        variables: { address: { default: "localhost:4222" } },
        "x-jetstream": { stream: "HEARTH_{cluster}", subjects: ["hearth.v1.{cluster}.>"], retention: "limits" },
      },
    },
    channels: byName(TOPICS, (topic) => ({
      address: `hearth.v1.{cluster}.${topic}.{namespace}.{group}.{kind}.{name}`,
      parameters: byName(Object.keys(PARAMETERS), (name) => ({ $ref: `#/components/parameters/${name}` })),
      messages: messagesOf(topic),
    })),
    operations: byName(TOPICS, (topic) => ({ action: "send", channel: { $ref: `#/channels/${topic}` } })),
    components: {
      parameters: Object.fromEntries(Object.entries(PARAMETERS).map(([name, description]) => [name, { description }])),
    },
  };
}
