// Sends OVSDB echoes, and prints the time at which it finds the server closed or silent.
// Usage: echo-socket HOST PORT EVERY_MS DEADLINE_MS
import { connect } from "node:net";
import { sharedNow } from "../arrivals.ts";

const [host, port, everyMs, deadlineMs] = process.argv.slice(2);
const socket = connect(Number(port), host, () => process.stdout.write("connected\n"));
let deadline: NodeJS.Timeout | undefined;
const echoes = setInterval(() => {
  socket.write('{"id":1,"method":"echo","params":[]}');
  deadline ??= setTimeout(() => socket.destroy(), Number(deadlineMs));
}, Number(everyMs));
socket.on("data", () => {
  clearTimeout(deadline);
  deadline = undefined;
});
socket.on("error", () => undefined);
socket.on("close", () => {
  clearInterval(echoes);
  process.stdout.write(`${sharedNow()}\n`);
});
