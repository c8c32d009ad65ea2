"""The browser client's files, for a server to hand out."""

import json
from pathlib import Path

from fragata_client.locales import LANGUAGES, texts_by_owner
from fragata_game.discovery import installed, loading

WEB = Path(__file__).parent / "web"


def _read(folder: Path, prefix: str = "") -> dict[str, bytes]:
    found = {file.relative_to(folder): file for file in folder.rglob("*") if file.is_file()}
    return {
        prefix + name.as_posix(): file.read_bytes()
        for name, file in found.items()
        if not any(part.startswith(".") for part in name.parts)
    }


def _stays_behind(key: str) -> bool:
    return (
        key.startswith(("puzzle.", "tournament.", "bot.", "error.bot_")) or "terminal" in key.split(".")[:2]
    )


def _for_the_page(texts: dict[str, str]) -> dict[str, str]:
    """Every first visit loads these, so those that it does not need stay behind."""
    return {key: text for key, text in texts.items() if not _stays_behind(key)}


def web_files() -> dict[str, bytes]:
    """The shell, and each installed game's own folder as `games/NAME/`."""
    files = {name: data for name, data in _read(WEB).items() if not name.startswith("games/")}
    with_card = []
    for game, plugin in installed().items():
        with loading(game, "browser board"):
            if plugin.web:
                if not (plugin.web / "card.js").is_file():
                    raise FileNotFoundError(f"there is no card.js in {plugin.web}")
                files |= _read(plugin.web, f"games/{game}/")
                with_card.append(game)
    files["index.html"] = files["index.html"].replace(b"{cards}", " ".join(with_card).encode())
    for language in LANGUAGES:
        shell, games = texts_by_owner(language)
        # A game with no card gets its texts from the server's description of it, when they are needed.
        texts = {
            "shell": _for_the_page(shell),
            "games": {game: _for_the_page(games.get(game, {})) for game in with_card},
        }
        files[f"locales/{language}.json"] = json.dumps(texts, ensure_ascii=False).encode()
        later = {key: text for key, text in shell.items() if key.startswith("tournament.")}
        files[f"locales/{language}/tournament.json"] = json.dumps(later, ensure_ascii=False).encode()
        for game in with_card:
            if own := {key: text for key, text in games.get(game, {}).items() if key.startswith("puzzle.")}:
                files[f"locales/{language}/{game}-puzzles.json"] = json.dumps(
                    own, ensure_ascii=False
                ).encode()
    return files
