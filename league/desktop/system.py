"""The few things that only Windows itself can do."""

import ctypes
import locale

ES_CONTINUOUS, ES_SYSTEM_REQUIRED, ES_DISPLAY_REQUIRED = 0x80000000, 1, 2
MB_ICONERROR = 0x10


def language() -> str:
    """That of Windows' own menus, such as "es"."""
    return locale.windows_locale.get(ctypes.CDLL("kernel32").GetUserDefaultUILanguage(), "en").split("_")[0]


def keep_awake(is_wanted: bool) -> None:
    """For as long as this thread lives. The screen stays on too: newer laptops sleep when it goes off."""
    needs = ES_SYSTEM_REQUIRED | ES_DISPLAY_REQUIRED if is_wanted else 0
    ctypes.CDLL("kernel32").SetThreadExecutionState(ctypes.c_uint(ES_CONTINUOUS | needs))


def draw_sharply() -> None:
    """Or Windows stretches the window on a fine screen, and blurs its words."""
    ctypes.CDLL("user32").SetProcessDPIAware()


def alert(title: str, words: str) -> None:
    ctypes.CDLL("user32").MessageBoxW(None, words, title, MB_ICONERROR)
