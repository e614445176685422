"""A club's logo, colour and thanks to its sponsors."""

import base64
import hashlib

from games.refusal import Refusal
from league.actions.changing import changing_club
from league.models import Club, Logo
from league.shades import UPCARDS_COLOUR, is_a_colour


def set_look(club: Club, *, colour: str, sponsors: str) -> None:
    colour = colour.lower()
    if colour and not is_a_colour(colour):
        raise Refusal("colour", "Pick a colour, or type one like #1b5e3a.", field="own_colour")
    with changing_club(club):
        club.colour, club.sponsors = "" if colour == UPCARDS_COLOUR else colour, " ".join(sponsors.split())
        club.save(update_fields=["colour", "sponsors"])


def set_logo(club: Club, png: bytes | None) -> None:
    """`png` comes from `cleaned_logo`. None removes the logo."""
    with changing_club(club):
        Logo.objects.filter(club=club).delete()
        if png:
            Logo.objects.create(club=club, png=base64.b64encode(png).decode())
        club.logo_digest = hashlib.sha256(png).hexdigest()[:16] if png else ""
        club.save(update_fields=["logo_digest"])
