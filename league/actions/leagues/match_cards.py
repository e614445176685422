"""Save a whole match at once, and agree to it or dispute it."""

from contextlib import nullcontext

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.changing import changing_club
from league.actions.club.spellings import remember_slips
from league.actions.leagues.card_edits import CardEdits, card_is_closed, slips
from league.actions.leagues.card_results import write_results
from league.actions.leagues.fixtures import changing_match
from league.actions.leagues.line_ups import name_players
from league.actions.log.changes import Change, row_key
from league.actions.steps.corrections import ask_about_later_seats
from league.actions.steps.results import claim_result
from league.actors import FULL_CONSENT, IN_CHARGE, Actor
from league.models import ActorRole, Fixture, Verb, Verdict
from league.models.shapes import Objection
from league.reports.leagues.disputes import dispute_over, objections, own_objections, own_results, version
from league.reports.leagues.fixtures import FixtureLine, earlier_leg
from league.reports.leagues.match_cards import BARE, CardRights, MatchCard, Results, is_agreed, result_digest
from league.reports.play.later_seats import seating_basis

SIGNATURES = ("signed_home", "signed_away")


def save_match_card(fixture: Fixture, edits: CardEdits, *, by: Actor, unattended: bool = False) -> None:
    """A captain who sends a whole card signs it, and the other must confirm. An organizer settles it.

    What one captain changes of the other's results is kept beside them, until one gives way or is ruled on.
    If the card comes `unattended`, with nobody there to answer, that is done without a question.
    """
    event = fixture.match.round.stage.event
    with changing_club(event.club) if edits.names else nullcontext():
        with changing_match(fixture, by, Verb.SAVED_MATCH_CARD) as (change, line):
            _save(change, line, edits, unattended)
        if change.writes and by.is_in_charge:
            remember_slips(event, edits.explained)


def _save(change: Change, line: FixtureLine, edits: CardEdits, unattended: bool) -> None:
    event, by = change.event, change.by
    rights = CardRights(card := MatchCard(line), by)
    for slip in slips(rights, edits):
        raise slip
    if rights.is_closed:
        return
    names, results, vouched = edits.new_names(card), edits.new_results(rights), edits.vouched_for(card)
    held, seating = _held(rights, results), seating_basis(event)
    written = {number: final for number, final in results.items() if number not in held}
    _ask_about_others_changes(rights, edits, written)
    _ask_about_the_date(line, written, by)
    is_signing = bool(edits.total(rights)) or _is_signing(rights, results, vouched)
    if is_signing and (held or line.fixture.objections or version(card, results).is_in):
        _ask_about_the_unseen(rights, edits, results)
    if held and unattended and by.side is not None:
        rights = CardRights(card, by.giving(FULL_CONSENT))
    said = _ask_about_the_dispute(rights, results, held, is_signing)
    name_players(change, card, names, edits.from_games)
    if written:
        write_results(change, card, written)
    if by.is_in_charge:
        _confirm_games(change, card, vouched)
    if is_signing:
        _sign(change, MatchCard(line.with_games_read_again()), said, is_new=bool(written))
    change.verb = Verb.DISPUTED_MATCH_CARD if held else change.verb
    ask_about_later_seats(change, seating)


def _is_signing(rights: CardRights, results: Results, vouched: set[int]) -> bool:
    """Not so a save of names alone, or of an old page that changes nothing."""
    card = rights.card
    has_seen_all = vouched == {number for number, final in card.results.items() if final}
    is_ruling = rights.by.is_in_charge and dispute_over(card)
    return bool(results or own_objections(rights) or (vouched and (has_seen_all or is_ruling)))


