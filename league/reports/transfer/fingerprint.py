"""Tell whether anything that a club has stored has changed."""

import hashlib

from league.models import Club, FinalScore, Game, Import, LogEntry, Match, Place, Receipt, RecordedHand, Seat
from league.reports.transfer.stored_rows import OF_A_CLUB, as_json, columns_of

# The long tables. A change to any of them raises its event's revision.
UNDER_A_REVISION = (Match, Place, Game, Seat, RecordedHand, FinalScore, Receipt, LogEntry)


def fingerprint(club: Club) -> str:
    """Of all but imports' own rows and the club's revision, which background work raises."""
    digest = hashlib.sha256()
    for model, path in OF_A_CLUB.items():
        if model not in (*UNDER_A_REVISION, Import):
            columns = columns_of(model, without=["revision"] if model is Club else [])
            rows = model._base_manager.filter(**{path: club.pk}).order_by("pk").values_list(*columns)
            digest.update(as_json(list(rows)).encode())
    return digest.hexdigest()[:16]
