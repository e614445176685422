// Every page works without this. The scripts keep to syntax that old phones know.
(function () {
  "use strict";

  var openDetails = [];
  var scrolledTo = [];

  function all(selector) {
    return Array.prototype.slice.call(document.querySelectorAll(selector));
  }

  function show(id, visible) {
    var notice = document.getElementById(id);
    if (notice) notice.hidden = !visible;
  }

  document.addEventListener("change", function (event) {
    if (event.target.form) event.target.form.setAttribute("data-touched", "");
  });

  // A browser can't show its complaint about a field that is folded away.
  document.addEventListener("invalid", function (event) {
    for (var box = event.target; box; box = box.parentElement) {
      if (box.tagName === "DETAILS") box.open = true;
    }
  }, true);

  document.addEventListener("htmx:beforeSwap", function (event) {
    if (event.detail.target.id !== "live") return;
    var answer = event.detail.xhr;
    var fresh = answer.status === 200 && answer.responseText.indexOf('id="live"') !== -1;
    var halfFilled = document.querySelector("#live form[data-touched]");
    show("offline", answer.status >= 500);
    var waiting = document.querySelector("#queue:not([hidden])");
    show("stale", fresh && halfFilled && !waiting);
    event.detail.shouldSwap = fresh && !halfFilled && !waiting;
    event.detail.isError = false;
    // The reader was logged out, or the page is no longer published.
    if (!fresh && (answer.status === 200 || answer.status === 404)) location.reload();
    openDetails = all("#live details[open][id]").map(function (details) { return details.id; });
    scrolledTo = all("#live .scrolls").map(function (box) { return box.scrollLeft; });
  });

  document.addEventListener("htmx:afterSwap", function () {
    all("#live details[id]").forEach(function (details) {
      details.open = openDetails.indexOf(details.id) !== -1;
    });
    all("#live .scrolls").forEach(function (box, at) { box.scrollLeft = scrolledTo[at] || 0; });
  });

  ["htmx:sendError", "htmx:timeout"].forEach(function (name) {
    document.addEventListener(name, function () { show("offline", true); });
  });

  all("[data-ticks]").forEach(function (button) {
    button.hidden = false;
    button.addEventListener("click", function () {
      all("input[name=" + button.getAttribute("data-ticks") + "]").forEach(function (box) { box.checked = true; });
    });
  });

  // The clipboard's own interface needs HTTPS, which a laptop in a hall doesn't have.
  all("[data-copies]").forEach(function (button) {
    button.hidden = false;
    button.addEventListener("click", function () {
      document.getElementById(button.getAttribute("data-copies")).select();
      if (document.execCommand("copy")) button.textContent = button.getAttribute("data-done");
    });
  });

  // The server keeps the time. A phone's own clock may be wrong, so only its passing is trusted.
  function tick() {
    all("[data-seconds-left]").forEach(function (clock) {
      clock.endsAt = clock.endsAt || Date.now() + 1000 * clock.getAttribute("data-seconds-left");
      var left = Math.max(0, Math.round((clock.endsAt - Date.now()) / 1000));
      var digits = Math.floor(left / 60) + ":" + ("0" + (left % 60)).slice(-2);
      clock.textContent = left ? digits : clock.getAttribute("data-when-over") || digits;
    });
  }
  tick();
  setInterval(tick, 500);

  all("[data-print]").forEach(function (button) {
    button.addEventListener("click", function () { window.print(); });
  });
  if (document.querySelector("[data-print-now]")) window.addEventListener("load", function () { window.print(); });

  // A page that answers a result, with an error or a question, takes it off the phone's queue.
  var answered = document.body.getAttribute("data-answered");
  try {
    if (answered) {
      var queue = JSON.parse(localStorage.getItem("upcard-queue")) || [];
      localStorage.setItem("upcard-queue", JSON.stringify(queue.filter(function (item) { return item.key !== answered; })));
    }
  } catch (noStorage) {
    // Nothing can have been queued either.
  }

  var error = document.querySelector(".errors:not([hidden])");
  if (error) error.scrollIntoView({ block: "center" });
})();
