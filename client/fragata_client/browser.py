"""The browser client's files, for a server to hand out."""

import json
from pathlib import Path

from fragata_client.locales import LANGUAGES, catalogue

WEB = Path(__file__).parent / "web"


def web_files() -> dict[str, bytes]:
    files = {file.relative_to(WEB).as_posix(): file.read_bytes() for file in WEB.rglob("*") if file.is_file()}
    for language in LANGUAGES:
        files[f"locales/{language}.json"] = json.dumps(catalogue(language), ensure_ascii=False).encode()
    return files
