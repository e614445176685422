// With no connection, a link or button would put the browser's error page in the place of a page that can't be
// loaded again. So each asks first whether Upcard answers. Anything but its own "ok" may come from the hall's Wi-Fi.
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

  // A poll may have replaced the control meanwhile, and a form that is in no page can't be sent.
  function carryOn(control) {
    if (control.form && !document.body.contains(control)) document.body.appendChild(control.form).hidden = true;
    cleared = control;
    control.click();
    cleared = null;
  }

  document.addEventListener("click", function (event) {
    var control = event.target.closest("a[href]:not([href^='#']), form:not([data-queue]):not([data-undoes]):not([data-outbox]) button");
    if (!control || control === cleared || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (isAsking) return;
    var request = new XMLHttpRequest();
    isAsking = true;
    request.open("GET", "/healthz?" + Date.now());
    request.timeout = 5000;
    request.onloadend = function () {
      isAsking = false;
      if (request.status === 200 && request.responseText === "ok\n") carryOn(control);
      else tellOf(control);
    };
    request.send();
  });
})();
