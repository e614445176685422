import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.one_result.machine import NAMES, AnyEvent
from tests.passes import quick_or_full


@pytest.mark.parametrize("kind", NAMES)
def test_every_surface_agrees_with_the_manual_after_every_step(db, kind):
    run_state_machine_as_test(
        lambda: AnyEvent(kind),
        settings=settings(
            max_examples=quick_or_full(3, 30),
            stateful_step_count=quick_or_full(14, 25),
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
