"""Room codes."""

import re

# No vowels, so no words; and of the signs that look or sound alike in Spanish or English
# (0/O, 1/I/L, 5/S, 2/Z, B/V/D/P/T, M/N), at most one.
ALPHABET = "FHJMPQRWXY23456789"
LENGTH = 6


def is_recovery_code(typed: str) -> bool:
    return bool(re.fullmatch(f"[{ALPHABET}]{{20}}", normal_code(typed)))


def normal_code(typed: str) -> str:
    """A code as it is stored, however it was typed: any case, with spaces or hyphens."""
    return re.sub(r"[\s-]", "", typed).upper()
