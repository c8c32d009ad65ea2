"""Any failure of the command as one sentence."""

import os

from fragata.language import translator
from fragata_shared.refusal import Refusal
from fragata_shared.text import plain


def explain(error: Exception) -> tuple[str, int]:
    """The sentence and the exit status."""
    if isinstance(error, Refusal):
        t = translator()
        return plain(error.message) if t.language == "en" else t.explain(error), 1
    if usage := getattr(error, "format_message", None):
        return plain(f"{usage().rstrip('.')} (see --help)."), 2
    if os.environ.get("FRAGATA_DEBUG"):
        raise error
    return plain(f"Fragata failed ({type(error).__name__}: {error}); FRAGATA_DEBUG=1 shows where."), 1
