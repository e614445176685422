"""The forms of a page, as a browser would send them."""

import re
from dataclasses import dataclass, field
from html import unescape
from html.parser import HTMLParser
from urllib.parse import urljoin


@dataclass
class PageForm:
    """`filled` are the fields in sight that have a value. Each button is what it adds to the `values`."""

    action: str
    values: dict = field(default_factory=dict)
    filled: set = field(default_factory=set)
    buttons: list = field(default_factory=list)


class _Forms(HTMLParser):
    def __init__(self, address):
        super().__init__()
        self.address, self.found, self.form, self.open = address, [], None, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, kind = given.get("name"), given.get("type")
        if tag == "form" and given.get("method") == "post":
            self.form = PageForm(urljoin(self.address, given.get("action", "")))
            self.found.append(self.form)
        elif self.form is None or "disabled" in given:
            return
        elif tag == "button" and kind != "button":
            self.form.buttons.append({name: [given.get("value", "")]} if name else {})
        elif tag in ("select", "textarea"):
            self.open = tag, name
        elif tag == "option" and self.open and (self.open[1] not in self.form.values or "selected" in given):
            self.form.values[self.open[1]] = [given["value"]]
        elif tag == "input" and name and ("checked" in given or kind not in ("radio", "checkbox", "file")):
            value = given.get("value", "on" if kind == "checkbox" else "")
            self.form.values.setdefault(name, []).append(value)
            self.form.filled |= {name} if value and kind != "hidden" else set()

    def handle_data(self, text):
        if self.form and self.open and self.open[0] == "textarea":
            self.form.values[self.open[1]] = [text.removeprefix("\n")]

    def handle_endtag(self, tag):
        self.open = None if tag in ("select", "textarea") else self.open
        self.form = None if tag == "form" else self.form


def forms_of(page):
    """Those that post."""
    forms = _Forms(page.wsgi_request.get_full_path())
    forms.feed(page.text if "html" in page.get("Content-Type", "") else "")
    return forms.found


def press(browser, page, label, **typed):
    """The first button with these words in it, and whatever else its form holds."""
    for attributes, inside in re.findall(r"(?s)<form([^>]*)>(.*?)</form>", page.text):
        for button, text in re.findall(r"(?s)<button([^>]*)>(.*?)</button>", inside):
            if label in " ".join(unescape(text).split()):
                forms = _Forms(page.wsgi_request.get_full_path())
                forms.feed(f"<form{attributes}>{inside}<button{button}></button></form>")
                [form], elsewhere = forms.found, re.search(r'formaction="([^"]+)', button)
                sent = form.values | form.buttons[-1] | typed
                return browser.post(elsewhere[1] if elsewhere else form.action, sent, follow=True)
    raise AssertionError(f"No button says {label}")
