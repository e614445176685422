// Results wait on the phone until the server has them. They go one at a time, in order, and the server counts
// each once however often it is sent. One that needs an answer is posted as a page, which shows the question.
(function () {
  "use strict";

  var STORE = "upcard-queue";
  var panel = document.getElementById("queue");
  var table = panel.getAttribute("data-table");
  // While a refused result is on the screen, those behind it wait for it to be put right.
  var paused = document.body.hasAttribute("data-answered");
  var sending = false;

  function load() {
    return JSON.parse(localStorage.getItem(STORE)) || [];
  }

  function store(queue) {
    localStorage.setItem(STORE, JSON.stringify(queue));
  }

  function forget(isDone) {
    store(load().filter(function (item) { return !isDone(item); }));
  }

  try {
    store(load());
  } catch (noStorage) {
    return; // The form then posts in the ordinary way.
  }

  function each(list, action) {
    Array.prototype.forEach.call(list, action);
  }

  function newKey() {
    return Array.prototype.join.call(crypto.getRandomValues(new Uint32Array(4)), "-");
  }

  function scoringForm() {
    return document.querySelector("form[data-queue]");
  }

  function isComplete(form) {
    var fields = form.elements;
    if (fields.tally) return Boolean(fields.tally.value);
    if (!fields.maker || fields.maker.value === "pass") return true;
    var result = form.querySelector("[name=outcome]:checked, [name^=tricks]:checked") || fields.renege.value;
    return Boolean(fields.maker.value && result);
  }

  function itemFrom(form) {
    var fields = [];
    var words = [];
    each(form.elements, function (field) {
      var tickable = field.type === "radio" || field.type === "checkbox";
      if (!field.name || (tickable && !field.checked)) return;
      fields.push([field.name, field.value]);
      if (tickable) words.push(field.parentNode.textContent.trim());
      if (field.name.indexOf("score_") === 0) words.push(field.value);
    });
    var number = form.elements.number ? Number(form.elements.number.value) : 0;
    return {
      table: table, address: location.pathname, query: location.search, fields: fields, key: form.elements.key.value,
      tapped: Date.now(), game: form.elements.game.value, number: number, words: (number ? number + ". " : "") + words.join(" · ")
    };
  }

  // The organizer may have replaced this table's link since the result was queued.
  function addressOf(item) {
    return (item.table === table ? panel.getAttribute("data-address") : item.address) + item.query;
  }

  // The server merges two phones' hands by these. A phone's clock may be wrong, so only its passing is sent.
  function fieldsOf(item) {
    if (!item.tapped || !item.number) return item.fields;
    var behind = load().filter(function (other) { return other.game === item.game && other.number > item.number; });
    return item.fields.filter(function (pair) { return pair[0] !== "ago" && pair[0] !== "more"; }).concat([
      ["ago", Math.max(0, Math.round((Date.now() - item.tapped) / 1000))], ["more", behind.length]
    ]);
  }

  // Show what waits, and number the form to follow it.
  function show() {
    var queue = load();
    var list = panel.querySelector("ol");
    var form = scoringForm();
    panel.hidden = !queue.length;
    list.textContent = "";
    queue.forEach(function (item) {
      list.appendChild(document.createElement("li")).textContent = item.words;
      if (paused || !form || !form.elements.number || form.elements.game.value !== item.game) return;
      var ahead = item.number + 1 - form.elements.number.value;
      if (ahead <= 0) return;
      form.elements.number.value = form.querySelector("[data-number]").textContent = item.number + 1;
      form.querySelector(".dealer").hidden = true;
      var dealer = form.elements.dealer;
      if (dealer && dealer.value) {
        var next = dealer.options[(dealer.value - 1 + ahead) % (dealer.options.length - 1) + 1];
        each(dealer.options, function (option) { option.defaultSelected = option.selected = option === next; });
      }
    });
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

  function send() {
    var item = load()[0];
    if (sending || paused || !item) return;
    sending = true;
    var request = new XMLHttpRequest();
    request.open("POST", addressOf(item));
    request.timeout = 8000;
    request.setRequestHeader("Content-Type", "application/x-www-form-urlencoded");
    request.setRequestHeader("X-Queued", "yes");
    request.onloadend = function () {
      if (request.status === 200 || request.status === 422) return postAsPage(item);
      sending = false;
      document.getElementById("stuck").hidden = request.status !== 404;
      document.getElementById("unsaved").hidden = request.status < 500;
      if (request.status !== 204) return show();
      forget(function (other) { return other.key === item.key; });
      if (load().length) return send();
      sending = true;
      if (item.table === table) location.replace(request.getResponseHeader("Location"));
      else location.reload();
    };
    request.send(fieldsOf(item).map(function (pair) { return pair.map(encodeURIComponent).join("="); }).join("&"));
  }

  document.addEventListener("submit", function (event) {
    var form = event.target;
    if (!form.hasAttribute("data-queue")) return;
    event.preventDefault();
    var incomplete = document.getElementById("incomplete");
    incomplete.hidden = isComplete(form);
    if (!incomplete.hidden) return;
    var item = itemFrom(form);
    store(paused ? [item].concat(load()) : load().concat([item]));
    paused = false;
    form.reset();
    // A form that came back with an error resets to what was typed, so clear its taps by hand.
    each(form.querySelectorAll(":checked:not(option)"), function (field) { field.checked = false; });
    form.elements.key.value = newKey();
    show();
    // A save that goes straight through needs no notice.
    panel.style.display = "none";
    setTimeout(function () { panel.style.display = ""; }, 600);
    send();
  });

  panel.querySelector("#stuck button").addEventListener("click", function () {
    var stuck = load()[0];
    forget(function (item) { return item.table === stuck.table; });
    location.reload();
  });

  window.addEventListener("online", send);
  setInterval(send, 2000);
  show();
  send();
})();
