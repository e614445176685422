"""Which files go in. Each one is unpacked, and scanned for viruses, on somebody's old laptop."""

import shutil
from pathlib import Path

# From conda's layout to python.org's, in which Python finds its DLLs and Tcl with nothing on PATH.
# The C runtime stays behind: it is part of Windows 10.
TAKEN = {
    ".": ["python.exe", "pythonw.exe", "python3*.dll", "vcruntime140.dll", "vcruntime140_1.dll", "zlib.dll"],
    "DLLs": [
        "DLLs/*.pyd",
        *(f"Library/bin/{name}.dll" for name in ("ffi-*", "lib*", "sqlite3", "tcl8*", "tk8*", "zlib1")),
    ],
    "Lib": ["Lib/*"],
    "tcl": ["Library/lib/tcl8", "Library/lib/tcl8.6", "Library/lib/tk8.6"],
}
UNUSED_IN_PYTHON = [
    "**/__pycache__",
    *(f"DLLs/{name}.pyd" for name in ("_test*", "*_test", "xx*")),
    *(
        f"Lib/{name}"
        for name in ("ensurepip", "idlelib", "lib2to3", "pydoc_data", "test", "turtledemo", "venv")
    ),
    *(f"tcl/{name}" for name in ("tcl8.6/tzdata", "tk8.6/demos", "tk8.6/images")),
]
UNUSED_IN_LIBRARIES = [
    "bin",
    "*.dist-info/direct_url.json",  # It names the checkout's folder.
    *(f"**/*.{ending}" for ending in ("po", "pyi", "pxd", "h", "lib")),
    "*/tests",
    "numpy/**/tests",
    "numpy/f2py",
    "django/contrib/admin/static",
    "django/contrib/gis",
    "PIL/_avif.*",
]
LANGUAGES = ("en", "es")


def _remove(folder: Path, patterns: list[str]) -> None:
    for pattern in patterns:
        for path in sorted(folder.glob(pattern), reverse=True):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def copy_python(conda: Path, python: Path) -> list[Path]:
    """Gives the files and folders that it took."""
    taken = []
    for name, patterns in TAKEN.items():
        (python / name).mkdir(parents=True, exist_ok=True)
        for source in (path for pattern in patterns for path in conda.glob(pattern)):
            (shutil.copytree if source.is_dir() else shutil.copy)(source, python / name / source.name)
            taken.append(source)
    _remove(python, UNUSED_IN_PYTHON)
    return taken


def trim_libraries(libraries: Path) -> None:
    _remove(libraries, UNUSED_IN_LIBRARIES)
    for messages in list(libraries.glob("**/locale/*/LC_MESSAGES")):
        if messages.parent.name not in LANGUAGES:
            shutil.rmtree(messages.parent)
