// A value that was left at the usual follows the chosen game or format. Without this, the server does the same.
(function () {
  "use strict";

  Array.prototype.forEach.call(document.querySelectorAll("[data-leader]"), function (shown) {
    var boxes = shown.form.elements;
    var leader = boxes[shown.getAttribute("data-leader")];
    var usual = JSON.parse(shown.getAttribute("data-usual"));

    function follow() {
      (usual[shown.value] || []).forEach(function (was, at) {
        var names = Object.keys(was);
        var untouched = names.every(function (name) { return boxes[name].value === was[name]; });
        var empty = names.every(function (name) { return !boxes[name].value; });
        if (untouched || empty) names.forEach(function (name) { boxes[name].value = usual[leader.value][at][name]; });
      });
      shown.value = leader.value;
    }
    leader.addEventListener("change", follow);
  });

  // What the page says of the folded rules was true when it was made.
  document.addEventListener("change", function (event) {
    var told = document.querySelector("[data-until-changed]");
    if (told && (event.target.name === "variant" || event.target.closest("[data-games]") && event.target.closest(".fold"))) {
      told.hidden = true;
    }
  });
})();
