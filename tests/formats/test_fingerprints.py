from dataclasses import dataclass

import pytest

from games.formats import FORMATS, Options
from league.actions.club.clubs import create_club
from league.reports.play.planning import StageProgress
from tests.nights import planned


@dataclass(frozen=True)
class LaterOptions(Options):
    invented: bool = False


@pytest.mark.parametrize("made_by", ["fingerprint", "_release_1_fingerprint"])
def test_a_new_option_outdates_a_plan_only_when_it_is_chosen(db, monkeypatch, made_by):
    stage = planned(create_club("Elm Street"), 8).stages.current()
    stage.plan_basis = getattr(StageProgress.of(stage), made_by)
    monkeypatch.setattr("league.models.stages.Options", LaterOptions)
    monkeypatch.setattr("league.reports.play.fingerprints.Options", LaterOptions)
    monkeypatch.setattr(FORMATS["mixer"], "options", ("leftovers", "invented"))
    assert len(StageProgress.of(stage).upcoming) == 3
    stage.stored_options["invented"] = True
    assert StageProgress.of(stage).upcoming == ()
