// The total follows the boxes, with or without a connection.
(function () {
  var form = document.getElementById("own-card");

  function addUp() {
    var games = Array.prototype.filter.call(form.elements, function (box) { return /^box_[1-9]/.test(box.name); });
    if (!games.some(function (box) { return box.value !== box.defaultValue; }) && document.getElementById("saved").hidden === false) return;
    if (!games.some(function (box) { return box.value || box.defaultValue; })) return;
    document.getElementById("saved").hidden = true;
    document.getElementById("total").textContent = games.reduce(function (total, box) { return total + (Number(box.value) || 0); }, 0);
  }

  form.addEventListener("input", addUp);
  form.addEventListener("restored", addUp);
})();
