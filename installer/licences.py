"""The licence of everything that goes in, as its own package gives it."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.metadata import Distribution
from pathlib import Path

# SQLite is in the public domain.
NEED_NONE = ("libsqlite", "upcard")
LICENCE_FILE = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)
# Debian's copies, for a package that only names its licence.
STANDARD_LICENCES = Path("/usr/share/common-licenses")
# Microsoft gives its terms as plain text too.
SAID_AGAIN = (".docx", ".rtf")


@dataclass(frozen=True)
class Notice:
    name: str
    version: str
    texts: list[str]

    @property
    def title(self) -> str:
        return f"{self.name} {self.version}"

    @property
    def is_lacking(self) -> bool:
        return not self.texts and self.name not in NEED_NONE

    def __str__(self) -> str:
        return "\n\n".join([f"==== {self.title} ====", *self.texts])


def _texts(paths: Iterable[Path]) -> list[str]:
    plain = [path for path in sorted(paths) if path.is_file() and path.suffix.lower() not in SAID_AGAIN]
    return [path.read_text("utf-8", errors="replace") for path in plain]


def conda_notices(conda: Path, taken: list[Path]) -> Iterator[Notice]:
    """For each package from which something was taken."""
    wanted = {path.relative_to(conda).as_posix() for path in taken}
    for record in sorted(conda.glob("conda-meta/*.json")):
        package = json.loads(record.read_text("utf-8"))
        if wanted.intersection(package["files"]):
            licences = Path(package["extracted_package_dir"]).glob("info/licenses/**/*")
            yield Notice(package["name"], package["version"], _texts(licences))


def wheel_notices(libraries: Path) -> Iterator[Notice]:
    for folder in sorted(libraries.glob("*.dist-info")):
        wheel = Distribution.at(folder)
        licences = (path for path in folder.rglob("*") if LICENCE_FILE.search(str(path.relative_to(folder))))
        named = [STANDARD_LICENCES / each for each in wheel.metadata.get_all("License-Expression") or ()]
        yield Notice(wheel.name, wheel.version, _texts(licences) or _texts(named))
