"""A name is put in every column that can hold one, and then looked for in all that is stored or shown."""

import io
import re
import zipfile
from collections.abc import Mapping

import pytest
from django.apps import apps
from django.db import connection, models

from games.formats.schedule import Schedule
from games.ranking.prizes import Prize, Prizes
from games.rules import Final
from league.actions.club.clubs import save_rule_set
from league.actions.club.erasure import erase_player
from league.actions.club.merges import merge_players
from league.actions.club.players import edit_player
from league.actions.events.draws import list_draws
from league.actions.events.held_names import hold_name
from league.actions.events.invitations import set_invitation
from league.actions.events.money_lines import add_line
from league.actions.events.prizes import set_prizes
from league.actions.events.roster import adjust
from league.actions.events.sign_ups import sign_up
from league.actions.events.teams import label_entries
from league.actions.jobs.running import run_chores_here
from league.actions.leagues.seasons import put_in_season, season_called
from league.actions.play.finishing import finish
from league.actions.play.paper_scores import hold_from_paper
from league.actions.play.scoring import enter_final
from league.actions.transfer.going_back import go_back
from league.actions.transfer.imports import import_at_once
from league.actions.undo import undo
from league.actors import UPCARD
from league.files.readings import Reading
from league.models import Draw, Event, Job, LateResult, MoneyLine, Player, Submission
from league.models.naming import Text, named_columns, naming_of
from league.reports.transfer.backups import write_backup
from league.runtime.backup_folder import backup_folder
from league.views.organizer.downloads import OF_A_CLUB, OF_AN_EVENT
from tests.busy_club import league_under_way
from tests.consent import AGREED
from tests.nights import begun, game_at, preset
from tests.routes import addresses

MODELS = list(apps.get_app_config("league").get_models())
NAME, EARLIER, MERGED = "Zeldarine Quuxworth", "Xanthippe Jorpington", "Zeldarina Quuxwurth"
TRACE = re.compile("zeldarin|quuxworth|quuxwurth|xanthipp|jorpington|zq@")
TEXT = f"{NAME}, {EARLIER} or {MERGED}"
TERMS = {"rules_text": f"Ask {TEXT}"}
AWARD = {"kind": "place", "place": 1, "category": TEXT, "entries": [], "prizes": [], "passed_on": False}
# What a JSON column gets, laid over what it holds where that is a dict.
JSON = {
    "stored_rules": TERMS,
    "own_rules": preset("four").to_json() | TERMS,
    "record": {"reason": TEXT},
    "objections": [{"side": 0, "number": 1, "final": {"scores": [3, 2], "reason": TEXT}}],
    "stored_schedule": Schedule(venue=TEXT, division_names=(TEXT,)).to_json(),
    "bookings": {"W1-1": {"venue": TEXT}},
    "recounted_awards": [AWARD | {"measure": "points", "figures": []}],
    "warnings": ["Row 2: Quuxworth; Zeldarine"],
    "choices": {"event": "zeldarine-quuxworth-cup", "same": {NAME: MERGED}},
    "about": {"repeats": "zeldarine-quuxworth-cup"},
    "card": {"written": NAME, "games": TEXT},
}


def test_every_text_column_says_whether_a_name_can_stand_in_it():
    kinds = (models.CharField, models.TextField, models.JSONField)
    fields = [field for model in MODELS for field in model._meta.fields if isinstance(field, kinds)]
    assert [str(field) for field in fields if not naming_of(field)] == []


def a_night(club):
    """What the log must hold too is made by actions."""
    event = begun(club, [EARLIER, "Bo Diaz", "Cy Moss", "Di Park"], rounds=1)
    Event.objects.filter(pk=event.pk).update(slug="zeldarine-quuxworth-cup")
    set_invitation(event, {"sign_up_open": True, "contact": f"{TEXT}, zq@example.org"}, by=UPCARD)
    set_invitation(event, {"contact": TEXT}, by=UPCARD)
    sign_up(event, MERGED, contact="zq@example.org", answer="Jorpington pie")
    hold_name(event, MERGED, by=UPCARD)
    enter_final(game_at(event), Final((10, 2)), by=UPCARD)
    adjust(event.entries.first(), 1, "Jorpington baked", by=UPCARD)
    for label in (NAME, TEXT):
        label_entries(event, {event.entries.last().pk: (label, "")}, by=UPCARD)
    prizes = Prizes(listed=(Prize("place", 1, goods=TEXT, category=TEXT),), categories=(TEXT,))
    set_prizes(event, prizes, by=UPCARD)
    event.entries.update(category=TEXT)
    list_draws(event, [Draw(kind="door", goods=TEXT)], by=UPCARD)
    event.draws.update(drawn_at=event.log.first().at)
    add_line(MoneyLine(event=event, kind="donation", cents=350, reason=TEXT), by=UPCARD)
    put_in_season(event, season_called(club, TEXT), by=UPCARD)
    finish(event, by=AGREED)
    hold_from_paper(game_at(event), {"score_1": "75", "reason": TEXT}, slipped=False, by=UPCARD)
    LateResult.objects.create(game=game_at(event), record={"scores": [3, 2]})
    return event


