// A name too long for its box is set smaller until it fits. No stylesheet can tell that a word has broken.
(function () {
  "use strict";

  var BOXES = "button, .button, .choice, .names, .name, .felt li, .table-card p, .by-name li, .tie p, .list li, .record td, .winner, h1";
  var LONG_WORD = /[^\s\-–\/]{7,}/g;
  var SMALLEST_PIXELS = 11;
  var shrunk = [];

  function longWords() {
    var words = [];
    var texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT, null, false);
    while (texts.nextNode()) {
      var text = texts.currentNode, found;
      if (!text.parentNode.closest(BOXES)) continue;
      while ((found = LONG_WORD.exec(text.data))) {
        var range = document.createRange();
        range.setStart(text, found.index);
        range.setEnd(text, LONG_WORD.lastIndex);
        words.push(range);
      }
    }
    return words;
  }

  function isBroken(word) {
    var pieces = Array.prototype.filter.call(word.getClientRects(), function (piece) { return piece.width > 0; });
    return pieces.length > 1 && pieces[0].top !== pieces[pieces.length - 1].top;
  }

  function holder(word) {
    return word.startContainer.parentNode;
  }

  function restoreAll() {
    shrunk.splice(0).forEach(function (element) { element.style.fontSize = ""; });
  }

  // Every word is measured before any is changed, so a long table is laid out once for each step.
  function fit() {
    restoreAll();
    var broken = longWords().filter(isBroken);
    shrunk = broken.map(holder);
    while (broken.length) {
      var sizes = broken.map(function (word) { return 0.95 * parseFloat(getComputedStyle(holder(word)).fontSize); });
      broken = broken.filter(function (word, at) {
        var readable = sizes[at] >= SMALLEST_PIXELS;
        holder(word).style.fontSize = readable ? sizes[at] + "px" : "";
        return readable;
      }).filter(isBroken);
    }
  }

  fit();
  document.addEventListener("htmx:afterSwap", fit);
  document.addEventListener("toggle", fit, true);
  window.addEventListener("resize", fit);
  window.addEventListener("beforeprint", restoreAll);
  window.addEventListener("afterprint", fit);
})();
