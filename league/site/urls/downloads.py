"""Tables as files, exports and backups."""

from django.urls import path

from league.views.organizer import downloads as organizers
from league.views.organizer.club import backups
from league.views.public import downloads as public

EVENT, CLUB = "organize/events/<slug:slug>", "organize/clubs/<slug:slug>"

urlpatterns = [
    path("events/<slug:slug>/<slug:table>.<sheet:kind>", public.event_table, name="event_table"),
    path(
        "events/<slug:slug>/rounds/<int:number>/standings.<sheet:kind>",
        public.standings_after,
        name="standings_after",
    ),
    path("events/<slug:slug>/games/<int:game_id>/hands.<sheet:kind>", public.game_hands, name="game_hands"),
    path(f"{EVENT}/export.<export:kind>", organizers.export_event, name="export"),
    path(f"{CLUB}/backup/", organizers.backup, name="download_backup"),
    path(f"{CLUB}/backups/", backups.backups, name="backups"),
    path(f"{CLUB}/backups/restore/", backups.restore_backup, name="restore_backup"),
    path(f"{CLUB}/backups/uncleaned/", backups.uncleaned_backups, name="uncleaned_backups"),
    path(f"{EVENT}/<slug:table>.<sheet:kind>", organizers.event_table, name="organizers_table"),
    path(f"{CLUB}/<slug:table>.<sheet:kind>", organizers.club_table, name="club_table"),
]
