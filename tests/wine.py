"""A Windows user's account under Wine, on a screen of its own."""

import os
import subprocess
from contextlib import contextmanager

from tests.programs import running, wait_for

# Wine 8 lacks this, which Rust's standard library calls.
RANDOM_BYTES = """
unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *into, unsigned long long size) {
    return SystemFunction036(into, size);
}
"""


class Wine:
    def __init__(self, folder, display):
        self.folder, self.drive, self.browser = folder, folder / "prefix" / "drive_c", folder / "xdg-open"
        self.browser.write_text(f'#!/bin/sh\necho "$1" >> "{folder}/opened"\n')
        self.browser.chmod(0o755)
        (folder / "opened").touch()
        self.variables = {
            "PATH": f"{folder}:{os.environ['PATH']}",
            "HOME": str(folder),
            "USER": "pat",
            "LANG": "C.UTF-8",
            "DISPLAY": display,
            "WINEPREFIX": str(self.drive.parent),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree=;mshtml=;winemenubuilder.exe=d;winedbg.exe=d",
        }

    def set_up(self):
        self.run("wine", "winecfg", "-v", "win10")
        dll = self.drive / "windows" / "system32" / "bcryptprimitives.dll"
        command = ["x86_64-w64-mingw32-gcc", "-shared", "-xc", "-", "-o", dll, "-ladvapi32"]
        subprocess.run(command, input=RANDOM_BYTES, text=True, check=True)
        self.user = next(each for each in (self.drive / "users").iterdir() if each.name != "Public")

    def run(self, *command, check=True):
        """Its output goes to a file, for Wine's server would hold a pipe open."""
        with (self.folder / "output").open("w+") as output:
            options = {"stdout": output, "stderr": subprocess.DEVNULL, "cwd": self.folder, "timeout": 600}
            done = subprocess.run(list(map(str, command)), env=self.variables, check=check, **options)
            output.seek(0)
            done.stdout = output.read()
        return done

    def opened(self):
        """The addresses that the browser was given."""
        return (self.folder / "opened").read_text().split()

    def click(self, icon):
        """Gives the address that the browser then opens."""
        before = len(self.opened())
        self.run("wine", "start", "/unix", icon)
        return wait_for(lambda: self.opened()[before:], 300)[0]

    def windows(self, title):
        return self.run("xdotool", "search", "--onlyvisible", "--name", title, check=False).stdout.split()

    def press_second_button(self, title):
        [window] = wait_for(lambda: self.windows(title))
        self.run("xdotool", "windowfocus", "--sync", window, "sleep", 1, "key", "Tab", "Return")

    def wait_until_idle(self):
        self.run("wineserver", "--wait")


@contextmanager
def windows_account(folder):
    log = folder / "screen"
    with running(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"], log):
        number = wait_for(lambda: [line for line in log.read_text().splitlines() if line.isdecimal()])[0]
        wine = Wine(folder, f":{number}")
        try:
            wine.set_up()
            yield wine
        finally:
            wine.run("wineserver", "--kill", check=False)  # Only this prefix's.
