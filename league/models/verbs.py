"""Every kind of change: what it is called, whether it can be undone, and what it can affect."""

from enum import IntFlag, StrEnum
from typing import Self

from django.utils.translation import gettext_noop as _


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

    CREATED = "created", _("Created the event"), Scope.RECORD, LASTING
    IMPORTED = "imported", _("Imported round {round} from a file"), Scope.PAGES, LASTING
    EDITED = "edited", _("Changed the settings: {settings}"), Scope.SEATING
    PUBLISHED = "published", _("Published the event")
    UNPUBLISHED = "unpublished", _("Unpublished the event")
    FINISHED = "finished", _("Finished the event"), Scope.SEATING | Scope.MILESTONE
    REOPENED = "reopened", _("Reopened the event"), Scope.SEATING
    ENTERED = "entered", _("Entered {entries}"), Scope.SEATING
    WITHDREW = "withdrew", _("Took out {entries}"), Scope.SEATING
    REPLACED = "replaced", _("Took out {entries}, and gave the seat to {player}"), Scope.SEATING
    PLANNED = "planned", _("Planned the seating up to round {last}"), Scope.PAGES, LASTING
    ACCEPTED_PLAN = ("accepted plan", _("Accepted the new seating up to round {last}"), Scope.PAGES, LASTING)
    WISHED = "wished", _("Changed the seating wishes"), Scope.SEATING
    PRINTED = "printed", _("Marked the cards as printed"), Scope.SEATING
    UNPRINTED = "unprinted", _("Marked the cards as not printed"), Scope.SEATING
    SWAPPED = "swapped", _("Swapped {entries} in round {round}"), Scope.SEATING
    SEEDED = "seeded", _("Changed the seeds"), Scope.SEATING
    CHOSE_STAGE = "chose stage", _("Chose the next stage")
    DROPPED_STAGE = "dropped stage", _("Dropped the next stage")
    SET_UP_STAGE = ("set up stage", _("Set up the {format} with {entries}"), Scope.SEATING | Scope.MILESTONE)
    FORFEITED = "forfeited", _("{game}: forfeit, {new}"), Scope.SCORE
    SUBSTITUTED = (
        "substituted",
        _("{game}: {player} took seat {seat} from hand {from_hand}"),
        Scope.SCORE | Scope.SEATING,
    )
    SET_UP_HALL = "hall", _("Changed the settings: {settings}")
    INVITED = "invited", _("Changed the settings: {settings}")
    PAID = "paid", _("{entries}: fee paid")
    UNPAID = "unpaid", _("{entries}: fee not paid")
    REFUNDED = "refunded", _("{entries}: fee refunded")
    PRICED = "priced", _("Changed the prices or the fines")
    CATEGORIZED = "categorized", _("Changed the category of {entries}")
    ADDED_MONEY = "added money", _("Put on the treasurer's sheet: {line}")
    REMOVED_MONEY = "removed money", _("Took off the treasurer's sheet: {line}")
    # Undoing any of these would be a way to draw again.
    LISTED_DRAW = "listed draw", _("Listed a draw: {draw}"), Scope.PAGES, LASTING
    DROPPED_DRAW = "dropped draw", _("Dropped a draw: {draw}"), Scope.PAGES, LASTING
    DREW = "drew", _("Made a draw: {draw}"), Scope.PAGES, LASTING
    REDREW = "redrew", _("Not here: {entries}. Drew again: {draw}"), Scope.PAGES, LASTING
    AMENDED_DRAW = "amended draw", _("Corrected a draw: {draw}"), Scope.PAGES, LASTING
    PROJECTED = "projected", _("Changed what the projector shows"), Scope.PAGES, LASTING
    SIGNED_UP = "signed up", _("Someone signed up")
    CANCELLED = "cancelled", _("A sign-up was cancelled")
    CHECKED_IN = "checked in", _("A sign-up was checked in"), Scope.SEATING
    HELD_NAME = "held name", _("A name waits for an answer")
    DROPPED_NAME = "dropped name", _("Put aside a question about a name")
    HELD_CARD = "held card", _("A card is held until someone looks at it")
    DROPPED_CARD = "dropped card", _("Threw away a card that was held")
    CAME_ALONE = "came alone", _("{player} came alone, and waits for a partner")
    LEFT_ALONE = "left alone", _("{player} no longer waits for a partner")
    CALLED_OFF = "called off", _("Took {entries} off the list")
    GAVE_ENTRY = "gave entry", _("{entries}: the entry changed hands"), Scope.SEATING
    GAVE_CARD = "gave card", _("{entries}: a card changed hands"), Scope.SEATING
    CAME_WITH_CARD = "came with card", _("Entered {entries}, with their card"), Scope.SEATING
    WENT_WITH_CARD = "went with card", _("Took out {entries}, with their card"), Scope.SEATING
    CONFIRMED = "confirmed", _("{game}: the result was confirmed"), Scope.SCORE
    DISPUTED = "disputed", _("{game}: the result was disputed"), Scope.SCORE
    CALLED = "called", _("Table {table} called the organizer")
    ANSWERED = "answered", _("Table {table} no longer calls")
    SET_CLOCK = "clock", _("Set the round clock")
    REPLACED_LINK = "replaced link", _("Replaced the link of table {table}"), Scope.PAGES, LASTING
    PRINTED_CARDS = "printed cards", _("Printed the tally cards"), Scope.SEATING
    PRINTED_SIGNS = "printed signs", _("Printed the table signs")
    OVERRULED = ("overruled", _("{game}: final score {new}, accepted anyway for “{reason}”"), Scope.SCORE)
    SCHEDULED = "scheduled", _("Changed the league's dates or divisions")
    DREW_FIXTURES = "drew fixtures", _("Drew the fixtures"), Scope.MILESTONE
    MOVED_MATCH = "moved match", _("Moved the match of {entries}")
    FORFEITED_MATCH = ("forfeited match", _("Recorded a forfeit in the match of {entries}"), Scope.SEATING)
    LISTED_RESULTS = "listed results", _("Added results from a list"), Scope.SEATING
    SAVED_MATCH_CARD = "saved match card", _("Saved the match card of {entries}"), Scope.SEATING
    SIGNED_MATCH_CARD = "signed match card", _("Confirmed the match card of {entries}")
    DISPUTED_MATCH_CARD = "disputed match card", _("Disputed the match card of {entries}"), Scope.SEATING
    RULED = "ruled", _("Settled the dispute over the match card of {entries}"), Scope.SEATING
    BOOKED = "booked", _("Booked a match whose sides aren't known yet")
    GAVE_CAPTAINS_LINKS = (
        "gave captains links",
        _("Made a new captain's link for {entries}"),
        Scope.PAGES,
        LASTING,
    )
    IMPORTED_BONUSES = "imported bonuses", _("Imported the bonuses and penalties"), Scope.PAGES, LASTING
    IMPORTED_MATCHES = ("imported matches", _("Imported the matches from a file"), Scope.PAGES, LASTING)
    REPLACED_MATCH_LINK = (
        "replaced match link",
        _("Replaced the link of the match of {entries}"),
        Scope.PAGES,
        LASTING,
    )
    REPLACED_LINKS = "replaced links", _("Replaced every link for scoring"), Scope.PAGES, LASTING
    JOINED_ENTRIES = (
        "joined entries",
        _("{entries}: two records were merged"),
        Scope.SEATING | Scope.RECORD,
        LASTING,
    )
    PARTED_ENTRIES = (
        "parted entries",
        _("{entries}: the merge was undone"),
        Scope.SEATING | Scope.RECORD,
        LASTING,
    )
    IMPORTED_CHART = ("imported chart", _("Took the seating from the club's own chart"), Scope.SEATING)
    STARTED = "started", _("Started round {round}"), Scope.SEATING | Scope.MILESTONE
    STARTED_BRACKET = "started bracket", _("Started the knockout"), Scope.SEATING | Scope.MILESTONE
    ADDED_ROUND = "added round", _("Added round {round}"), Scope.SEATING
    STOPPED_EARLY = "stopped early", _("Made round {round} the last"), Scope.SEATING
    RECORDED = "recorded", _("{game}, hand {hand}: {new}"), Scope.HAND
    RECORDED_HANDS = "recorded hands", _("{game}: recorded the hands"), Scope.SCORE
    CORRECTED = "corrected", _("{game}: corrected hand {hand} from “{old}” to “{new}”"), Scope.HAND
    REMOVED = "removed", _("{game}: removed hand {hand}, “{old}”"), Scope.HAND
    INSERTED = "inserted", _("{game}: put in hand {hand}, “{new}”"), Scope.SCORE
    HELD = "held", _("{game}: a hand from a second phone waits to be checked"), Scope.SCORE
    HELD_UNDO = "held undo", _("{game}: an undo from a phone waits to be checked"), Scope.SCORE
    RECALLED = "recalled", _("{game}: took back a hand that was waiting"), Scope.SCORE
    REFERRED = (
        "referred",
        _("{game}: the ticked hands would change who won, so they wait"),
        Scope.SCORE,
        LASTING,
    )
    MERGED = "merged", _("{game}: checked the hands that were waiting"), Scope.SCORE
    WITHDREW_DISPUTE = "withdrew dispute", _("{game}: the dispute was withdrawn"), Scope.SCORE
    ENTERED_FINAL = "entered final", _("{game}: final score {new}"), Scope.SCORE
    HELD_SCORE = "held score", _("{game}: a score from paper waits to be checked"), Scope.SCORE
    DROPPED_SCORE = "dropped score", _("{game}: left out a score from paper"), Scope.SCORE
    CALLED_TIME = "called time", _("{game}: time was called"), Scope.SCORE
    CHOSE_DEALER = "chose dealer", _("{game}: changed who dealt first"), Scope.SCORE
    SENT_LATE = "sent late", _("{game}: a result came after the game closed"), Scope.SCORE
    ACCEPTED_LATE = "accepted late", _("{game}: accepted a late result"), Scope.SCORE
    DISMISSED_LATE = "dismissed late", _("{game}: dismissed a late result"), Scope.SCORE
    SAVED_CARD = "saved card", _("Saved the card of {entries}")
    SENT_LATE_CARD = "sent late card", _("The card of {entries} came after the finish")
    REMOVED_CARD = "removed card", _("Removed the card of {entries}")
    FREED_CARD = "freed card", _("Let a phone take the card of {entries}")
    FROM_CARDS = "from cards", _("{game}: final score {new}, from the cards"), Scope.SCORE
    IMPORTED_GAMES = "imported games", _("Imported the games from a file"), Scope.PAGES, LASTING
    IMPORTED_CARDS = "imported cards", _("Imported the cards from a file"), Scope.PAGES, LASTING
    UPDATED_FROM_A_FILE = "updated from a file", _("Corrected the results from a file"), Scope.RECORD, LASTING
    UNDID_A_FILE = "undid a file", _("Put back the results from before that file"), Scope.RECORD, LASTING
    LABELLED = "labelled", _("Changed the team or the part of {entries}"), Scope.SEATING
    NUMBERED = "numbered", _("Printed numbered cards"), Scope.SEATING
    UNDID = "undid", _("Undid “{step}”"), Scope.SEATING
    REDID = "redid", _("Put back “{step}”"), Scope.SEATING, LASTING
    ADJUSTED = "adjusted", "", Scope.SEATING  # Its words have a plural.
