// The typist's eyes are on the paper. So Enter goes to the next number and nowhere else, and no answer from
// the server moves the focus or adds a box: it only writes a note beside the row.
(function () {
  var form = document.getElementById("grid");
  var save = document.getElementById("save-grid");
  if (!save) return;
  var numbers = all(".number", form);
  var speaker = null;

  function all(selector, within) {
    return Array.prototype.slice.call(within.querySelectorAll(selector));
  }

  function goTo(stop) {
    stop.focus();
    if (stop.select) stop.select();
  }

  function beep() {
    var Speaker = window.AudioContext || window.webkitAudioContext;
    if (!Speaker) return;
    speaker = speaker || new Speaker();
    var tone = speaker.createOscillator();
    tone.connect(speaker.destination);
    tone.start();
    tone.stop(speaker.currentTime + 0.2);
  }

  // A missed Enter runs two numbers together, and puts each later one a box too early.
  function waysToPart(box) {
    var most = Number(box.closest(".paper-row").getAttribute("data-most")) || Infinity;
    var text = box.value.trim();
    var ways = [];
    var isTwo = /^0\d/.test(text) || (Number(text) > most && box.closest(".side"));
    for (var cut = 1; isTwo && cut < text.length; cut += 1) {
      ways.push([text.slice(0, cut), text.slice(cut)]);
    }
    return ways.filter(function (way) {
      return way.every(function (part) { return /^(0|[1-9]\d*)$/.test(part) && part <= most; });
    });
  }

  function type(box, text) {
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // A box that is as it was saved was passed over by the typist, and so is what it held.
  function part(box, way) {
    var rest = numbers.slice(numbers.indexOf(box) + 1);
    var typed = rest.map(function (each) { return each.isTyped || each.closest("[data-held]") ? each.value : null; });
    type(box, way[0]);
    rest.forEach(function (each, at) {
      var text = at ? typed[at - 1] : way[1];
      if (text !== null || typed[at] !== null) type(each, text === null ? each.closest("[data-held]") ? "" : each.defaultValue : text);
    });
    goTo(numbers.filter(function (each) { return !each.value && rest.indexOf(each) !== -1; })[0] || save);
  }

  // Says whether the row has such a slip.
  function offerToPart(row) {
    var place = row.querySelector(".parting");
    var offered = "";
    var buttons = [];
    all(".number", row).forEach(function (box) {
      waysToPart(box).forEach(function (way) {
        var button = document.getElementById("part").content.firstElementChild.cloneNode(true);
        all("b", button).forEach(function (number, at) { number.textContent = way[at]; });
        button.addEventListener("click", function () { part(box, way); });
        buttons.push(button);
        offered += box.name + way;
      });
    });
    if (offered !== place.offered) {
      place.offered = offered;
      place.textContent = "";
      buttons.forEach(function (button) { place.appendChild(button); });
    }
    row.classList.toggle("run-together", buttons.length > 0);
    return buttons.length > 0;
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
    var scores = all(".side .number", row);
    var filled = scores.filter(function (box) { return box.value; }).length;
    var asked = all("input", row).map(function (box) { return box.name + "=" + encodeURIComponent(box.value); }).join("&");
    row.asked = asked;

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
    if (!row || row.hasAttribute("data-held") || !all(".number", row).some(function (box) { return box.isTyped; })) return;
    clearTimeout(row.timer);
    row.timer = setTimeout(function () { check(row); }, 400);
  }

  form.addEventListener("input", function (event) {
    var row = event.target.closest(".paper-row");
    if (!row) return;
    var wasRunTogether = row.classList.contains("run-together");
    event.target.isTyped = true;
    if (offerToPart(row) && !wasRunTogether) beep();
    checkSoon(event);
  });
  form.addEventListener("focusout", checkSoon);
  form.addEventListener("restored", function () {
    numbers.forEach(function (box) {
      box.isTyped = box.value !== box.defaultValue;
      checkSoon({ target: box });
    });
    all(".paper-row", form).forEach(offerToPart);
    if (document.activeElement === numbers[0]) goTo(numbers[0]);
  });

  // Keys pressed after the last row must not land in a row that is held back.
  if (!form.hasAttribute("data-just-saved")) {
    document.getElementById("enter-hint").hidden = false;
    goTo(numbers[0]);
  }
})();
