"""The resolver at an event's door and on its cards. It knows the entries, the sign-ups and the club."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice, product

from games.refusal import Refusal
from league.models import Entry, Player, SignUp, Stage
from league.names import name_key, tidy
from league.reports.who.choices import Choice, Whom
from league.reports.who.members import club_resolver
from league.reports.who.roster import not_yet_entered, singles_waiting, sizes_for
from league.reports.who.sign_ups import names_signed, people, people_in
from league.who.likeness import Fit
from league.who.reading import members_named, people_on, sides_members, without_remarks
from league.who.resolver import MOST_OFFERED, Answer, Near, Resolver


class Room:
    """At the door, whoever is entered is done with. `for_cards`, they are awaited until their card is in."""

    def __init__(self, stage: Stage, *, for_cards: bool = False) -> None:
        self.stage, self.event, self.for_cards = stage, stage.event, for_cards
        self.sizes, self.of_squads = sizes_for(stage.entry_size), stage.format.takes_squads
        self.of_teams = self.of_squads or stage.entry_size > 1
        self.is_open = not (for_cards and stage.format.seats_people)

    def names_in(self, typed: str) -> list[str]:
        """Where each is ranked alone, “Bob and Carol Miller” are two."""
        names = [] if self.of_teams else list(chain(*people_on(typed)))
        return names if len(names) > 1 and not self.players.exactly(typed) else [typed]

    def who(self, typed: str, *, by_letters: bool = True) -> Whom:
        typed = tidy(typed)
        if self.for_cards and (number := re.fullmatch(r"#? ?([0-9]{1,5})", typed)):
            return self._by_number(typed, int(number[1]))
        if not typed:
            return Whom("", trouble=Refusal("no_name", "Type a name.", field="who"))
        if signed := next((each for each in self._signed if name_key(each.name) == name_key(typed)), None):
            return self.signed_up(signed)
        if len(self.names_in(typed)) > 1:
            return Whom(typed, trouble=Refusal("two_names", "Type one player's name at a time.", field="who"))
        name = typed if self.players.exactly(typed) else without_remarks(typed) or typed
        found = self._team(name, by_letters) if self.of_teams else self._of([name], by_letters)
        if found.sure and (signed := self._strangers.get(people(found.sure.players))):
            return self.signed_up(signed)
        if self.is_open:
            return found
        words = Refusal(
            "nobody", "Nobody of that name is seated. Check it against the list under People.", field="who"
        )
        return Whom(
            typed,
            [each for each in found.offered if each.entry],
            found.sure if found.sure and found.sure.entry else None,
            trouble=words,
        )

    def signed_up(self, signed: SignUp) -> Whom:
        """It was typed at home, where no member's name could be suggested."""
        if signed.entry and self._strangers.get(people_in(signed.entry)) != signed:
            own = self._choice([each.name for each in signed.entry.players])
            return Whom(signed.name, [own], own, signed=signed)
        names = self._signed.get(signed) or names_signed(signed, self._members)
        return replace(self._of(names, by_letters=False, but=self._not_members), signed=signed)

    def awaited(self) -> list[Choice]:
        return [each for each in self._entered if each.near == Near.AWAITED][:MOST_OFFERED]

    @cached_property
    def players(self) -> Resolver:
        coming = [*(each.players for each in self._expected), *self._signed.values()]
        near = dict.fromkeys(chain(*coming, map(str, singles_waiting(self.stage))), Near.EXPECTED)
        here = sorted(self._entered, key=lambda each: each.near)
        near = (near if self.is_open else {}) | {name: each.near for each in here for name in each.players}
        return club_resolver(self.event.club, near, only_those=not self.is_open)

    @cached_property
    def _members(self) -> Resolver:
        return club_resolver(self.event.club)

    @cached_property
    def _entered(self) -> list[Choice]:
        carded = set(self.stage.cards.filter(set_aside=False).values_list("entry", flat=True))

        def near(entry: Entry) -> Near:
            if self.for_cards:
                return Near.DONE if entry.pk in carded else Near.AWAITED
            return Near.EXPECTED if entry.left else Near.DONE

        return [Choice.of(entry.entrant, entry, near(entry)) for entry in self.stage.field()]

    @cached_property
    def _expected(self) -> list[Choice]:
        kept = self.event.entries.filter(set_aside=True, called_off=False).select_related(
            "player", "partnership"
        )
        entrants = (entry.entrant for entry in kept.prefetch_related("partnership__members"))
        return [Choice.of(each, None, Near.EXPECTED) for each in entrants if not (each.stray or each.retired)]

    @cached_property
    def _signed(self) -> dict[SignUp, tuple[str, ...]]:
        """Those who aren't checked in."""
        rows = self.event.sign_ups.filter(set_aside=False).exclude(entry__set_aside=False)
        return {
            each: tuple(player.name for player in each.entry.players)
            if each.entry
            else names_signed(each, self._members)
            for each in (rows.select_related("entry__player", "entry__partnership") if self.is_open else ())
        }

    @cached_property
    def _not_members(self) -> set[str]:
        """Of those who signed up. Paying ahead makes a record, which may still turn out to be a slip."""
        paid = [player.pk for each in self._signed if each.entry for player in each.entry.players]
        unproven = Player.objects.filter(pk__in=paid, provisional=True).exclude(entries__set_aside=False)
        return {
            *(name for name in chain(*self._signed.values()) if not self._members.exactly(name)),
            *unproven.exclude(partnerships__entries__set_aside=False).values_list("name", flat=True),
        }

    @cached_property
    def _strangers(self) -> dict[frozenset[str], SignUp]:
        return {
            people(names): each
            for each, names in self._signed.items()
            if self._not_members.intersection(names)
        }

    @cached_property
    def _known(self) -> list[Choice]:
        """The nearest come last, and so win where two have the same name or players."""
        others = not_yet_entered(self.stage) if self.of_teams and self.is_open else []
        signed = [Choice(" & ".join(names), names, near=Near.EXPECTED) for names in self._signed.values()]
        coming = {people(each.players) for each in signed}
        teams = [Choice.of(each) for each in others]
        teams = [
            replace(each, near=Near.EXPECTED) if people(each.players) in coming else each for each in teams
        ]
        known = {people(each.players) for each in (*teams, *self._entered)}
        return [
            *teams,
            *(each for each in signed if people(each.players) not in known),
            *(self._expected if self.is_open else ()),
            *sorted(self._entered, key=lambda each: not (each.entry and each.entry.left)),
        ]

    @cached_property
    def _by_players(self) -> dict[frozenset[str], Choice]:
        return {people(each.players): each for each in self._known if each.players}

    def _choice(self, names: Sequence[str], answers: Sequence[Answer] = ()) -> Choice:
        near = self.players.nearness(names[0]) if len(names) == 1 else Near.MEMBER
        own = Choice(" & ".join(names), tuple(names), near=near, is_alone=self.of_teams and len(names) == 1)
        return _explaining(self._by_players.get(people(names), own), answers)

    def _by_number(self, typed: str, number: int) -> Whom:
        if found := next(
            (each for each in self._entered if each.entry and each.entry.number == number), None
        ):
            return Whom(typed, [found], found)
        words = Refusal(
            "number", "No card has the number {number}. Type the name.", field="who", number=typed
        )
        return Whom(typed, trouble=words)

    def _of(self, names: Sequence[str], by_letters: bool, but: Collection[str] = ()) -> Whom:
        """One player, or each of a pair."""
        answers = [self.players.spoken(name, but=but, by_letters=by_letters) for name in names]
        as_typed = self._choice([each.name for each in answers])
        if len(answers) == 1:
            ways = [[name] for name in answers[0].offered]
        else:
            each_may_be = ([each.sure] if each.sure else [*each.offered] or [each.typed] for each in answers)
            ways = [list(way) for way in islice(product(*each_may_be), MOST_OFFERED)]
        offered = [self._choice(way, answers) for way in ways if len(set(way)) == len(way)]
        typed = " & ".join(names)
        if all(each.sure for each in answers):
            may_be_new = len(answers) == 1 and not answers[0].is_exact
            return Whom(typed, offered or [as_typed], as_typed, self._choice(names) if may_be_new else None)
        if not any(each.is_a_question for each in answers):
            return Whom(typed, new=as_typed)
        return Whom(
            typed, offered, new=None if as_typed.name in [each.name for each in offered] else as_typed
        )

    @cached_property
    def _teams(self) -> tuple[Resolver, dict[str, Choice]]:
        by_name = {each.name: each for each in self._known}
        also = [
            (other, name)
            for name, each in by_name.items()
            for other in (*each.players, " & ".join(each.players))
        ]
        near = {name: each.near for name, each in by_name.items()}
        return Resolver(by_name, near=near, also=also), by_name

    def _team(self, typed: str, by_letters: bool) -> Whom:
        """A few letters of a pair, its title, each of its players, or one who came alone."""
        resolver, by_name = self._teams
        answer = resolver.spoken(typed, by_letters=by_letters)
        names = self._members_typed(typed)
        found = self._of(names, by_letters) if not self.of_squads else Whom(typed)
        answers = [self.players.spoken(typed, by_letters=by_letters)] if len(names) == 1 else []
        teams = [
            _explaining(by_name[name], answers, is_a_guess=fit >= Fit.SLIP)
            for name, fit in answer.offered.items()
            if len(names) == 1 or fit < Fit.HINT
        ]
        if answer.sure and self._is_enough(by_name[answer.sure], answer, answers, by_letters):
            found = replace(
                found, sure=teams[0] if not found.sure or len(names) == 1 or answer.is_exact else found.sure
            )
        elif len(names) == 1 and any(fit <= Fit.LETTERS for fit in answer.offered.values()):
            found = replace(found, sure=None)
        elif len(names) > 1 and found.sure:
            return found
        takes_singles = len(names) == 1 and not (self.for_cards or self.of_squads)
        if takes_singles or (len(names) in self.sizes and not self.of_squads):
            others = [each for each in found.offered if not (each.is_alone and each.is_done)]
            offered = list({each.name: each for each in (*teams, *others)}.values())
            is_a_title = answer.is_exact and len(names) == 1
            return replace(found, typed=typed, offered=offered, new=None if is_a_title else found.new)
        return Whom(typed, teams, found.sure if found.sure in teams else None, trouble=self._too_few())

    def _members_typed(self, typed: str) -> list[str]:
        """“an & bo di” are first letters, and share no surname."""
        if self.players.surely(typed):
            return [typed]
        names, bare = members_named(typed), sides_members(typed)
        is_shared = names[0] != bare[0] and (
            names[0].istitle() or self.players.spoken(names[0], by_letters=False).offered
        )
        return names if is_shared else bare

    def _is_enough(self, team: Choice, answer: Answer, alone: list[Answer], by_letters: bool) -> bool:
        """A member who gives her own whole name may have come without last time's partner."""
        if answer.is_exact or team.entry:
            return True
        fitting = {name for each in alone for name, fit in each.offered.items() if fit <= Fit.LETTERS}
        is_whole = any(Fit.SAME in each.offered.values() for each in alone)
        return by_letters and fitting <= set(team.players) and (team.near >= Near.EXPECTED or not is_whole)

    def _too_few(self) -> Refusal:
        if self.of_squads:
            return Refusal(
                "members", "The club has no such team. Enter a new one under Add a list.", field="who"
            )
        return Refusal(
            "members", "Give all {size} players, like “Ann Lee & Bo Diaz”.", field="who", size=self.sizes[0]
        )


def _explaining(choice: Choice, answers: Sequence[Answer], *, is_a_guess: bool = False) -> Choice:
    slips = tuple(
        (each.typed, name)
        for each in answers
        for name in choice.players
        if not each.sure and each.offered.get(name, Fit.SAME) >= Fit.SLIP
    )
    return replace(choice, explains=slips, is_a_guess=is_a_guess or bool(slips))
