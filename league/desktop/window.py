"""A heading, a few large sentences and buttons. It knows nothing of the site."""

import logging
import tkinter as tk
from collections.abc import Callable, Sequence
from pathlib import Path
from tkinter import ttk
from typing import cast

from league.desktop import system

logger = logging.getLogger(__name__)

Button = tuple[str, Callable[[], object]]
FONT, HEADING_FONT = ("Segoe UI", 13), ("Segoe UI", 17, "bold")
GREEN, RED = "#17503b", "#8f1d1d"
# In points, so that they grow with the screen's scale.
MARGIN, GAP, WIDTH = "14p", "8p", "340p"
MOST_NAMES_IN_VIEW = 8


class Window(tk.Tk):
    """It is hidden until there is something to show."""

    def __init__(self) -> None:
        system.draw_sharply()
        super().__init__()
        self.withdraw()
        self.iconbitmap(default=Path(__file__).with_name("upcard.ico"))  # type: ignore[no-untyped-call]
        self.resizable(width=False, height=False)
        self.configure(background="white")
        self.columnconfigure(0, weight=1)
        ttk.Style().configure("TButton", font=FONT, padding=(GAP, "5p"), background="white")
        self.bind_class("TButton", "<Return>", lambda event: cast(ttk.Button, event.widget).invoke())
        self.report_callback_exception = lambda *raised: logger.error("The window failed", exc_info=raised[1])

    def show(
        self,
        heading: str,
        sentences: Sequence[str],
        buttons: Sequence[Button] = (),
        *,
        on_close: Callable[[], object],
        colour: str = GREEN,
    ) -> None:
        """A window that was minimized stays so."""
        for earlier in self.winfo_children():
            earlier.destroy()
        self.title(heading)
        self.protocol("WM_DELETE_WINDOW", on_close)
        band = tk.Label(self, text=heading, font=HEADING_FONT, bg=colour, fg="white", padx=MARGIN, pady=GAP)
        band.configure(anchor="w")
        band.grid(row=0, sticky="ew")
        text = tk.Label(self, text="\n\n".join(sentences), font=FONT, bg="white", fg="black", justify="left")
        text.configure(wraplength=WIDTH, padx=MARGIN, pady=MARGIN)
        text.grid(row=1, sticky="w")
        row = tk.Frame(self, background="white")
        row.grid(row=3, sticky="w", padx=MARGIN, pady=(0, MARGIN))
        for words, command in buttons:
            ttk.Button(row, text=words, command=command).pack(side="left", padx=(0, GAP))
        if buttons:
            row.winfo_children()[0].focus_set()
        if self.state() == "withdrawn":
            self.deiconify()

    def offer(self, names: Sequence[str]) -> Callable[[], str]:
        """Add a list to what is shown. Gives a way to read which name is picked."""
        names_box = tk.Listbox(
            self, font=FONT, height=min(len(names), MOST_NAMES_IN_VIEW), activestyle="none"
        )
        names_box.configure(exportselection=False, selectbackground=GREEN, selectforeground="white")
        names_box.insert("end", *names)
        names_box.selection_set(0)
        names_box.grid(row=2, sticky="ew", padx=MARGIN, pady=(0, MARGIN))
        names_box.lower()  # Tab goes from it to the first button.
        names_box.focus_set()
        return lambda: names[names_box.curselection()[0]]  # type: ignore[no-untyped-call]
