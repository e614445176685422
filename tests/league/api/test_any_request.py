"""Schemathesis makes sound and unsound requests from the description, and sends them in process."""

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from league.actions.leagues.seasons import put_in_season, season_called
from league.actions.play.finishing import finish
from league.actions.play.scoring import record_hands
from league.actors import UPCARD
from tests.nights import begun, game_at, made, planned, play_round

CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]


@pytest.mark.django_db(transaction=True)
def test_no_request_gets_a_500_or_an_answer_that_is_not_described(club):
    past, season = planned(club, rounds=1), season_called(club, "Winter")
    play_round(past, 1)
    finish(past, by=UPCARD)
    put_in_season(past, season, by=UPCARD)
    event = begun(club, 5)
    record_hands(game := game_at(event), [made(1)], by=UPCARD)
    ids = {"game_id": game.pk, "season_id": season.pk, "player_id": club.players.first().pk}
    headers = {"Authorization": f"Bearer {event.tables.get().token}", "Accept-Encoding": "identity"}
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", WSGIHandler())
    statuses = set()

    def try_out(operation):
        cases = st.one_of([operation.as_strategy(mode) for mode in GenerationMode])
        examples = 120 if operation.method == "post" else 12

        @settings(max_examples=examples, suppress_health_check=list(HealthCheck))
        @given(cases, st.sampled_from([True, True, False]))
        def send(case, aimed):
            """Made-up names find nothing, so most requests are aimed at what is there."""
            if aimed and case.path_parameters:
                real = ids | {"slug": club.slug if "/clubs/" in case.path else event.slug}
                case.path_parameters = {name: real[name] for name in case.path_parameters}
            if aimed and isinstance(case.body, dict) and "game" in case.body:
                case.body["game"] = game.pk
            answer = case.call(headers=headers)
            case.validate_response(answer, checks=CHECKS)
            statuses.add(answer.status_code)

        send()

    for operation in schema.get_all_operations():
        try_out(operation.ok())
    assert statuses >= {200, 404, 422}
