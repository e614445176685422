// The one place where typed work waits in a browser. This is its logic, which touches no page: outbox_page.js
// gives it a `world`. All tabs share the storage, so none trusts its own memory, and each item is stored apart.
//
// An item's `state` is "draft" (typed, and not yet saved), "waiting", "asks" (the server needs an answer first)
// or "taken". Those of one `line` are sent one at a time, in order. An organizer's have their `typist`.
window.upcardOutbox = function (world) {
  var PREFIX = "upcard-outbox ";
  var TURN_LASTS = 9000;
  var RECEIPTS = 20;
  var RECEIPTS_LAST = 3600000;
  var storage = world.storage;
  var sending = null;
  var failures = {};
  var tried = {};

  function get(id) {
    var item = null;
    try {
      item = JSON.parse(storage.getItem(PREFIX + id));
    } catch (_damaged) {
      // It must not hold up the others.
    }
    return item && (!item.typist || item.typist === world.typist) ? item : null;
  }

  function put(item) {
    storage.setItem(PREFIX + item.id, JSON.stringify(item));
    return item;
  }

  function remove(item) {
    storage.removeItem(PREFIX + item.id);
  }

  function all() {
    var ids = [];
    for (var at = 0; at < storage.length; at += 1) {
      var name = storage.key(at) || "";
      if (name.indexOf(PREFIX) === 0) ids.push(name.slice(PREFIX.length));
    }
    return ids.map(get).filter(Boolean).sort(function (one, other) {
      return one.order - other.order || (one.id < other.id ? -1 : 1);
    });
  }

  function inState(states) {
    return all().filter(function (item) { return states.indexOf(item.state) !== -1; });
  }

  function unsent() {
    return inState(["waiting", "asks"]);
  }

  // The server merges two phones' hands by these. A phone's clock may be wrong, so only its passing is sent.
  function fieldsOf(item) {
    if (!item.tapped) return item.fields;
    var hands = unsent().filter(function (other) { return other.game === item.game && other.number; });
    return item.fields.concat([
      ["ago", Math.max(0, Math.round((world.now() - item.tapped) / 1000))], ["more", Math.max(0, hands.length - 1)]
    ]);
  }

  // Each line's first item, unless another tab is sending it. A tab that died, or a clock that jumped, ends that turn.
  function heads() {
    var seen = {};
    return unsent().filter(function (item) {
      var isFirst = !seen[item.line];
      seen[item.line] = true;
      return isFirst && !(item.sentAt && Math.abs(world.now() - item.sentAt) < TURN_LASTS);
    });
  }

  function dropOldReceipts() {
    inState(["taken"]).reverse().forEach(function (item, at) {
      if (at >= RECEIPTS || Math.abs(world.now() - item.takenAt) > RECEIPTS_LAST) remove(item);
    });
  }

  // Only Upcard answers 202, 204 or 422. Anything else may come from the hall's Wi-Fi.
  function hear(id, status, location) {
    var item = get(id);
    sending = null;
    if (item && item.state !== "taken") {
      item.sentAt = 0;
      if (status === 202 || status === 204) {
        Object.assign(item, { state: "taken", status: status, location: location, takenAt: world.now() });
      } else if (status === 422) {
        item.state = "asks";
      } else {
        item.waited = true;
      }
      failures[item.line] = item.state === "taken" ? undefined : status;
      put(item);
      dropOldReceipts();
      world.heard(item, status);
    }
    send();
  }

  // Lines take turns, so that a dead link holds up no other. One that failed waits for the next `retry`.
  function send() {
    if (sending && Math.abs(world.now() - sending.sentAt) < TURN_LASTS) return;
    var item = heads().filter(function (each) { return tried[each.line] !== each.id && world.maySend(each); })[0];
    if (!item) return;
    tried[item.line] = item.id;
    sending = put(Object.assign(item, { sentAt: world.now(), tried: true }));
    world.post(item, fieldsOf(item), function (status, location) { hear(item.id, status, location); });
  }

  return {
    all: all,
    get: get,
    put: put,
    remove: remove,
    unsent: unsent,
    fieldsOf: fieldsOf,
    send: send,
    taken: function () { return inState(["taken"]); },
    // The status of the line's last try, if it failed: 0 for no answer.
    failure: function (item) { return failures[item.line]; },
    add: function (item) {
      var last = all().pop();
      return put(Object.assign({ id: world.newKey(), state: "waiting", order: last ? last.order + 1 : 1 }, item));
    },
    retry: function () {
      if (!sending) tried = {};
      send();
    },
    // For a page that is being left: the next may send the item again at once.
    letGo: function () {
      var item = sending && get(sending.id);
      sending = null;
      if (item) put(Object.assign(item, { sentAt: 0 }));
    }
  };
};
