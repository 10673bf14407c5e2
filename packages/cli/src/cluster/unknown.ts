/** What was asked is neither proven nor disproven by what can be read. */
export class UnknownError extends Error {
  override name = "UnknownError";
}