def _ask_about_the_unseen(rights: CardRights, edits: CardEdits, results: Results) -> None:
    """Nobody signs for a score that came in after their page was made, without seeing it."""
    card, own, words = rights.card, own_results(rights), _("{what} is now {score}, and stays so.")
    if results.get(BARE) or rights.by.role == ActorRole.MATCH_LINK:
        return
    left_alone = {row.number: None for row in card.rows if not row.pairs and row.number not in edits.results}
    seen = left_alone | {n: edit.shown for n, edit in edits.results.items() if edit.shown == edit.typed}
    lines = [
        words.format(what=card.title_of(number), score=card.in_words(own.get(number)))
        for number, shown in sorted(seen.items())
        if shown not in (own.get(number), card.results.get(number)) and not (number == BARE and results)
    ]
    question = _("Someone else has changed this card since you opened it.")
    rights.by.must_confirm(question, lines, _("Save the card"), most=None)


def _held(rights: CardRights, results: Results) -> Results:
    """Those that dispute the other captain's, with any later game of a series that only they would open."""
    if not rights.contested or (rights.contested.isdisjoint(results) and not results.get(BARE)):
        return {}
    games = rights.card.games
    return {
        number: final
        for number, final in results.items()
        if number in rights.contested or number not in games
    }


def _ask_about_others_changes(rights: CardRights, edits: CardEdits, results: Results) -> None:
    card, by = rights.card, rights.by
    names, stored = card.names, own_results(rights)
    changed = [
        (card.title_of(number), card.in_words(stored.get(number)), card.in_words(final))
        for number, final in results.items()
        if number in edits.typed_results and edits.results[number].shown != stored.get(number)
    ]
    changed += [
        (card.line.entries[at[0]].name, names[at] or _("nothing"), name or _("nothing"))
        for at, name in edits.new_names(card).items()
        if edits.names[at].shown != names[at]
    ]
    lines = [
        _("{what}: {now} would become {typed}.").format(what=what, now=now, typed=typed)
        for what, now, typed in changed
    ]
    by.must_confirm(_("Someone else has changed this card since you opened it."), lines, _("Save mine"))


def _ask_about_the_date(line: FixtureLine, results: Results, by: Actor) -> None:
    """The first result of a match that isn't due may be meant for the other leg."""
    date = line.fixture.date
    if not any(results.values()) or line.played or not date or date <= line.event.club.today():
        return
    other = earlier_leg(line)
    if other or line.is_far_off:
        lines = [_("{match} isn't due until {date}.").format(match=line.title, date=date_format(date))]
        if other and other.fixture.date:
            words = _("They also meet on {date}, as {match}, and that has no result yet.")
            lines.append(words.format(match=other.title, date=date_format(other.fixture.date)))
        by.must_confirm(_("Is this the right match?"), lines, _("Yes, save the card"))


def _whole(card: MatchCard, changes: Results) -> Results:
    """A captain's version, if it has any `changes`."""
    if not changes or changes.get(BARE):
        return {BARE: changes[BARE]} if changes else {}
    results = {**card.results, **changes}
    return {n: final for n, final in results.items() if n in changes or (final and n != BARE)}


def _ask_about_the_dispute(
    rights: CardRights, results: Results, held: Results, is_signing: bool
) -> list[Results]:
    """Gives, by side, the version that its captain will go on holding against the card."""
    card, by = rights.card, rights.by
    before = [objections(card, side) for side in (0, 1)]
    if by.is_in_charge:
        lines = [_("Saving settles that, with the card as you leave it.")] * (is_signing and any(before))
        by.must_confirm(_("The captains disagree about this card."), lines, _("Save the card"))
        return [{}, {}]
    said = [_whole(card, own) for own in before]
    if by.side is None:
        return said
    said[by.side] = _whole(card, results) if held else {}
    if held and held != before[by.side]:
        question = _("This differs from the card of {name}.").format(name=card.line.entries[1 - by.side].name)
        by.must_confirm(question, _differences(card, held), _("Send my version"), most=None)
    return said


