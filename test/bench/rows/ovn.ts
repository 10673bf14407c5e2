import { connect as connectTcp } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { parseEvent } from "@hearth/events";
import { startOvn } from "@hearth/sandbox";
import { connect } from "nats";
import { type Benchmark, type Figures, percentile } from "../benchmark.ts";
import { startRig } from "../rig.ts";

type Fault = "killed" | "frozen" | "quorum";

const NB_PORT = 6641;
const ECHO = { everyMs: 500, deadlineMs: 1000 };
const NOTICE_LIMIT_MS = 30_000;

export const ovnNotice: Benchmark<Fault> = {
  rows: {
    killed: { name: "OVN member killed, ms to the bus, beside a bare socket", bound: "value at most", target: 250 },
    frozen: { name: "OVN member frozen, ms to the bus, beside a bare socket", bound: "value at most", target: 2500 },
    quorum: { name: "OVN quorum lost, ms to the bus, beside a bare socket", bound: "value at most", target: 1000 },
  },

  async measure(context) {
    const rounds = context.quick ? 1 : 5;
    const rig = await startRig(context);
    const ovn = await startOvn(rig.sandbox, { electionTimerMs: 5000, progress: context.progress });
    context.defer(() => ovn.close());
    const nb = ovn.database("nb");
    const connection = await connect({ servers: rig.sandbox.nats.url });
    context.defer(() => connection.close());

    let isHealthy = false;
    const raisedAt = new Map<string, number>();
    connection.subscribe("hearth.v1.default.ovn.>", {
      callback(_, { data }) {
        const event = parseEvent(data);
        if (event?.type === "hearth.ovn.observed" && event.data.db === "nb")
          isHealthy = event.data.diagnosis.findings.length === 0;
        if (event?.type === "hearth.ovn.raised" && !raisedAt.has(event.data.finding.code))
          raisedAt.set(event.data.finding.code, performance.now());
      },
    });
    await rig.service("watcher");
    const { program } = await rig.service("ovn-plunger");

    const trial = async (fault: Fault): Promise<Figures> => {
      await program.until("see a healthy cluster", async () => isHealthy);
      // So that the fault falls anywhere between two echoes.
      await sleep(2000 + Math.random() * ECHO.everyMs);
      const leader = await nb.leader();
      const [first = 0, second = 0] = [0, 1, 2].filter((member) => member !== leader);
      const bare = bareSocket(ovn.addresses[first] ?? "");
      await sleep(100 + Math.random() * ECHO.everyMs);
      raisedAt.clear();
      const startedAt = performance.now();
      await Promise.all(
        fault === "frozen"
          ? [nb.freeze(first)]
          : fault === "killed"
            ? [nb.kill(first)]
            : [nb.kill(first), nb.kill(second)],
      );
      const code = fault === "quorum" ? "no-quorum" : "member-down";
      await program.until(`raise ${code}`, async () => raisedAt.has(code));
      const figures = { value: (raisedAt.get(code) ?? NaN) - startedAt, baseline: (await bare) - startedAt };
      await nb.mend();
      return figures;
    };
    const medianOf = async (fault: Fault): Promise<Figures> => {
      const trials: Figures[] = [];
      for (let round = 1; round <= rounds; round++) {
        context.progress(`OVN, ${fault}: round ${round} of ${rounds}`);
        trials.push(await trial(fault));
      }
      const median = (field: keyof Figures): number =>
        percentile(
          trials.map((figures) => figures[field]),
          50,
        );
      return { value: median("value"), baseline: median("baseline") };
    };
    return { killed: await medianOf("killed"), frozen: await medianOf("frozen"), quorum: await medianOf("quorum") };
  },
};

/** Resolves to the time at which a socket that only echoes finds the member closed or silent. */
function bareSocket(host: string): Promise<number> {
  return new Promise((resolve) => {
    const socket = connectTcp(NB_PORT, host);
    let deadline: NodeJS.Timeout | undefined;
    const echoes = setInterval(() => {
      socket.write('{"id":1,"method":"echo","params":[]}');
      deadline ??= setTimeout(() => socket.destroy(), ECHO.deadlineMs);
    }, ECHO.everyMs);
    socket.setTimeout(NOTICE_LIMIT_MS, () => socket.destroy());
    socket.on("data", () => {
      clearTimeout(deadline);
      deadline = undefined;
    });
    socket.on("error", () => undefined);
    socket.on("close", () => {
      clearInterval(echoes);
      resolve(performance.now());
    });
  });
}
