// A table's results in the outbox. One that needs an answer is posted as a page, which shows the question.
window.upcardQueue = function (table, address, onChange) {
  var outbox = window.outbox;
  if (!outbox) return null;
  var heardHere = [];

  function isAResult(item) {
    return Boolean(item.table);
  }

  function waiting() {
    return outbox.unsent().filter(isAResult);
  }

  function postAsPage(item) {
    var form = document.body.appendChild(document.createElement("form"));
    form.method = "post";
    form.action = item.address + item.query;
    outbox.fieldsOf(item).forEach(function (pair) {
      form.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name: pair[0], value: pair[1] }));
    });
    outbox.pause();
    form.submit();
  }

  function add(item) {
    outbox.add(Object.assign({ table: table, line: "table " + table, address: address }, item));
  }

  // The organizer may have replaced this table's link since a result was queued.
  waiting().forEach(function (item) {
    if (item.table === table && item.address !== address) outbox.put(Object.assign(item, { address: address }));
  });

  // A tab out of sight sends only for its own table.
  outbox.handle(function (item) { return isAResult(item) && (item.table === table || !document.hidden); });
  outbox.listen(function (item, status) {
    var asks = status === 422 && isAResult(item) && !document.hidden;
    if (item) heardHere.push(item.id);
    onChange(asks);
    if (asks) postAsPage(item);
  });

  return {
    // While a refused result is on the screen, those behind it wait for it to be put right.
    refused: outbox.onScreen,
    waiting: waiting,
    status: outbox.failure,
    // The latest results that the server took from this tab, or from any tab of this table.
    taken: function () {
      return outbox.taken().filter(function (item) {
        return item.table === table || (isAResult(item) && heardHere.indexOf(item.id) !== -1);
      });
    },
    add: function (item) {
      var wrong = outbox.onScreen();
      add(Object.assign(item, { tapped: wrong ? wrong.tapped : Date.now(), waited: waiting().length > 0 }, wrong && { order: wrong.order }));
      if (wrong) outbox.remove(wrong);
      outbox.flush();
    },
    // One that was ever sent may have arrived though no reply came, so the server must be told in its turn.
    undo: function (item, words) {
      var key = outbox.newKey();
      var which = item.hand ? [["hand", item.hand], ["key", key]] : [["key", item.key]];
      if (item.tried || item.hand) {
        add({
          address: item.address || address, query: "undo/" + item.query, game: item.game, key: key, words: words,
          fields: [["game", item.game]].concat(which), undoes: true, before: item.before, sentAt: item.sentAt
        });
      }
      if (item.id && item.state !== "taken") outbox.remove(item);
      outbox.flush();
    },
    forget: function (isDone) {
      waiting().filter(isDone).forEach(outbox.remove);
      outbox.flush();
    }
  };
};
