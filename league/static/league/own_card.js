// A card that is saved without Wi-Fi waits on the phone, and is sent when there is some.
(function () {
  "use strict";

  var form = document.getElementById("own-card");
  if (!form) return;
  var key = "upcard-card " + location.pathname;
  var boxes = Array.prototype.slice.call(form.querySelectorAll("input[name^=box_]"));
  var isSending = false;

  function isChanged(box) {
    return box.value !== (new URLSearchParams(form.elements.as_shown.value).get(box.name) || "");
  }

  function noteShown(name, value) {
    var shown = new URLSearchParams(form.elements.as_shown.value);
    shown.set(name, value);
    form.elements.as_shown.value = shown.toString();
  }

  function waiting() {
    return localStorage.getItem(key);
  }

  function show() {
    var changed = JSON.parse(waiting()) || {};
    var total = 0;
    boxes.forEach(function (box) {
      if (box.name in changed) {
        box.value = changed[box.name];
        // It may have reached the server, so it is sent again whatever is typed over it.
        noteShown(box.name, "?");
      }
      if (/^box_[1-9]/.test(box.name)) total += Number(box.value) || 0;
    });
    if (!waiting()) return;
    document.getElementById("total").textContent = total;
    document.getElementById("waiting").hidden = false;
    document.getElementById("saved").hidden = true;
  }

  function send() {
    var sent = waiting();
    if (!sent || isSending) return;
    var changed = JSON.parse(sent);
    var request = new XMLHttpRequest();
    var body = new FormData();
    Object.keys(changed).forEach(function (name) { body.append(name, changed[name]); });
    body.append("as_shown", Object.keys(changed).map(function (name) { return name + "=?"; }).join("&"));
    isSending = true;
    request.open("POST", location.pathname);
    request.timeout = 8000;
    request.setRequestHeader("X-Queued", "yes");
    request.onloadend = function () {
      isSending = false;
      document.getElementById("gone").hidden = request.status !== 404;
      document.getElementById("waiting").hidden = request.status === 404;
      // Anything but Upcard's own answer may come from the hall's Wi-Fi.
      var isRefused = request.status === 200 && request.responseText.indexOf('id="own-card"') !== -1;
      if (!(request.status === 204 || isRefused) || waiting() !== sent) return;
      localStorage.removeItem(key);
      if (isRefused) return form.submit();
      boxes.forEach(function (box) {
        if (box.name in changed) noteShown(box.name, changed[box.name]);
      });
      document.getElementById("waiting").hidden = true;
      document.getElementById("saved").hidden = false;
      if (!boxes.some(isChanged)) location.replace(location.pathname + "?saved");
    };
    request.send(body);
  }

  try {
    localStorage.setItem("upcard-card", "");
  } catch (noStorage) {
    return; // The form is sent in the plain way.
  }

  form.addEventListener("submit", function (event) {
    var changed = {};
    boxes.forEach(function (box) {
      if (isChanged(box)) changed[box.name] = box.value;
    });
    localStorage.setItem(key, JSON.stringify(changed));
    event.preventDefault();
    show();
    send();
  });
  show();
  send();
  setInterval(send, 3000);
})();
