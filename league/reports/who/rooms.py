"""The resolver at an event's door and on its cards."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain, islice, product

from games.refusal import Refusal
from league.models import SignUp
from league.names import name_key, tidy
from league.reports.who.choices import Choice, Whom
from league.reports.who.crowds import Crowd
from league.reports.who.roster import sizes_for
from league.reports.who.sign_ups import names_signed, people, people_in
from league.who.likeness import Fit
from league.who.reading import pair_or_single, people_on, sides_members, without_remarks
from league.who.resolver import MOST_OFFERED, Answer, Near, explained


class Room(Crowd):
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
        if signed := next((each for each in self.signed if name_key(each.name) == name_key(typed)), None):
            return self.signed_up(signed)
        if len(self.names_in(typed)) > 1:
            return Whom(typed, trouble=Refusal("two_names", "Type one player's name at a time.", field="who"))
        is_known = self.players.exactly(typed) or (self.of_teams and self.teams.exactly(typed))
        name = typed if is_known else without_remarks(typed) or typed
        found = self._team(name, by_letters) if self.of_teams else self._each([name], by_letters)
        if found.sure and (signed := self.strangers.get(people(found.sure.players))):
            return self.signed_up(signed)
        return found if self.is_open else _of_those_seated(found)

    def signed_up(self, signed: SignUp) -> Whom:
        """It was typed at home, where no member's name could be suggested."""
        if signed.entry and self.strangers.get(people_in(signed.entry)) != signed:
            own = replace(
                Choice.of(signed.entry.entrant), is_alone=self.of_teams and bool(signed.entry.player)
            )
            return Whom(signed.name, [own], own, signed=signed)
        names = self.signed.get(signed) or names_signed(signed, self.members)
        return replace(
            self._each(names, by_letters=False, but=self.not_members), typed=signed.name, signed=signed
        )

    def awaited(self) -> list[Choice]:
        return [each for each in self.entered if each.near == Near.AWAITED][:MOST_OFFERED]

    def _by_number(self, typed: str, number: int) -> Whom:
        for each in self.entered:
            if each.entry and each.entry.number == number:
                return Whom(typed, [each], each)
        words = Refusal(
            "number", "No card has the number {number}. Type the name.", field="who", number=typed
        )
        return Whom(typed, trouble=words)

    def _choice(self, names: Sequence[str]) -> Choice:
        near = self.players.nearness(names[0]) if len(names) == 1 else Near.MEMBER
        own = Choice(" & ".join(names), tuple(names), near=near, is_alone=self.of_teams and len(names) == 1)
        known = self.by_players.get(people(names), own)
        return replace(known, is_alone=True) if own.is_alone and not known.team else known

    def _each(self, names: Sequence[str], by_letters: bool, but: Collection[str] = ()) -> Whom:
        """One player, or each of a pair."""
        answers = [self.players.spoken(name, but=but, by_letters=by_letters) for name in names]
        typed, as_typed = " & ".join(names), self._choice([each.name for each in answers])
        if not any(each.offered for each in answers) or (
            len(names) > 1 and not any(each.is_a_question for each in answers)
        ):
            is_known = all(each.sure for each in answers)
            return Whom(typed, [as_typed], as_typed) if is_known else Whom(typed, new=as_typed)
        may_be = (
            [each.sure] if each.sure and len(names) > 1 else [*each.offered] or [each.typed]
            for each in answers
        )
        ways = [way for way in islice(product(*may_be), MOST_OFFERED) if len(set(way)) == len(way)]
        offered = [_explaining(self._choice(way), answers) for way in ways]
        new = self._choice(names) if len(names) == 1 else as_typed
        is_taken = people(new.players) in (people(each.players) for each in offered)
        return Whom(
            typed,
            offered,
            offered[0] if all(each.sure for each in answers) else None,
            None if is_taken else new,
        )

    def _team(self, typed: str, by_letters: bool) -> Whom:
        answer = self.teams.spoken(typed, by_letters=by_letters)
        names, size = self._members_typed(typed), self.stage.entry_size
        if self.stage.format.takes_squads:
            words = Refusal(
                "members", "The club has no such team. Enter a new one under Add a list.", field="who"
            )
            return replace(self._known_teams(answer, Fit.HINT), trouble=words)
        if answer.sure and answer.is_exact:
            return self._known_teams(answer, Fit.LETTERS)
        too_few = Refusal(
            "members", "Give all {size} players, like “Ann Lee & Bo Diaz”.", field="who", size=size
        )
        if len(names) == 1:
            found = self._pair_or_single(answer, by_letters)
            return _without_singles(found, too_few) if self.for_cards else found
        teams = self._known_teams(answer, Fit.SLIP)
        if len(names) not in sizes_for(size):
            return replace(teams, trouble=too_few)
        each = self._each(names, by_letters)
        is_here = teams.sure and teams.sure.near >= Near.EXPECTED
        return each if each.sure else _both(teams, each, teams.sure if is_here else None)

    def _known_teams(self, answer: Answer, worst: Fit, players: Sequence[Answer] = ()) -> Whom:
        offered = {
            name: _explaining(self.by_name[name], players, is_a_guess=fit >= Fit.SLIP)
            for name, fit in answer.offered.items()
            if fit <= worst or name == answer.sure
        }
        return Whom(answer.typed, list(offered.values()), offered.get(answer.sure))

    def _pair_or_single(self, answer: Answer, by_letters: bool) -> Whom:
        """A member who gives her own whole name may have come without last time's partner."""
        player = self.players.spoken(answer.typed, by_letters=by_letters)
        teams, alone = self._known_teams(answer, Fit.HINT, [player]), self._each([answer.typed], by_letters)
        if not (team := teams.sure):
            is_in_a_pair = any(fit <= Fit.LETTERS for fit in answer.offered.values())
            return _both(teams, alone, None if is_in_a_pair else alone.sure)
        fits_only_them = all(
            name in team.players for name, fit in player.offered.items() if fit <= Fit.LETTERS
        )
        is_here = team.entry and (self.for_cards or not team.entry.left)
        is_likely = not team.entry and (team.near >= Near.EXPECTED or Fit.SAME not in player.offered.values())
        return _both(teams, alone, team if is_here or (by_letters and fits_only_them and is_likely) else None)

    def _members_typed(self, typed: str) -> list[str]:
        """“an & bo di” are first letters, and share no surname."""
        names, bare = [typed] if self.players.surely(typed) else pair_or_single(typed), sides_members(typed)
        if len(names) != len(bare) or names[0] == bare[0] or not bare[0].islower():
            return names
        are_letters = not typed.islower() or Fit.LETTERS in self.players.spoken(bare[1]).offered.values()
        return bare if are_letters and not self.players.spoken(names[0]).offered else names


def _explaining(choice: Choice, answers: Sequence[Answer], *, is_a_guess: bool = False) -> Choice:
    is_a_guess |= any(
        each.offered.get(name, Fit.SAME) >= Fit.SLIP
        for each in answers
        if not each.sure
        for name in choice.players
    )
    return replace(choice, explains=tuple(explained(answers, choice.players)), is_a_guess=is_a_guess)


def _both(teams: Whom, players: Whom, sure: Choice | None) -> Whom:
    others = [each for each in players.offered if not (each.is_alone and each.is_done)]
    offered = list({each.name: each for each in (*teams.offered, *others)}.values())
    return Whom(teams.typed, offered, sure, players.new)


def _without_singles(found: Whom, trouble: Refusal) -> Whom:
    teams = [each for each in found.offered if not each.is_alone]
    return Whom(found.typed, teams, found.sure if found.sure in teams else None, trouble=trouble)


def _of_those_seated(found: Whom) -> Whom:
    seated = [each for each in found.offered if each.entry]
    words = Refusal(
        "nobody", "Nobody of that name is seated. Check it against the list under People.", field="who"
    )
    return Whom(found.typed, seated, found.sure if found.sure in seated else None, trouble=words)
