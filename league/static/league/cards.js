// The typist's eyes are on the paper. So Enter always empties the row at once, the card is sent meanwhile, and
// one that is refused is held back in a list. A question about its name waits on the server.
(function () {
  "use strict";

  var form = document.querySelector("form[data-in-a-row]");
  var list = document.getElementById("held-cards");
  if (!list || !window.fetch) return;
  var key = "upcard-cards " + location.pathname;
  var boxes = form ? Array.prototype.slice.call(form.querySelectorAll(".card-row input")) : [];
  var cards = JSON.parse(sessionStorage.getItem(key)) || [];
  var isSending = false;

  function forget(card) {
    cards = cards.filter(function (each) { return each !== card; });
  }

  function formFor(card) {
    var own = document.getElementById("held-card").content.firstElementChild.cloneNode(true);
    own.querySelector("b").textContent = card.boxes.map(function (box) { return box[1]; }).filter(Boolean).join(" · ");
    card.boxes.concat([["sent", card.sent]]).forEach(function (box) {
      var input = own.appendChild(document.createElement("input"));
      input.type = "hidden";
      input.name = box[0];
      input.value = box[1];
    });
    own.addEventListener("submit", function () {
      forget(card);
      sessionStorage.setItem(key, JSON.stringify(cards));
    });
    return own;
  }

  function draw() {
    sessionStorage.setItem(key, JSON.stringify(cards));
    list.textContent = "";
    cards.forEach(function (card) { if (card.isHeld) list.appendChild(formFor(card)); });
  }

  function showSaved(text) {
    var page = new DOMParser().parseFromString(text, "text/html");
    var live = page.getElementById("live");
    var old = document.getElementById("live");
    if (!live) throw new Error("Logged out");
    Array.prototype.forEach.call(document.querySelectorAll("main p.notice[role=status]:not([id])"), function (notice) { notice.remove(); });
    Array.prototype.forEach.call(page.querySelectorAll("main p.notice[role=status]:not([id])"), function (notice) {
      list.parentNode.insertBefore(notice, list);
    });
    if (window.htmx) window.htmx.trigger(old, "htmx:abort");
    old.parentNode.replaceChild(live, old);
    if (window.htmx) window.htmx.process(live);
  }

  function send() {
    var card = cards.filter(function (each) { return !each.isHeld; })[0];
    if (!card || isSending) return;
    var own = formFor(card);
    isSending = true;
    fetch(own.action, { method: "POST", body: new FormData(own), credentials: "same-origin" }).then(function (answer) {
      if (!answer.redirected) throw new Error("A question");
      return answer.text();
    }).then(showSaved).then(function () { forget(card); }, function () { card.isHeld = true; }).then(function () {
      isSending = false;
      draw();
      send();
    });
  }

  if (form) form.addEventListener("submit", function (event) {
    if (event.submitter && event.submitter.name) return;
    event.preventDefault();
    if (!boxes.some(function (box) { return box.value; })) return;
    cards.push({ sent: Date.now(), boxes: boxes.map(function (box) { return [box.name, box.value]; }) });
    form.reset();
    document.getElementById("matches").textContent = "";
    boxes[0].focus();
    draw();
    send();
  });
  draw();
  send();
})();
