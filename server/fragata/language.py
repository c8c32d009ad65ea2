"""What the command prints, in the user's language. The client is imported late, so that `--help` is quick."""

import os
from typing import TYPE_CHECKING

from fragata_shared.text import plain

if TYPE_CHECKING:
    from fragata_client.locales import Translator


def translator() -> "Translator":
    from fragata_client.locales import Translator, system_language

    return Translator(os.environ.get("FRAGATA_LANG") or system_language())


def say(key: str, /, **values: object) -> None:
    """Print one line of the catalogue, in which every value is only text."""
    print(translator()(key, **{name: plain(str(value)) for name, value in values.items()}))
