"""A server's settings: from flags, else from `FRAGATA_*` variables, else from a TOML file."""

import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import platformdirs
from msgspec import Meta

from fragata_server.net.addresses import is_loopback
from fragata_shared.api import DEFAULT_PORT
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt

Switch = Literal["on", "off"]


class Settings(msgspec.Struct, frozen=True):
    host: str = "0.0.0.0"
    port: Annotated[int, Meta(ge=0, le=65535)] = DEFAULT_PORT
    data: str = msgspec.field(default_factory=lambda: platformdirs.user_data_dir("fragata", False))
    public_url: Annotated[str, Meta(pattern=r"^https?://[^\s/]+(/\S*)?$")] | None = None
    mdns: Switch = "on"
    rate_limits: Switch = "on"
    chat: Switch = "on"
    words: str | None = None
    life_max_side: Annotated[int, Meta(ge=10, le=4096)] = 4096
    #: KiB a second for each watcher.
    frame_budget: Annotated[int, Meta(ge=1)] = 1024

    @property
    def data_path(self) -> Path:
        return Path(self.data).expanduser()

    @property
    def uses_mdns(self) -> bool:
        return self.mdns == "on" and not is_loopback(self.host)


def _bad(where: str, reason: str) -> Refusal:
    return Refusal("settings", "bad_setting", "{where} is not valid: {reason}.", where=where, reason=reason)


def _read(file: Path) -> dict[str, Any]:
    try:
        found = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise _bad(f"The settings file {file}", str(error.strerror)) from None
    except UnicodeError:
        raise _bad(f"The settings file {file}", "it must be saved as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        raise _bad(f"The settings file {file}", str(error)) from None
    for key in found:
        if key.replace("-", "_") not in Settings.__struct_fields__:
            known = ", ".join(Settings.__struct_fields__)
            raise _bad(f"The key “{excerpt(key)}” in {file}", f"the keys are {known}")
    return {key.replace("-", "_"): value for key, value in found.items()}


def load_settings(flags: Mapping[str, Any], file: Path | None = None) -> Settings:
    if file is None and (named := os.environ.get("FRAGATA_CONFIG")):
        file = Path(named)
    saved = _read(file) if file else {}
    values = {}
    for field in msgspec.structs.fields(Settings):
        variable = f"FRAGATA_{field.name.upper()}"
        sources = {
            "--" + field.name.replace("_", "-"): flags.get(field.name),
            variable: os.environ.get(variable) or None,
            f"The key “{field.name}” in {file}": saved.get(field.name),
        }
        for where, value in sources.items():
            if value is not None:
                values[field.name] = _check(value, field.type, where)
                break
    return Settings(**values)


def _check(value: Any, shape: Any, where: str) -> Any:
    if shape == Switch:
        word = str(value).lower()
        if word not in ("on", "true", "yes", "1", "off", "false", "no", "0"):
            raise _bad(where, "it is either on or off")
        return "on" if word in ("on", "true", "yes", "1") else "off"
    try:
        return msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError as error:
        reason = re.sub(r"`str` matching regex.*", "a URL that starts with http:// or https://", str(error))
        raise _bad(where, reason[0].lower() + reason[1:]) from None
