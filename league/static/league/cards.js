// The typist's eyes are on the paper. So Enter always empties the row at once, and the card goes to the outbox.
// The server stores each one: as a result, or held with its question.
(function () {
  var outbox = window.outbox;
  var form = document.querySelector("form[data-in-a-row]");
  if (!form || !outbox) return;
  var address = form.getAttribute("action");
  var boxes = Array.prototype.slice.call(form.querySelectorAll(".card-row input"));
  var inThePage = lastTaken();
  var isFetching = false;
  var draft = null;

  function isOwn(item) {
    return item.line === address;
  }

  function lastTaken() {
    return (outbox.taken().filter(isOwn).pop() || {}).id;
  }

  // The row as it stands. One that is left half typed is listed, and never put back under the next typist's keys.
  function store(state, more) {
    var typed = boxes.map(function (box) { return box.value; }).filter(Boolean);
    var fields = boxes.map(function (box) { return [box.name, box.value]; }).concat(more);
    var earlier = draft;
    var isWorthKeeping = typed.length > (state === "draft" ? 1 : 0);
    var item = isWorthKeeping && outbox.add({ state: state, typist: outbox.typist, line: address, address: address, fields: fields, words: typed.join(" · ") });
    draft = state === "draft" && item;
    if (earlier) outbox.remove(earlier);
  }

  function notices(page) {
    return Array.prototype.slice.call(page.querySelectorAll("main > p.notice[role=status]:not([id])"));
  }

  function show(page) {
    var live = page.getElementById("live");
    var old = document.getElementById("live");
    notices(document).forEach(function (notice) { notice.remove(); });
    notices(page).forEach(function (notice, at, said) {
      if (at === said.length - 1 || !notice.classList.contains("success")) old.parentNode.insertBefore(notice, old);
    });
    if (window.htmx) window.htmx.trigger(old, "htmx:abort");
    old.parentNode.replaceChild(live, old);
    if (window.htmx) window.htmx.process(live);
  }

  // Drawing the page costs more than saving a card, so it waits until all are sent.
  function catchUp() {
    var last = lastTaken();
    if (!last || last === inThePage || isFetching || outbox.unsent().some(isOwn)) return;
    var request = new XMLHttpRequest();
    isFetching = true;
    request.open("GET", address);
    request.responseType = "document";
    request.timeout = 8000;
    request.onloadend = function () {
      isFetching = false;
      if (!request.response || !request.response.getElementById("live")) return;
      inThePage = last;
      show(request.response);
      catchUp();
    };
    request.send();
  }

  form.addEventListener("input", function () { store("draft", []); });
  form.addEventListener("submit", function (event) {
    var button = outbox.pressedIn(form);
    store("waiting", [["as_shown", form.elements.as_shown.value]].concat(button && button.name ? [[button.name, button.value]] : []));
    event.preventDefault();
    form.reset();
    document.getElementById("matches").textContent = "";
    boxes[0].focus();
    outbox.flush();
  });

  // After a lapsed log-in, the answer about a name is the log-in page.
  document.addEventListener("htmx:beforeSwap", function (event) {
    if (event.detail.target.id === "matches" && event.detail.xhr.responseText.indexOf('id="matches"') === -1) event.detail.shouldSwap = false;
  });
  outbox.handle(function (item) { return Boolean(draft) && item.id === draft.id; });
  outbox.listen(catchUp);
})();
