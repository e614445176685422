"""Organizers' forms and sign-ups that have been sent."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from league.models.naming import Text, holds, no_name


class Submission(models.Model):
    """Proof that a form was taken, so that sending it again changes nothing."""

    KEPT_FOR = timedelta(days=2)

    key = no_name(models.CharField(max_length=64, unique=True))
    at = models.DateTimeField(default=timezone.now, db_index=True)
    location = holds(
        Text.ADDRESS,
        models.TextField(blank=True, help_text="The page that it led to; empty while it is carried out"),
        row_goes=True,
    )

    def __str__(self) -> str:
        return self.key
