// A long list runs on in columns beyond the screen's edge. Turn to the next screenful every few seconds.
(function () {
  "use strict";

  var SECONDS_A_PAGE = 8;
  var page = 0;

  // Fewer, wider columns, until the longest name fits on its line.
  function widenColumns(list) {
    list.style.columns = "";
    var lines = Array.prototype.slice.call(list.children);
    var lacking = Math.max.apply(null, lines.map(function (line) { return line.scrollWidth - line.clientWidth; }));
    if (lacking <= 0) return;
    var margins = 2 * parseFloat(getComputedStyle(lines[0]).marginLeft);
    list.style.columns = Math.ceil(lines[0].clientWidth + margins + lacking + 1) + "px";
  }

  function show() {
    var list = document.querySelector(".pages");
    if (!list || !list.children.length) return;
    widenColumns(list);
    var width = list.clientWidth;
    var pages = Math.max(1, Math.ceil((list.scrollWidth - 2) / width));
    page %= pages;
    list.scrollLeft = page * width;
    document.getElementById("page-number").textContent = pages > 1 ? page + 1 + " / " + pages : "";
  }

  setInterval(function () { page += 1; show(); }, SECONDS_A_PAGE * 1000);
  document.addEventListener("htmx:afterSwap", show);
  window.addEventListener("resize", show);
  show();
})();
