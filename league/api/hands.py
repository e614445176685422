"""A hand as JSON, both ways."""

from typing import Annotated, Any, Literal

from ninja import Field, Schema
from pydantic import BaseModel, ConfigDict

from games.rules import Hand
from games.rules.hand import MOST_POINTS
from league.reports.play.games import HandLine

# These bounds only keep numbers small. The rules say what is possible, in better words.
Small = Annotated[int, Field(ge=0, le=99)]
BySeat = Annotated[list[Small], Field(min_length=1, max_length=6)]
BySide = Annotated[
    list[Annotated[int, Field(ge=-MOST_POINTS, le=MOST_POINTS)]], Field(min_length=1, max_length=6)
]


class HandRecord(BaseModel):
    """What a table recorded. Null or missing means not recorded. Seats are numbered clockwise from 1."""

    model_config = ConfigDict(extra="forbid", strict=True)

    maker: Small | None = Field(None, description="The seat that called trump.")
    passed: bool = Field(False, description="Everyone passed, so nothing was played.")
    alone: bool | None = None
    defender: Small | None = Field(None, description="The seat that defended alone.")
    outcome: Literal["euchred", "made", "march"] | None = None
    tricks: Small | None = Field(None, description="The makers' tricks, instead of `outcome`.")
    seat_tricks: BySeat | None = Field(None, description="Every seat's tricks, in games without partners.")
    renege: Small | None = Field(None, description="The seat that reneged.")
    tally: BySide | None = Field(None, description="Points by side, where no more is known.")
    dealer: Small | None = None
    upcard: Annotated[str, Field(pattern="^(([7-9]|10|[JQKA])[CDHS]|Joker)$")] | None = Field(
        None, description="Such as `10D`, `JS` or `Joker`."
    )
    bid_round: Small | None = Field(None, description="1 or 2.")
    trump: Literal["C", "D", "H", "S", "none"] | None = Field(None, description="`none` is no-trump.")
    bid: Small | Literal["call-2", "call-1", "moon"] | None = Field(None, description="In Bid Euchre.")
    last: bool | None = Field(None, description="An unchecked game ends with this hand.")
    winner: Annotated[int, Field(ge=1, le=3)] | None = Field(
        None, description="The side that won, when three-hand ends level and the dealer is unknown."
    )

    def as_hand(self) -> Hand:
        return Hand.from_json(self.model_dump(exclude_none=True))


class HandFacts(Schema):
    id: int
    number: int
    hand: HandRecord
    story: str = Field(description="The hand in words.")
    points: list[int] = Field(description="What it scored, by side.")
    scores: list[int] = Field(description="The game's score after it, by side.")


def hand_facts(line: HandLine) -> dict[str, Any]:
    return {
        "id": line.row.pk,
        "number": line.row.number,
        "hand": line.row.hand.to_json(),
        "story": line.story,
        "points": list(line.points),
        "scores": list(line.totals),
    }
