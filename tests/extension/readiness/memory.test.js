/** Sites and endpoints are told apart, and a long poll is remembered for its own site only. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { recall, remember } from "../../../extension/worker/memory.js";
import { Addresses } from "./load.js";

const lessons = (some) => ({ idleScripts: [], longPolls: [], answered: [], ...some });

for (const [host, other, isSame] of [
  ["www.example.com", "api.example.com:8443", true],
  ["www.example.co.jp", "api.example.co.jp", true],
  ["www.example.jp", "api.example.jp", true],
  ["example.co.jp", "tracker.co.jp", false],
  ["example.com.au", "tracker.com.au", false],
  ["one.github.io", "two.github.io", false],
  ["10.0.0.1", "192.168.0.1", false],
]) {
  test(`${host} and ${other} are ${isSame ? "one site" : "two sites"}`, () => {
    assert.equal(Addresses.isSameSite(`https://${host}/`, `https://${other}/`), isSame);
  });
}

test("an endpoint ignores ids and values, but not names", () => {
  const endpoint = (path) => Addresses.endpoint(`https://example.com${path}`);
  assert.equal(endpoint("/bus/3fa9/next?t=1&sid=a"), endpoint("/bus/77b0/next?sid=b&t=2"));
  assert.notEqual(endpoint("/bus/3fa9/next"), endpoint("/bus/3fa9/posts"));
  assert.notEqual(endpoint("/items"), endpoint("/items?after=5"));
});

test("a long poll is remembered for its site, for half an hour", () => {
  remember("https://a.example", lessons({ longPolls: ["poll"] }), 0);
  assert.deepEqual(recall("https://a.example", 1_799_999).longPolls, ["poll"]);
  assert.deepEqual(recall("https://a.example", 1_800_000).longPolls, []);
  assert.deepEqual(recall("https://b.example", 0).longPolls, []);
});

test("an endpoint that answers is no longer a long poll", () => {
  remember("https://c.example", lessons({ longPolls: ["poll", "slow"] }));
  remember("https://c.example", lessons({ answered: ["slow"] }));
  assert.deepEqual(recall("https://c.example").longPolls, ["poll"]);
});

test("the oldest entries make room", () => {
  const names = Array.from({ length: 250 }, (_, n) => `entry ${n}`);
  remember("https://d.example", lessons({ idleScripts: names, longPolls: names }));
  assert.deepEqual(recall("https://d.example"), { idleScripts: names.slice(50), longPolls: names.slice(50) });
});
