// What is typed in a form with `data-outbox` stays in the outbox until Upcard has it: as a draft, and after Save as
// an item that waits. Each box keeps what it was typed over, so that a change made meanwhile by someone else is
// asked about. A form with `data-answered` has come back with a mistake, and holds its draft already.
(function () {
  var outbox = window.outbox;
  var form = document.querySelector("form[data-outbox]");
  if (!form || !outbox) return;
  var address = form.getAttribute("action") || location.pathname;
  var isAnswered = form.hasAttribute("data-answered");
  var restored = document.getElementById("restored");
  var boxes = Array.prototype.slice.call(form.querySelectorAll("input[type=text], input[type=number], select")).filter(function (box) {
    return !box.disabled;
  });
  var loaded = {};
  var shownAtFirst = {};
  var sentHere = [];
  var savedNotice = document.getElementById("saved-here");
  var isLeaving = false;
  var isTypedIn = false;

  function isOwn(item) {
    return item.line === address;
  }

  function unsent() {
    return outbox.unsent().filter(isOwn);
  }

  function draft() {
    var stored = outbox.all().filter(function (item) { return isOwn(item) && item.state === "draft"; })[0];
    return stored || { state: "draft", typist: outbox.typist, line: address, address: address, boxes: {} };
  }

  function keep(item) {
    item.words = form.getAttribute("data-outbox");
    if (Object.keys(item.boxes).length) outbox[item.id ? "put" : "add"](item);
    else if (item.id) outbox.remove(item);
  }

  // A row of the grid has its own `as_shown`, under its prefix.
  function shownFor(box) {
    var prefix = (box.name.match(/^\d+-/) || [""])[0];
    var field = form.elements[prefix + "as_shown"];
    var values = new URLSearchParams(field.value);
    var name = box.name.slice(prefix.length);
    return {
      before: values.get(name) || "",
      seats: values.get("seats"),
      set: function (before, seats) {
        values.set(name, before);
        if (seats) values.set("seats", seats);
        field.value = values.toString();
      }
    };
  }

  function note(box) {
    var item = draft();
    var shown = shownFor(box);
    var label = box.labels && box.labels[0] ? box.labels[0].textContent.trim() : box.name;
    item.boxes[box.name] = Object.assign({ before: shown.before, seats: shown.seats }, item.boxes[box.name], { typed: box.value, label: label });
    if (box.value === (isAnswered ? shown.before : loaded[box.name])) delete item.boxes[box.name];
    keep(item);
  }

  // What the server would not take is a draft again, with all that was saved after it.
  function takeBack() {
    var item = draft();
    var refused = unsent();
    refused.slice().reverse().forEach(function (earlier) {
      Object.keys(earlier.boxes).forEach(function (name) {
        item.boxes[name] = Object.assign(earlier.boxes[name], item.boxes[name] && { typed: item.boxes[name].typed });
      });
    });
    keep(item);
    refused.forEach(outbox.remove);
  }

  function fill(item, isWaiting) {
    boxes.forEach(function (box) {
      var kept = item.boxes[box.name];
      if (!kept) return;
      if (!isWaiting && kept.typed === loaded[box.name]) {
        delete item.boxes[box.name];
        return;
      }
      box.value = kept.typed;
      if (isWaiting) loaded[box.name] = shownAtFirst[box.name].before = kept.typed;
      shownFor(box).set(isWaiting ? kept.typed : kept.before, kept.seats);
      if (box.closest("details")) box.closest("details").open = true;
    });
  }

  function restore() {
    if (unsent().some(function (item) { return item.state === "asks"; })) takeBack();
    unsent().forEach(function (item) {
      sentHere.push(item.id);
      fill(item, true);
    });
    var item = draft();
    fill(item, false);
    keep(Object.assign(item, { isOnAPage: false }));
    var boxless = Object.keys(item.boxes).filter(function (name) {
      return !boxes.some(function (box) { return box.name === name && box.getClientRects().length; });
    });
    restored.hidden = !Object.keys(item.boxes).length;
    restored.querySelector("span").textContent = boxless.map(function (name) {
      return item.boxes[name].label + ": " + item.boxes[name].typed;
    }).join(" · ");
  }

  function leave(go) {
    isLeaving = true;
    outbox.pause();
    go();
  }

  function update(heard, status) {
    var waiting = unsent();
    var last = outbox.taken().filter(function (item) { return sentHere.indexOf(item.id) !== -1; }).pop();
    if (isLeaving) return;
    if (waiting.length && waiting[0].state === "asks") {
      if (!(heard && isOwn(heard) && status === 422)) return;
      takeBack();
      var item = draft();
      keep(Object.assign(item, { isOnAPage: true }));
      boxes.forEach(function (box) {
        if (item.boxes[box.name]) shownFor(box).set(item.boxes[box.name].before);
      });
      return leave(function () { form.submit(); });
    }
    if (!last || waiting.length || isTypedIn || document.hidden) return;
    // With 202 it is all stored, and the same form sent as a page shows the server's questions.
    outbox.reach(function (isUp) {
      if (isLeaving || isTypedIn || unsent().length) return;
      savedNotice.hidden = isUp;
      if (isUp) leave(function () { return last.status === 202 ? showQuestions(last) : location.replace(last.location); });
    });
  }

  function showQuestions(item) {
    var again = document.body.appendChild(Object.assign(document.createElement("form"), { method: "post", action: address }));
    item.fields.concat([["csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value]]).forEach(function (pair) {
      again.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name: pair[0], value: pair[1] }));
    });
    again.submit();
  }

  function fields() {
    var button = outbox.pressedIn(form);
    return Array.prototype.filter.call(form.elements, function (field) {
      if (field.tagName === "BUTTON" && field !== button) return false;
      if (/^(radio|checkbox)$/.test(field.type) && !field.checked) return false;
      return field.name && field.name !== "csrfmiddlewaretoken" && !field.disabled;
    }).map(function (field) { return [field.name, field.value]; });
  }

  form.addEventListener("input", function (event) {
    isTypedIn = savedNotice.hidden = true;
    if (boxes.indexOf(event.target) !== -1) note(event.target);
  });

  form.addEventListener("submit", function (event) {
    var item = draft();
    var sent = {};
    var isRepeat = !isTypedIn && unsent().some(function (earlier) { return earlier.pressed === JSON.stringify(fields()); });
    if (isRepeat || isLeaving) return event.preventDefault();
    boxes.forEach(function (box) {
      // The draft may hold what another tab has typed.
      if (!item.boxes[box.name] || item.boxes[box.name].typed !== box.value) return;
      sent[box.name] = item.boxes[box.name];
      delete item.boxes[box.name];
    });
    var added = outbox.add({
      typist: outbox.typist, line: address, address: address, fields: fields(), boxes: sent, words: form.getAttribute("data-outbox")
    });
    event.preventDefault();
    keep(item);
    sentHere.push(added.id);
    fill(added, true);
    outbox.put(Object.assign(added, { pressed: JSON.stringify(fields()) }));
    isTypedIn = false;
    restored.hidden = savedNotice.hidden = true;
    outbox.flush();
  });

  restored.querySelector("button").addEventListener("click", function () {
    var item = draft();
    boxes.forEach(function (box) {
      if (!item.boxes[box.name]) return;
      box.value = loaded[box.name];
      shownFor(box).set(shownAtFirst[box.name].before, shownAtFirst[box.name].seats);
    });
    outbox.remove(item);
    restored.hidden = true;
    form.dispatchEvent(new Event("restored"));
  });
  window.addEventListener("pageshow", function (event) {
    if (!event.persisted) return;
    isLeaving = false;
    sentHere = [];
  });

  boxes.forEach(function (box) {
    loaded[box.name] = box.value;
    shownAtFirst[box.name] = shownFor(box);
  });
  // A form that was sent as a page, after a question, ends here.
  if (location.search === "?saved" && !isAnswered) {
    if (draft().isOnAPage) outbox.remove(draft());
    history.replaceState(null, "", location.pathname);
  }
  if (!isAnswered) restore();
  outbox.handle(function (item) { return isOwn(item) && item.state !== "waiting"; });
  outbox.listen(update);
  form.dispatchEvent(new Event("restored"));
})();
