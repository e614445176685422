"""Keep the secrets of links out of every log that this process writes."""

import logging
import logging.config
import re
from typing import Any

SLASH = "(?:/|%(?:25)*2F)"
# By its place in an address, which catches a mistyped one too.
IN_AN_ADDRESS = re.compile(rf"({SLASH}(?:t|p|m|captain|welcome|signed-up){SLASH}+)[\w-]+", re.IGNORECASE)
# By its shape, 16 bytes in Base64, as in a header or the database's words. A name in code has no capital.
BY_ITSELF = re.compile(r"(?<![\w-])(?=[\w-]*[A-Z])[\w-]{21}[AQgw](?![\w-])", re.ASCII)


def without_secrets(text: str) -> str:
    return BY_ITSELF.sub("…", IN_AN_ADDRESS.sub(r"\1…", text))


class RecordWithoutSecrets(logging.LogRecord):
    """The record is cleaned, and not a handler's output, because gunicorn brings handlers of its own."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.exc_info:
            self.exc_text = without_secrets(logging.Formatter().formatException(self.exc_info))

    def getMessage(self) -> str:
        return without_secrets(super().getMessage())


def configure(settings: dict[str, Any]) -> None:
    """Django's `LOGGING_CONFIG`."""
    logging.setLogRecordFactory(RecordWithoutSecrets)
    logging.captureWarnings(True)
    logging.config.dictConfig(settings)
