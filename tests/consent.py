"""Actors who have answered a change's questions."""

from league.actors import FULL_CONSENT, UPCARD, Consent


def agreeing(by, to=True):
    """`to` is a question's token, True for any question, or False for none."""
    return by.giving(FULL_CONSENT if to is True else Consent(to or ""))


AGREED = agreeing(UPCARD)
