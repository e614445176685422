"""Running the room: its settings, the clock, calls, confirmations, links and printing."""

from collections.abc import Mapping
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games import seating
from games.refusal import Refusal
from league.actions.changing import changing, changing_game
from league.actions.log.changes import row_key
from league.actions.steps.plans import keep_countdown
from league.actions.steps.results import claim_result
from league.actions.steps.seats import set_out_tables
from league.actions.steps.showing import ask_before_showing
from league.actors import Actor
from league.files.charts import chart_to_json
from league.models import Event, Game, Table, Verb, Verdict
from league.models.base import new_code, new_token
from league.models.settings import settings_of, with_defaults
from league.modes import mode_of
from league.shown import Shown

SETTINGS = tuple(settings_of(Event, "hall"))


def set_up_hall(event: Event, settings: Mapping[str, object], *, by: Actor) -> None:
    """Standings are shown for the prizes, which is after the event is finished."""
    with changing(
        event, by, Verb.SET_UP_HALL, even_if_finished=set(settings) == {"hide_standings"}
    ) as change:
        if event.hide_standings and not settings.get("hide_standings", True):
            ask_before_showing(change)
        change.set(
            event, **with_defaults(Event, {name: settings[name] for name in SETTINGS if name in settings})
        )
        keep_countdown(event)


def set_clock(event: Event, minutes: int | None, *, by: Actor) -> None:
    """Leave that many minutes in the current round or, given none, stop its clock."""
    with changing(event, by, Verb.SET_CLOCK) as change:
        current = mode_of(event.stages.current()).round_in_play()
        if current is None:
            raise Refusal("no_round", "The clock runs during a round. Start one first.")
        change.set(
            current, ends_at=timezone.now() + timedelta(minutes=min(minutes, 600)) if minutes else None
        )


def judge_result(game: Game, shown: Shown, *, agrees: bool, by: Actor) -> None:
    """Confirm or dispute the result, provided that it is the one that was `shown`."""
    with changing_game(game, by, Verb.CONFIRMED if agrees else Verb.DISPUTED) as change:
        if not game.finished or shown.differs("result", game.result_key):
            raise Refusal("result_changed", "The score has changed. Look at it again.")
        if agrees and game.verdict == Verdict.DISPUTED and not by.is_in_charge:
            raise Refusal("disputed", "This result is disputed, so the organizer settles it.")
        verdict = Verdict.CONFIRMED if agrees else Verdict.DISPUTED
        if game.verdict != verdict:
            change.set(game, verdict=verdict.value)
            claim_result(change, game)
            keep_countdown(game.event)


def withdraw_dispute(game: Game, *, by: Actor) -> bool:
    """The result is as it was before anyone judged it. Says whether it was still disputed."""
    with changing_game(game, by, Verb.WITHDREW_DISPUTE) as change:
        if game.verdict != Verdict.DISPUTED:
            return False
        change.set(game, verdict=Verdict.AWAITED.value if game.event.confirm_results else "")
        claim_result(change, game)
        keep_countdown(game.event)
        return True


def call_organizer(table: Table, calling: bool, *, by: Actor) -> None:
    with changing(table.event, by, Verb.CALLED if calling else Verb.ANSWERED) as change:
        table.refresh_from_db(fields=["calling"])
        change.set(table, calling=calling)
        change.about = {"table": table.number}


def replace_link(table: Table, *, by: Actor) -> None:
    """The old link is not logged, so it can't come back."""
    with changing(table.event, by, Verb.REPLACED_LINK) as change:
        consequence = _(
            "Its QR code and short code stop working at once. You will need to print its sign again."
        )
        question = _("Replace the link of table {number}?").format(number=table.number)
        by.must_confirm(question, [consequence], _("Replace it"))
        Table.objects.filter(pk=table.pk).update(token=new_token(), code=new_code())
        change.writes.add(f"{row_key(table)}:token")
        change.about = {"table": table.number}


def note_cards_printed(event: Event, *, by: Actor) -> None:
    """From now on a new plan changes as little as possible, and changed cards can be told from the rest."""
    with changing(event, by, Verb.PRINTED_CARDS, even_if_finished=True) as change:
        stage = event.stages.current()
        change.set(
            stage, printed_plan=stage.plan, cards_printed=stage.cards_printed or not stage.printed_plan
        )


def note_signs_printed(event: Event, address: str, *, by: Actor) -> None:
    with changing(event, by, Verb.PRINTED_SIGNS, even_if_finished=True) as change:
        change.set(event, printed_address=address)


def set_out_signs(event: Event, tables: int, *, by: Actor) -> None:
    """For printing before any name is known."""
    with changing(event, by, Verb.UNLOGGED):
        set_out_tables(event, tables)


def note_numbered_cards(event: Event, chart: seating.Chart, *, by: Actor) -> None:
    """`chart` seats the numbers from 1. Whoever is handed a number gets its seats, where they hold."""
    with changing(event, by, Verb.NUMBERED) as change:
        stage = event.stages.current()
        if stage.current_round():
            raise Refusal("under_way", "Play has begun, so print the cards with names instead.")
        if stage.printed_plan or stage.numbered_plan not in ([], chart_to_json(chart)):
            lines = [_("The cards that you printed before will no longer be right.")]
            by.must_confirm(_("Print numbered cards instead?"), lines, _("Print these"))
        change.set(stage, numbered_plan=chart_to_json(chart), printed_plan=[])
        set_out_tables(event, max(len(each.tables) for each in chart))
