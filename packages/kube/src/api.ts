import { groupKindOf, kindKey } from "@hearth/events";
import { Credentials, type KubeconfigOptions } from "./credentials.ts";
import { Discovery, pathOf, type Resource } from "./discovery.ts";
import { tolerate } from "./errors.ts";
import { acceptFor, objectOf, type Page, pageOf, type Representation } from "./representation.ts";
import { type ApiRequest, Transport } from "./transport.ts";
import { type WatchEvent, watchOnce, type WatchOptions } from "./watch.ts";

export interface KubeOptions extends KubeconfigOptions {
  readonly userAgent?: string;
  /** Refuses every request but GET. Observe mode and the read-only commands rest on this. */
  readonly readOnly?: boolean;
}

export interface Manifest {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: {
    readonly name: string;
    readonly namespace?: string | undefined;
    readonly [field: string]: unknown;
  };
  readonly [field: string]: unknown;
}

export interface ReadOptions {
  readonly representation: Representation;
  readonly namespace?: string;
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal | undefined;
}

const PAGE_SIZE = { whole: "250", metadata: "500", secret: "500" } as const;

export class KubeApi {
  readonly discovery: Discovery;
  readonly #credentials: Credentials;
  readonly #transport: Transport;
  readonly #readOnly: boolean;

  constructor(options: KubeOptions) {
    this.#credentials = new Credentials(options);
    this.#transport = new Transport(this.#credentials, options.userAgent ?? "hearth");
    this.#readOnly = options.readOnly ?? false;
    this.discovery = new Discovery(this.#transport);
  }

  /** The namespace of the kubeconfig's context, if it has one. */
  get namespace(): string | undefined {
    return this.#credentials.namespace;
  }

  async request(request: ApiRequest): Promise<unknown> {
    const { method = "GET", path } = request;
    if (this.#readOnly && method !== "GET") throw new Error(`Refused ${method} ${path}: this connection is read-only`);
    return (await this.#transport.send(request)).json;
  }

  /** Undefined if there is no such object. */
  async get(resource: Resource, name: string, { representation, namespace, ...limits }: ReadOptions): Promise<unknown> {
    if (!isPathSegment(name) || (resource.namespaced && !isPathSegment(namespace ?? ""))) return undefined;
    const request = { ...limits, path: pathOf(resource, namespace, name), accept: acceptFor(representation, false) };
    const json = await this.request(request).catch(tolerate(404));
    return json === undefined ? undefined : objectOf(representation, json);
  }

  /** One consistent list. It is complete only if the iteration ends without throwing. */
  async *list(resource: Resource, { representation, namespace, ...limits }: ReadOptions): AsyncGenerator<Page> {
    const request = { ...limits, path: pathOf(resource, namespace), accept: acceptFor(representation, true) };
    let next: string | undefined;
    do {
      const query = { limit: PAGE_SIZE[representation], continue: next };
      const page = pageOf(representation, await this.request({ ...request, query }));
      next = page.continue;
      yield page;
    } while (next);
  }

  watch(resource: Resource, options: WatchOptions): AsyncGenerator<WatchEvent> {
    return watchOnce(this.#transport, resource, options);
  }

  /** Server-side apply with forced ownership: only for objects that Hearth creates. */
  async apply(object: Manifest, fieldManager: string): Promise<unknown> {
    const kind = groupKindOf(object);
    const resource = await this.discovery.resolve(kind);
    if (!resource) throw new Error(`The cluster does not serve ${kindKey(kind)}. Install its CRD.`);
    return this.request({
      method: "PATCH",
      path: pathOf({ ...resource, apiVersion: object.apiVersion }, object.metadata.namespace, object.metadata.name),
      query: { fieldManager, force: "true" },
      contentType: "application/apply-patch+yaml",
      body: object,
    });
  }

  close(): void {
    this.#credentials.close();
  }
}

export function connectKube(options: KubeOptions): KubeApi {
  return new KubeApi(options);
}

/** Names come from labels and annotations that tenants write. No object has a name that fails this. */
function isPathSegment(name: string): boolean {
  return name !== "" && name !== "." && name !== ".." && name.length <= 1000 && !/[/%]/.test(name);
}
