"""Each shortcut gives what the plain way gives."""

import re
from unittest.mock import patch

import pytest
from django.core.cache import caches

from benchmarks.speed.plain import PLAIN_WAYS
from league.models import Season
from tests.busy_club import fill


@pytest.mark.parametrize("shortcut", ["Standings' cells", "Season's cells"])
def test_joined_cells_are_those_that_a_template_gives(client, club, shortcut):
    fill(club)
    Season.objects.update(best=1)
    club.players.filter(pk=club.players.first().pk).update(name="<b>Ann & Co")

    def bodies():
        caches["pages"].clear()
        pages = [
            client.get(each.get_absolute_url()).text for each in (*club.events.all(), *club.seasons.all())
        ]
        return [
            re.sub(r"\s", "", body) for page in pages for body in re.findall(r"(?s)<tbody>.*?</tbody>", page)
        ]

    quick = bodies()
    with patch(*next(iter(PLAIN_WAYS[shortcut].items()))):
        assert bodies() == quick
    assert "&lt;b&gt;Ann" in "".join(quick)
