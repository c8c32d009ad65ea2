"""A game's options as the questions of a form, for clients that have no code of the game's."""

from typing import Any, get_args

from msgspec import NODEFAULT, inspect, structs

from fragata_game.game import AnyGame
from fragata_shared.api import OptionField


def form_fields(game: AnyGame) -> list[OptionField]:
    shape = inspect.type_info(game.options_type)
    fields = getattr(shape, "fields", ())
    declared = structs.fields(shape.cls) if isinstance(shape, inspect.StructType) else ()
    hints = {each.name: each.type for each in declared}
    return [asked for each in fields if (asked := _form_field(each, hints.get(each.name)))]


def _literals(hint: Any) -> list[Any]:
    """In the author's order, which msgspec does not keep."""
    return [value for part in get_args(hint) for value in _literals(part)] or [hint]


def _form_field(field: inspect.Field, hint: Any) -> OptionField | None:
    """None for an option that a plain form cannot ask for."""
    name, kind = field.encode_name, field.type
    default: Any = None if field.default is NODEFAULT else getattr(field.default, "value", field.default)
    if isinstance(kind, inspect.UnionType) and kind.includes_none and len(kind.types) == 2:
        kind = next(each for each in kind.types if not isinstance(each, inspect.NoneType))
    match kind.type if isinstance(kind, inspect.Metadata) else kind:
        case inspect.BoolType():
            return OptionField(name, "switch", default)
        case inspect.LiteralType(values):
            ordered = [each for each in _literals(hint) if each in values] or values
            return OptionField(name, "choice", default, choices=[v for v in ordered if v is not None])
        case inspect.EnumType(members):
            return OptionField(name, "choice", default, choices=[member.value for member in members])
        case inspect.IntType(ge=least, le=most, gt=above, lt=below):
            least, most = least if above is None else above + 1, most if below is None else below - 1
            return OptionField(name, "integer", default, min=least, max=most)
        case inspect.FloatType(ge=least, le=most):
            return OptionField(name, "number", default, min=least, max=most)
        case inspect.StrType(max_length=most):
            return OptionField(name, "text", default, max=most)
    return None
