/** Exactly how long each kind of page is waited for, and what is said of it. The page last made progress at 0. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { Addresses, Readiness } from "./load.js";

const SITE = "https://app.example.co.jp";
const OTHER = "https://tracker.co.jp";
const DEADLINE = 15_000;
const NO_ANSWER = "One of the page's requests had no answer yet";
const NO_SCRIPT = "One of the page's scripts had not arrived";
const SPINNER = "Part of the page still showed a loading sign";
const RAN_OUT = "The page was still loading when the time ran out";

const request = (url, more) => ({ kind: "request", url, start: 0, use: { isAwaited: true }, ...more });
const script = (url, more) => ({ kind: "script", url, start: 0, ...more });
const timer = (due, more) => ({ kind: "timer", start: 0, due, signature: "tick", ...more });
const shows = (content) => ({ content: { state: "content", ...content } });

const own = request(`${SITE}/api/7`);
const tag = script(`${OTHER}/tag.js`, { optional: true });
const stream = { kind: "stream", start: 0 };
const known = { longPolls: [Addresses.endpoint(own.url)] };
const spinner = shows({ hasSpinner: true });
const blank = shows({ state: "blank" });
const scrolled = { goal: "reaction", since: 1000 };

function snapshot(now, { work = [], ...fields }) {
  return {
    ...{ goal: "page", since: 0, now, deadline: DEADLINE, origin: SITE, isScripted: true, ...shows() },
    ...{ openedAt: 0, progressAt: 0, editedAt: 0, touchedAt: 0, backgroundTimers: [], idleScripts: [], longPolls: [] },
    // A timer that has fired is gone, unless it repeats.
    work: work
      .filter(({ start, due = Infinity, repeats }) => start <= now && (repeats || now < due))
      .map((job) => (job.repeats ? { ...job, ranAt: now, due: now + 50 } : job)),
    ...fields,
  };
}

/** The first snapshot, millisecond by millisecond, at which the page is ready. */
function whenReady(fields) {
  for (let now = fields.since ?? 0; ; now++) {
    const page = snapshot(now, fields);
    const { wait, notes } = Readiness.decide(page);
    if (!wait) return { page, notes };
    assert.ok(now < DEADLINE && wait <= 250);
  }
}

