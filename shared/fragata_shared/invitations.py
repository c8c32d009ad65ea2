"""Links that carry the members' code. It comes after `#`, and no browser or client sends that part."""

from urllib.parse import quote, unquote

MARK = "#members="


def invitation_link(server: str, members_code: str | None) -> str:
    return f"{server}/{MARK}{quote(members_code.strip(), safe='')}" if members_code else server


def members_code_in(link: str) -> str | None:
    return unquote(link.strip().partition(MARK)[2]) or None
