import { type GroupKind, kindKey, type Projection } from "@hearth/events";
import type { ClusterReader, KubeApi } from "@hearth/kube";
import { type Query, queryKey } from "@hearth/platform";
import { SharedReads } from "@hearth/runtime";
import { type KubeObject, objectIn } from "../object.ts";

/** The API server, as all requests share it. No answer is from before it was asked for. */
export class Backend {
  readonly api: KubeApi;
  readonly reader: ClusterReader;
  readonly #lists = new SharedReads<Map<string, KubeObject[]>>();

  constructor(api: KubeApi, reader: ClusterReader) {
    this.api = api;
    this.reader = reader;
  }

  /** By namespace. */
  list(kind: GroupKind, namespace: string): Promise<Map<string, KubeObject[]>> {
    return this.#lists.get(`${kindKey(kind)}/${namespace}`, async () => {
      const byNamespace = new Map<string, KubeObject[]>();
      const resource = await this.api.discovery.resolve(kind);
      if (!resource) return byNamespace;
      for await (const { items } of this.api.list(resource, { representation: "whole", namespace })) {
        for (const object of items.map(objectIn)) {
          const { namespace: home = "" } = object.metadata;
          if (!byNamespace.get(home)?.push(object)) byNamespace.set(home, [object]);
        }
      }
      return byNamespace;
    });
  }
}

/** The reads of one request or one watch event. Each is made once, and none outlives it. */
export class Reads {
  readonly #backend: Backend;
  readonly #isClusterWide: boolean;
  readonly #answers = new Map<string, Promise<Projection[]>>();
  readonly #lists = new Map<string, Promise<Map<string, KubeObject[]>>>();

  /** For a list of every namespace, one list of the cluster takes the place of one for each. */
  constructor(backend: Backend, isClusterWide = false) {
    this.#backend = backend;
    this.#isClusterWide = isClusterWide;
  }

  readonly ask = (query: Query): Promise<Projection[]> => {
    const answer = this.#answers.get(queryKey(query)) ?? this.#backend.reader.read(query);
    this.#answers.set(queryKey(query), answer);
    return answer;
  };

  async list(kind: GroupKind, namespace: string): Promise<KubeObject[]> {
    const scope = this.#isClusterWide ? "" : namespace;
    const key = `${kindKey(kind)}/${scope}`;
    const list = this.#lists.get(key) ?? this.#backend.list(kind, scope);
    this.#lists.set(key, list);
    return (await list).get(namespace) ?? [];
  }
}
