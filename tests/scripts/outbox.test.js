// The outbox's logic, with a storage, a clock and a network that the test holds. test_outbox.py runs this.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const test = require("node:test");
const vm = require("node:vm");

const window = {};
vm.runInThisContext(`window => { ${fs.readFileSync(require.resolve("../../league/static/league/outbox.js"))} }`)(window);

function browser() {
  const stored = new Map();
  const storage = {
    get length() { return stored.size; },
    key: (at) => [...stored.keys()].reverse()[at],
    getItem: (name) => stored.get(name) ?? null,
    setItem: (name, text) => stored.set(name, text),
    removeItem: (name) => stored.delete(name)
  };
  const device = { storage, time: 1e9, posts: [], keys: 0 };
  device.tab = (typist = "", maySend = (item) => item.state === "waiting") => window.upcardOutbox({
    storage, typist, maySend, heard() {}, now: () => device.time, newKey: () => `key-${device.keys++}`,
    post: (item, fields, answer) => device.posts.push({ words: item.words, id: item.id, fields, answer })
  });
  device.sent = () => device.posts.map((post) => post.words);
  device.answer = (status) => device.posts.at(-1).answer(status, "/next/");
  return device;
}

function add(outbox, line, words, more = {}) {
  return outbox.add({ line, words, fields: [["who", words]], ...more });
}

const words = (items) => items.map((item) => item.words);

test("a line goes one at a time, in the order typed, even if the clock is put back", () => {
  const device = browser();
  const tab = device.tab();
  const typed = Array.from({ length: 12 }, (_, at) => `card ${at}`);
  for (const each of typed) {
    add(tab, "cards", each);
    device.time -= 60000 * (each === "card 5");
  }
  tab.retry();
  tab.retry();
  assert.deepEqual(device.sent(), ["card 0"]);
  for (const _each of typed) device.answer(204);
  assert.deepEqual([device.sent(), tab.unsent()], [typed, []]);
});

for (const status of [0, 200, 302, 401, 403, 404, 413, 500, 503]) {
  test(`after ${status} an item stays, and goes again under the same id`, () => {
    const device = browser();
    const tab = device.tab();
    const item = add(tab, "cards", "Ann");
    add(tab, "cards", "Bo");
    tab.retry();
    device.answer(status);
    assert.deepEqual([device.sent(), words(tab.unsent()), tab.failure(item)], [["Ann"], ["Ann", "Bo"], status]);
    tab.retry();
    assert.deepEqual(device.posts.map((post) => post.id), [item.id, item.id]);
  });
}

test("what a closed tab left is sent by the next", () => {
  const device = browser();
  const closed = device.tab();
  add(closed, "cards", "Ann");
  closed.retry();
  closed.letGo();
  device.tab().retry();
  assert.deepEqual(device.sent(), ["Ann", "Ann"]);
});

test("a second tab leaves a line to the one that is sending it, unless that has died", () => {
  const device = browser();
  const [one, other] = [device.tab(), device.tab()];
  add(one, "cards", "Ann");
  add(other, "cards", "Bo");
  one.retry();
  other.retry();
  assert.deepEqual(device.sent(), ["Ann"]);
  device.time += 10000;
  other.retry();
  device.answer(204);
  device.posts[0].answer(0);
  assert.deepEqual([device.sent(), words(one.unsent())], [["Ann", "Ann", "Bo"], ["Bo"]]);
});

test("a dead link or a question holds up its own line, and no other", () => {
  const device = browser();
  const tab = device.tab();
  for (const line of ["dead", "asked", "good"]) for (const nth of [1, 2]) add(tab, line, `${line} ${nth}`);
  tab.retry();
  for (const status of [404, 422, 204, 202]) device.answer(status);
  tab.retry();
  device.answer(404);
  assert.deepEqual(device.sent(), ["dead 1", "asked 1", "good 1", "good 2", "dead 1"]);
  assert.deepEqual(words(tab.unsent()), ["dead 1", "dead 2", "asked 1", "asked 2"]);
});

test("an organizer's work is seen and sent by that organizer alone", () => {
  const device = browser();
  const item = add(device.tab("pat"), "cards", "Ann", { typist: "pat" });
  for (const stranger of [device.tab(""), device.tab("sam")]) {
    stranger.retry();
    assert.deepEqual([stranger.all(), stranger.get(item.id), device.sent()], [[], null, []]);
  }
  device.tab("pat").retry();
  assert.deepEqual(device.sent(), ["Ann"]);
});

test("a draft is never sent, and a damaged item holds up nothing", () => {
  const device = browser();
  const tab = device.tab("", () => true);
  device.storage.setItem("upcard-outbox broken", "{");
  add(tab, "card", "half typed", { state: "draft" });
  add(tab, "card", "saved");
  tab.retry();
  device.answer(204);
  assert.deepEqual([device.sent(), words(tab.all())], [["saved"], ["half typed", "saved"]]);
});

test("a hand says how long ago it was tapped, and how many of its game wait behind it", () => {
  const device = browser();
  const tab = device.tab();
  for (const [game, number] of [["7", 1], ["7", 2], ["8", 1]]) add(tab, "table", "hand", { game, number, tapped: device.time });
  device.time += 61000;
  tab.retry();
  assert.deepEqual(device.posts[0].fields, [["who", "hand"], ["ago", 61], ["more", 1]]);
});

test("receipts are few and soon go, and what waits never does", () => {
  const device = browser();
  const tab = device.tab();
  add(tab, "dead", "old");
  for (let at = 0; at < 30; at += 1) add(tab, "cards", `card ${at}`);
  tab.retry();
  device.answer(404);
  for (let at = 0; at < 30; at += 1) device.answer(204);
  assert.equal(tab.taken().length, 20);
  device.time += 400 * 86400000;
  add(tab, "cards", "new");
  tab.send();
  device.answer(204);
  assert.deepEqual(words(tab.all()), ["old", "new"]);
});
