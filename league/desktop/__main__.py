import argparse
import logging
import sys

from league.desktop import system
from league.desktop.log_file import log_path, write_to_the_log
from league.desktop.words import _

parser = argparse.ArgumentParser("pythonw -m league.desktop")
parser.add_argument("--reset-password", action="store_true", help="open the page for a new password")
try:
    write_to_the_log()
except OSError as error:
    words = _("Upcard can't write in {folder} ({cause}). Check that the disk isn't full, and try again.")
    system.alert(_("Upcard couldn't start"), words.format(folder=log_path().parent, cause=error.strerror))
    sys.exit(1)
try:
    from league.desktop.launcher import Launcher

    sys.exit(Launcher(resets_password=parser.parse_args().reset_password).run())
except Exception:
    logging.exception("The window failed")
    words = _("Install Upcard again. Your players and results are kept. The details are in {log}")
    system.alert(_("Upcard couldn't start"), words.format(log=log_path()))
    sys.exit(1)
