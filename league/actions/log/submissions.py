"""Take each form once."""

import time

from django.utils import timezone

from league.models.submissions import Submission

SECONDS_TO_WAIT = 60


def begin_submission(key: str) -> Submission | None:
    """None if this request is to carry the form out. Otherwise the earlier one, which is waited for."""
    deadline = time.monotonic() + SECONDS_TO_WAIT
    while True:
        earlier, is_first = Submission.objects.get_or_create(key=key)
        if is_first:
            return None
        if earlier.location or time.monotonic() > deadline:
            return earlier
        time.sleep(0.05)


def end_submission(key: str, location: str) -> None:
    """Without a `location` nothing was changed, so the form may be sent again."""
    if location:
        Submission.objects.filter(key=key).update(location=location)
        Submission.objects.filter(at__lt=timezone.now() - Submission.KEPT_FOR).delete()
    else:
        Submission.objects.filter(key=key).delete()
