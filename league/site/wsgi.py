"""What gunicorn serves. Like every command, it first creates or upgrades the database."""

import logging
import os
import sys

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection

from games.refusal import Refusal
from league.runtime.polls import polls

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.site.settings")
application = polls.in_front_of(get_wsgi_application())
try:
    # The models can be imported only now that Django is set up.
    from league.actions.transfer.upgrading import prepare_data

    prepare_data()
except Refusal as refusal:
    sys.exit(str(refusal))
if not settings.REDIS_URL:
    logging.getLogger(__name__).warning(
        "REDIS_URL is not set, so no background job will run: no countdown, ratings, large import or backup, "
        "and seating only on request. Set it and run `upcard worker`, or use `upcard serve`."
    )
connection.close()
