"""A backup by PostgreSQL's own programs."""

import asyncio
import os
import shutil
import tempfile
from pathlib import Path
from subprocess import DEVNULL, PIPE
from urllib.parse import parse_qs, unquote, urlsplit

from fragata_server.store.sqlite.backup import ABANDONED_AFTER
from fragata_server.store.sqlite.swap import clear_partial_files, sync
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt


def need_programs() -> None:
    if not (shutil.which("pg_dump") and shutil.which("pg_restore")):
        message = "Backups of PostgreSQL need pg_dump and pg_restore: install its client programs."
        raise Refusal("settings", "no_pg_dump", message)


def split_password(url: str) -> tuple[str, str]:
    """The URL without its password, and the password, which may come before the host or in the query."""
    parts = urlsplit(url)
    password = unquote(parts.password or "") or parse_qs(parts.query).get("password", [""])[-1]
    start = url.partition("?")[0].replace(f":{parts.password}@", "@", 1)
    query = "&".join(each for each in parts.query.split("&") if not each.startswith("password="))
    return f"{start}?{query}" if query else start, password


async def dump(url: str, file: Path) -> None:
    """Write `file` whole or not at all, after reading all of it back."""
    url, password = split_password(url)  # every user of the machine can read a command's arguments
    secret = {"PGPASSWORD": password} if password else {}
    clear_partial_files(file.parent, ABANDONED_AFTER)
    descriptor, copy = tempfile.mkstemp(dir=file.parent, prefix=".fragata-", suffix=".partial")
    os.close(descriptor)
    try:
        await _run(file, secret, "pg_dump", "--format=custom", "--no-password", f"--file={copy}", url)
        await _run(file, {}, "pg_restore", f"--file={os.devnull}", copy)
        await asyncio.to_thread(_keep, Path(copy), file)
    finally:
        await asyncio.to_thread(Path(copy).unlink, missing_ok=True)


def _keep(copy: Path, file: Path) -> None:
    sync(copy)
    copy.replace(file)
    sync(file.parent)


async def _run(file: Path, variables: dict[str, str], *command: str) -> None:
    process = await asyncio.create_subprocess_exec(
        *command, stdin=DEVNULL, stdout=DEVNULL, stderr=PIPE, env=os.environ | variables
    )
    try:
        _, complaint = await process.communicate()
    finally:
        if process.returncode is None:  # the server is stopping
            process.kill()
            await process.wait()
    if process.returncode:
        reason = excerpt(complaint.decode(errors="replace"), 300)
        message = "Cannot write {file} ({reason})."
        raise Refusal("backup", "backup_unwritable", message, file=str(file), reason=reason)
