"""The slow searches that write the book. Planning a night never runs them."""

from games.seating.authoring.edition import improve_book
