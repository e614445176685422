"""Every kind of change: what it is called, whether it can be undone, and what it can affect."""

from enum import IntFlag, StrEnum
from typing import Self

from django.utils.translation import gettext_noop


class Scope(IntFlag):
    """What a change touched. The log stores these numbers."""

    HAND = 1
    """The hands of a game that goes on, which only that game's pages show."""
    SCORE = 2
    """One game's result."""
    PAGES = 4
    """Anything else in the event."""
    SEATING = 8
    """Who plays whom, so that the plan or the bracket must follow."""
    OTHER_TABLES = 16
    """More than a table's own link can change."""
    RECORD = 32
    """What a finished event adds to seasons and ratings."""
    AUDIENCE = 64
    """Who may see the results."""
    MILESTONE = 128
    """A moment to keep a backup of."""


# The event can't be unmade, and a plan follows from the roster and settings: undo those instead.
LASTING = True


class Verb(StrEnum):
    """The values are stored in logs and backups, so none may change."""

    words: str
    affects: Scope
    is_lasting: bool

    def __new__(
        cls, stored: str, words: str = "", affects: Scope = Scope.PAGES, is_lasting: bool = False
    ) -> Self:
        verb = str.__new__(cls, stored)
        verb._value_, verb.words, verb.affects, verb.is_lasting = stored, words, affects, is_lasting
        return verb

    UNLOGGED = "unlogged"
    """For what only needs the event's turn, and writes nothing that the log keeps."""

    CREATED = "created", gettext_noop("Created the event"), Scope.RECORD, LASTING
    IMPORTED = "imported", gettext_noop("Imported round {round} from a file"), Scope.PAGES, LASTING
    EDITED = "edited", gettext_noop("Changed the settings: {settings}"), Scope.SEATING
    PUBLISHED = "published", gettext_noop("Published the event")
    UNPUBLISHED = "unpublished", gettext_noop("Unpublished the event")
    FINISHED = "finished", gettext_noop("Finished the event"), Scope.SEATING | Scope.MILESTONE
    REOPENED = "reopened", gettext_noop("Reopened the event"), Scope.SEATING
    ENTERED = "entered", gettext_noop("Entered {entries}"), Scope.SEATING
    WITHDREW = "withdrew", gettext_noop("Took out {entries}"), Scope.SEATING
    PLANNED = "planned", gettext_noop("Planned the seating up to round {last}"), Scope.PAGES, LASTING
    ACCEPTED_PLAN = (
        "accepted plan",
        gettext_noop("Accepted the new seating up to round {last}"),
        Scope.PAGES,
        LASTING,
    )
    WISHED = "wished", gettext_noop("Changed the seating wishes"), Scope.SEATING
    PRINTED = "printed", gettext_noop("Marked the cards as printed"), Scope.SEATING
    UNPRINTED = "unprinted", gettext_noop("Marked the cards as not printed"), Scope.SEATING
    SWAPPED = "swapped", gettext_noop("Swapped {entries} in round {round}"), Scope.SEATING
    SEEDED = "seeded", gettext_noop("Changed the seeds"), Scope.SEATING
    CHOSE_STAGE = "chose stage", gettext_noop("Chose the next stage")
    DROPPED_STAGE = "dropped stage", gettext_noop("Dropped the next stage")
    SET_UP_STAGE = (
        "set up stage",
        gettext_noop("Set up the {format} with {entries}"),
        Scope.SEATING | Scope.MILESTONE,
    )
    FORFEITED = "forfeited", gettext_noop("{game}: forfeit, {new}"), Scope.SCORE
    SUBSTITUTED = (
        "substituted",
        gettext_noop("{game}: {player} took seat {seat} from hand {from_hand}"),
        Scope.SCORE,
    )
    SET_UP_HALL = "hall", gettext_noop("Changed the settings: {settings}")
    INVITED = "invited", gettext_noop("Changed the settings: {settings}")
    PAID = "paid", gettext_noop("{entries}: fee paid")
    UNPAID = "unpaid", gettext_noop("{entries}: fee not paid")
    REFUNDED = "refunded", gettext_noop("{entries}: fee refunded")
    PRICED = "priced", gettext_noop("Changed the prices or the fines")
    CATEGORIZED = "categorized", gettext_noop("Changed the category of {entries}")
    ADDED_MONEY = "added money", gettext_noop("Put on the treasurer's sheet: {line}")
    REMOVED_MONEY = "removed money", gettext_noop("Took off the treasurer's sheet: {line}")
    # Undoing any of these would be a way to draw again.
    LISTED_DRAW = "listed draw", gettext_noop("Listed a draw: {draw}"), Scope.PAGES, LASTING
    DROPPED_DRAW = "dropped draw", gettext_noop("Dropped a draw: {draw}"), Scope.PAGES, LASTING
    DREW = "drew", gettext_noop("Made a draw: {draw}"), Scope.PAGES, LASTING
    AMENDED_DRAW = "amended draw", gettext_noop("Corrected a draw: {draw}"), Scope.PAGES, LASTING
    PROJECTED = "projected", gettext_noop("Changed what the projector shows"), Scope.PAGES, LASTING
    SIGNED_UP = "signed up", gettext_noop("Someone signed up")
    CANCELLED = "cancelled", gettext_noop("A sign-up was cancelled")
    CHECKED_IN = "checked in", gettext_noop("A sign-up was checked in"), Scope.SEATING
    CONFIRMED = "confirmed", gettext_noop("{game}: the result was confirmed"), Scope.SCORE
    DISPUTED = "disputed", gettext_noop("{game}: the result was disputed"), Scope.SCORE
    CALLED = "called", gettext_noop("Table {table} called the organizer")
    ANSWERED = "answered", gettext_noop("Table {table} no longer calls")
    SET_CLOCK = "clock", gettext_noop("Set the round clock")
    REPLACED_LINK = "replaced link", gettext_noop("Replaced the link of table {table}"), Scope.PAGES, LASTING
    PRINTED_CARDS = "printed cards", gettext_noop("Printed the tally cards"), Scope.SEATING
    PRINTED_SIGNS = "printed signs", gettext_noop("Printed the table signs")
    OVERRULED = (
        "overruled",
        gettext_noop("{game}: final score {new}, accepted anyway for “{reason}”"),
        Scope.SCORE,
    )
    SCHEDULED = "scheduled", gettext_noop("Changed the league's dates or divisions")
    DREW_FIXTURES = "drew fixtures", gettext_noop("Drew the fixtures"), Scope.MILESTONE
    MOVED_MATCH = "moved match", gettext_noop("Moved the match of {entries}")
    FORFEITED_MATCH = (
        "forfeited match",
        gettext_noop("Recorded a forfeit in the match of {entries}"),
        Scope.SEATING,
    )
    SAVED_MATCH_CARD = "saved match card", gettext_noop("Saved the match card of {entries}"), Scope.SEATING
    SIGNED_MATCH_CARD = "signed match card", gettext_noop("Confirmed the match card of {entries}")
    GAVE_CAPTAINS_LINKS = (
        "gave captains links",
        gettext_noop("Made a new captain's link for {entries}"),
        Scope.PAGES,
        LASTING,
    )
    IMPORTED_MATCHES = (
        "imported matches",
        gettext_noop("Imported the matches from a file"),
        Scope.PAGES,
        LASTING,
    )
    REPLACED_MATCH_LINK = (
        "replaced match link",
        gettext_noop("Replaced the link of the match of {entries}"),
        Scope.PAGES,
        LASTING,
    )
    REPLACED_LINKS = "replaced links", gettext_noop("Replaced every link for scoring"), Scope.PAGES, LASTING
    JOINED_ENTRIES = (
        "joined entries",
        gettext_noop("{entries}: two records were merged"),
        Scope.SEATING | Scope.RECORD,
        LASTING,
    )
    PARTED_ENTRIES = (
        "parted entries",
        gettext_noop("{entries}: the merge was undone"),
        Scope.SEATING | Scope.RECORD,
        LASTING,
    )
    IMPORTED_CHART = (
        "imported chart",
        gettext_noop("Took the seating from the club's own chart"),
        Scope.SEATING,
    )
    STARTED = "started", gettext_noop("Started round {round}"), Scope.SEATING | Scope.MILESTONE
    STARTED_BRACKET = "started bracket", gettext_noop("Started the knockout"), Scope.SEATING | Scope.MILESTONE
    ADDED_ROUND = "added round", gettext_noop("Added round {round}"), Scope.SEATING
    STOPPED_EARLY = "stopped early", gettext_noop("Made round {round} the last"), Scope.SEATING
    RECORDED = "recorded", gettext_noop("{game}, hand {hand}: {new}"), Scope.HAND
    RECORDED_HANDS = "recorded hands", gettext_noop("{game}: recorded the hands"), Scope.SCORE
    CORRECTED = "corrected", gettext_noop("{game}: corrected hand {hand} from “{old}” to “{new}”"), Scope.HAND
    REMOVED = "removed", gettext_noop("{game}: removed hand {hand}, “{old}”"), Scope.HAND
    INSERTED = "inserted", gettext_noop("{game}: put in hand {hand}, “{new}”"), Scope.SCORE
    HELD = "held", gettext_noop("{game}: a hand from a second phone waits to be checked"), Scope.SCORE
    RECALLED = "recalled", gettext_noop("{game}: took back a hand that was waiting"), Scope.SCORE
    MERGED = "merged", gettext_noop("{game}: checked the hands that were waiting"), Scope.SCORE
    WITHDREW_DISPUTE = "withdrew dispute", gettext_noop("{game}: the dispute was withdrawn"), Scope.SCORE
    ENTERED_FINAL = "entered final", gettext_noop("{game}: final score {new}"), Scope.SCORE
    CALLED_TIME = "called time", gettext_noop("{game}: time was called"), Scope.SCORE
    CHOSE_DEALER = "chose dealer", gettext_noop("{game}: changed who dealt first"), Scope.SCORE
    SENT_LATE = "sent late", gettext_noop("{game}: a result came after the game closed"), Scope.SCORE
    ACCEPTED_LATE = "accepted late", gettext_noop("{game}: accepted a late result"), Scope.SCORE
    DISMISSED_LATE = "dismissed late", gettext_noop("{game}: dismissed a late result"), Scope.SCORE
    SAVED_CARD = "saved card", gettext_noop("Saved the card of {entries}")
    SENT_LATE_CARD = "sent late card", gettext_noop("The card of {entries} came after the finish")
    REMOVED_CARD = "removed card", gettext_noop("Removed the card of {entries}")
    FREED_CARD = "freed card", gettext_noop("Let a phone take the card of {entries}")
    FROM_CARDS = "from cards", gettext_noop("{game}: final score {new}, from the cards"), Scope.SCORE
    IMPORTED_CARDS = "imported cards", gettext_noop("Imported the cards from a file"), Scope.PAGES, LASTING
    LABELLED = "labelled", gettext_noop("Changed the team or the part of {entries}"), Scope.SEATING
    NUMBERED = "numbered", gettext_noop("Printed numbered cards"), Scope.SEATING
    UNDID = "undid", gettext_noop("Undid “{step}”"), Scope.SEATING
    REDID = "redid", gettext_noop("Put back “{step}”"), Scope.SEATING, LASTING
    ADJUSTED = "adjusted", "", Scope.SEATING  # Its words have a plural.
