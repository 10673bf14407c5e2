import { InputError, parseJson } from "@hearth/events";

export const MAX_RPC_MESSAGE_BYTES = 2 ** 20;
const [QUOTE, BACKSLASH, OPEN, CLOSE] = [0x22, 0x5c, 0x7b, 0x7d];

/** Splits OVSDB's JSON-RPC, whose messages have no delimiter and no length. */
export class JsonStream {
  #pieces: Buffer[] = [];
  #size = 0;
  #depth = 0;
  #isInString = false;
  #isEscaped = false;

  /** Throws an InputError for what is not a series of JSON objects. */
  push(chunk: Buffer): unknown[] {
    const messages: unknown[] = [];
    let start = 0;
    for (const [i, byte] of chunk.entries()) {
      if (this.#isEscaped) this.#isEscaped = false;
      else if (this.#isInString) [this.#isEscaped, this.#isInString] = [byte === BACKSLASH, byte !== QUOTE];
      else if (byte === OPEN) this.#depth++;
      else if (this.#depth === 0 && byte > 0x20)
        throw new InputError("the server does not speak plain JSON-RPC; it may need TLS");
      else if (byte === QUOTE) this.#isInString = true;
      else if (byte === CLOSE && --this.#depth === 0) {
        this.#keep(chunk.subarray(start, i + 1));
        messages.push(parseJson(Buffer.concat(this.#pieces)));
        [this.#pieces, this.#size, start] = [[], 0, i + 1];
      }
    }
    if (this.#depth > 0) this.#keep(chunk.subarray(start));
    return messages;
  }

  #keep(piece: Buffer): void {
    this.#pieces.push(piece);
    if ((this.#size += piece.length) > MAX_RPC_MESSAGE_BYTES)
      throw new InputError(`a reply is larger than ${MAX_RPC_MESSAGE_BYTES} bytes`);
  }
}
