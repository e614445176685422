// The total follows the ticks. The server adds it up, for only it knows the rules.
(function () {
  "use strict";

  var outcome = document.querySelector(".merged .outcome");
  if (!outcome) return;
  var form = document.querySelector("form.merged");
  var boxes = Array.prototype.slice.call(form.querySelectorAll("input[name=count]"));
  var hands = outcome.getAttribute("data-hands");
  var asking = null;

  // A form that names no total is asked about before it is saved.
  function showNoTotal() {
    var shown = outcome.querySelector("input[name=as_shown]");
    var words = document.createElement("p");
    shown.value = "hands=" + hands;
    words.textContent = outcome.getAttribute("data-unknown");
    outcome.textContent = "";
    outcome.appendChild(shown);
    outcome.appendChild(words);
  }

  function show(html) {
    var list = document.createElement("div");
    list.innerHTML = html;
    var now = list.querySelector(".outcome");
    if (!now || now.getAttribute("data-hands") !== hands) return;
    var doubts = list.querySelectorAll(".doubt");
    outcome.innerHTML = now.innerHTML;
    boxes.forEach(function (box, at) {
      box.parentNode.className = doubts[at].textContent ? "tick in-doubt" : "tick";
      box.parentNode.querySelector(".doubt").textContent = doubts[at].textContent;
    });
  }

  function follow() {
    var ticks = boxes.map(function (box) { return box.checked ? "&count=" + encodeURIComponent(box.value) : ""; });
    var request = new XMLHttpRequest();
    if (asking) asking.abort();
    asking = request;
    showNoTotal();
    request.open("GET", location.pathname + (location.search || "?") + "&ticks=1" + ticks.join(""));
    request.onload = function () { show(request.responseText); };
    request.send();
  }

  boxes.forEach(function (box) { box.addEventListener("change", follow); });
  // A browser may put back the ticks of an earlier visit.
  window.addEventListener("pageshow", function () {
    if (boxes.some(function (box) { return box.checked !== box.defaultChecked; })) follow();
  });
})();
