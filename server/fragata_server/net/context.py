"""What the routes work with."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import unquote

from aiohttp import web
from aiohttp.typedefs import Handler

from fragata_server.club.history import History
from fragata_server.club.ports import Club
from fragata_server.competitions.live_games import LiveGames
from fragata_server.competitions.matchmaking import Matchmaker
from fragata_server.competitions.tournaments.service import Tournaments
from fragata_server.competitions.tournaments.snapshot import TournamentSnapshot
from fragata_server.disk.daily_backups import DailyBackups
from fragata_server.disk.space import Space
from fragata_server.net.connections import Connection, Connections
from fragata_server.net.gate import Gate, span
from fragata_server.net.limits import Limits
from fragata_server.net.listener import Listener
from fragata_server.net.membership import Membership
from fragata_server.net.metrics import Metrics
from fragata_server.net.pages import Pages
from fragata_server.net.sockets import Sockets
from fragata_server.net.turns import Turns
from fragata_server.puzzles import PuzzleBook
from fragata_server.rooms.asker import asker
from fragata_server.rooms.directory import Directory, RoomHandle
from fragata_server.rooms.failures import no_token
from fragata_server.rooms.model.access import Visitor
from fragata_server.rooms.ports import Log, Roster
from fragata_server.rooms.records import Records
from fragata_server.rooms.registry import Registry
from fragata_server.rooms.services import Services
from fragata_server.settings import Settings
from fragata_shared.api import GameInfo, Player
from fragata_shared.codec import JSON
from fragata_shared.refusal import Refusal


@dataclass
class AppContext:
    server_id: str
    settings: Settings
    services: Services
    game_infos: dict[str, GameInfo]
    directory: Directory
    records: Records
    puzzles: PuzzleBook
    matchmaker: Matchmaker
    tournaments: Tournaments
    live: LiveGames
    players: Roster
    log: Log
    space: Space
    #: None unless the setting `backups` names a folder.
    backups: DailyBackups | None
    #: The Unix time of the last backup that a command took.
    backup_by_hand: Callable[[], float | None]
    sockets: Sockets
    connections: Connections
    limits: Limits
    turns: Turns
    gate: Gate
    membership: Membership
    club: Club
    history: History
    metrics: Metrics
    listener: Listener
    pages: Pages
    #: Written to the data folder, so that a `fragata` command on this machine can act as the host.
    local_key: str

    @property
    def registry(self) -> Registry:
        return self.directory.registry

    async def by_token(self, token: str) -> Player:
        try:
            player = await self.players.by_token(token)
        except Refusal as refusal:
            if refusal.code == "unauthorized":
                self.membership.refuse_stranger()
            raise
        if self.gate.bars(player.id, None):
            raise self.gate.ban_of(player.id, self.club.now())
        asker.set(asker.get()._replace(player=player.id))
        return player

    async def player(self, request: web.Request) -> Player:
        if PLAYER not in request:
            request[PLAYER] = await self.by_token(bearer(request))
            request[CONNECTION].player = request[PLAYER].id
        return request[PLAYER]

    def check_not_muted(self, player: str | None, code: str) -> None:
        if player in self.gate.mutes:
            if until := self.gate.mutes[player]:
                message = "The host has muted you. Time left: {left}."
                raise Refusal(code, "muted_for_now", message, left=span(until - self.club.now()))
            raise Refusal(code, "muted", "The host has muted you.")

    async def visitor(self, request: web.Request) -> Visitor:
        player = (await self.player(request)).id if "Authorization" in request.headers else None
        return Visitor(player, request[ADDRESS], unquote(request.headers.get("X-Room-Password", "")) or None)

    async def room(self, request: web.Request, visitor: Visitor | None = None) -> RoomHandle:
        """The one way in to a room, for its state, its record and its socket alike."""
        visitor = visitor or await self.visitor(request)
        try:
            room = await self.directory.open(request.match_info["code"])
            try:
                self._check_access(room, visitor)
            except Refusal as refusal:
                stored, given = room.seating.access.password or b"", visitor.password or ""
                if (
                    refusal.cause != "wrong_password"
                    or self.services.passwords.matches(stored, given) is False
                ):
                    raise
                await self.services.passwords.verify(room.game, stored, given)
                room = await self.directory.open(room.code)  # it may have changed meanwhile
                self._check_access(room, visitor)
        except Refusal as refusal:
            if refusal.cause in ("no_such_room", "wrong_password"):
                self.limits.guesses.spend(visitor.address)
            raise
        return room

    def _check_access(self, room: RoomHandle, visitor: Visitor) -> None:
        if not room.seating.belongs(visitor.player):
            # Someone who has guessed too often is not told that this guess was right.
            self.limits.guesses.check(visitor.address)
            access, services = room.seating.access, self.services
            right = access.password and services.passwords.matches(access.password, visitor.password or "")
            access.check(visitor, bool(right), services.address_key.value)

    async def tournament(self, request: web.Request) -> TournamentSnapshot:
        """As with a room, whoever has guessed too often gets in only where they belong."""
        player = asker.get().player
        try:
            snapshot = await self.tournaments.repository.snapshot(request.match_info["code"])
            if not snapshot.viewer(player):
                self.limits.guesses.check(request[ADDRESS])
            return snapshot
        except Refusal as refusal:
            if refusal.code == "not_found":
                self.limits.guesses.spend(request[ADDRESS])
            raise


CONTEXT = web.AppKey("context", AppContext)
ADDRESS = web.RequestKey("address", str)
CONNECTION = web.RequestKey("connection", Connection)
PLAYER = web.RequestKey("player", Player)

H = TypeVar("H", bound=Handler)
PUBLIC: set[Handler] = set()


def public(handler: H) -> H:
    """Opens a route to anyone. Any other is for the host, or on a members' server for members."""
    PUBLIC.add(handler)
    return handler


def bearer(request: web.Request) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        raise no_token()
    return token.strip()


def reply(value: object, status: int = 200) -> web.Response:
    return web.Response(body=JSON.encode(value), status=status, content_type="application/json")
