import { setImmediate as nextTurn } from "node:timers/promises";
import type { Link } from "../link.ts";
import { type LogMessage, readLog } from "../reader.ts";
import { covering, matches } from "./filters.ts";

interface Request {
  readonly filter: readonly string[];
  readonly receive: (message: LogMessage) => void;
}

/**
 * Reads the last message on each subject. All publishing waits while the server prepares such a read, so requests that
 * come together, as every kind's does after a reconnect, share one.
 */
export class StateReads {
  readonly #link: Link;
  #running: Promise<unknown> = Promise.resolve();
  #next: { requests: Request[]; done: Promise<void> } | undefined;

  constructor(link: Link) {
    this.#link = link;
  }

  read(filter: string, receive: Request["receive"]): Promise<void> {
    if (!this.#next) {
      const requests: Request[] = [];
      const done = this.#running.then(() => nextTurn()).then(() => this.#serve(requests));
      this.#next = { requests, done };
      this.#running = done.catch(() => undefined);
    }
    this.#next.requests.push({ filter: filter.split("."), receive });
    return this.#next.done;
  }

  async #serve(requests: readonly Request[]): Promise<void> {
    this.#next = undefined;
    const filter = covering(requests.map((request) => request.filter));
    for await (const { messages, caughtUp } of readLog(this.#link, filter, "state", this.#link.signal)) {
      for (const message of messages) {
        const subject = message.subject.split(".");
        for (const request of requests) if (matches(request.filter, subject)) request.receive(message);
      }
      if (caughtUp) return;
    }
  }
}
