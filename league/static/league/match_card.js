// What is typed on a match card stays on the phone until Upcard has saved it, and waits for a connection.
(function () {
  "use strict";

  var form = document.getElementById("match-card");
  if (!form) return;
  var key = "upcard-match " + location.pathname;
  var boxes = Array.prototype.slice.call(form.querySelectorAll("input:not([type=hidden]):not([disabled]), select:not([disabled])"));
  var restored = document.getElementById("restored");
  var isWaiting = false;

  function shown() {
    return new URLSearchParams(form.elements.as_shown.value);
  }

  function keep() {
    var draft = {};
    var was = shown();
    boxes.forEach(function (box) {
      var before = was.get(box.name) || "";
      if (box.value !== before) draft[box.name] = [before, box.value];
    });
    var isChanged = Object.keys(draft).length > 0;
    // Confirming sends nothing that was typed.
    if (form.elements.agree) {
      form.elements.agree.hidden = isChanged;
      form.elements.save.className = isChanged ? "primary" : "";
    }
    if (isChanged) localStorage.setItem(key, JSON.stringify(draft));
    else localStorage.removeItem(key);
  }

  // A box keeps what it was typed over, so that a change made by someone else meanwhile is asked about.
  function restore() {
    var draft = JSON.parse(localStorage.getItem(key)) || {};
    var was = shown();
    boxes.forEach(function (box) {
      if (!draft[box.name] || draft[box.name][1] === (was.get(box.name) || "")) return;
      was.set(box.name, draft[box.name][0]);
      box.value = draft[box.name][1];
      if (box.closest("details")) box.closest("details").open = true;
      restored.hidden = false;
    });
    form.elements.as_shown.value = was.toString();
  }

  // Anything but Upcard's own answer may come from the pub's Wi-Fi.
  function sendWhenConnected(button) {
    var request = new XMLHttpRequest();
    request.open("GET", "/healthz?" + Date.now());
    request.timeout = 8000;
    request.onloadend = function () {
      var isUp = request.status === 200 && request.responseText === "ok\n";
      document.getElementById("unsent").hidden = isUp;
      if (!isUp) return setTimeout(sendWhenConnected, 3000, button);
      if (button && button.name && !button.hidden) {
        form.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name: button.name, value: button.value }));
      }
      form.submit();
    };
    request.send();
  }

  try {
    if (location.search === "?saved" && !form.hasAttribute("data-answered")) {
      localStorage.removeItem(key);
      history.replaceState(null, "", location.pathname);
    }
    if (!form.hasAttribute("data-answered")) restore();
    keep();
  } catch (noStorage) {
    return; // The form is sent in the plain way.
  }

  var pressed = null;
  form.addEventListener("click", function (event) { pressed = event.target.closest("button"); });
  form.addEventListener("input", keep);
  form.addEventListener("submit", function (event) {
    event.preventDefault();
    if (!isWaiting) sendWhenConnected(pressed);
    isWaiting = true;
  });
  window.addEventListener("pageshow", function () { isWaiting = false; });
  restored.querySelector("button").addEventListener("click", function () {
    localStorage.removeItem(key);
    location.replace(location.pathname);
  });
})();
