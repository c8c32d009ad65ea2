"""Writes the browser's `wire.d.ts` from the Structs of `fragata_shared`, or checks that it is current."""

import argparse
import importlib
import json
import pkgutil
import sys
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from msgspec import NODEFAULT, Struct, inspect

import fragata_shared

TARGET = Path(__file__).parents[1] / "client/fragata_client/web/wire.d.ts"
HEADING = "// Made from the Structs in shared/fragata_shared: change those, and run `make format`.\n"


def namespace(module: str) -> str:
    """A game's modules share one, so `fragata_shared.life.wire` is `wire.life`."""
    return f"wire.{module.split('.')[1]}"


def spell(kind: inspect.Type) -> str:
    """The TypeScript for a value of this type, once it is JSON."""
    match kind:
        case inspect.AnyType() | inspect.RawType():
            return "unknown"
        case inspect.NoneType():
            return "null"
        case inspect.BoolType():
            return "boolean"
        case inspect.IntType() | inspect.FloatType():
            return "number"
        case inspect.StrType() | inspect.BytesType():
            return "string"
        case inspect.LiteralType():
            return " | ".join(json.dumps(value) for value in kind.values)
        case inspect.UnionType():
            return " | ".join(dict.fromkeys(map(spell, kind.types)))
        case inspect.CollectionType():
            item = spell(kind.item_type)
            return f"({item})[]" if " | " in item else f"{item}[]"
        case inspect.TupleType():
            return f"[{', '.join(map(spell, kind.item_types))}]"
        case inspect.DictType():
            return f"Record<string, {spell(kind.value_type)}>"
        case inspect.StructType():
            return f"{namespace(kind.cls.__module__)}.{kind.cls.__name__}"
    raise TypeError(f"`spell` has no TypeScript for {kind}")


def members(struct: type[Struct]) -> Iterator[str]:
    """The fields as Python sends them: one is optional only if it can be left out."""
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    if info.tag_field:
        yield f"{info.tag_field}: {json.dumps(info.tag)}"
    for field in info.fields:
        kind = field.type
        # `inspect` shows a default of UNSET as no default.
        unset = field.default is field.default_factory is NODEFAULT
        optional = not field.required and (unset or struct.__struct_config__.omit_defaults)
        if optional and field.default is None and isinstance(kind, inspect.UnionType):
            # Null is the default, so it is left out rather than sent.
            kind = inspect.UnionType(tuple(each for each in kind.types if each != inspect.NoneType()))
        yield f"{field.encode_name}{'?' if optional else ''}: {spell(kind)}"


def structs() -> Iterator[type[Struct]]:
    for module in pkgutil.walk_packages(fragata_shared.__path__, "fragata_shared."):
        for name, value in vars(importlib.import_module(module.name)).items():
            is_struct = isinstance(value, type) and issubclass(value, Struct)
            if is_struct and value.__module__ == module.name and not name.startswith("_"):
                yield value


def declarations() -> str:
    lines = [HEADING]
    for name, group in groupby(structs(), lambda struct: namespace(struct.__module__)):
        lines.append(f"declare namespace {name} {{")
        for struct in group:
            # Two interfaces of one name would be merged in silence; tsc refuses two types.
            lines += [f"  type {struct.__name__} = {{", *(f"    {each};" for each in members(struct)), "  };"]
        lines.append("}\n")
    return "\n".join(lines)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if it is out of date")
    if not parser.parse_args().check:
        TARGET.write_text(declarations(), encoding="utf-8", newline="\n")
    elif TARGET.read_text(encoding="utf-8") != declarations():
        sys.exit(f"{TARGET.name} is out of date with the Structs in fragata_shared: run `make format`.")
