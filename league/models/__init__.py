"""What is stored, with its constraints."""

from league.models.announced import Announced
from league.models.arrivals import HeldHand, LateResult, Receipt
from league.models.clubs import Club, Invitation, Logo, RetiredSlug, RuleSet
from league.models.erasures import Erasure
from league.models.events import Adjustment, Award, Entry, Event, Role, SignUp, Table
from league.models.fixtures import Fixture, Team
from league.models.games import FinalScore, Game, RecordedHand, Seat, Verdict
from league.models.held_scores import HeldScore
from league.models.imports import Import, ImportedNight
from league.models.jobs import Job
from league.models.log import ActorRole, LogEntry
from league.models.matches import Match, Place
from league.models.merges import Merge
from league.models.money import Draw, MoneyLine
from league.models.people import Partnership, Player
from league.models.ratings import HandTally, RatedEvent, Rating
from league.models.score_cards import ScoreCard
from league.models.seasons import NightLine, Season
from league.models.spellings import Spelling
from league.models.stages import Round, Stage
from league.models.submissions import Submission
from league.models.verbs import Scope, Verb
from league.models.waiting import HeldName, Single
