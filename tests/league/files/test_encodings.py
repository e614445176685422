"""A short Windows-1252 list is never misread, and rarer encodings can be picked."""

import pytest

from league.files.problems import Problems
from league.files.texts import OFFERED, decode

ACCENTED = ["Seán O'Brien", "Côté", "Núria", "Raúl", "JOSÉ PEÑA", "João Sá", "Pat O’Neil", "Jürgen Maß"]
ACCENTED += ["“Ace” Lee", "Ed €5", "Ann 52½"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf_8"])
@pytest.mark.parametrize("layout", ["{}", "{}\n", "Name,Total\r\n{},52\r\nBo Diaz,47", "Bob\n{}\nSue Miller"])
def test_a_short_list_with_an_accent_or_two_is_read_as_it_was_written(layout, encoding):
    texts = [layout.format(name) for name in ACCENTED]
    assert [decode(text.encode(encoding), []) for text in texts] == texts


@pytest.mark.parametrize(("saved", "picked"), [("mac_roman", "mac_roman"), ("utf_16_le", "utf_16")])
def test_what_cannot_be_guessed_names_the_fix_and_the_fix_works(saved, picked):
    content = "François".encode(saved)
    with pytest.raises(Problems, match=f"pick the encoding, such as .*{OFFERED[picked]}"):
        decode(content, [])
    assert decode(content, [], picked) == "François"
