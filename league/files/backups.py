"""Tell a backup from a workbook, which is a zip too."""

import io
import zipfile

MANIFEST, LOGINS = "manifest.json", "logins.json"


def is_a_backup(content: bytes) -> bool:
    try:
        return {MANIFEST, LOGINS} <= set(zipfile.ZipFile(io.BytesIO(content)).namelist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return False
