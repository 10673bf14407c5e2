import { expect, it } from "vitest";
import { displayUrl } from "./dial.ts";

it.each([
  ["localhost:4222", "nats://localhost:4222"],
  ["nats://user:p%2Fss@a:4222/", "nats://a:4222"],
  ["user:p@ss@a", "nats://a"],
  ["tls://token@a:1, tls://token@b:2,c:3", "tls://a:1,tls://b:2,nats://c:3"],
  ["nats://[::1]:4222", "nats://[::1]:4222"],
])("shows %s without credentials", (url, want) => {
  expect(displayUrl(url)).toBe(want);
});

it.each(["", "http://a", "nats://a:port", "nats://u:123/4@a", "nats://u:123,4@a", "nats://123#4@a", "nats://123?4@a"])(
  "refuses %j without quoting it",
  (url) => {
    expect(() => displayUrl(url)).toThrow(/must look like nats:/);
    expect(() => displayUrl(url)).not.toThrow(/123/);
  },
);
