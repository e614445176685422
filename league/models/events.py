"""An event, who is in it and its tables."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.ranking.prizes import Prizes
from games.rules import Rules, Scores
from games.rules.leftovers import par
from games.seating import MOST_PLAYERS
from league.audience import sees_hidden_standings
from league.models.base import LIVE, SoftDeleted, check, new_code, new_lot, new_token
from league.models.clubs import Club
from league.models.naming import Text, holds, no_name
from league.models.people import Partnership, Player
from league.models.settings import setting
from league.models.shapes import ShapedField, StoredRules, read_by
from league.names import LONGEST_NAME

WHOLE_FEE = 360


class Award(models.TextChoices):
    AVERAGE = "average", _("Their own average")
    FIXED = "fixed", _("Fixed points")
    NOTHING = "nothing", _("Nothing")


class Fined(models.TextChoices):
    SIDE = "side", _("Each of the partners")
    MAKER = "maker", _("Only the maker")


class Ceremony(models.TextChoices):
    DRAW = "draw"
    WINNERS = "winners"


class Events(models.QuerySet["Event"]):
    def public(self, *, even_if_hidden: bool = False) -> Self:
        """Those whose results anyone may see. One with hidden standings still has public pages."""
        return self.filter(published=True, **({} if even_if_hidden else {"hide_standings": False}))


class Event(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="events")
    name = setting(holds(Text.WORDS, models.CharField(max_length=LONGEST_NAME)), _("name"))
    slug = holds(Text.ADDRESS, models.SlugField(unique=True, max_length=60))
    date = setting(models.DateField(), _("date"))
    season = models.ForeignKey("Season", models.SET_NULL, null=True, related_name="events")
    stored_rules = setting(holds({"rules_text": Text.WORDS}, ShapedField(StoredRules)), _("rules"))
    sit_out = setting(
        no_name(models.CharField(max_length=10, choices=Award.choices)),
        _("sit-outs"),
        "event",
        _("Someone who sits out a round scores"),
    )
    sit_out_points = setting(
        models.PositiveSmallIntegerField(default=0), _("sit-out points"), "event", _("Points for a sit-out")
    )
    missed = setting(
        no_name(models.CharField(max_length=10, choices=Award.choices, default=Award.NOTHING)),
        _("missed rounds"),
        "event",
        _("Someone who is late or away for a round scores"),
    )
    missed_points = setting(
        models.PositiveSmallIntegerField(default=0),
        _("missed points"),
        "event",
        _("Points for a missed round"),
    )
    forfeit_win = setting(
        models.PositiveSmallIntegerField(null=True, help_text="Empty for the points that win a game"),
        _("forfeit win"),
        "event",
        _("A forfeit: the winner scores"),
        help=_("Leave it empty for the points that win a game."),
    )
    forfeit_loss = setting(
        models.PositiveSmallIntegerField(default=0), _("forfeit loss"), "event", _("and the loser")
    )
    next_stage = no_name(
        ShapedField(dict[str, Any], null=True, help_text="The settings of the stage to come")
    )
    fresh_partners = setting(
        models.BooleanField(default=False, help_text="Avoid those of the season's earlier nights"),
        _("fresh partners"),
        "event",
        _("Avoid the partners of earlier nights, where that is just as fair"),
    )
    full_detail = setting(
        models.BooleanField(default=False),
        _("full detail"),
        "event",
        _("Tables must record full detail: dealer, up-card, trump and tricks"),
    )
    round_minutes = setting(
        models.PositiveSmallIntegerField(null=True),
        _("round minutes"),
        "hall",
        _("Minutes in a round"),
        help=_("Leave it empty for no clock. It starts with each round."),
        least=1,
        most=600,
    )
    advance_seconds = setting(
        models.PositiveSmallIntegerField(null=True, help_text="Until a round starts by itself"),
        _("advance seconds"),
        "hall",
        _("Start the next round by itself, this many seconds after the last table is in"),
        help=_("Leave it empty to start each round yourself. You can always cancel the countdown."),
        least=5,
        most=1800,
    )
    confirm_results = setting(
        models.BooleanField(default=False),
        _("confirm results"),
        "hall",
        _("The other side must confirm each result"),
    )
    counts_loners = setting(
        models.BooleanField(default=False, help_text="On paper too"),
        _("counts loners"),
        "hall",
        _("Count loners on paper too"),
    )
    hide_standings = setting(
        models.BooleanField(default=False),
        _("hide standings"),
        "hall",
        _("Hide the standings until the prizes"),
    )
    sign_up_open = setting(
        models.BooleanField(default=False), _("sign up open"), "invitation", _("Let people sign up")
    )
    sign_up_limit = setting(
        models.PositiveSmallIntegerField(null=True),
        _("sign up limit"),
        "invitation",
        pgettext_lazy("room for sign-ups", "Places"),
        help=_("Anyone after these joins the waiting list."),
        least=1,
        most=MOST_PLAYERS,
    )
    starts_at = setting(models.TimeField(null=True), _("time"), "invitation", _("Play starts at"))
    place = setting(
        holds(Text.WORDS, models.CharField(max_length=200, blank=True)), _("venue"), "invitation", _("Where")
    )
    description = setting(
        holds(Text.WORDS, models.TextField(max_length=2000, blank=True)),
        _("description"),
        "invitation",
        _("A few words about the event"),
    )
    contact = setting(
        holds(Text.WORDS, models.CharField(max_length=200, blank=True)),
        _("contact"),
        "invitation",
        _("Whom to ask, and how"),
        help=_("Anyone can read this."),
    )
    how_to_pay = setting(
        holds(Text.WORDS, models.CharField(max_length=300, blank=True)),
        _("how to pay"),
        "invitation",
        _("How to pay"),
    )
    question = setting(
        holds(Text.WORDS, models.CharField(max_length=200, blank=True)),
        _("sign-up question"),
        "invitation",
        _("A question for those who sign up"),
    )
    asks_team = setting(
        models.BooleanField(default=False), _("teams"), "invitation", _("Ask each for the name of their team")
    )
    price = setting(models.PositiveIntegerField(null=True, help_text="In cents, for an entry"), _("price"))
    door_price = setting(
        models.PositiveIntegerField(null=True, help_text="In cents, where it differs"), _("price at the door")
    )
    currency_sign = setting(no_name(models.CharField(max_length=4, blank=True)), _("currency sign"))
    fine = models.PositiveIntegerField(default=0, help_text="In cents, for being euchred")
    fined = no_name(models.CharField(max_length=10, choices=Fined.choices, default=Fined.SIDE))
    cause = holds(
        Text.WORDS,
        models.CharField(max_length=LONGEST_NAME, blank=True, help_text="What the money is raised for"),
    )
    ceremony = no_name(
        models.CharField(
            max_length=10, choices=Ceremony.choices, blank=True, help_text="What has taken over the projector"
        )
    )
    revealed = models.PositiveSmallIntegerField(default=0, help_text="Prizes that the projector has shown")
    printed_address = holds(
        Text.WORDS, models.CharField(max_length=200, blank=True, help_text="The one in the printed QR codes")
    )
    prizes = setting(
        holds(
            {"goods": Text.WORDS, "category": Text.TITLE, "categories": Text.TITLE},
            ShapedField(
                read_by(Prizes.from_json, least=0, most=10**9),
                default=dict,
                help_text="The fee and how the pot is split; empty for no prizes",
            ),
        ),
        _("prizes"),
    )
    published = setting(
        models.BooleanField(default=False),
        _("published"),
        "event",
        _("Publish it: anyone can see the standings, seating and hands"),
    )
    finished = models.BooleanField(default=False)
    revision = models.PositiveBigIntegerField(default=0)
    results_revision = models.PositiveBigIntegerField(
        default=0, help_text="Raised by every change but a hand in a game that goes on"
    )

    objects = Events.as_manager()

    class Meta:
        constraints = [
            check("awards_are_known", sit_out__in=Award.values, missed__in=Award.values),
            check("fined_is_known", fined__in=Fined.values),
            check("ceremony_is_known", ceremony__in=["", *Ceremony.values]),
        ]
        ordering = ["-date", "-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("standings", args=[self.slug])

    @property
    def rules(self) -> Rules:
        return Rules.from_json(self.stored_rules)

    @property
    def currency(self) -> str:
        """Formats 1 and 2 may have it among the prizes, and undoing their steps can put it back there."""
        return self.currency_sign or str(self.prizes.get("currency", "$"))

    @property
    def usual_fee(self) -> int:
        """In cents. With no price, all of a fee goes to the pot."""
        prices = (self.price, self.door_price, self.prizes.get("fee"))
        return next((each for each in prices if each is not None), 0)

    @property
    def has_two_prices(self) -> bool:
        return None not in (self.price, self.door_price) and self.price != self.door_price

    @property
    def is_hidden(self) -> bool:
        """Its standings are, from whoever is looking now."""
        return self.hide_standings and not sees_hidden_standings()

    @property
    def forfeit_score(self) -> Scores:
        return (par(self.rules) if self.forfeit_win is None else self.forfeit_win, self.forfeit_loss)

    @property
    def used_the_door(self) -> bool:
        """For most of its entries, and not just a latecomer."""
        checked_in = self.log.filter(about__has_key="at_the_door", undone=False).count()
        return 2 * checked_in > self.entries.filter(LIVE, first_stage=1).count()

    def paid_entries(self) -> models.QuerySet[Entry]:
        """Whoever left or never came has still paid, until they are refunded."""
        return self.entries.filter(LIVE | models.Q(paid_cents__isnull=False), paid=True)

    def fees_for_the_pot(self) -> Fraction:
        return Fraction(self.paid_entries().aggregate(sum=models.Sum("fee_share"))["sum"] or 0, WHOLE_FEE)

    def live_entries(self) -> models.QuerySet[Entry]:
        return (
            self.entries.filter(LIVE)
            .select_related("player", "partnership")
            .prefetch_related("partnership__members")
        )


class Role(models.TextChoices):
    RANKED = "", _("Ranked")
    FLOATER = "floater", _("Floater: fills a table, not ranked")
    STRUCK = "struck", _("Defaulted: results struck")


class Entry(SoftDeleted):
    """Who is ranked: a player or a partnership."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="entries")
    partnership = models.ForeignKey(Partnership, models.RESTRICT, null=True, related_name="entries")
    first_stage = models.PositiveSmallIntegerField(default=1)
    left = models.BooleanField(default=False)
    called_off = models.BooleanField(default=False, help_text="Set aside, and no longer expected")
    paid = models.BooleanField(default=False)
    paid_cents = models.PositiveIntegerField(null=True, help_text="0 or empty for the event's usual fee")
    fee_share = models.PositiveIntegerField(
        default=WHOLE_FEE, help_text="In 360ths of a fee. It differs once the size of an entry has changed"
    )
    refunded = models.PositiveIntegerField(default=0, help_text="In cents")
    token = no_name(models.CharField(max_length=32, unique=True, default=new_token))
    lot = models.PositiveIntegerField(default=new_lot)
    number = models.PositiveSmallIntegerField(null=True, help_text="On its card, where cards are numbered")
    label = holds(
        Text.LABEL,
        models.CharField(max_length=LONGEST_NAME, blank=True, help_text="Of the team that it counts for"),
        "pk",
    )
    category = holds(
        Text.TITLE, models.CharField(max_length=LONGEST_NAME, blank=True, help_text="Whose prizes it can win")
    )
    role = no_name(models.CharField(max_length=10, choices=Role.choices, blank=True))

    class Meta:
        ordering = ["id"]
        constraints = [
            check("entry_role_is_known", role__in=Role.values),
            check("only_a_paid_fee_has_an_amount", Q(paid=True) | Q(paid_cents=None)),
            check("entry_is_player_or_partnership", Q(player__isnull=True) ^ Q(partnership__isnull=True)),
            models.UniqueConstraint(fields=["event", "player"], condition=LIVE, name="one_entry_per_player"),
            models.UniqueConstraint(
                fields=["event", "partnership"], condition=LIVE, name="one_entry_per_partnership"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def paid_towards_a_pair(self) -> bool:
        return self.paid and self.set_aside and self.fee_share < WHOLE_FEE

    @property
    def fee_paid(self) -> int:
        return (self.paid_cents or self.event.usual_fee) if self.paid else 0

    @property
    def entrant(self) -> Player | Partnership:
        entrant = self.player or self.partnership
        assert entrant
        return entrant

    @property
    def club_entrant(self) -> Player | Partnership:
        """As the club knows them today. A past season's `entrant` may be a copy of its team."""
        return (self.partnership and self.partnership.copy_of) or self.entrant

    @property
    def name(self) -> str:
        return str(self.entrant)

    @property
    def players(self) -> list[Player]:
        entrant = self.entrant
        return [entrant] if isinstance(entrant, Player) else entrant.players


class SignUp(SoftDeleted):
    """A name put down beforehand. Those past the event's limit are its waiting list."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="sign_ups")
    name = holds(Text.NAME, models.CharField(max_length=4 * LONGEST_NAME), "entry")
    token = no_name(models.CharField(max_length=32, unique=True, default=new_token))
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, help_text="Once checked in")
    label = holds(
        Text.LABEL,
        models.CharField(max_length=LONGEST_NAME, blank=True, help_text="Their team, or whom they come with"),
    )
    contact = holds(Text.DETAILS, models.CharField(max_length=200, blank=True, help_text="Never public"))
    answer = holds(
        Text.DETAILS,
        models.CharField(max_length=200, blank=True, help_text="To the event's question; never public"),
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Adjustment(SoftDeleted):
    """A bonus or a penalty. It counts from round `round` of the event."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="adjustments")
    round = models.PositiveSmallIntegerField()
    points = models.SmallIntegerField()
    reason = holds(Text.REMARK, models.CharField(max_length=200), "entry", "entry__partnership__members")
    in_league_points = models.BooleanField(default=False)

    class Meta:
        constraints = [check("adjustment_is_not_zero", ~Q(points=0))]
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.entry}: {self.points:+} ({self.reason})"


class Table(models.Model):
    """A table in the hall. Its link scores whichever game is there now."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    token = no_name(models.CharField(max_length=32, unique=True, default=new_token))
    code = no_name(models.CharField(max_length=8, unique=True, default=new_code))
    calling = models.BooleanField(default=False, help_text="For the organizer")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_table_per_number")]

    def __str__(self) -> str:
        return _("Table {number}").format(number=self.number)

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.token])
