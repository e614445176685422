// Every page sends what is in the outbox, and says what waits there. Without storage there is no `window.outbox`,
// and forms are sent in the plain way.
(function () {
  var QUIET = 450;
  var notice = document.getElementById("outbox");
  var typist = notice.getAttribute("data-typist");
  var answered = document.body.getAttribute("data-answered");
  var listeners = [];
  var handlers = [];
  var quietUntil = 0;
  var pausedUntil = 0;
  var drawn = "";
  var pressed = null;
  var postponed = null;

  function newKey() {
    return Array.prototype.join.call(crypto.getRandomValues(new Uint32Array(4)), "-");
  }

  function isThisPages(item) {
    return handlers.some(function (handles) { return handles(item); });
  }

  // The token is read each time, for logging in again changes it.
  function post(item, fields, done) {
    var request = new XMLHttpRequest();
    request.open("POST", item.address + (item.query || ""));
    request.timeout = 8000;
    request.setRequestHeader("Content-Type", "application/x-www-form-urlencoded");
    request.setRequestHeader("X-Queued", item.id);
    if (item.address !== location.pathname) request.setRequestHeader("X-Unattended", "yes");
    if (item.typist) {
      request.setRequestHeader("X-Typist", item.typist);
      request.setRequestHeader("X-CSRFToken", (document.cookie.match(/(?:^|; )csrftoken=(\w+)/) || [])[1] || "");
    }
    request.onloadend = function () { done(request.status, request.getResponseHeader("Location")); };
    request.send(fields.map(function (pair) { return pair.map(encodeURIComponent).join("="); }).join("&"));
  }

  // Whether a page would load now. Anything but Upcard's own "ok" may come from the hall's Wi-Fi.
  function reach(done) {
    var request = new XMLHttpRequest();
    request.open("GET", "/healthz?" + Date.now());
    request.timeout = 8000;
    request.onloadend = function () { done(request.status === 200 && request.responseText === "ok\n"); };
    request.send();
  }

  // A poll may have replaced the control meanwhile, and a form that is in no page can't be sent.
  function press(control) {
    if (control.form && !document.body.contains(control)) document.body.appendChild(control.form).hidden = true;
    control.click();
  }

  // This page may be the server's question about an item. Nothing else is sent until the player has answered.
  function onScreen() {
    return outbox.unsent().filter(function (item) { return answered && item.key === answered; })[0];
  }

  function maySend(item) {
    if (Date.now() < pausedUntil || onScreen()) return false;
    return item.state === "asks" ? isThisPages(item) && !document.hidden : isThisPages(item) || !document.hidden;
  }

  function line(item) {
    var row = notice.querySelector("template").content.firstElementChild.cloneNode(true);
    var forget = row.querySelector("button");
    row.querySelector("a").textContent = item.words;
    row.querySelector("a").href = item.page || item.address;
    forget.addEventListener("click", function () {
      if (!window.confirm(forget.getAttribute("data-question") + "\n" + item.words)) return;
      outbox.remove(item);
      changed();
    });
    return row;
  }

  function draw() {
    var others = outbox.all().filter(function (item) {
      return item.state !== "taken" && !isThisPages(item) && !(answered && item.key === answered);
    });
    var waiting = others.filter(function (item) { return item.state === "waiting"; });
    var statuses = waiting.map(outbox.failure);
    var shown = {
      waiting: waiting.length,
      unfinished: others.length - waiting.length,
      unreachable: statuses.some(function (status) { return status === 0 || status === 200 || status >= 500; }),
      "logged-out": statuses.some(function (status) { return status === 401 || status === 403; }),
      gone: statuses.indexOf(404) !== -1,
      postponed: postponed
    };
    notice.hidden = !others.length || (notice.hidden && Date.now() < quietUntil);
    Array.prototype.forEach.call(notice.querySelectorAll("[data-if]"), function (part) {
      var value = shown[part.getAttribute("data-if")];
      part.hidden = !value;
      if (part.querySelector("b")) part.querySelector("b").textContent = value;
    });
    var state = others.map(function (item) { return item.id + item.words; }).join();
    if (state === drawn) return;
    drawn = state;
    notice.querySelector("ul").textContent = "";
    others.forEach(function (item) { notice.querySelector("ul").appendChild(line(item)); });
  }

  function isSendingForTheTypist() {
    return outbox.unsent().some(function (item, at, items) {
      var first = items.filter(function (other) { return other.line === item.line; })[0];
      return item.typist && items[at] === first && item.state === "waiting" && outbox.failure(item) === undefined;
    });
  }

  function changed(item, status) {
    var button = postponed;
    listeners.forEach(function (listener) { listener(item, status); });
    if (button && !isSendingForTheTypist()) {
      postponed = null;
      press(button);
    }
    draw();
    if (item && item.state === "taken" && showsItsResult(item)) location.reload();
  }

  // Such as a captain's list of matches, which doesn't poll.
  function showsItsResult(item) {
    var isBelow = !item.typist && item.address !== location.pathname && item.address.indexOf(location.pathname) === 0;
    return isBelow && !outbox.unsent().length && !document.querySelector("#live, form[data-touched]");
  }

  function wake() {
    outbox.retry();
    changed();
  }

  // Releases up to 0.2.0 had a store for each page, and a night may be under way.
  function takeInOlderStores() {
    Object.keys(localStorage).forEach(function (name) {
      var found = name.match(/^upcard-(queue$|card |match )(.*)/);
      if (!found) return;
      var stored = JSON.parse(localStorage.getItem(name)) || [];
      var address = found[2];
      var names = Object.keys(stored);
      if (found[1] === "queue") {
        stored.forEach(function (item) {
          outbox.add(Object.assign(item, { line: "table " + item.table, query: (item.undoes ? "undo/" : "") + item.query }));
        });
      } else if (found[1] === "card ") {
        var shown = names.map(function (box) { return box + "=?"; }).join("&");
        var fields = names.map(function (box) { return [box, stored[box]]; }).concat([["as_shown", shown]]);
        outbox.add({ line: address, address: address, fields: fields, boxes: {}, words: address });
      } else if (typist || address.indexOf("/organize/") !== 0) {
        var boxes = {};
        names.forEach(function (box) { boxes[box] = { before: stored[box][0], typed: stored[box][1], label: box }; });
        outbox.add({ state: "draft", typist: address.indexOf("/organize/") ? "" : typist, line: address, address: address, boxes: boxes, words: address });
      } else {
        return;
      }
      localStorage.removeItem(name);
    });
  }

  var outbox;
  try {
    localStorage.setItem("upcard-outbox", "");
    outbox = window.upcardOutbox({
      storage: localStorage, typist: typist, now: Date.now, newKey: newKey, post: post, maySend: maySend, heard: changed
    });
    takeInOlderStores();
  } catch (_noStorage) {
    if (!outbox) return;
  }

  // One that has waited stays until the player answers, so that going back or closing the page doesn't lose it.
  var asked = onScreen();
  if (asked && !asked.waited && outbox.unsent().length === 1) outbox.remove(asked);

  document.addEventListener("click", function (event) {
    var control = event.target.closest("a, button");
    var question = control && control.closest("main form:not([data-queue])");
    pressed = control;
    if (!question || !question.elements.key || !onScreen()) return;
    pausedUntil = Date.now() + 15000;
    outbox.remove(onScreen());
  }, true);

  // Finishing, or logging out, must not overtake the cards that were typed before it.
  window.addEventListener("submit", function (event) {
    var form = event.target;
    if (event.defaultPrevented || !form.elements.csrfmiddlewaretoken || !isSendingForTheTypist()) return;
    postponed = pressed && pressed.form === form ? pressed : form.querySelector("button");
    if (postponed) event.preventDefault();
    draw();
  });

  // WebKit brings a page back as it was left, even one that may not be stored.
  window.addEventListener("pageshow", function (event) {
    if (event.persisted) pausedUntil = 0;
    wake();
  });
  window.addEventListener("pagehide", outbox.letGo);
  window.addEventListener("online", wake);
  window.addEventListener("storage", function () { changed(); });
  document.addEventListener("visibilitychange", wake);
  document.addEventListener("DOMContentLoaded", wake);
  setInterval(wake, 2000);

  window.outbox = Object.assign({
    typist: notice.hasAttribute("data-organizing") ? typist : "",
    newKey: newKey,
    onScreen: onScreen,
    reach: reach,
    press: press,
    // `listener` is given the item and its status when this tab has had an answer.
    listen: function (listener) { listeners.push(listener); },
    // The page shows such items by itself, and can put the server's question about one.
    handle: function (handles) { handlers.push(handles); },
    pressedIn: function (form) { return pressed && pressed.form === form ? pressed : null; },
    pause: function () { pausedUntil = Date.now() + 15000; },
    isQuiet: function () { return Date.now() < quietUntil; },
    // After a change by the page. A save that goes straight through needs no notice.
    flush: function () {
      answered = "";
      quietUntil = Date.now() + QUIET;
      setTimeout(changed, QUIET + 10);
      wake();
    }
  }, outbox);
})();
