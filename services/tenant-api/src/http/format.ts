import { type KubeObject, VERSION } from "../object.ts";
import type { Served } from "../resources/served.ts";

const META = "meta.k8s.io/v1";

export interface ListMeta {
  readonly resourceVersion: string;
  readonly continue?: string | undefined;
}

/** Objects in the form that the caller asked for: as they are, as a table, or as metadata alone. */
export class Format {
  readonly #served: Served;
  readonly #as: string | undefined;
  readonly #rowObject: string;

  constructor(served: Served, accept: string | undefined, query: URLSearchParams) {
    this.#served = served;
    this.#as = /\bas=(\w+)/.exec(
      accept?.split(",").find((type) => /json|\*/.test(type) && !type.includes("v=v1beta1")) ?? "",
    )?.[1];
    this.#rowObject = query.get("includeObject") ?? "Metadata";
  }

  one(object: KubeObject): unknown {
    if (this.#as === "Table") return this.many([object], { resourceVersion: object.metadata.resourceVersion ?? "" });
    return this.#as ? metadataOf(object) : this.#typed(object);
  }

  many(objects: readonly KubeObject[], metadata: ListMeta): unknown {
    const { group, kind, columns } = this.#served;
    if (!this.#as)
      return {
        apiVersion: `${group}/${VERSION}`,
        kind: `${kind}List`,
        metadata,
        items: objects.map((object) => this.#typed(object)),
      };
    if (this.#as !== "Table")
      return { apiVersion: META, kind: "PartialObjectMetadataList", metadata, items: objects.map(metadataOf) };
    return {
      apiVersion: META,
      kind: "Table",
      metadata,
      columnDefinitions: Object.keys(columns).map((name) => ({
        name,
        type: "string",
        format: name === "NAME" ? "name" : "",
        description: "",
        priority: 0,
      })),
      rows: objects.map((object) => ({
        cells: Object.values(columns).map((cell) => cell(object)),
        object:
          this.#rowObject === "None"
            ? undefined
            : this.#rowObject === "Object"
              ? this.#typed(object)
              : metadataOf(object),
      })),
    };
  }

  bookmark(metadata: object): unknown {
    if (this.#as === "Table") return { apiVersion: META, kind: "Table", metadata, rows: [] };
    return this.one({ metadata: { name: "", ...metadata } });
  }

  #typed(object: KubeObject): unknown {
    return { apiVersion: `${this.#served.group}/${VERSION}`, kind: this.#served.kind, ...object };
  }
}

function metadataOf({ metadata }: KubeObject): unknown {
  return { apiVersion: META, kind: "PartialObjectMetadata", metadata };
}
