"""The host's tables. `club/ports.py` says what each method does."""

import time

from fragata_server.club.ports import Club
from fragata_server.store.club.audit import AuditTable
from fragata_server.store.club.expiry import Expiry
from fragata_server.store.club.keys import KeyTable
from fragata_server.store.club.lobby import LobbyTable
from fragata_server.store.club.lookup import Lookup
from fragata_server.store.club.reports import ReportTables
from fragata_server.store.club.sanctions import SanctionTables
from fragata_server.store.database import Database


def open_club(db: Database, admin_token: str | None) -> Club:
    return Club(
        keys=KeyTable(db, admin_token or ""),
        audit=AuditTable(db),
        lookup=Lookup(db),
        sanctions=SanctionTables(db),
        reports=ReportTables(db),
        lobby=LobbyTable(db),
        expiry=Expiry(db),
        now=lambda: int(time.time()),
    )
