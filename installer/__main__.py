import argparse
import sys
from pathlib import Path
from subprocess import CalledProcessError

from installer.build import CHECKOUT, BuildError, build

parser = argparse.ArgumentParser("python3 -m installer", description="Build Upcard-Setup.exe.")
parser.add_argument("--into", type=Path, default=CHECKOUT / "dist", metavar="FOLDER", help="default: dist")
try:
    setup = build(parser.parse_args().into)
except BuildError as error:
    sys.exit(str(error))
except CalledProcessError as error:
    sys.exit(f"{Path(error.cmd[0]).name} failed, for the reason above. Nothing was built.")
print(f"{setup}: {setup.stat().st_size / 1e6:.0f} MB")
