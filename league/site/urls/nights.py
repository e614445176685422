"""Running a night, by audience."""

from django.contrib.auth.views import LoginView
from django.urls import include, path

from league.api.v1 import api
from league.forms.accounts import LoginForm
from league.views.form_styles import form_styles
from league.views.organizer.club import home as club
from league.views.organizer.club import organizers, people, phones, welcome
from league.views.organizer.club.log_out import LogOut
from league.views.organizer.events import creating, door, leaving, names, parts, roster, stages
from league.views.organizer.events import set_up as events
from league.views.organizer.play import console, games, grid, hall, log, paper, score_cards, seating
from league.views.player import own_card, seats, table
from league.views.public import events as public
from league.views.public import hall as room
from league.views.public import home

public_event = [
    path("", public.standings_page, name="standings"),
    path("rounds/", public.round_page, name="rounds"),
    path("rounds/<int:number>/", public.round_page, name="round"),
    path("games/<int:game_id>/", public.game_page, name="game"),
    path("race/", public.race_page, name="race"),
    path("bracket/", public.bracket_page, name="bracket"),
    path("fairness/", public.fairness_page, name="fairness"),
    path("projector/", room.projector, name="projector"),
    path("rulings/", room.rulings, name="rulings"),
    path("find/", room.find, name="find"),
    path("rules/", public.rules_page, name="rules"),
]
players_table = [
    path("", table.table_page, name="table"),
    path("undo/", table.undo_last, name="table_undo"),
    path("merge/", table.merge, name="table_merge"),
    path("verdict/", table.verdict, name="table_verdict"),
    path("call/", table.call, name="table_call"),
    path("find/", table.find, name="table_find"),
    path("rulings/", table.rulings, name="table_rulings"),
    path("dealer/", table.first_dealer, name="table_dealer"),
    path("card/", own_card.whose_card, name="whose_card"),
    path("card/<int:entry_id>/", own_card.own_card, name="own_card"),
]
organizers_club = [
    path("", club.club_page, name="club"),
    path("settings/", club.club_settings, name="club_settings"),
    path("rules/<int:rule_set_id>/forget/", club.forget_rules, name="forget_rules"),
    path("organizers/", organizers.organizers, name="organizers"),
    path("organizers/invite/", organizers.invite, name="invite"),
    path("organizers/invitations/<int:invitation_id>/cancel/", organizers.cancel_invitation, name="uninvite"),
    path("organizers/<int:user_id>/owner/", organizers.make_owner, name="make_owner"),
    path("organizers/<int:user_id>/not-owner/", organizers.take_ownership_back, name="take_ownership_back"),
    path("organizers/<int:user_id>/laptop/", organizers.hand_laptop, name="hand_laptop"),
    path("organizers/<int:user_id>/remove/", organizers.remove, name="remove_organizer"),
    path("delete-demo/", club.remove_demo, name="delete_demo"),
    path("players/", people.players, name="players"),
    path("players/<int:player_id>/", people.player, name="player"),
    path("partnerships/", people.partnerships, name="partnerships"),
    path("partnerships/<int:partnership_id>/", people.partnership, name="partnership"),
    path("recipes/", creating.recipes_page, name="recipes"),
    path("new-event/", creating.new_event, name="new_event"),
    path("estimate/", creating.estimate_event, name="estimate"),
]
organizers_event = [
    path("", console.console_page, name="console"),
    path("open/", parts.open_event, name="open_event"),
    path("before/", parts.before, name="before"),
    path("after/", parts.after, name="after"),
    path("start-round/", console.start_round, name="start_round"),
    path("add-round/", console.add_round, name="add_round"),
    path("stop-early/", console.stop_early, name="stop_early"),
    path("finish/", console.finish, name="finish"),
    path("reopen/", console.reopen, name="reopen"),
    path("publish/", console.publish, name="publish"),
    path("plan/", console.plan, name="plan"),
    path("late/<int:late_id>/", console.late_result, name="late_result"),
    path("settings/", events.event_settings, name="event_settings"),
    path("delete/", events.delete_event, name="delete_event"),
    path("roster/", roster.roster, name="roster"),
    path("roster/<int:entry_id>/leave/", leaving.leave, name="leave"),
    path("roster/<int:entry_id>/return/", roster.come_back, name="come_back"),
    path("roster/<int:entry_id>/skip/", leaving.skip, name="skip"),
    path("roster/<int:entry_id>/points/", roster.adjust, name="adjust"),
    path("roster/seeds/", roster.reseed, name="reseed"),
    path("roster/teams/", roster.teams, name="teams"),
    path("seating/", seating.seating, name="seating"),
    path("seating/printed/", seating.cards_printed, name="cards_printed"),
    path("seating/accept/", seating.accept, name="accept_plan"),
    path("next-stage/", stages.next_stage, name="next_stage"),
    path("next-stage/set-up/", stages.set_up_stage, name="set_up_stage"),
    path("door/", door.door, name="door"),
    path("door/<int:entry_id>/not-coming/", door.not_coming, name="not_coming"),
    path("door/singles/", door.pair_up, name="pair_up"),
    path("door/singles/<int:single_id>/", door.stop_waiting, name="stop_waiting"),
    path("names/<int:held_id>/", names.answer, name="answer_name"),
    path("roster/<int:entry_id>/give/", names.give, name="give"),
    path("door/sign-ups/<int:sign_up_id>/cancel/", door.cancel, name="cancel_sign_up"),
    path("hall/", hall.hall_page, name="hall"),
    path("show-standings/", hall.show_standings, name="show_standings"),
    path("clock/", hall.clock, name="clock"),
    path("hold/", hall.hold, name="hold"),
    path("tables/<int:number>/answer/", hall.answer_call, name="answer_call"),
    path("tables/<int:number>/replace/", hall.replace_link, name="replace_link"),
    path("games/<int:game_id>/stands/", hall.let_stand, name="let_stand"),
    path("grid/", grid.grid, name="grid"),
    path("grid/<int:game_id>/", grid.check_row, name="check_row"),
    path("cards/", score_cards.score_cards, name="score_cards"),
    path("cards/<int:entry_id>/remove/", score_cards.remove_card, name="remove_card"),
    path("cards/<int:entry_id>/free/", score_cards.free_card, name="free_card"),
    path("cards/enter/", score_cards.cards_to_games, name="cards_to_games"),
    path("print/ahead/", paper.ahead, name="print_ahead"),
    path("links/", paper.signs, name="table_links"),
    path("print/cards/", paper.tally_cards, name="print_cards"),
    path("print/wall/", paper.wall_chart, name="print_wall"),
    path("print/standings/", paper.final_standings, name="print_standings"),
    path("games/<int:game_id>/", games.edit_game, name="edit_game"),
    path("games/<int:game_id>/hands/<int:number>/", games.edit_hand, name="edit_hand"),
    path("games/<int:game_id>/hands/<int:number>/before/", games.insert_hand, name="insert_hand"),
    path("games/<int:game_id>/merge/", games.merge, name="merge_hands"),
    path("games/<int:game_id>/remove-hand/", games.remove_hand, name="remove_hand"),
    path("games/<int:game_id>/time/", games.call_time, name="call_time"),
    path("games/<int:game_id>/forfeit/", games.forfeit, name="forfeit"),
    path("games/<int:game_id>/substitute/", games.put_in_substitute, name="substitute"),
    path("log/", log.log_page, name="log"),
    path("log/<int:step_id>/undo/", log.undo_step, name="undo"),
]

urlpatterns = [
    # What is polled comes first.
    path("events/<slug:slug>/", include(public_event)),
    path("t/<slug:token>/", include(players_table)),
    path("p/<slug:token>/", seats.my_seat, name="my_seat"),
    path("p/<slug:token>/find/", seats.not_me, name="not_me"),
    path("", home.home, name="home"),
    path("event-form.css", form_styles, name="form_styles"),
    path("healthz", home.health, name="health"),
    path("api/v1/", api.urls),
    path("join/", seats.join, name="join"),
    path("language/<slug:code>/", home.switch_language, name="language"),
    path("welcome/<slug:token>/", welcome.welcome, name="welcome"),
    path(
        "login/",
        LoginView.as_view(template_name="organizer/accounts/login.html", form_class=LoginForm),
        name="login",
    ),
    path("logout/", LogOut.as_view(), name="logout"),
    path("organize/", club.organize, name="organize"),
    path("organize/phones/", phones.phones_page, name="phones"),
    path("organize/password/", organizers.change_password, name="change_password"),
    path("organize/clubs/<slug:slug>/", include(organizers_club)),
    path("organize/events/<slug:slug>/", include(organizers_event)),
]
