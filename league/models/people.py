"""A club's players and partnerships."""

from typing import Self

from django.db import models
from django.urls import reverse

from league.models.base import new_token
from league.models.clubs import Club
from league.models.naming import Text, holds, no_name
from league.models.shapes import PlayerId, ShapedField
from league.names import LONGEST_NAME, LONGEST_VENUE
from league.public_names import shown, shown_title

LONGEST_CONTACT = 1000


class MayBeASlip(models.Model):
    """A record that typing a name into an event made is `provisional`, until someone lists it or adds to it.

    While nothing uses it, it is `stray`: gone from the club, and kept only for the log and for undo.
    """

    provisional = models.BooleanField(default=False)
    stray = models.BooleanField(default=False)

    class Meta:
        abstract = True


class Unmerged(models.Manager["Player"]):
    def get_queryset(self) -> models.QuerySet["Player"]:
        return super().get_queryset().filter(merged=False, stray=False)


class Player(MayBeASlip):
    """A `merged` or `stray` record stays for the log. Only `Player.objects` finds it; no relation does."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="players")
    name = holds(Text.NAME, models.CharField(max_length=LONGEST_NAME), "pk")
    key = holds(Text.KEY, models.TextField())
    uid = no_name(models.CharField(max_length=32, default=new_token, help_text="The same in every backup"))
    contact = holds(
        Text.DETAILS,
        models.CharField(max_length=LONGEST_CONTACT, blank=True, help_text="For organizers' eyes only"),
    )
    retired = models.BooleanField(default=False)
    merged = models.BooleanField(default=False)
    erased = models.BooleanField(default=False, help_text="The name is a stand-in")

    objects = models.Manager["Player"]()
    unmerged = Unmerged()

    class Meta:
        default_manager_name = "unmerged"
        ordering = ["key"]
        constraints = [models.UniqueConstraint(fields=["club", "key"], name="players_are_told_apart")]

    def __str__(self) -> str:
        return self.shown_name

    def get_absolute_url(self) -> str:
        return reverse("player_record", args=[self.club.slug, self.pk])

    @property
    def person(self) -> "Player":
        """The record that counts: this one, or the one that it was merged into."""
        return self.merged_by.kept.person if self.merged else self

    @property
    def shown_name(self) -> str:
        """In full, or as the club shows names to the public while a public page is made."""
        return shown(self.pk, self.name)


class Partnerships(models.QuerySet["Partnership"]):
    def current(self) -> Self:
        """The club's own, without strays, or the copies that past seasons keep."""
        return self.filter(copy_of=None, stray=False)


class Partnership(MayBeASlip):
    """Two players, or three for six-hand, and perhaps one more. A squad has any number, its captain first.

    Without a `title` it goes by its members' names. Before the club's team changes, each past season's entry
    gets a copy of it, which is that entry's alone.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="partnerships")
    title = holds(Text.TITLE, models.CharField(max_length=LONGEST_NAME, blank=True), "pk")
    members = models.ManyToManyField(Player, related_name="partnerships")
    line_up = no_name(
        ShapedField(list[PlayerId], default=list, help_text="The members' ids, in the order typed")
    )
    retired = models.BooleanField(default=False)
    is_squad = models.BooleanField(default=False)
    home = holds(
        Text.WORDS, models.CharField(max_length=LONGEST_VENUE, blank=True, help_text="A squad's venue")
    )
    copy_of = models.ForeignKey("self", models.CASCADE, null=True, related_name="copies")

    objects = Partnerships.as_manager()

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        if not self.title:
            return self.member_names
        is_a_team = self.is_squad or bool(self.line_up)
        return shown_title(self.title, lambda: [each.name for each in self.players], is_a_team=is_a_team)

    @property
    def team_id(self) -> int:
        """Of the record by which the club knows it from season to season."""
        return self.copy_of_id or self.pk

    @property
    def players(self) -> list[Player]:
        place = {pk: at for at, pk in enumerate(self.line_up)}
        members = Player.objects.filter(partnerships=self) if self.stray else self.members.all()
        return sorted(members, key=lambda member: place.get(member.pk, len(place)))

    @property
    def member_names(self) -> str:
        return " & ".join(member.shown_name for member in self.players)
