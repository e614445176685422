"""A further place for a laptop's automatic backups. It belongs to the machine, so no backup holds it."""

import json
from dataclasses import asdict, dataclass, field, fields
from datetime import datetime

from django.conf import settings
from django.db import connection

from league.files.folders import replacing
from league.runtime.folders import data_folder

NOTES = "second-folder.json"


@dataclass(frozen=True)
class SecondFolder:
    """`written` is when a copy last got there.

    `stopped` is the folder of whoever ran the laptop before, until the next one has made their own choice.
    `former` are all that once got copies. They get no more, but an erasure must still reach them.
    """

    path: str = ""
    written: str = ""
    failed: bool = False
    stopped: str = ""
    former: list[str] = field(default_factory=list)

    @classmethod
    def read(cls) -> "SecondFolder":
        path = data_folder() / NOTES
        noted = json.loads(path.read_bytes()) if is_a_laptop() and path.exists() else {}
        return cls(**{each.name: noted[each.name] for each in fields(cls) if each.name in noted})

    def changed_to(self, path: str) -> "SecondFolder":
        earlier = dict.fromkeys((*self.former, self.path))
        return SecondFolder(path, former=[each for each in earlier if each not in ("", path)])

    def save(self) -> None:
        with replacing(data_folder() / NOTES, private=True) as file:
            file.write(json.dumps(asdict(self)).encode())

    @property
    def written_at(self) -> datetime | None:
        return datetime.fromisoformat(self.written) if self.written else None


def is_a_laptop() -> bool:
    return connection.vendor == "sqlite" and not settings.SITE_URL
