"""Everyone whom a name typed at an event can mean: its entries, its sign-ups and the club."""

from dataclasses import replace
from functools import cached_property
from itertools import chain, compress

from league.models import Entry, Player, SignUp, Stage
from league.reports.who.choices import Choice
from league.reports.who.members import club_resolver
from league.reports.who.roster import not_yet_entered, singles_waiting
from league.reports.who.sign_ups import People, names_signed, people
from league.who.resolver import Near, Resolver


class Crowd:
    """At the door, whoever is entered is done with. `for_cards`, they are awaited until their card is in."""

    def __init__(self, stage: Stage, *, for_cards: bool = False) -> None:
        self.stage, self.event, self.for_cards = stage, stage.event, for_cards
        self.of_teams = stage.format.takes_squads or stage.entry_size > 1
        self.is_open = not (for_cards and stage.format.seats_people)
        """Someone who isn't entered may join."""

    @cached_property
    def members(self) -> Resolver:
        return club_resolver(self.event.club)

    @cached_property
    def players(self) -> Resolver:
        """The members, each as near as they are, and those who only signed up."""
        coming = [*(each.players for each in self._expected), *self.signed.values()]
        near = dict.fromkeys(chain(*coming, map(str, singles_waiting(self.stage))), Near.EXPECTED)
        here = sorted(self.entered, key=lambda each: each.near)
        near = (near if self.is_open else {}) | {name: each.near for each in here for name in each.players}
        return club_resolver(self.event.club, near, only_those=not self.is_open)

    @cached_property
    def teams(self) -> Resolver:
        """A pair goes by its title, by its players, and by each of them."""
        also = [
            (other, name)
            for name, each in self.by_name.items()
            for other in (*each.players, " & ".join(each.players))
        ]
        return Resolver(
            self.by_name, near={name: each.near for name, each in self.by_name.items()}, also=also
        )

    @cached_property
    def by_name(self) -> dict[str, Choice]:
        return {each.name: each for each in self._known}

    @cached_property
    def by_players(self) -> dict[People, Choice]:
        return {people(each.players): each for each in self._known if each.players}

    @cached_property
    def entered(self) -> list[Choice]:
        carded = set(self.stage.cards.filter(set_aside=False).values_list("entry", flat=True))

        def near(entry: Entry) -> Near:
            if self.for_cards:
                return Near.DONE if entry.pk in carded else Near.AWAITED
            return Near.EXPECTED if entry.left else Near.DONE

        return [Choice.of(entry.entrant, entry, near(entry)) for entry in self.stage.field()]

    @cached_property
    def signed(self) -> dict[SignUp, tuple[str, ...]]:
        """Those who aren't checked in."""
        rows = self.event.sign_ups.filter(set_aside=False).exclude(entry__set_aside=False)
        return {
            each: tuple(player.name for player in each.entry.players)
            if each.entry
            else names_signed(each, self.members)
            for each in (rows.select_related("entry__player", "entry__partnership") if self.is_open else ())
        }

    @cached_property
    def not_members(self) -> set[str]:
        """Of those who signed up. Paying ahead makes a record, which may still turn out to be a slip."""
        paid = [player.pk for each in self.signed if each.entry for player in each.entry.players]
        unproven = Player.objects.filter(pk__in=paid, provisional=True).exclude(entries__set_aside=False)
        return {
            *(name for name in chain(*self.signed.values()) if not self.members.exactly(name)),
            *unproven.exclude(partnerships__entries__set_aside=False).values_list("name", flat=True),
        }

    @cached_property
    def strangers(self) -> dict[People, SignUp]:
        """The sign-ups that name any such."""
        return {
            people(names): each for each, names in self.signed.items() if self.not_members.intersection(names)
        }

    @cached_property
    def _expected(self) -> list[Choice]:
        kept = self.event.entries.filter(set_aside=True, called_off=False).select_related(
            "player", "partnership"
        )
        entrants = (entry.entrant for entry in kept.prefetch_related("partnership__members"))
        return [Choice.of(each, None, Near.EXPECTED) for each in entrants if not (each.stray or each.retired)]

    @cached_property
    def _known(self) -> list[Choice]:
        """The nearest come last, and so win where two have the same name or players.

        A pair can't come once one of its players is here with someone else.
        """
        signed = {
            people(names): Choice(" & ".join(names), names, near=Near.EXPECTED)
            for names in self.signed.values()
        }
        teams = [
            Choice.of(each)
            for each in (not_yet_entered(self.stage) if self.of_teams and self.is_open else ())
        ]
        known = {people(each.players) for each in (*teams, *self.entered)}
        absent = [
            *(
                replace(each, near=Near.EXPECTED) if people(each.players) in signed else each
                for each in teams
            ),
            *(each for who, each in signed.items() if who not in known),
            *(self._expected if self.is_open else ()),
        ]
        here = sorted(self.entered, key=lambda each: not (each.entry and each.entry.left))
        playing = {name for each in here if each.entry and not each.entry.left for name in each.players}
        is_free = (self.stage.format.takes_squads or playing.isdisjoint(each.players) for each in absent)
        return [*compress(absent, is_free), *here]


def newcomers_resolver(stage: Stage) -> Resolver:
    """Whom a record that a phone or a captain made may stand for. A league's sign-ups are teams."""
    return club_resolver(stage.event.club) if stage.format.is_dated else Crowd(stage).players
