// With no connection, a link or button would put the browser's error page in the place of a page that can't be
// loaded again. So each asks first whether Upcard answers.
(function () {
  var cleared = null;
  var isAsking = false;

  function tellOf(control) {
    var notice = document.getElementById("unreachable").content.firstElementChild.cloneNode(true);
    var place = control.closest("form, .pills, p") || control;
    Array.prototype.forEach.call(document.querySelectorAll(".unreachable"), function (earlier) { earlier.remove(); });
    if (!document.body.contains(place)) place = document.querySelector("main").lastElementChild;
    place.parentNode.insertBefore(notice, place.nextSibling);
    notice.scrollIntoView({ block: "center" });
    setTimeout(function () { notice.remove(); }, 8000);
  }

  document.addEventListener("click", function (event) {
    var control = event.target.closest("a[href]:not([href^='#']), form:not([data-queue]):not([data-undoes]):not([data-outbox]) button");
    if (!window.outbox || !control || control === cleared || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (isAsking) return;
    isAsking = true;
    window.outbox.reach(function (isUp) {
      isAsking = false;
      if (!isUp) return tellOf(control);
      cleared = control;
      window.outbox.press(control);
      cleared = null;
    });
  });
})();
