"""What a head count means: tables, sit-outs, rounds and hours."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.formats import FORMATS, Format, Situation
from games.formats.duration import hours
from games.refusal import Refusal
from games.rules import Rules
from games.rules.wording import counted
from games.seating.tables import table_sizes
from league.choices import NextStage
from league.reports.play.planning import StageProgress
from league.reports.standings.next_stage import field_to_come


def head_count(chosen: Format, situation: Situation) -> str:
    """“27 here: 6 tables, 3 sit out.” Where this round and the next differ, it tells both."""
    variant, here = situation.variant, len(situation.present)
    who = counted(here, chosen.entry_noun(variant, situation.options))
    if not (chosen.partners_change and chosen.takes_cards):
        return f"{who}."
    size, leftovers = variant.seats, situation.options.leftovers
    if here < size:
        return _("{who}. A table needs {size}.").format(who=who, size=size)
    played = len(situation.history)
    skipping = len(situation.skips.get(played + 1, frozenset()).intersection(situation.present))
    sizes = table_sizes(here - skipping, size, leftovers != "sit-out", leftovers == "six")
    over = here - skipping - sum(sizes)
    coming = _tables_and_sit_outs(len(sizes), over)
    now = (
        _tables_and_sit_outs(len(situation.history[-1].tables), len(situation.history[-1].out))
        if played
        else ""
    )
    has_next = not played or situation.rounds is None or played < situation.rounds
    if has_next and not skipping and now in ("", coming):
        sentences = [_("{here} here: {tables}.").format(here=here, tables=coming)]
    else:
        sentences = [_("{here} here.").format(here=here)]
        if now:
            sentences.append(_("This round: {tables}.").format(tables=now))
        if has_next:
            sentences.append(_next_round(coming, skipping))
    if has_next and over:
        more = (
            _("One more makes {tables} tables.")
            if size - over == 1
            else _("{missing} more make {tables} tables.")
        )
        sentences.append(more.format(missing=size - over, tables=len(sizes) + 1))
    return " ".join(sentences)


def _tables_and_sit_outs(tables: int, over: int) -> str:
    words = (
        ngettext("{tables}, {over} sits out", "{tables}, {over} sit out", over)
        if over
        else _("{tables}, nobody sits out")
    )
    return words.format(tables=counted(tables, "table"), over=over)


def _next_round(tables: str, skipping: int) -> str:
    words = (
        ngettext(
            "Next round, with {skipping} skipping it: {tables}.",
            "Next round, with {skipping} skipping it: {tables}.",
            skipping,
        )
        if skipping
        else _("Next round: {tables}.")
    )
    return words.format(tables=tables, skipping=skipping)


def estimate(stages: list[tuple[Format, Situation]], rules: Rules) -> str:
    """Raises a refusal if a stage can't be played with that many."""
    needs = []
    for chosen, situation in stages:
        chosen.check(situation)
        needs.append(chosen.needs(situation))
    rounds, tables = sum(each.rounds for each in needs), max(each.tables for each in needs)
    if not rounds or stages[0][0].is_dated:
        return ""
    length = hours(sum(each.games_in_a_row for each in needs), rules)
    # A plural form is chosen by a whole number, and half an hour reads as a plural.
    time = ngettext("{hours:g} hour", "{hours:g} hours", 1 if length == 1 else 2).format(hours=length)
    words = (
        _("It needs {rounds}, {tables} and roughly {time}.")
        if len(needs) == 1
        else _("It needs {rounds}, {tables} and roughly {time}, with the {format}.")
    )
    return words.format(
        rounds=counted(rounds, "round"),
        tables=counted(tables, "table"),
        time=time,
        format=stages[-1][0].name.lower(),
    )


def estimate_for(stage_progress: StageProgress) -> str:
    """For a stage that hasn't begun, with the one to follow it."""
    event, stages = stage_progress.stage.event, [(stage_progress.stage.format, stage_progress.situation)]
    try:
        if event.next_stage:
            wanted = NextStage.from_json(event.next_stage)
            stages.append(
                (
                    FORMATS[wanted.format_key],
                    field_to_come(event, wanted, len(stage_progress.situation.present)),
                )
            )
        return "" if stage_progress.played else estimate(stages, event.rules)
    except Refusal:
        return ""
