"""What the window asks of the site. Set Django up before importing this."""

import logging

from django.contrib.auth.models import User
from django.utils import translation

from league.actions.club.organizers import password_link
from league.desktop import system
from league.desktop.log_file import LINE
from league.site import running_site
from league.site.running_site import AlreadyRunning, RunningSite


def start() -> RunningSite | AlreadyRunning:
    for handler in logging.getLogger().handlers:
        handler.setFormatter(logging.Formatter(LINE))
    try:
        with translation.override(system.language()):
            return running_site.start()
    except AlreadyRunning as running:
        return running


def organizers() -> list[str]:
    return list(User.objects.order_by("id").values_list("username", flat=True))


def password_page(address: str, name: str) -> str:
    """Whoever can open this Windows account can read the data folder, so nothing more is asked of them."""
    return address.rstrip("/") + password_link(User.objects.get(username=name)).get_absolute_url()
