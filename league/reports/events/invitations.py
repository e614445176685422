"""An event before play starts: when, where and what it costs, for a page, a poster or an email."""

from dataclasses import dataclass
from itertools import chain

from django.db.models import QuerySet
from django.utils.formats import date_format, time_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from league.amounts import short_money
from league.models import Event, SignUp
from league.names import team_label


def is_to_come(event: Event) -> bool:
    """No round has started and no card is in. A league starts with its draw."""
    stage = event.stages.current()
    if event.finished or stage.number > 1 or stage.current_round():
        return False
    return not stage.cards.filter(set_aside=False).exclude(games=[], written=None).exists()


def is_checked_in(signed: SignUp) -> bool:
    return signed.entry is not None and not (signed.entry.set_aside or signed.entry.left)


def has_teams(event: Event) -> bool:
    """The organizer asks for them, or someone is in one already."""
    labels = chain(
        *(rows.exclude(label="").values_list("label", flat=True) for rows in (event.entries, event.sign_ups))
    )
    return event.asks_team or any(map(team_label, labels))


def with_private_details(event: Event) -> QuerySet[SignUp]:
    """Cancelled sign-ups too."""
    return event.sign_ups.exclude(contact="", answer="")


@dataclass(frozen=True)
class Particulars:
    """Each is empty where the organizer has not said."""

    when: str
    place: str
    price: str
    how_to_pay: str
    contact: str

    @property
    def lines(self) -> list[tuple[str, str]]:
        """With their headings."""
        lines = [
            (_("When"), self.when),
            (_("Where"), self.place),
            (_("Price"), self.price),
            (_("How to pay"), self.how_to_pay),
            (_("Questions"), self.contact),
        ]
        return [(heading, text) for heading, text in lines if text]

    @property
    def as_text(self) -> str:
        return "\n".join(f"{heading}: {text}" for heading, text in self.lines)


def particulars(event: Event) -> Particulars:
    when = f"{capfirst(date_format(event.date, 'l'))}, {date_format(event.date)}"
    if event.starts_at is not None:
        when = _("{day}, at {time}").format(day=when, time=time_format(event.starts_at))
    return Particulars(when, event.place, _price(event), event.how_to_pay, event.contact)


def _price(event: Event) -> str:
    ahead, door = (
        "" if cents is None else short_money(cents, event.currency) if cents else _("Free")
        for cents in (event.price, event.door_price)
    )
    if ahead and door and ahead != door:
        price = _("{ahead} ahead, or {door} at the door").format(ahead=ahead, door=door)
    elif door and not ahead:
        price = _("{door} at the door").format(door=door)
    else:
        price = ahead
    if (event.price or event.door_price) and event.stages.current().entry_size > 1:
        return _("{price}, for each team").format(price=price)
    return price


def email_text(event: Event, link: str) -> str:
    """`link` is empty where nobody could open it from home."""
    words = _("Sign up here: {link}") if event.sign_up_open else _("Read more: {link}")
    parts = [
        f"{event.name}\n{event.club.name}",
        event.description,
        particulars(event).as_text,
        link and words.format(link=link),
    ]
    return "\n\n".join(filter(None, parts))
