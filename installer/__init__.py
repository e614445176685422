"""The recipe for Upcard-Setup.exe. `python3 -m installer` follows it, on Linux, with no library."""
