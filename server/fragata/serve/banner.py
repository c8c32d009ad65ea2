"""What `fragata serve` prints once it is ready."""

import contextlib
import sys

from fragata_client.address import is_loopback
from fragata_client.locales import Translator
from fragata_client.qr import INK, PAPER, qr_lines, qr_modules
from fragata_server.settings import Settings
from fragata_shared.hosts import is_this_machine


def show_banner(t: Translator, urls: list[str], settings: Settings) -> None:
    url, *others = urls
    notes = [t("banner.others", urls=", ".join(others))] if others else []
    if settings.members_code:  # not the link itself: this may be a log
        notes.append(t("banner.members"))
    where = "PostgreSQL" if settings.database else settings.data_path.absolute()
    notes += [t("banner.data", folder=where), t("banner.stop")]
    with contextlib.suppress(OSError):  # nobody reading is no reason to stop serving
        print(t("banner.serving", url=url), flush=True)
        if is_loopback(url) and settings.public_url:
            print(t("banner.local_link"))
        elif is_loopback(url):
            proxied = "banner.proxied" if settings.trusted_proxies else "banner.private"
            print(t(proxied if is_this_machine(settings.host) else "banner.no_network"))
        else:
            print(t("banner.open"))
            show_qr(url)
            if not settings.public_url:
                notes.append(t("banner.trouble", port=url.rpartition(":")[2]))
        print(*notes, sep="\n", flush=True)


def show_qr(url: str) -> None:
    from rich.console import Console
    from rich.text import Text

    console = Console(soft_wrap=True)
    if _can_print("█▀▄"):
        lines = [Text(line, f"{PAPER} on {INK}") for line in qr_lines(url)]
    elif console.color_system and not console.no_color:
        lines = [
            Text.assemble(*(("  ", f"on {INK if dark else PAPER}") for dark in row))
            for row in qr_modules(url)
        ]
    else:
        return
    if console.is_terminal:
        console.print(*lines, sep="\n")
    else:  # Rich would end the process on a closed pipe
        print(*lines, sep="\n")


def _can_print(text: str) -> bool:
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "ascii")
    except UnicodeError:
        return False
    return True
