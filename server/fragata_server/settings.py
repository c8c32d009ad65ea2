"""A server's settings. The flags of `fragata serve` are made from them."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, cast, get_args

import msgspec
from msgspec import Meta

from fragata_game import discovery
from fragata_shared.api import DEFAULT_PORT
from fragata_shared.hosts import is_this_machine

Switch = Literal["on", "off"]
Positive = Annotated[int, Meta(ge=1)]
Megabytes = Annotated[int, Meta(ge=128)]
Days = Annotated[float, Meta(gt=0)]
# A pattern's description ends the sentence "it must be…" when a value is refused.
Url = Annotated[
    str, Meta(pattern=r"^https?://[^\s/]+(/\S*)?$", description="a URL that starts with http:// or https://")
]


class Settings(msgspec.Struct, frozen=True):
    host: Annotated[str, "H", "Address to listen on; the default is the whole LAN."] = "0.0.0.0"
    port: Annotated[Annotated[int, Meta(ge=0, le=65535)], "P", "Port; 0 takes a free one."] = DEFAULT_PORT
    data: Annotated[str | None, "DIR", "Folder for the database, in place of the user's data folder."] = None
    database: Annotated[
        Annotated[str, Meta(pattern="^postgres(ql)?://", description="a URL that starts with postgresql://")]
        | None,
        "URL",
        "PostgreSQL, in place of the data folder.",
    ] = None
    redis: Annotated[
        Annotated[
            str,
            Meta(pattern="^(rediss?|unix)://", description="a URL that starts with redis:// or rediss://"),
        ]
        | None,
        "URL",
        "Redis or Valkey, to be one node of several.",
    ] = None
    public_url: Annotated[Url | None, "URL", "The address to put in links and QR codes."] = None
    mdns: Annotated[Switch, "on|off", "Announce the server on the LAN."] = "on"
    chat: Annotated[Switch, "on|off", "Chat in rooms."] = "on"

    trusted_proxies: Annotated[
        tuple[str, ...], "LIST", "Addresses or networks whose X-Forwarded-For counts."
    ] = ()
    allowed_origins: Annotated[tuple[Url, ...], "LIST", "Other sites whose pages may open sockets."] = ()
    admin_token: Annotated[
        Annotated[str, Meta(min_length=16)] | None, "SECRET", "For /metrics and the admin routes."
    ] = None
    metrics_token: Annotated[
        Annotated[str, Meta(min_length=16)] | None, "SECRET", "For /metrics, and nothing else."
    ] = None
    members_code: Annotated[
        Annotated[str, Meta(pattern=r"\S", description="more than spaces", max_length=100)] | None,
        "SECRET",
        "Members only: a new player must give this.",
    ] = None
    unique_names: Annotated[Switch, "on|off", "Refuse a name that looks like another player's."] = "off"
    address_key: Annotated[
        Annotated[str, Meta(min_length=16)] | None,
        "SECRET",
        "For hashing addresses, in place of a stored one.",
    ] = None
    log_format: Annotated[Literal["text", "json"], "text|json", "How the log is written."] = "text"

    rate_limits: Annotated[Switch, "on|off", "Limits on rates, and for each address. Off for load tests."] = (
        "on"
    )
    max_message: Annotated[Positive, "KIB", "Size of a socket message."] = 4096
    max_body: Annotated[Positive, "KIB", "Size of an HTTP body."] = 4096
    max_buffered: Annotated[Positive, "MIB", "Memory for all the bytes on their way in or out."] = 128
    max_nesting: Annotated[Annotated[int, Meta(ge=8, le=200)], "N", "Depth of a message or a body."] = 16
    hello_timeout: Annotated[Positive, "SECONDS", "Time to send a first request, or hello."] = 10
    commands_per_minute: Annotated[Positive, "N", "Messages from one player or watcher."] = 3000
    chat_per_minute: Annotated[Positive, "N", "Chat lines from one player."] = 20
    players_per_minute: Annotated[Positive, "N", "New players from one address."] = 500
    rooms_per_minute: Annotated[Positive, "N", "New rooms from one address."] = 500
    tournaments_per_hour: Annotated[Positive, "N", "New tournaments from one address."] = 120
    reports_per_hour: Annotated[Positive, "N", "Reports to the host from one player."] = 10
    guesses_per_minute: Annotated[Positive, "N", "Wrong codes and passwords from one address."] = 300
    members_guesses_per_hour: Annotated[Positive, "N", "Wrong members' codes from one address."] = 60
    requests_per_minute: Annotated[Positive, "N", "API requests and new sockets from one address."] = 30_000
    sockets_per_address: Annotated[Positive, "N", "Open sockets from one address."] = 1000
    max_sockets: Annotated[Positive, "N", "Open sockets before newcomers are turned away."] = 16_000
    rooms_per_player: Annotated[Positive, "N", "Unfinished rooms of one player."] = 100
    stored_per_hour: Annotated[Positive, "MIB", "Boards, lists and large moves from one address."] = 1024
    rooms_memory: Annotated[Positive, "MIB", "Word lists and long logs of the rooms in memory."] = 128
    frame_budget: Annotated[Positive, "KIB", "A second's frames for one watcher of a stream."] = 1024
    workers: Annotated[
        Annotated[int, Meta(ge=2, le=64)], "N", "Processes for files, computer players, records and reviews."
    ] = 2
    solver_queue: Annotated[Positive, "N", "Requests that may wait for one of those processes."] = 200
    worker_seconds: Annotated[Positive, "SECONDS", "Time for one job in a worker."] = 60
    worker_memory: Annotated[Megabytes, "MIB", "Memory of one worker."] = 256
    stream_memory: Annotated[Megabytes, "MIB", "Memory of the worker that steps streams."] = 512

    max_database: Annotated[
        Positive | None, "MIB", "Size of the database at which new rooms are refused."
    ] = None
    backups: Annotated[str | None, "DIR", "Folder for a checked backup every day."] = None
    keep_backups: Annotated[Positive, "N", "How many of those are kept."] = 7
    keep_unplayed: Annotated[Days, "DAYS", "A room whose game never began."] = 1
    keep_unfinished: Annotated[Days, "DAYS", "A game that nobody has come back to."] = 180
    keep_finished: Annotated[Days | None, "DAYS", "A finished game; for good by default."] = None
    keep_guests: Annotated[Days, "DAYS", "A guest with no games."] = 30

    @property
    def data_path(self) -> Path:
        import platformdirs

        return Path(self.data).expanduser() if self.data else platformdirs.user_data_path("fragata", False)

    @property
    def uses_mdns(self) -> bool:
        return self.mdns == "on" and not self.redis and not is_this_machine(self.host)


@cache
def all_settings() -> type[Settings]:
    """`Settings` with those of the installed games added."""
    taken = {"config", "help", *dir(Settings)}
    added: list[tuple[str, Any, Any]] = []
    for name, plugin in discovery.installed().items():
        with discovery.loading(name, "settings"):
            fields = msgspec.structs.fields(plugin.settings) if plugin.settings else ()
            for field in fields:
                if field.name in taken:
                    raise ValueError(f"there is a setting called {field.name} already")
                described = list(map(type, get_args(field.type)[-2:])) == [str, str]
                if field.default is msgspec.NODEFAULT or not described:
                    raise TypeError(
                        f'{field.name} should be Annotated[type, "METAVAR", "help"], with a default'
                    )
            taken.update(field.name for field in fields)
            added += [(field.name, field.type, field.default) for field in fields]
    return cast(type[Settings], msgspec.defstruct("Settings", added, bases=(Settings,)))
