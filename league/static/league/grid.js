// The typist's eyes are on the paper. So Enter goes to the next number and nowhere else, and no answer from
// the server moves the focus or adds a box: it only writes a note beside the row.
(function () {
  "use strict";

  var form = document.getElementById("grid");
  var save = document.getElementById("save-grid");
  if (!save) return;
  var numbers = Array.prototype.slice.call(form.querySelectorAll(".number"));
  var isHeld = form.hasAttribute("data-held");
  var unsaved = false;

  function goTo(stop) {
    stop.focus();
    if (stop.select) stop.select();
  }

  form.addEventListener("keydown", function (event) {
    if (event.key !== "Enter") return;
    if (event.repeat) return event.preventDefault();
    if (event.target.tagName !== "INPUT") return;
    event.preventDefault();
    goTo(numbers.filter(function (box) {
      return event.target.compareDocumentPosition(box) & Node.DOCUMENT_POSITION_FOLLOWING;
    })[0] || save);
  });

  function check(row) {
    var note = row.querySelector(".problem");
    var boxes = Array.prototype.slice.call(row.querySelectorAll("input"));
    var scores = Array.prototype.slice.call(row.querySelectorAll(".side .number"));
    var filled = scores.filter(function (box) { return box.value; }).length;
    var asked = row.asked = boxes.map(function (box) { return box.name + "=" + encodeURIComponent(box.value); }).join("&");

    function show(problem) {
      if (row.asked !== asked) return;
      note.textContent = problem;
      row.classList.toggle("flagged", Boolean(problem));
    }

    if (!filled || (filled < scores.length && row.contains(document.activeElement))) return show("");
    // Without an answer there is no note, and the row is still checked when it is saved.
    fetch(row.getAttribute("data-check") + "?" + asked, { credentials: "same-origin" }).then(function (answer) {
      return answer.ok && !answer.redirected ? answer.text() : "";
    }).then(show, function () { show(""); });
  }

  function checkSoon(event) {
    var row = event.target.closest(".paper-row");
    if (!row || isHeld || !row.wasTypedIn) return;
    clearTimeout(row.timer);
    row.timer = setTimeout(function () { check(row); }, 400);
  }

  form.addEventListener("input", function (event) {
    unsaved = event.target.closest(".paper-row").wasTypedIn = true;
    checkSoon(event);
  });
  form.addEventListener("focusout", checkSoon);
  form.addEventListener("submit", function () { unsaved = false; });
  window.addEventListener("beforeunload", function (event) {
    if (!unsaved) return;
    event.preventDefault();
    event.returnValue = true;
  });

  // Keys pressed after the last row must not land in a row that is held back.
  if (!isHeld) {
    document.getElementById("enter-hint").hidden = false;
    goTo(numbers[0]);
  }
})();
