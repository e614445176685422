"""Fixture leagues."""

from django.urls import include, path

from league.views.organizer.events import fixtures as organizers
from league.views.organizer.events import leagues
from league.views.player import captains, matches
from league.views.public import fixtures as public
from league.views.public import leagues as public_leagues

organizers_league = [
    path("", organizers.fixtures_page, name="organize_fixtures"),
    path("dates/", organizers.schedule_page, name="schedule"),
    path("draw/", organizers.draw, name="draw_fixtures"),
    path("own/", leagues.own_list, name="own_list"),
    path("captains/", leagues.captains, name="captains"),
    path("captains/<int:entry_id>/", leagues.captains_link, name="captains_link"),
    path("next-season/", leagues.next_season, name="next_season"),
    path("book/<str:slot>/", organizers.book_match, name="book_match"),
    path("<int:fixture_id>/card/", organizers.match_card, name="organize_match_card"),
    path("<int:fixture_id>/", organizers.match_page, name="organize_match"),
    path("<int:fixture_id>/forfeit/", organizers.forfeit, name="forfeit_match"),
    path("<int:fixture_id>/replace/", organizers.replace_link, name="replace_match_link"),
]

urlpatterns = [
    path("events/<slug:slug>/fixtures/", public.fixtures_page, name="fixtures"),
    path("events/<slug:slug>/fixtures/<int:entry_id>/", public.fixtures_page, name="team_fixtures"),
    path("events/<slug:slug>/fixtures.ics", public.calendar_feed, name="calendar"),
    path("events/<slug:slug>/fixtures/<int:entry_id>.ics", public.calendar_feed, name="team_calendar"),
    path("events/<slug:slug>/results/", public_leagues.results_page, name="results"),
    path("events/<slug:slug>/averages/", public_leagues.averages_page, name="averages"),
    path("captain/<slug:token>/", captains.captains_page, name="captain"),
    path("captain/<slug:token>/<int:fixture_id>/", captains.captains_card, name="captains_card"),
    path("m/<slug:token>/card/", matches.match_card, name="match_card"),
    path("m/<slug:token>/", matches.match_page, name="match"),
    path("m/<slug:token>/undo/", matches.undo_last, name="match_undo"),
    path("m/<slug:token>/merge/", matches.merge, name="match_merge"),
    path("organize/events/<slug:slug>/fixtures/", include(organizers_league)),
]
