import { readFileSync } from "node:fs";
import { createServer } from "node:https";

export interface Request<Subject> {
  readonly uid: string;
  readonly namespace: string;
  readonly object: Subject;
}

/**
 * The least that an admission webhook can be, for the baselines; it checks nothing.
 * The program's first arguments are PORT CERT_FILE KEY_FILE.
 */
export function serveWebhook<Subject>(answer: (request: Request<Subject>) => object | Promise<object>): void {
  const [port, cert = "", key = ""] = process.argv.slice(2);
  const options = { cert: readFileSync(cert), key: readFileSync(key), keepAliveTimeout: 120_000 };
  createServer(options, (incoming, outgoing) => {
    const chunks: Buffer[] = [];
    const respond = async (): Promise<void> => {
      const { request } = JSON.parse(Buffer.concat(chunks).toString()) as { request: Request<Subject> };
      const response = { uid: request.uid, allowed: true, ...(await answer(request)) };
      outgoing.setHeader("content-type", "application/json");
      outgoing.end(JSON.stringify({ apiVersion: "admission.k8s.io/v1", kind: "AdmissionReview", response }));
    };
    incoming.on("data", (chunk: Buffer) => chunks.push(chunk));
    incoming.on("end", () => void respond().catch((error: unknown) => outgoing.writeHead(500).end(String(error))));
  }).listen(Number(port), "127.0.0.1");
}
