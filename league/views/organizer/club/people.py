"""The club's players and partnerships."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.rules.wording import counted
from league.actions.club.erasure import erase_player
from league.actions.club.merges import merge_players, undo_merge
from league.actions.club.players import add_partnerships, add_players, edit_player
from league.actions.club.spellings import forget
from league.actions.leagues.squads import edit_squad, edit_team
from league.forms.leagues.squads import SquadForm
from league.forms.people import MergeForm, NamesForm, PartnershipForm, PlayerForm
from league.models import Club, Entry, Partnership, Player
from league.models.merges import Merge
from league.models.spellings import TOLD
from league.names import alphabetical
from league.views.organizer.access import for_club, organizer, typed_in
from league.views.pages import attempt, posted_number


def _report(request: HttpRequest, noun: str, listed: int, added: int) -> None:
    sentences = [_("Added {people}.").format(people=counted(added, noun))]
    if had := listed - added:
        sentences.append(_("The club already had {number}.").format(number=had))
        sentences.append(_("Someone else of the same name needs an initial or a nickname."))
    messages.success(request, " ".join(sentences))


@for_club
def players(request: HttpRequest, club: Club) -> HttpResponse:
    form = NamesForm(typed_in(request), club=club)
    members = sorted(club.players.filter(erased=False), key=lambda player: alphabetical(player.name))
    if form.is_valid():
        with form.showing_refusals():
            listed = set(add_players(club, [names[0] for _title, names in form.listed]))
            _report(request, "player", len(listed), len(listed - set(members)))
            return redirect("players", club.slug)
    strays = Player.objects.filter(club=club, stray=True, erased=False)
    context = {"club": club, "tab": "players", "edit": "player", "people": members, "form": form}
    return render(request, "organizer/club/people.html", context | {"strays": strays})


@for_club
def partnerships(request: HttpRequest, club: Club) -> HttpResponse:
    form = NamesForm(typed_in(request), club=club, sizes=(2, 3, 4))
    members = sorted(
        club.partnerships.current().prefetch_related("members"), key=lambda each: alphabetical(each.name)
    )
    if form.is_valid():
        with form.showing_refusals():
            listed = set(add_partnerships(club, form.listed))
            _report(request, "partnership", len(listed), len(listed - set(members)))
            return redirect("partnerships", club.slug)
    context = {"club": club, "tab": "partnerships", "edit": "partnership", "people": members, "form": form}
    teams = sum(each.is_squad for each in members)
    return render(request, "organizer/club/people.html", context | {"teams": teams})


@for_club
def player(request: HttpRequest, club: Club, player_id: int) -> HttpResponse:
    edited = get_object_or_404(club.players, pk=player_id)
    merging = "other" in request.POST
    initial = {"name": edited.name, "contact": edited.contact, "retired": edited.retired}
    form = PlayerForm(None if merging else typed_in(request), initial=initial)
    merge_form = MergeForm(request.POST if merging else None, player=edited)
    if form.is_valid():
        with form.showing_refusals():
            edit_player(edited, **form.cleaned_data)
            messages.success(request, _("{name} is saved.").format(name=edited.name))
            return redirect("players", club.slug)
    if merge_form.is_valid():
        other, done = merge_form.cleaned_data["other"], _("The two records are now one.")
        return attempt(
            request, lambda: merge_players(edited, other, by=organizer(request)), request.path, done=done
        )
    context = {"player": edited, "name": edited.name, "form": form, "merge_form": merge_form}
    context["spellings"] = edited.spellings.filter(TOLD)
    return render(request, "organizer/club/player.html", {"club": club, "tab": "players"} | context)


@for_club
@require_POST
def unmerge(request: HttpRequest, club: Club, merge_id: int) -> HttpResponse:
    merge = get_object_or_404(Merge, pk=merge_id, kept__club=club)
    back = reverse("player", args=[club.slug, merge.kept.person.pk])
    return attempt(
        request, lambda: undo_merge(merge, by=organizer(request)), back, done=_("They are two records again.")
    )


@for_club
@require_POST
def forget_spelling(request: HttpRequest, club: Club, player_id: int) -> HttpResponse:
    back = reverse("player", args=[club.slug, get_object_or_404(club.players, pk=player_id).pk])
    for spelling in club.spellings.filter(pk=posted_number(request, "spelling")):
        forget(spelling)
        messages.success(request, _("Upcard will ask about “{name}” again.").format(name=spelling.name))
    return redirect(back)


@for_club
@require_POST
def erase(request: HttpRequest, club: Club, player_id: int) -> HttpResponse:
    erased, slug = get_object_or_404(Player.objects, club=club, merged=False, pk=player_id), club.slug
    answer = attempt(
        request,
        lambda: erase_player(erased, by=organizer(request)),
        reverse("players", args=[slug]) if erased.stray else reverse("player", args=[slug, erased.pk]),
        done=_("They are erased."),
        then=reverse("players", args=[club.slug]),
    )
    return answer if erased.club.slug == slug else redirect("players", erased.club.slug)


@for_club
def partnership(request: HttpRequest, club: Club, partnership_id: int) -> HttpResponse:
    edited = get_object_or_404(club.partnerships, pk=partnership_id)
    if edited.is_squad:
        return _squad(request, club, edited)
    form = PartnershipForm(typed_in(request), initial={"title": edited.title, "retired": edited.retired})
    if form.is_valid():
        with form.showing_refusals():
            edit_team(edited, **form.cleaned_data)
            messages.success(request, _("{name} is saved.").format(name=edited.name))
            return redirect("partnerships", club.slug)
    return render(
        request,
        "organizer/club/person.html",
        {"club": club, "tab": "partnerships", "name": edited.member_names, "form": form},
    )


def _squad(request: HttpRequest, club: Club, squad: Partnership) -> HttpResponse:
    form = SquadForm(typed_in(request), squad)
    entries = Entry.objects.filter(Q(partnership=squad) | Q(partnership__copy_of=squad))
    league = entries.filter(event__slug=slugify(request.GET.get("event", ""))).first()
    back = (
        reverse("roster", args=[league.event.slug]) if league else reverse("partnerships", args=[club.slug])
    )
    if form.is_valid():
        retired = form.cleaned_data.get("retired", False)
        with form.showing_refusals():
            edit_squad(squad, form.squad, retired=retired, by=organizer(request), entry=league)
            messages.success(request, _("{name} is saved.").format(name=form.squad.title))
            return redirect(back)
    context = {"club": club, "tab": "partnerships", "name": squad.name, "form": form, "back": back}
    return render(request, "organizer/club/person.html", context | {"squad": squad.players})
