"""Reads the settings: from flags, else from `FRAGATA_*` variables, else from a TOML file."""

import difflib
import ipaddress
import operator
import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import msgspec
from msgspec import inspect

from fragata_server.settings import Settings, Switch, all_settings
from fragata_shared.refusal import Refusal, unreadable
from fragata_shared.text import excerpt

MAX_FILE = 2**20
_BACKSLASH = "a path with backslashes goes in single quotes, as in 'C:\\games'"


def _bad(where: str, reason: str) -> Refusal:
    return Refusal("settings", "bad_setting", "{where} is not valid: {reason}.", where=where, reason=reason)


def _read(file: Path) -> dict[str, Any]:
    try:
        with file.open(encoding="utf-8-sig") as opened:
            text = opened.read(MAX_FILE)
    except OSError as error:
        raise unreadable("settings", file, str(error.strerror)) from None
    except UnicodeDecodeError:
        raise _bad(f"The settings file {file}", "it must be saved as UTF-8") from None
    try:
        found = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        hint = f"; {_BACKSLASH}" if "\\" in text else ""
        raise _bad(f"The settings file {file}", f"{error}{hint}") from None
    for key, value in found.items():
        if isinstance(value, str) and re.search("[\b\t\n\f\r]", value):  # what "C:\temp" turns into
            raise _bad(f"The key “{excerpt(key)}” in {file}", f"it holds a control character; {_BACKSLASH}")
        if key.replace("-", "_") not in all_settings().__struct_fields__:
            near = difflib.get_close_matches(key, all_settings().__struct_fields__, 1)
            raise _bad(
                f"The key “{excerpt(key)}” in {file}",
                f"the nearest is “{near[0]}”" if near else "`fragata serve --help` lists the keys",
            )
    return {key.replace("-", "_"): value for key, value in found.items()}


def misspelt_variables() -> dict[str, str]:
    """Those that are nearly a setting's name, with that name. Others may be a client's, or a script's."""
    names = [name.upper() for name in all_settings().__struct_fields__]
    given = (name.removeprefix("FRAGATA_") for name in os.environ if name.startswith("FRAGATA_"))
    near = {each: difflib.get_close_matches(each, names, 1, 0.8) for each in given if each not in names}
    return {f"FRAGATA_{each}": f"FRAGATA_{found[0]}" for each, found in near.items() if found}


def load_settings(flags: Mapping[str, Any], file: Path | None = None) -> Settings:
    if file is None and (named := os.environ.get("FRAGATA_CONFIG")):
        file = Path(named)
    saved = _read(file) if file else {}
    values = {}
    for field in msgspec.structs.fields(all_settings()):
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
    for proxy in values.get("trusted_proxies", ()):
        try:
            ipaddress.ip_network(proxy, strict=False)
        except ValueError:
            raise _bad(f"The trusted proxy “{excerpt(proxy)}”", "it is not an address or a network") from None
    secrets = [values[name] for name in ("admin_token", "metrics_token", "members_code") if name in values]
    if len(set(secrets)) < len(secrets):
        raise _bad("A secret", "admin_token, metrics_token and members_code must all differ")
    return all_settings()(**values)


def _check(value: Any, shape: Any, where: str) -> Any:
    kind = get_args(shape)[0]
    if get_origin(kind) is tuple and isinstance(value, str):
        value = value.replace(",", " ").split()
    if kind == Switch:
        word = str(value).lower() if isinstance(value, str) or value in (0, 1) else ""
        if word not in ("on", "true", "yes", "1", "off", "false", "no", "0"):
            raise _bad(where, "it is either on or off")
        return "on" if word in ("on", "true", "yes", "1") else "off"
    if get_origin(kind) is Literal and isinstance(value, str):
        value = {str(choice).lower(): choice for choice in get_args(kind)}.get(value.lower(), value)
    try:
        return msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError as error:
        raise _bad(where, _fault(value, inspect.type_info(shape)) or str(error)) from None


def _fault(value: Any, kind: inspect.Type, pattern_means: str | None = None) -> str | None:
    """Why the value is not of this kind, in a host's words. A game's setting may be of a kind with none."""
    match kind:
        case inspect.UnionType((only, inspect.NoneType())):
            return _fault(value, only, pattern_means)
        case inspect.Metadata(inner, schema):
            return _fault(value, inner, (schema or {}).get("description"))
        case inspect.LiteralType((str(), *_)) if not isinstance(value, str):
            wanted: str | None = "text"
        case inspect.LiteralType(choices) if value not in choices:
            return f"{value!r} is not one of its choices"
        case inspect.VarTupleType(item_type=item) if isinstance(value, list):
            return next(filter(None, (_fault(each, item) for each in value)), None)
        case inspect.VarTupleType():
            wanted = "a list"
        case inspect.IntType() | inspect.FloatType():
            wanted = _number_wanted(value, kind)
        case inspect.StrType():
            wanted = _text_wanted(value, kind, pattern_means)
        case _:
            return None
    return wanted and f"it must be {wanted}"


def _number_wanted(value: Any, kind: inspect.IntType | inspect.FloatType) -> str | None:
    whole = isinstance(kind, inspect.IntType)
    noun = "a whole number" if whole else "a number"
    try:
        number = msgspec.convert(value, int if whole else float, strict=False)
    except msgspec.ValidationError:
        return noun
    for words, limit, holds in (
        ("from", kind.ge, operator.ge),
        ("above", kind.gt, operator.gt),
        ("up to", kind.le, operator.le),
        ("below", kind.lt, operator.lt),
    ):
        if limit is not None and not holds(number, limit):
            return f"{noun} {words} {limit}"
    return None


def _text_wanted(value: Any, kind: inspect.StrType, pattern_means: str | None) -> str | None:
    if not isinstance(value, str):
        return "text"
    if kind.min_length is not None and len(value) < kind.min_length:
        return f"{kind.min_length} characters or more"
    if kind.max_length is not None and len(value) > kind.max_length:
        return f"{kind.max_length} characters or fewer"
    return pattern_means if kind.pattern and not re.search(kind.pattern, value) else None
