// A table's page as a score pad: it takes hands, and keeps the score, whether or not the server can be reached.
(function () {
  "use strict";

  var TAPS = "upcard-taps";
  var panel = document.getElementById("queue");
  var table = panel.getAttribute("data-table");
  var address = panel.getAttribute("data-address");
  var answersAResult = document.body.hasAttribute("data-answered");
  var queue = window.upcardQueue(table, address, update);
  if (!queue) return; // Without storage, the form posts in the ordinary way.

  var inThePage = receipts();
  var fetching = false;
  var isCutOff = false;
  var leavingUntil = 0;
  var drawn = "";

  function all(selector, within) {
    return Array.prototype.slice.call((within || document).querySelectorAll(selector));
  }

  function one(selector) {
    return document.querySelector(selector);
  }

  function reveal(selector, visible) {
    all(selector).forEach(function (element) { element.hidden = !visible; });
  }

  function receipts() {
    return queue.taken().map(function (item) { return item.id; });
  }

  function takenSince() {
    return queue.taken().filter(function (item) { return inThePage.indexOf(item.id) === -1; });
  }

  function ofThisTable(item) {
    return item.table === table;
  }

  // What the server said of the game when it made the page: see league/reports/play/pad.py.
  function game() {
    var script = one("#pad");
    return script && JSON.parse(script.textContent);
  }

  // The game as this phone knows it. Each result carries the score after it, so one that the page already
  // counts, because only its reply was lost, isn't added twice.
  function position(stored) {
    var ahead = takenSince().concat(queue.waiting()).filter(function (item) { return item.game === stored.game; });
    return ahead.reduce(function (before, item) {
      if (item.undoes) return item.before || before;
      var after = item.after || afterResult(before, item.fields);
      return { number: item.number || before.number, scores: after.scores, deals: after.deals, last: after.last, final: !item.number };
    }, stored);
  }

  function valueIn(fields, name) {
    var pair = fields.filter(function (each) { return each[0] === name; })[0];
    return pair ? pair[1] : "";
  }

  function afterResult(before, fields) {
    var stored = game();
    if (!valueIn(fields, "number")) {
      var typed = before.scores.map(function (_, side) { return Number(valueIn(fields, "score_" + (side + 1))); });
      return { scores: typed, deals: before.deals };
    }
    if (!stored.results.length) {
      var added = before.scores.map(function (score, side) { return score + Number(valueIn(fields, "points_" + (side + 1))); });
      return { scores: added, deals: before.deals + 1, last: Boolean(valueIn(fields, "last")) };
    }
    var taps = stored.fields.map(function (name) { return valueIn(fields, name); }).join();
    var row = stored.results.filter(function (each) { return new RegExp("^" + each[0] + "$").test(taps); })[0];
    if (!row) return { scores: before.scores, deals: before.deals, unknown: true };
    return {
      scores: before.scores.map(function (score, side) { return score + row[1][side]; }), deals: before.deals + row[2]
    };
  }

  // The winning side from 1, 0 for a level finish, or null while the game goes on.
  function ending(now) {
    var most = Math.max.apply(null, now.scores);
    var isLevel = now.scores.indexOf(most) !== now.scores.lastIndexOf(most);
    var end = game().ends.filter(function (each) {
      return (!each.points || most >= each.points) && now.deals >= each.deals;
    })[0];
    if (!now.last && (!end || (isLevel && !end.level))) return null;
    return isLevel ? 0 : now.scores.indexOf(most) + 1;
  }

  function isComplete(form) {
    var fields = form.elements;
    if (fields.tally) return Boolean(form.querySelector("[name=tally]:checked"));
    if (fields.points_1) return all("[name^=points_], [name=last]:checked", form).some(function (box) { return box.value; });
    if (!fields.maker || fields.maker.value === "pass") return true;
    if (fields.bid && !form.querySelector("[name=bid]:checked")) return false;
    var result = form.querySelector("[name=outcome]:checked, [name^=tricks]:checked") || fields.renege.value;
    return Boolean(fields.maker.value && result);
  }

  function isTickable(field) {
    return field.type === "radio" || field.type === "checkbox";
  }

  function itemFrom(form) {
    var fields = [];
    var words = [];
    all("input, select", form).forEach(function (field) {
      if (field.name === "ago" || field.name === "more" || (isTickable(field) && !field.checked)) return;
      fields.push([field.name, field.value]);
      if (isTickable(field)) words.push(field.parentNode.textContent.trim());
      if (/^(score|points)_/.test(field.name)) words.push(field.value || "0");
    });
    var number = Number(valueIn(fields, "number"));
    var now = queue.refused() ? null : position(game());
    return {
      query: location.search, fields: fields, key: valueIn(fields, "key"),
      game: valueIn(fields, "game"), number: number, words: (number ? number + ". " : "") + words.join(" · "),
      before: now && { number: now.number, scores: now.scores, deals: now.deals }, after: now && afterResult(now, fields)
    };
  }

  function drawForm(form, now) {
    var number = form.elements.number;
    if (!number || Number(number.value) === now.number + 1) return;
    var ahead = now.number + 1 - number.value;
    number.value = now.number + 1;
    all("[data-number]").forEach(function (each) { each.textContent = number.value; });
    var dealer = form.elements.dealer;
    if (!dealer || !dealer.value) return;
    var seats = dealer.options.length - 1;
    var next = dealer.options[((dealer.value - 1 + ahead) % seats + seats) % seats + 1];
    all("option", dealer).forEach(function (option) { option.defaultSelected = option.selected = option === next; });
  }

  function drawGame() {
    var form = one("form[data-queue]");
    if (!form || queue.refused()) return;
    var stored = game();
    var now = position(stored);
    var isAhead = now !== stored;
    var winner = isAhead && !now.final ? ending(now) : null;
    all(".scoreboard .score").forEach(function (score, side) { score.textContent = now.scores[side]; });
    all("[data-won-by]").forEach(function (words) { words.hidden = words.getAttribute("data-won-by") !== String(winner); });
    reveal("[data-when=ahead]", isAhead);
    reveal("[data-when=stored], #live .last", !isAhead);
    form.hidden = winner !== null || Boolean(now.final) || (!isAhead && form.hasAttribute("data-over"));
    reveal("[data-goes-on=yes]", !form.hidden);
    reveal("[data-goes-on=no]", form.hidden);
    drawForm(form, now);
  }

  // The result that the panel offers to undo. One that the server has taken may not be on the page yet.
  function lastAhead() {
    return takenSince().concat(queue.waiting()).filter(ofThisTable).pop();
  }

  function drawPanel(waiting) {
    var last = lastAhead();
    var list = panel.querySelector("ol");
    list.textContent = "";
    waiting.forEach(function (item) { list.appendChild(document.createElement("li")).textContent = item.words; });
    one("#last-waiting").textContent = (last || waiting[waiting.length - 1] || { words: "" }).words;
    reveal("#queue [data-sent=no]", waiting.length);
    reveal("#queue [data-sent=yes]", !waiting.length);
    panel.querySelector("details").open = false;
    reveal("#queue [data-own]", last && !last.undoes);
    reveal("#pointless", last && last.after && last.after.unknown);
  }

  function isStuck(item) {
    return queue.status(item) === 404;
  }

  function draw() {
    var waiting = queue.waiting();
    var taken = takenSince();
    var isBehind = waiting.length || (isCutOff && lastAhead());
    // It moves the form, so it comes before taps are heeded again: see `ignoreTaps` in upcard.js.
    panel.hidden = !isBehind || (panel.hidden && window.outbox.isQuiet()) || Boolean(queue.refused());
    reveal("#refused", queue.refused());
    reveal("#stuck", waiting.some(isStuck));
    reveal("#unsaved", waiting.some(function (item) { return queue.status(item) >= 500; }));
    document.body.classList.toggle("ahead", waiting.some(ofThisTable) || taken.length > 0);
    var state = waiting.concat(taken).map(function (item) { return item.id + item.state; }).join();
    if (state === drawn) return;
    drawn = state;
    drawPanel(waiting);
    drawGame();
  }

  function keepTaps() {
    var form = one("form[data-queue][data-touched]");
    if (!form) return;
    var taps = all("input:not([type=hidden]), select", form).filter(function (field) {
      if (isTickable(field)) return field.checked;
      if (!field.options) return field.value !== field.defaultValue;
      return !field.options[field.selectedIndex].defaultSelected;
    });
    sessionStorage.setItem(TAPS, JSON.stringify({
      game: form.elements.game.value, fields: taps.map(function (field) { return [field.name, field.value]; })
    }));
  }

  function restoreTaps() {
    var form = one("form[data-queue]");
    var kept = JSON.parse(sessionStorage.getItem(TAPS));
    sessionStorage.removeItem(TAPS);
    if (!form || !kept || kept.game !== form.elements.game.value) return;
    kept.fields.forEach(function (pair) {
      all("[name=" + pair[0] + "]", form).forEach(function (field) {
        if (isTickable(field)) field.checked = field.value === pair[1];
        else field.value = pair[1];
        if (pair[1] && field.closest("details")) field.closest("details").open = true;
      });
    });
    form.setAttribute("data-touched", "");
  }

  function leave() {
    keepTaps();
    leavingUntil = Date.now() + 15000;
  }

  // The page is changed in place, for a reload that failed would leave the table without its pad.
  function refresh(target) {
    var request = new XMLHttpRequest();
    var covered = receipts();
    fetching = true;
    request.open("GET", target);
    request.responseType = "document";
    request.timeout = 8000;
    request.onloadend = function () {
      var fresh = request.status === 200 && request.response && request.response.getElementById("live");
      var old = one("#live");
      fetching = false;
      isCutOff = !fresh;
      draw();
      if (request.status === 404) location.reload();
      if (!fresh || queue.waiting().some(ofThisTable)) return;
      if (receipts().pop() !== covered[covered.length - 1]) return update();
      keepTaps();
      if (window.htmx) window.htmx.trigger(old, "htmx:abort");
      old.parentNode.replaceChild(fresh, old);
      if (window.htmx) window.htmx.process(fresh);
      inThePage = covered;
      restoreTaps();
      reveal("#stale, #offline, .unreachable", false);
      draw();
      history.replaceState(null, "", target);
    };
    request.send();
  }

  function update(isLeaving) {
    if (isLeaving) leave();
    draw();
    var taken = takenSince();
    var last = taken.filter(ofThisTable).pop() || taken.pop();
    var unsent = queue.waiting().some(function (item) { return ofThisTable(item) || !queue.status(item); });
    if (!last || unsent || fetching || document.hidden || Date.now() < leavingUntil) return;
    var isAnotherPage = last.location.split("?")[0] !== (ofThisTable(last) ? address : last.address);
    var target = isAnotherPage || ofThisTable(last) ? last.location : location.href;
    if (!isAnotherPage && !answersAResult) return refresh(target);
    leave();
    inThePage = receipts();
    location[isAnotherPage ? "assign" : "replace"](target);
  }

  function undoStored(event) {
    var form = event.target;
    var stored = game();
    if (!stored || !stored.before || queue.refused()) return;
    event.preventDefault();
    queue.undo(
      { hand: form.elements.hand.value, game: stored.game, query: location.search, before: stored.before },
      panel.getAttribute("data-undone") + " " + form.getAttribute("data-undoes")
    );
  }

  document.addEventListener("submit", function (event) {
    var form = event.target;
    if (form.hasAttribute("data-undoes")) return undoStored(event);
    if (!form.hasAttribute("data-queue")) return;
    event.preventDefault();
    reveal("#incomplete", !isComplete(form));
    if (!isComplete(form)) return one("#incomplete").scrollIntoView(false);
    var item = itemFrom(form);
    form.reset();
    form.removeAttribute("data-touched");
    // A form that came back with an error resets to what was typed, so clear its taps by hand.
    all("input:checked", form).forEach(function (field) { field.checked = false; });
    all("[name^=points_]", form).forEach(function (box) { box.value = ""; });
    form.elements.key.value = window.outbox.newKey();
    reveal("#stale, #live .notice.success, #live .errors", false);
    drawn = "";
    queue.add(item);
    window.scrollTo(0, 0);
  });

  one("#undo-waiting").addEventListener("click", function () {
    var last = lastAhead();
    if (last && !last.undoes) queue.undo(last, panel.getAttribute("data-undone") + " " + last.words);
  });

  one("#stuck button").addEventListener("click", function () { queue.forget(isStuck); });

  one("#refused button").addEventListener("click", function () {
    var wrong = queue.refused();
    leavingUntil = Date.now() + 15000;
    window.outbox.pause();
    location.replace(location.href);
    queue.forget(function (item) { return wrong && item.id === wrong.id; });
  });

  window.addEventListener("pageshow", function (event) {
    if (!event.persisted) return;
    leavingUntil = 0;
    sessionStorage.removeItem(TAPS);
  });

  if (!answersAResult) restoreTaps();
  draw();
})();
