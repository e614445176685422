// The total follows the boxes, with or without a connection. A card that is only a total has no games to add.
(function () {
  var form = document.getElementById("own-card");
  var total = document.getElementById("total");
  var stored = total.textContent;
  var games = Array.prototype.filter.call(form.elements, function (box) { return /^box_[1-9]/.test(box.name); });

  function addUp() {
    var isChanged = games.some(function (box) { return box.value !== box.defaultValue; });
    if (isChanged) document.getElementById("saved").hidden = true;
    total.textContent = isChanged ? games.reduce(function (sum, box) { return sum + (Number(box.value) || 0); }, 0) : stored;
  }

  form.addEventListener("input", addUp);
  form.addEventListener("restored", addUp);
})();
