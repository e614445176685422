"""Players' records and ratings."""

from django.urls import path

from league.views.organizer.club import linking_pairs, people, records
from league.views.organizer.events import roster
from league.views.public import players as public

PUBLIC, CLUB, EVENT = "clubs/<slug:slug>/players", "organize/clubs/<slug:slug>", "organize/events/<slug:slug>"
FILE = "<int:player_id>/<slug:table>.<sheet:kind>"

urlpatterns = [
    path(f"{PUBLIC}/", public.players_page, name="public_players"),
    path(f"{PUBLIC}/ratings.<sheet:kind>", public.ratings_file, name="ratings_file"),
    path(f"{PUBLIC}/<int:player_id>/", public.record_page, name="player_record"),
    path(f"{PUBLIC}/{FILE}", public.record_file, name="record_file"),
    path(f"{CLUB}/ratings/", records.ratings_page, name="ratings"),
    path(f"{CLUB}/players/<int:player_id>/record/", records.record_page, name="organize_record"),
    path(f"{CLUB}/players/{FILE}", records.record_file, name="organize_record_file"),
    path(f"{CLUB}/players/<int:player_id>/erase/", people.erase, name="erase_player"),
    path(f"{CLUB}/players/<int:player_id>/forget/", people.forget_spelling, name="forget_spelling"),
    path(f"{CLUB}/partnerships/link/", linking_pairs.link_page, name="link_pairs"),
    path(f"{CLUB}/merges/<int:merge_id>/undo/", people.unmerge, name="unmerge"),
    path(f"{EVENT}/roster/seeds/by-rating/", roster.seed_by_ratings, name="seed_by_ratings"),
    path(f"{EVENT}/roster/<int:entry_id>/games/", records.entry_games, name="entry_games"),
    path(f"{EVENT}/players/<int:player_id>/games/", records.player_games, name="player_games"),
]
