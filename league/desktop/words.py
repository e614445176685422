"""The site's own catalog, read without Django, in Windows' language."""

import gettext

from league.desktop import system
from league.runtime.folders import PACKAGE

_ = gettext.translation("django", PACKAGE / "locale", [system.language()], fallback=True).gettext
