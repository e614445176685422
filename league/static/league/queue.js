// Results wait on the phone until the server has them. Each table's go one at a time, in order, and the server
// counts each once however often it is sent. One that needs an answer is posted as a page, which shows the question.
// All tabs share the queue, so none trusts its own memory of it.
window.upcardQueue = function (table, address, onChange) {
  "use strict";

  var WAITING = "upcard-queue";
  var TAKEN = "upcard-taken";
  var tab = newKey();
  var busyUntil = 0;
  var turn = 0;
  var failures = {};

  function load(store) {
    return JSON.parse(localStorage.getItem(store)) || [];
  }

  function save(store, items) {
    localStorage.setItem(store, JSON.stringify(items));
  }

  function forget(isDone) {
    save(WAITING, load(WAITING).filter(function (item) { return !isDone(item); }));
  }

  function replace(key, change) {
    save(WAITING, load(WAITING).map(function (item) { return item.key === key ? change(item) : item; }));
  }

  function mark(item, name) {
    replace(item.key, function (stored) { stored[name] = true; return stored; });
  }

  function newKey() {
    return Array.prototype.join.call(crypto.getRandomValues(new Uint32Array(4)), "-");
  }

  // While a refused result is on the screen, those behind it wait for it to be put right.
  function refused() {
    var key = document.body.getAttribute("data-answered");
    return load(WAITING).filter(function (item) { return item.key === key; })[0];
  }

  // The organizer may have replaced this table's link since the result was queued.
  function addressOf(item) {
    return (item.table === table ? address : item.address) + (item.undoes ? "undo/" : "") + item.query;
  }

  // The server merges two phones' hands by these. A phone's clock may be wrong, so only its passing is sent.
  function fieldsOf(item) {
    if (!item.tapped) return item.fields;
    var hands = load(WAITING).filter(function (other) { return other.game === item.game && other.number; });
    return item.fields.concat([
      ["ago", Math.max(0, Math.round((Date.now() - item.tapped) / 1000))], ["more", Math.max(0, hands.length - 1)]
    ]);
  }

  function postAsPage(item) {
    var form = document.body.appendChild(document.createElement("form"));
    form.method = "post";
    form.action = addressOf(item);
    fieldsOf(item).forEach(function (pair) {
      var field = form.appendChild(document.createElement("input"));
      field.type = "hidden";
      field.name = pair[0];
      field.value = pair[1];
    });
    form.submit();
  }

  // Tables take turns, so that a dead link holds up no other. A tab out of sight can't ask the player anything.
  function next() {
    var tables = {};
    var firsts = load(WAITING).filter(function (item) {
      var isFirst = !tables[item.table];
      tables[item.table] = true;
      return isFirst && !(document.hidden && (item.asks || item.table !== table));
    });
    return firsts[turn % firsts.length];
  }

  function hear(item, request) {
    var isWaiting = load(WAITING).some(function (other) { return other.key === item.key; });
    busyUntil = 0;
    failures[item.table] = request.status;
    if (request.status === 204) {
      item.location = request.getResponseHeader("Location");
      item.tab = tab;
      item.receipt = newKey();
      forget(function (other) { return other.key === item.key; });
      save(TAKEN, load(TAKEN).concat([item]).slice(-20));
      send();
    } else if ((request.status === 200 || request.status === 422) && isWaiting && !document.hidden) {
      mark(item, "asks");
      busyUntil = Date.now() + 15000;
      onChange(true);
      return postAsPage(item);
    } else {
      mark(item, request.status === 200 || request.status === 422 ? "asks" : "waited");
      turn += 1;
    }
    onChange();
  }

  function send() {
    var item = next();
    if (!item || Date.now() < busyUntil || refused()) return;
    var request = new XMLHttpRequest();
    if (!item.tried) mark(item, "tried");
    request.open("POST", addressOf(item));
    request.timeout = 8000;
    busyUntil = Date.now() + request.timeout + 1000;
    request.setRequestHeader("Content-Type", "application/x-www-form-urlencoded");
    request.setRequestHeader("X-Queued", "yes");
    request.onloadend = function () { hear(item, request); };
    request.send(fieldsOf(item).map(function (pair) { return pair.map(encodeURIComponent).join("="); }).join("&"));
  }

  function wake() {
    send();
    onChange();
  }

  try {
    save(WAITING, load(WAITING));
  } catch (noStorage) {
    return null;
  }

  // WebKit brings a page back as it was left, even one that may not be stored.
  window.addEventListener("pageshow", function (event) {
    if (event.persisted) busyUntil = 0;
    wake();
  });
  window.addEventListener("online", wake);
  window.addEventListener("storage", function () { onChange(); });
  document.addEventListener("visibilitychange", wake);
  setInterval(wake, 2000);

  return {
    newKey: newKey,
    refused: refused,
    waiting: function () { return load(WAITING); },
    // The latest results that the server took from this tab, or from any tab of this table.
    taken: function () {
      return load(TAKEN).filter(function (item) { return item.tab === tab || item.table === table; });
    },
    status: function (item) { return failures[item.table]; },
    add: function (item) {
      var wrong = refused();
      item.tapped = wrong ? wrong.tapped : Date.now();
      item.waited = load(WAITING).length > 0;
      if (wrong) replace(wrong.key, function () { return item; });
      else save(WAITING, load(WAITING).concat([item]));
      document.body.setAttribute("data-answered", "");
      wake();
    },
    // One that was ever sent may have arrived though no reply came, so the server must be told in its turn.
    undo: function (item, words) {
      if (!item.tried) forget(function (other) { return other.key === item.key; });
      replace(item.key, function () {
        return {
          table: item.table, address: item.address, query: item.query, game: item.game, key: newKey(), words: words,
          fields: [["game", item.game], ["key", item.key]], undoes: true, before: item.before
        };
      });
      wake();
    },
    forget: function (isDone) {
      forget(isDone);
      wake();
    }
  };
};
