"""Importing this sets Django up on a data folder that is thrown away at the end."""

import os
import tempfile
from importlib import import_module

import django

_folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
for _name in ("DATABASE_URL", "REDIS_URL"):
    os.environ.pop(_name, None)
os.environ.update(UPCARD_DATA=_folder.name, DJANGO_SETTINGS_MODULE="league.site.settings")
django.setup()
import_module("league.runtime.database").prepare_database()
