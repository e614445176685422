"""Every word that a template shows must be translatable."""

import re
from html.parser import HTMLParser

import pytest
from django.template.base import Lexer, TokenType

from league.runtime.folders import shipped

FOLDER = shipped("templates")
# This one holds an element's attributes, not a page's text.
TEMPLATES = sorted(set(FOLDER.rglob("*.html")) - {FOLDER / "parts" / "live.html"})
ATTRIBUTES = {"alt", "aria-label", "data-when-over", "placeholder", "title"}
SAME_IN_EVERY_LANGUAGE = {"Upcard", "English", "Español"}
# The width block holds class names.
HIDDEN_BETWEEN = {"blocktranslate": "endblocktranslate", "block width": "endblock"}
ENGLISH_FILTER = re.compile(r"""\|(pluralize|yesno|default(_if_none)?:["'][^"']*[A-Za-z])""")


class Words(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = []
        self.in_code = False

    def note(self, text):
        self.found += [word for word in re.findall(r"[^\W\d_]+", text) if word not in SAME_IN_EVERY_LANGUAGE]

    def handle_starttag(self, tag, attrs):
        self.in_code = tag == "code"
        for name, value in attrs:
            if name in ATTRIBUTES:
                self.note(value or "")

    def handle_endtag(self, tag):
        self.in_code = False

    def handle_data(self, data):
        if not self.in_code:
            self.note(data)


def unmarked(source):
    """The words outside translation tags, and the filters that write English."""
    words, until = Words(), None
    for token in Lexer(source).tokenize():
        if until:
            if token.token_type == TokenType.BLOCK and token.contents.startswith(until):
                until = None
        elif token.token_type == TokenType.TEXT:
            words.feed(token.contents)
        elif token.token_type == TokenType.BLOCK:
            ends = (end for start, end in HIDDEN_BETWEEN.items() if token.contents.startswith(start))
            until = next(ends, None)
            words.feed(" ")
        elif token.token_type == TokenType.VAR and ENGLISH_FILTER.search(token.contents):
            words.found.append(token.contents)
    words.close()
    return words.found


@pytest.mark.parametrize("path", TEMPLATES, ids=lambda path: path.relative_to(FOLDER).as_posix())
def test_a_template_has_no_words_outside_translation_tags(path):
    assert unmarked(path.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    "source",
    [
        "<p>Table {{ number }}</p>",
        "{% block title %}Door{% endblock %}",
        '<nav{% if wide %} class="wide"{% endif %} aria-label="Pages"></nav>',
        '<img alt="Code">',
        '<span data-when-over="finish"></span>',
        "{% blocktranslate %}Hand{% endblocktranslate %} over",
        "<code>serve</code> again",
        "{{ hands|pluralize }}",
        '{{ lead|default:"Nobody" }}',
    ],
)
def test_unmarked_words_are_noticed(source):
    assert unmarked(source)
