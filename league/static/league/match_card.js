// Confirming a card sends nothing that was typed, so it is offered only while nothing is.
(function () {
  var form = document.getElementById("match-card");
  if (!form || !form.elements.agree) return;

  function offer() {
    var shown = new URLSearchParams(stored);
    var isChanged = Array.prototype.some.call(form.querySelectorAll("input:not([type=hidden]), select"), function (box) {
      return !box.disabled && box.value !== (shown.get(box.name) || "");
    });
    form.elements.agree.hidden = isChanged;
    form.elements.save.className = isChanged ? "primary" : "";
  }

  var stored = form.elements.as_shown.value;
  form.addEventListener("input", offer);
  form.addEventListener("restored", offer);
  offer();
})();
