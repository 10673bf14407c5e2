// A Node process that only stays alive.
setInterval(() => undefined, 60_000);
