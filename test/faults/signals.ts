/** A server or a service's replica. */
export interface Victim {
  signal(name: NodeJS.Signals): void;
  kill(): Promise<void>;
  start(): Promise<void> | void;
}

export async function whileKilled(victims: readonly Victim[], meanwhile: () => Promise<unknown>): Promise<void> {
  await Promise.all(victims.map((victim) => victim.kill()));
  await meanwhile();
  await Promise.all(victims.map(async (victim) => victim.start()));
}

export async function whileFrozen(victims: readonly Victim[], meanwhile: () => Promise<unknown>): Promise<void> {
  for (const victim of victims) victim.signal("SIGSTOP");
  try {
    await meanwhile();
  } finally {
    for (const victim of victims) victim.signal("SIGCONT");
  }
}
