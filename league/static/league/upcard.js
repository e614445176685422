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

  ["input", "change"].forEach(function (name) {
    document.addEventListener(name, function (event) {
      if (event.target.form) event.target.form.setAttribute("data-touched", "");
    });
  });

  // A laptop answers so fast that a double click's second half lands on the next page, where Put back has taken
  // the place of Undo. Only organizers' forms have this token.
  document.addEventListener("click", function (event) {
    var button = event.detail > 1 && event.target.closest("button");
    if (button && button.form && button.form.elements.csrfmiddlewaretoken) event.preventDefault();
  });

  // A browser can't show its complaint about a field that is folded away.
  document.addEventListener("invalid", function (event) {
    for (var box = event.target; box; box = box.parentElement) {
      if (box.tagName === "DETAILS") box.open = true;
    }
  }, true);

  // A table's page is ahead of the server while hands wait on the phone.
  function isAhead() {
    return document.body.classList.contains("ahead");
  }

  // Whether a poll's answer may take the page's place. `forms` selects those that would be lost with it.
  function mayReplace(answer, forms) {
    var fresh = answer.status === 200 && answer.responseText.indexOf('id="live"') !== -1;
    var halfFilled = document.querySelector(forms + "[data-touched]");
    // The reader was logged out, or the page is no longer published.
    var gone = !fresh && (answer.status === 200 || answer.status === 404);
    show("offline", !answer.status || answer.status >= 500);
    show("stale", (fresh || gone) && halfFilled);
    if (halfFilled || isAhead()) return false;
    // Cards are typed without looking up, and must not land in the log-in form.
    if (gone && !document.querySelector("form[data-in-a-row][data-touched]")) location.reload();
    return fresh;
  }

  // Every scan of a sign leaves a tab behind, so a hidden tab doesn't poll. A finished event's page waits half as
  // long as it has been unchanged, up to a minute.
  var changedAt = Date.now();
  var polledAt = changedAt;

  function mayPoll(live) {
    var patience = live.getAttribute("data-slows-after");
    var wait = patience ? Math.min(60000, (polledAt - changedAt - 1000 * patience) / 2) : 0;
    if (document.hidden || Math.abs(Date.now() - polledAt) < wait) return false;
    polledAt = Date.now();
    return true;
  }

  document.addEventListener("htmx:beforeRequest", function (event) {
    if (event.detail.elt.id === "live" && !mayPoll(event.detail.elt)) event.preventDefault();
  });

  // Where htmx can't run, as on iOS before 13.4, the same poll is made here, and a change reloads the page.
  var nextPoll;

  function pollWithoutHtmx(atOnce) {
    var live = document.getElementById("live");
    if (window.htmx || !live || !live.hasAttribute("hx-get")) return;
    clearTimeout(nextPoll);
    nextPoll = setTimeout(function () {
      var request = new XMLHttpRequest();
      live = document.getElementById("live");
      if (!mayPoll(live)) return pollWithoutHtmx();
      request.open("GET", live.getAttribute("hx-get"));
      request.timeout = 10000;
      request.setRequestHeader("HX-Request", "true");
      request.setRequestHeader("If-None-Match", JSON.parse(live.getAttribute("hx-headers"))["If-None-Match"]);
      request.onloadend = function () {
        if (mayReplace(request, "form")) location.reload();
        pollWithoutHtmx();
      };
      request.send();
    }, atOnce ? 0 : Math.max(3000, live.getAttribute("hx-trigger").match(/\d+/)[0]));
  }
  pollWithoutHtmx();

  document.addEventListener("visibilitychange", function () {
    var live = document.getElementById("live");
    if (document.hidden || !live) return;
    changedAt = Date.now();
    if (window.htmx) window.htmx.trigger(live, "shown");
    else pollWithoutHtmx(true);
  });

  document.addEventListener("htmx:beforeSwap", function (event) {
    if (event.detail.target.id !== "live") return;
    event.detail.shouldSwap = mayReplace(event.detail.xhr, "#live form");
    event.detail.isError = false;
    if (event.detail.shouldSwap) changedAt = Date.now();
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

  // The second tap of a double tap on Save must not land on the next form, on this page or on the one that follows.
  function ignoreTaps(since) {
    var left = 500 - (Date.now() - since);
    if (left <= 0 || left > 500) return;
    document.body.classList.add("just-saved");
    setTimeout(function () { document.body.classList.remove("just-saved"); }, left);
  }

  try {
    ignoreTaps(Number(sessionStorage.getItem("upcard-saved")));
    document.addEventListener("submit", function (event) {
      if (!event.target.classList.contains("scoring")) return;
      ignoreTaps(Date.now());
      sessionStorage.setItem("upcard-saved", Date.now());
    });
  } catch (noStorage) {
    // Then only this page ignores them.
  }

  var error = document.querySelector(".errors:not([hidden])");
  if (error) error.scrollIntoView({ block: "center" });
})();
