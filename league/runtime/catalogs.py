"""Keep the Spanish catalogs in step with the source, without GNU gettext."""

import io
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

from league.runtime.folders import PACKAGE, shipped

KEYWORDS = {
    **DEFAULT_KEYWORDS,
    "Refusal": (2,),
    "gettext_lazy": None,
    "gettext_noop": None,
    "pgettext_lazy": ((1, "c"), 2),
    "ngettext_lazy": (1, 2),
}
FOLDERS = {"games": PACKAGE.parent / "games", "league": PACKAGE, "templates": shipped("templates")}


def _sources(folder: Path) -> Iterator[str]:
    """The command line is in English only."""
    for path in sorted(folder.rglob("*")):
        if path.suffix == ".py" and "management" not in path.relative_to(folder).parts:
            yield path.read_text(encoding="utf-8")
        elif path.suffix == ".html":
            # What is not a message comes back as filler of any indentation, which brackets make harmless.
            yield f"(\n{templatize(path.read_text(encoding='utf-8'))}\n)"


def catalog_path(folder: Path) -> Path:
    return folder / "locale" / "es" / "LC_MESSAGES" / "django.po"


def current_catalog(folder: Path) -> Catalog:
    """Every message in the folder's source, with the translation that the stored catalog has for it."""
    path = catalog_path(folder)
    stored = read_po(io.BytesIO(path.read_bytes() if path.exists() else b""))
    catalog = Catalog("es", fuzzy=False)
    # Babel gives Spanish a third form, for millions. No count here comes near one.
    catalog.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n != 1);")]
    for source in _sources(folder):
        for _, message, _, context in extract("python", io.BytesIO(source.encode()), KEYWORDS):
            earlier = stored.get(message, context)
            catalog.add(message, earlier.string if earlier else None, context=context)
    return catalog


def written(catalog: Catalog) -> tuple[bytes, bytes]:
    """As a .po file and as a .mo file."""
    headers = (
        "Language: es\nContent-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=2; plural=(n != 1);\n"
    )
    catalog.creation_date = catalog.revision_date = datetime(2026, 1, 1, tzinfo=UTC)
    text, compiled = io.BytesIO(), io.BytesIO()
    text.write(
        b'msgid ""\nmsgstr ""\n' + "".join(f'"{line}\\n"\n' for line in headers.splitlines()).encode() + b"\n"
    )
    write_po(text, catalog, width=0, no_location=True, omit_header=True)
    write_mo(compiled, catalog)
    return text.getvalue(), compiled.getvalue()


def untranslated(catalog: Catalog) -> list[str]:
    return [
        str(message.id) for message in catalog if message.id and not (message.string and all(message.string))
    ]


def update(folder: Path) -> list[str]:
    """Rewrite the folder's catalog, and give the messages that still need translating."""
    catalog, path = current_catalog(folder), catalog_path(folder)
    text, compiled = written(catalog)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text)
    path.with_suffix(".mo").write_bytes(compiled)
    return untranslated(catalog)
