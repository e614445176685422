"""What a plan was made for, in few enough letters to store beside it."""

import hashlib
import json
from dataclasses import asdict

from games.formats import Options, Situation
from league.choices import NextStage
from league.models import Stage

# Release 1 hashed the `repr` of these, whichever format they were for.
RELEASE_1_OPTIONS = (
    *("leftovers", "winners_stay", "head_table", "redraw", "cycles"),
    *("groups", "best_of", "third_place", "second_final"),
)
RELEASE_1_RESULTS = ("scores", "winners", "order", "half_wins")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _chosen_options(stage: Stage) -> dict[str, object]:
    """An option at its default is left out, so a new option outdates no stored plan."""
    chosen, usual = asdict(stage.options), asdict(Options())
    return {name: chosen[name] for name in stage.format.options if chosen[name] != usual[name]}


def fingerprint(stage: Stage, situation: Situation, length: int | None, follows_results: bool) -> str:
    """Stored plans hold this, so what it gives for a stage that exists must never change."""
    results = situation.results
    made_for = {
        "format": stage.format_key,
        "seats": situation.variant.seats,
        "entries": situation.entries,
        "left": sorted(situation.left),
        "length": length,
        "seed": situation.seed,
        "options": _chosen_options(stage),
        "wishes": stage.wishes,
        "results": results and [results.scores, results.winners, results.order, results.half_wins],
        "played": len(situation.history) if follows_results else None,
        "fresh_partners": stage.event.fresh_partners,
    }
    if stage.numbered_plan:
        made_for["numbered"] = stage.numbered_plan
    if results and results.forfeited:
        made_for["forfeited"] = sorted(results.forfeited)
    return _digest(json.dumps(made_for, sort_keys=True, separators=(",", ":")))


def history_fingerprint(situation: Situation) -> str:
    return _digest(json.dumps([[each.tables, sorted(each.out)] for each in situation.history]))[:12]


def seeds_fingerprint(wanted: NextStage, qualifiers: list[int]) -> str:
    return _digest(json.dumps([wanted.to_json(), qualifiers], sort_keys=True))


def release_1_fingerprint(
    stage: Stage, situation: Situation, length: int | None, follows_results: bool
) -> str:
    """Plans, jobs and logged steps from release 1 hold this. Empty for a stage that it couldn't have made."""
    if _chosen_options(stage).keys() - RELEASE_1_OPTIONS:
        return ""

    def as_it_was(name: str, value: object, fields: tuple[str, ...]) -> str:
        return f"{name}({', '.join(f'{field}={getattr(value, field)!r}' for field in fields)})"

    plain = (
        stage.format_key,
        situation.variant.seats,
        situation.entries,
        sorted(situation.left),
        length,
        situation.seed,
    )
    parts = [
        *map(repr, plain),
        as_it_was("Options", situation.options, RELEASE_1_OPTIONS),
        repr(sorted(stage.wishes.items())),
        as_it_was("Results", situation.results, RELEASE_1_RESULTS) if situation.results else "None",
        repr(follows_results and len(situation.history)),
        repr(stage.event.fresh_partners),
    ]
    return _digest(f"[{', '.join(parts)}]")
