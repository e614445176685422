"""Take each form once."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.db import DatabaseError
from django.utils import timezone
from filelock import Timeout

from league.models.submissions import Submission
from league.runtime.folders import file_lock

SECONDS_TO_WAIT = 60


@contextmanager
def submitting(key: str) -> Iterator[tuple[Submission, bool]]:
    """The form's row, and whether it is new. Give it a `location` if the form is carried out.

    The same form in another request is waited for, under a lock that the system frees if that process dies.
    So an older row without a `location` was never answered. It stays, for a reload must not repeat it.
    """
    with ExitStack() as held:
        with suppress(Timeout):
            # Keys share 256 locks, so that the folder doesn't fill up.
            held.enter_context(file_lock(f"forms/{key[:2]}").acquire(SECONDS_TO_WAIT))
        row, is_new = Submission.objects.get_or_create(key=key)
        was_answered = bool(row.location)
        try:
            yield row, is_new
        finally:
            # The change stands or falls by itself, and its answer must still be given.
            with suppress(DatabaseError):
                if not was_answered and (is_new or row.location):
                    _end(row)


def _end(row: Submission) -> None:
    if row.location:
        Submission.objects.filter(pk=row.pk).update(location=row.location)
        Submission.objects.filter(at__lt=timezone.now() - Submission.KEPT_FOR).delete()
    else:
        Submission.objects.filter(pk=row.pk).delete()