def fill_every_column(zelda):
    """A table that is new here needs a row, and a new JSON column a value in `JSON`."""
    for model in MODELS:
        for column, naming in named_columns(model).items():
            field, rows = model._meta.get_field(column), model._base_manager.order_by("pk")
            row = rows.filter(pk=zelda.pk).first() if model is Player else rows.first()
            assert row, f"No {model.__name__} to put a name in."
            if TRACE.search(str(list(rows.values_list(column))).lower()):
                continue
            old = getattr(row, column)
            if isinstance(field, models.JSONField):
                new = old | JSON[column] if isinstance(old, Mapping) else JSON[column]
            else:
                new = {Text.ADDRESS: "zeldarine-quuxworth", Text.NAME: NAME}.get(naming.text, TEXT)
            rows.filter(pk=row.pk).update(**{column: new})


def stored():
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            yield table, str(cursor.fetchall())


def unpacked(content):
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return content.decode(errors="ignore")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return "".join(name + unpacked(archive.read(name)) for name in archive.namelist())


def outputs(club, organizer):
    night, league = club.events.order_by("id")
    places = {*addresses(night).values()}
    places |= {each for name, each in addresses(league).items() if re.search("fixture|calendar|match", name)}
    places |= {f"/organize/clubs/{club.slug}/{table}.csv" for table in OF_A_CLUB}
    export = addresses(night)["export"]
    places |= {export.replace("standings", table) for table in OF_AN_EVENT} | {export.replace("csv", "json")}
    for address in sorted(places):
        if not re.search(r"/help/|\.png$", address) and (answer := organizer.get(address)).status_code == 200:
            yield address, unpacked(answer.getvalue()) + str(answer.headers)
    write_backup(backup := io.BytesIO())
    yield "backup", unpacked(backup.getvalue())


def traces(found):
    return {
        where: at[0]
        for where, text in found
        if (at := re.search(rf"(?:{TRACE.pattern}).{{0,40}}", text.lower()))
    }


@pytest.fixture
def zelda(club):
    a_night(club)
    league_under_way(club, [f"{EARLIER} & Bo Diaz", "Cy Moss & Di Park"])
    save_rule_set(club, TEXT, preset("four"))
    import_at_once(club, "zeldarine_quuxworth.csv", f"Name\n{MERGED}".encode(), Reading(), by=UPCARD)
    player = club.players.get(name=EARLIER)
    edit_player(player, name=NAME, retired=False, contact="zq@example.org")
    merge_players(player, club.players.get(name=MERGED), by=AGREED)
    Submission.objects.create(key="k", location="/organize/events/zeldarine-quuxworth-cup/")
    Job.objects.create(stage=club.events.first().stages.get(), state="failed", error=f"{NAME} has no seat.")
    fill_every_column(player)
    return player


def test_neither_a_cleaned_backup_nor_going_back_to_an_uncleaned_one_has_the_name(zelda, club):
    write_backup(download := io.BytesIO(), club)
    run_chores_here()
    erase_player(zelda, by=AGREED)
    run_chores_here()
    kept = [(path.name, path.name + unpacked(path.read_bytes())) for path in backup_folder().iterdir()]
    assert (len(kept), traces(kept)) == (1, {})
    club.refresh_from_db()
    addresses_now = set(club.events.values_list("slug"))
    go_back(club, download, by=AGREED)
    assert (traces(stored()), set(club.events.values_list("slug"))) == ({}, addresses_now)


def test_no_table_and_no_output_has_the_name_afterwards_nor_does_undoing_bring_it_back(
    zelda, club, organizer
):
    assert NAME in organizer.get("/events/zeldarine-quuxworth-cup/").text
    erase_player(zelda, by=AGREED)
    run_chores_here()
    club.refresh_from_db()
    seen = dict(outputs(club, organizer))
    assert (len(seen) > 100, traces(seen.items()), traces(stored())) == (True, {}, {})

    night = club.events.earliest("id")
    for verb in ("finished", "labelled", "invited"):
        undo(night.log.filter(verb=verb, undone=False).first(), by=AGREED)
    night.refresh_from_db()
    assert (night.contact, night.entries.last().label, traces(stored())) == ("…, … or …, …", "…", {})
