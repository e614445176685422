"""The cards file: one row per player per round, typed up from tally cards."""

from league.files.cards.checking import read_cards_night
