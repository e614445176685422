"""The Upcard site."""

from games import former_names as former_names

__version__ = "0.2.0"
