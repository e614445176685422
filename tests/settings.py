"""The site's own settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["UPCARD_DATA"] = tempfile.mkdtemp(prefix="upcard-tests-")
atexit.register(shutil.rmtree, os.environ["UPCARD_DATA"], ignore_errors=True)

from league.site.settings import *  # noqa: E402, F403

if not os.environ.get("DATABASE_URL"):
    # This database need not outlive a power cut. The sites that tests start keep the real setting.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"  # noqa: F405
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Without this, each test client would index every static file again.
WHITENOISE_AUTOREFRESH = True
