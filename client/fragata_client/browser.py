"""The browser client's files, for a server to hand out."""

import json
import re
from pathlib import Path

from fragata_client.locales import LANGUAGES, texts_by_owner
from fragata_game.discovery import installed, loading

WEB = Path(__file__).parent / "web"
#: Texts whose keys start with one of these are in a file of their own, which their screen loads.
LATER_TOPICS = ("tournament", "members", "host", "report")
#: A comment with no code on its lines.
COMMENT = re.compile(rb"^ *(//[^\n]*|/\*(?:(?!\*/).)*\*/)$", re.MULTILINE | re.DOTALL)


def _contents(file: Path) -> bytes:
    """Our own scripts and styles lose their comments, a fifth of their size, but keep their line numbers."""
    data = file.read_bytes()
    if file.suffix in (".js", ".css") and file.is_relative_to(WEB):
        return COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), data)
    return data


def _read(folder: Path, prefix: str = "") -> dict[str, bytes]:
    found = {file.relative_to(folder): file for file in folder.rglob("*") if file.is_file()}
    return {
        prefix + name.as_posix(): _contents(file)
        for name, file in found.items()
        if not any(part.startswith(".") for part in name.parts)
    }


def _needed_at_first(key: str) -> bool:
    topic, _, rest = key.partition(".")
    return not (
        topic in (*LATER_TOPICS, "puzzle", "admin", "bot", "terminal")
        or rest.partition(".")[0] in ("terminal", "later")
        or key.startswith("error.bot_")
    )


def _for_the_page(texts: dict[str, str]) -> dict[str, str]:
    """Every first visit loads these, so those of later screens and of the terminal are left out."""
    return {key: text for key, text in texts.items() if _needed_at_first(key)}


def _packed(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _for_a_room(language: str, shell: dict[str, str], games: dict[str, dict[str, str]]) -> dict[str, bytes]:
    """A room's page loads the shell's texts, and then its own game's with those of the card that it is on."""
    names = {game: {f"game.{game}": texts.get(f"game.{game}", game)} for game, texts in games.items()}
    files = {f"locales/{language}/room.json": _packed({"shell": shell, "games": names})}
    for game in games:
        needed = {each: games[each] for each in (game, installed()[game].card) if each in games}
        files[f"locales/{language}/games/{game}.json"] = _packed(needed)
    return files


def web_files() -> dict[str, bytes]:
    """The shell, and each installed game's own folder as `games/NAME/`."""
    files = {name: data for name, data in _read(WEB).items() if not name.startswith("games/")}
    del files["wire.d.ts"]  # Only tsc reads it.
    with_card = []
    for game, plugin in installed().items():
        with loading(game, "browser board"):
            if plugin.web:
                if not (plugin.web / "card.js").is_file():
                    raise FileNotFoundError(f"there is no card.js in {plugin.web}")
                files |= _read(plugin.web, f"games/{game}/")
                with_card.append(game)
    for page in ("index.html", "host/index.html"):
        files[page] = files[page].replace(b"{cards}", " ".join(with_card).encode())
    for language in LANGUAGES:
        shell, games = texts_by_owner(language)
        # A game with no card gets its texts from the server's description of it, when they are needed.
        common = _for_the_page(shell)
        by_game = {game: _for_the_page(games.get(game, {})) for game in with_card}
        files[f"locales/{language}.json"] = _packed({"shell": common, "games": by_game})
        files |= _for_a_room(language, common, by_game)
        for topic in LATER_TOPICS:
            later = {key: text for key, text in shell.items() if key.startswith(f"{topic}.")}
            files[f"locales/{language}/{topic}.json"] = _packed(later)
        for game in with_card:
            for topic, prefix in (("puzzles", "puzzle."), ("later", f"{game}.later.")):
                if own := {key: text for key, text in games.get(game, {}).items() if key.startswith(prefix)}:
                    files[f"locales/{language}/{game}-{topic}.json"] = _packed(own)
    return files