def _differences(card: MatchCard, held: Results) -> list[str]:
    mine = {number: card.in_words(final) for number, final in held.items()}
    theirs, in_games = (
        {n: card.in_words(card.results.get(n)) for n in (BARE, *held)},
        _("games that make {score}"),
    )
    if not card.line.bare:
        theirs[BARE] = in_games.format(score=card.line.score_in_words)
    if card.line.bare and not held.get(BARE) and any(held.values()):
        mine = {BARE: in_games.format(score=version(card, held).score_in_words)}
    words = _("{what}: they have {theirs}, and you have {mine}.")
    return [
        *(
            words.format(what=card.title_of(number), theirs=theirs[number], mine=own)
            for number, own in mine.items()
        ),
        _("The score of {name} comes first.").format(name=card.line.home.name),
        _("They and the organizer will see both. Theirs counts until they agree or the organizer rules."),
    ]


def _confirm_games(change: Change, card: MatchCard, numbers: set[int]) -> None:
    """From then on they are the organizer's, although they stay as they were."""
    for number in numbers - {BARE}:
        if card.written_by[number] not in IN_CHARGE:
            change.set(card.games[number], verdict=Verdict.CONFIRMED.value)
            claim_result(change, card.games[number])


def _sign(change: Change, card: MatchCard, said: list[Results], *, is_new: bool) -> None:
    """Each signs their own version. A card that `is_new` loses the signatures that were on it before."""
    line, by = card.line, change.by
    said = [own if any(final != card.results.get(n) for n, final in own.items()) else {} for own in said]
    stands, signatures = result_digest(line) if line.is_in else "", {}
    for side, name in enumerate(SIGNATURES):
        if by.is_in_charge or by.side == side:
            own = version(card, said[side])
            digest = result_digest(own) if own.is_in else ""
            signatures[name] = "" if said[side] and digest == stands else digest
        elif is_new and not any(each["side"] == side for each in line.fixture.objections):
            signatures[name] = ""
    kept = [
        Objection(side=side, number=number, final=final.to_json() if final else None)
        for side, own in enumerate(said)
        for number, final in sorted(own.items())
    ]
    change.set(line.fixture, objections=kept, **signatures)
    _rely_on_the_result(change, line)


def _rely_on_the_result(change: Change, line: FixtureLine) -> None:
    change.reads.update(
        [f"{row_key(line.fixture.match)}:score", *(f"{row_key(game)}:result" for game in line.games)]
    )


def _changed_meanwhile() -> Refusal:
    return Refusal("changed", "The card has changed since you opened it. Check it again.")


def confirm_match_card(fixture: Fixture, shown: str, *, by: Actor) -> None:
    """`shown` is the digest of the result that was on the page. An organizer signs for both."""
    with changing_match(fixture, by, Verb.SIGNED_MATCH_CARD) as (change, line):
        card = MatchCard(line)
        if not line.is_in or shown != card.digest or dispute_over(card):
            raise _changed_meanwhile()
        if not is_agreed(line):
            _sign(change, card, [{}, {}], is_new=False)


def take_version(fixture: Fixture, side: int, shown: str, *, by: Actor) -> None:
    """That side's version stands: the organizer rules so, or the other captain gives way.

    `shown` is the digest of the dispute that was on the page.
    """
    with changing_match(fixture, by, Verb.RULED) as (change, line):
        card, seating = MatchCard(line), seating_basis(change.event)
        if not (dispute := dispute_over(card)) or dispute.digest != shown:
            raise _changed_meanwhile()
        if not (by.is_in_charge or by.side == 1 - side) or CardRights(card, by).is_over:
            raise card_is_closed()
        needed = len(version(card, dispute.changes[side]).games)
        changes = {number: final for number, final in dispute.changes[side].items() if number <= needed}
        if CardRights(card, by).closed_games & changes.keys():
            raise card_is_closed()
        if changes:
            write_results(change, card, {BARE: None, **changes})
        if by.is_in_charge:
            _confirm_games(
                change,
                card,
                {number for number in dispute.changes[1 - side] if card.results.get(number)} - changes.keys(),
            )
        _sign(change, MatchCard(line.with_games_read_again()), [{}, {}], is_new=False)
        ask_about_later_seats(change, seating)