/** Each is the page, when it is ready, and the note. */
const CASES = {
  "no work": [{}, 0],
  "an awaited request": [{ work: [own] }, 7000, NO_ANSWER],
  "a request that began late": [{ work: [timer(2000), { ...own, start: 2000 }] }, 9000, NO_ANSWER],
  "a request to the site's other host": [{ work: [request("https://api.example.co.jp/a")] }, 7000, NO_ANSWER],
  "a request to another site": [{ work: [request(`${OTHER}/a`)] }, 2600, NO_ANSWER],
  "a request to another site, beside an empty block": [
    { work: [request(`${OTHER}/a`)], ...shows({ hasNamedEmptyBlock: true }) },
    7000,
    NO_ANSWER,
  ],
  "a request to another site that has just begun": [
    { work: [stream, request(`${OTHER}/a`, { start: 2590 })] },
    2600,
    NO_ANSWER,
  ],
  "a request that no code awaits": [{ work: [{ ...own, use: { isAwaited: false } }] }, 2600],
  "a heartbeat caught before its answer": [
    { work: [stream, request(`${OTHER}/beat`, { start: 2590, wasAnswered: true })] },
    2600,
  ],
  "a repeated request that hangs": [{ work: [{ ...own, wasAnswered: true }] }, 7000, NO_ANSWER],
  "a known long poll": [{ work: [own], ...known }, 2600, NO_ANSWER],
  "a known long poll, and a spinner": [{ work: [own], ...known, ...spinner }, 8000, SPINNER],
  "a known long poll, on a blank page": [{ work: [own], ...known, ...blank }, DEADLINE, RAN_OUT],
  "a request and a spinner": [{ work: [own], ...spinner }, DEADLINE, RAN_OUT],
  "a request on a thin page": [{ work: [own], ...shows({ state: "thin" }) }, DEADLINE, RAN_OUT],
  "a request on an error page": [{ work: [own], isError: true }, 1000, NO_ANSWER],
  "a request in a browser check": [{ work: [own], ...shows({ state: "interstitial" }) }, 8000, NO_ANSWER],
  "a silent socket": [{ work: [stream] }, 2600],
  "a body that stops arriving": [{ work: [{ ...stream, use: own.use, wasAnswered: true }] }, 2600, NO_ANSWER],
  "an import": [{ work: [script(`${SITE}/a.js`)] }, 7000, NO_SCRIPT],
  "the site's async script": [{ work: [script(`${SITE}/a.js`, { optional: true })] }, 2600, NO_SCRIPT],
  "another site's async script": [{ work: [tag] }, 2600],
  "a script known to be idle": [{ work: [tag], idleScripts: [tag.url] }, 0],
  "a script known to be idle, beside an empty block": [
    { work: [tag], idleScripts: [tag.url], ...shows({ hasEmptyBlock: true }) },
    2600,
  ],
  "a short timer": [{ work: [timer(1200)] }, 1200],
  "a long timer": [{ work: [timer(4000)] }, 0],
  "a long timer and a spinner": [{ work: [timer(4000)], ...spinner }, 4000, SPINNER],
  "a repeating timer": [{ work: [timer(0, { repeats: true })] }, 1000],
  "a repeating timer and a spinner": [{ work: [timer(0, { repeats: true })], ...spinner }, 7950, SPINNER],
  "text that keeps changing": [{ work: [stream], editedAt: 2500 }, 2600, "The page was still changing"],
  "a frame": [{ work: [{ kind: "subframe", start: 0 }] }, 0],
  "a frame that the page listens to": [{ work: [{ kind: "subframe", start: 0 }], listensToFrames: true }, 1500],
  "a document that is still arriving": [
    { work: [{ kind: "document", start: 0 }], isParsing: true },
    8000,
    "The page never finished loading",
  ],
  "a move to another page": [{ work: [{ kind: "document", start: 0 }] }, DEADLINE, RAN_OUT],
  "a selector that never matches": [{ lacksSelector: true }, 1500],
  "a spinner with no work": [{ goal: "text", ...spinner }, 1500, SPINNER],
  "a blank page": [{ goal: "text", ...blank }, DEADLINE, RAN_OUT],
  "a blank page with no script": [{ goal: "text", ...blank, isScripted: false }, 0],
  "a request from before scrolling": [{ ...scrolled, work: [own] }, 1000, NO_ANSWER],
  "a request that scrolling set off": [{ ...scrolled, work: [{ ...own, start: 1000 }] }, 9000, NO_ANSWER],
  "a timer that scrolling set off": [{ ...scrolled, work: [timer(2500, { start: 1000 })] }, 2500],
  "a long timer that scrolling set off": [{ ...scrolled, work: [timer(2700, { start: 1000 })] }, 1000],
  "a background timer during scrolling": [
    { ...scrolled, work: [timer(1500, { start: 1000 })], backgroundTimers: ["tick"] },
    1000,
  ],
};
for (const path of ["/apollo/graphql", "/api/watch/123", "/api/legal-hold/7", "/poll", "/events?wait=30"]) {
  CASES[`a request for ${path}`] = [{ work: [request(SITE + path)] }, 7000, NO_ANSWER];
}

for (const [name, [fields, readyAt, note]] of Object.entries(CASES)) {
  test(name, () => {
    const { page, notes } = whenReady(fields);
    assert.deepEqual([page.now, notes], [readyAt, note ? [`Not read: whatever was still to come. ${note}, so it may be incomplete.`] : []]);
  });
}

test("only a request that had its full wait is taken for a long poll", () => {
  const learned = (fields) => Readiness.longPolls(whenReady(fields).page);
  assert.deepEqual(learned({ work: [own] }), known.longPolls);
  assert.deepEqual(learned({ work: [own], isError: true }), []);
  assert.deepEqual(learned({ work: [request(`${OTHER}/a`)] }), []);
});

test("a page that has shown a spinner for a second is told that it is in view", () => {
  const reveals = (now, content) => Boolean(Readiness.decide(snapshot(now, { work: [own], ...content })).reveal);
  assert.deepEqual([reveals(1000, spinner), reveals(1001, spinner), reveals(1001, shows())], [false, true, false]);
});

test("the shortcut for a busy page needs no capture, and ends with the shortest budget", () => {
  const isBusy = (now, fields) => Readiness.isBusy(snapshot(now, { content: undefined, ...fields }));
  assert.deepEqual([isBusy(2599, { work: [own] }), isBusy(2600, { work: [own] })], [true, false]);
  assert.equal(isBusy(1000, { work: [own], isError: true }), false);
  assert.equal(isBusy(0, { work: [tag], idleScripts: [tag.url] }), false);
});
