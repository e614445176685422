"""A club, its organizers and its saved rules."""

import base64
import hashlib
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.validators import RegexValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.rules import Rules
from league.models.base import check, new_token, new_uid
from league.models.naming import Text, holds, no_name
from league.models.shapes import ShapedField, StoredRules
from league.names import LONGEST_NAME
from league.shades import is_a_colour


class Club(models.Model):
    name = holds(Text.WORDS, models.CharField(max_length=LONGEST_NAME))
    slug = holds(Text.ADDRESS, models.SlugField(unique=True, max_length=60))
    uid = no_name(
        models.CharField(
            max_length=10,
            default=new_uid,
            validators=[RegexValidator(r"\A[0-9a-f]{10}\Z")],
            help_text="In the names of its backups",
        )
    )
    is_demo = models.BooleanField(default=False)
    organizers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="clubs")
    owners = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="owned_clubs", help_text="Organizers who may invite and remove"
    )
    about = holds(Text.WORDS, models.TextField(blank=True, help_text="For the club's public page"))
    colour = no_name(models.CharField(max_length=7, blank=True, help_text="Like #1b5e3a; empty for Upcard's"))
    sponsors = holds(Text.WORDS, models.CharField(max_length=300, blank=True, help_text="A line of thanks"))
    logo_digest = no_name(models.CharField(max_length=16, blank=True, help_text="Empty without a logo"))
    short_names = models.BooleanField(default=False, help_text="The public sees a first name and an initial")
    time_zone = no_name(models.CharField(max_length=64, blank=True, help_text="Empty for the server's"))
    revision = models.PositiveBigIntegerField(default=0)
    # Tells this copy of the club from any other whose revisions have counted to the same numbers.
    edition = no_name(models.CharField(max_length=32, default=new_token))

    class Meta:
        ordering = ["is_demo", "name"]
        constraints = [
            models.UniqueConstraint(
                fields=["is_demo"], condition=models.Q(is_demo=True), name="one_demo_club"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club_home", args=[self.slug])

    @property
    def logo_address(self) -> str:
        """Empty without a logo."""
        is_set = self.logo_digest.isascii() and self.logo_digest.isalnum()
        return reverse("club_logo", args=[self.slug, self.logo_digest]) if is_set else ""

    @property
    def colour_address(self) -> str:
        """Of the stylesheet. Empty for Upcard's own colour."""
        colour = self.colour.lower()
        return reverse("club_colour", args=[colour[1:]]) if is_a_colour(colour) else ""

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or settings.TIME_ZONE)

    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)


class Logo(models.Model):
    """Apart from the club, whose row every page reads. It is text so that a backup can hold it."""

    club = models.OneToOneField(Club, models.CASCADE, related_name="logo")
    png = no_name(models.TextField(help_text="In Base64"))

    def __str__(self) -> str:
        return f"Logo of {self.club}"

    @property
    def picture(self) -> bytes:
        """The PNG file. Empty if a damaged backup brought something that isn't Base64."""
        try:
            return base64.b64decode(self.png)
        except ValueError:
            return b""


class Invitation(models.Model):
    """A one-time link. It makes an organizer of a `club`, or lets a `user` choose a new password.

    With neither, it makes the site's first organizer.
    """

    LASTS = timedelta(days=7)

    token = no_name(models.CharField(max_length=32, unique=True, default=new_token))
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="invitations")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [check("invitation_has_one_purpose", Q(club=None) | Q(user=None))]

    def __str__(self) -> str:
        return f"Invitation {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("welcome", args=[self.token])

    @classmethod
    def still_open(cls) -> models.QuerySet["Invitation"]:
        return cls.objects.filter(used_at=None, made_at__gt=timezone.now() - cls.LASTS)


class RetiredSlug(models.Model):
    """An event's former address, which no other event may take. It held a name, so only a digest is kept."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="retired_slugs")
    digest = no_name(models.CharField(max_length=64, db_index=True))

    def __str__(self) -> str:
        return self.digest

    @staticmethod
    def digest_of(slug: str) -> str:
        return hashlib.sha256(slug.encode()).hexdigest()


class RuleSet(models.Model):
    """House rules that a club saved under a name. Events take a copy."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="rule_sets")
    name = holds(Text.TITLE, models.CharField(max_length=LONGEST_NAME))
    stored_rules = holds({"rules_text": Text.WORDS}, ShapedField(StoredRules))

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["club", "name"], name="one_rule_set_per_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Rules:
        return Rules.from_json(self.stored_rules)
