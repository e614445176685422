"""The log in words. Names are looked up now, since the log holds only ids."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.formats import FORMATS
from games.ranking import MEASURES
from games.rules import Final, Hand
from games.rules.scoring import dashed
from games.rules.wording import listed, story
from league.amounts import money
from league.models import (
    Adjustment,
    Draw,
    Entry,
    Event,
    FinalScore,
    Game,
    LogEntry,
    MoneyLine,
    Player,
    RecordedHand,
    Stage,
    Verb,
)
from league.models.games import PLANS
from league.models.settings import settings_of
from league.reports.play.games import names_at, with_seats
from league.reports.standings.draws import lines_for

MOST_NAMES = 6
DRAWING = (Verb.DREW, Verb.REDREW, Verb.AMENDED_DRAW)


@dataclass(frozen=True)
class LogLine:
    step: LogEntry
    sentence: str

    @property
    def who(self) -> str:
        step = self.step
        user = step.user.get_username() if step.user else "Upcard"
        return step.get_role_display().format(number=step.table, user=user)

    @property
    def scores(self) -> str:
        """The game's score, or the card's total, before and after."""
        for noted in self.step.changes:
            if self.step.game_id == noted["id"] and "scores" in noted["after"]:
                return f"{dashed(noted['before']['scores'])} → {dashed(noted['after']['scores'])}"
        return " → ".join(map(str, self.step.about.get("totals", ())))


def log_lines(steps: Sequence[LogEntry]) -> list[LogLine]:
    return [LogLine(step, sentence) for step, sentence in zip(steps, sentences(steps), strict=True)]


def sentences(steps: Sequence[LogEntry]) -> list[str]:
    if not steps:
        return []
    teller = _Teller(steps)
    return [teller.sentence(step) for step in steps]


def _taken_back(steps: Sequence[LogEntry]) -> dict[int, str]:
    """The words for each step that these name. A put-back names an undo, which stands for what it took."""
    named = LogEntry.objects.filter(pk__in=[step.about["step"] for step in steps if "step" in step.about])
    undos = [step for step in named if step.verb == Verb.UNDID]
    others = [step for step in named if step.verb != Verb.UNDID]
    taken = _taken_back(undos) if undos else {}
    return {step.pk: taken[step.about["step"]] for step in undos} | {
        step.pk: sentence for step, sentence in zip(others, sentences(others), strict=True)
    }


class _Teller:
    """Fetches at once all that the steps name."""

    def __init__(self, steps: Sequence[LogEntry]) -> None:
        def ids(model: str) -> list[int]:
            return [noted["id"] for step in steps for noted in step.changes if noted["model"] == model]

        games = Game.objects.select_related("match__round__stage__event").defer(*PLANS)
        self.games = with_seats(games).in_bulk({step.game_id for step in steps if step.game_id})
        self.hands = RecordedHand.objects.in_bulk(ids("recordedhand"))
        self.finals = FinalScore.objects.in_bulk(ids("finalscore"))
        entries = Entry.objects.select_related("player", "partnership").prefetch_related(
            "partnership__members"
        )
        self.entries = entries.in_bulk(
            {entry for step in steps for entry in step.about.get("entries", ())[:MOST_NAMES]}
        )
        self.undone = _taken_back(steps)

    def sentence(self, step: LogEntry) -> str:
        words: dict[str, Any] = {**step.about, "step": self.undone.get(step.about.get("step", 0))}
        if entries := step.about.get("entries"):
            names = [self.entries[entry].name for entry in entries[:MOST_NAMES]]
            more = len(entries) - len(names)
            words["entries"] = listed([*names, _("{number} more").format(number=more)] if more else names)
        if step.game_id:
            words["game"] = game = self.games[step.game_id]
            words |= self._results(step, game)
        if step.verb == Verb.SET_UP_STAGE:
            words["format"] = FORMATS[step.about["format"]].name.lower()
        if step.verb == Verb.ADJUSTED:
            words["reason"] = Adjustment.objects.get(pk=step.changes[0]["id"]).reason
            return ngettext(
                "{entries}: {points:+} point, for “{reason}”",
                "{entries}: {points:+} points, for “{reason}”",
                abs(words["points"]),
            ).format(**words)
        if step.verb in (Verb.SUBSTITUTED, Verb.REPLACED):
            words["player"] = Player.objects.get(pk=step.about["player"]).person.name
        if step.verb in (Verb.EDITED, Verb.SET_UP_HALL, Verb.INVITED):
            words["settings"] = ", ".join(_settings(step))
        if step.verb in (Verb.ADDED_MONEY, Verb.REMOVED_MONEY):
            line = MoneyLine.objects.get(pk=step.changes[0]["id"])
            words["line"] = f"{line}, {money(line.total, step.event.currency)}"
        if step.verb in (Verb.LISTED_DRAW, Verb.DROPPED_DRAW, *DRAWING):
            words["draw"] = lines_for(step.event, [_draw_after(step)])[0].sentence
        return _(Verb(step.verb).words).format(**words)

    def _results(self, step: LogEntry, game: Game) -> dict[str, str]:
        """The result that the step set aside (old) and the one that it added (new)."""
        words: dict[str, str] = {}
        for noted in step.changes:
            which = "old" if noted["after"].get("set_aside") else "new"
            if noted["model"] == "finalscore" and self.finals[noted["id"]].game_id == game.pk:
                final = Final.from_json(self.finals[noted["id"]].record)
                words |= {which: dashed(final.scores), "reason": final.reason}
            elif noted["model"] == "recordedhand" and self.hands[noted["id"]].number == step.about.get(
                "hand"
            ):
                words[which] = _hand(self.hands[noted["id"]].hand, step.about["hand"], game)
        return words


def _draw_after(step: LogEntry) -> Draw:
    """As the step left it: what later steps changed is put back."""
    draw = Draw.objects.get(pk=step.changes[0]["id"])
    later = step.event.log.filter(pk__gt=step.pk, verb__in=DRAWING).order_by("-pk")
    for noted in (noted for each in later for noted in reversed(each.changes)):
        if (noted["model"], noted["id"]) == ("draw", draw.pk):
            vars(draw).update(noted["before"])
    return draw


def _hand(hand: Hand, number: int, game: Game) -> str:
    words = story(hand, game.rules.variant, names_at(game, number))
    return f"{words} ({dashed(hand.tally)})" if hand.tally else words


def _settings(step: LogEntry) -> list[str]:
    phrases, declared = [], settings_of(Event) | settings_of(Stage)
    for noted in step.changes:
        for name, after in noted["after"].items() if noted["model"] in ("event", "stage") else ():
            if name in ("plan", "plan_basis", "printed_plan"):
                continue
            label = str(declared[name].noun) if name in declared else name.replace("_", " ")
            if isinstance(after, dict) or name in ("price", "door_price", "currency_sign"):
                phrases.append(label)
                continue
            old, new = (_value(each, _choices(name)) for each in (noted["before"][name], after))
            phrases.append(_("{setting} from {old} to {new}").format(setting=label, old=old, new=new))
    return phrases


def _choices(name: str) -> dict[str, str]:
    """The words for a setting's stored choices. Any other text is someone's own."""
    if name == "rank_by":
        return {key: each.noun for key, each in MEASURES.items()}
    if name == "format_key":
        return {key: each.name.lower() for key, each in FORMATS.items()}
    field = next((each for each in Event._meta.fields if each.name == name), None)
    return {key: str(label).lower() for key, label in (field and field.choices) or ()}


def _value(value: object, choices: dict[str, str]) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, list):
        then = _("{first} then {second}")
        return reduce(
            lambda first, second: then.format(first=first, second=second),
            (_value(each, choices) for each in value or [""]),
        )
    if value is None:
        return _("the usual")
    return choices.get(str(value), str(value))
