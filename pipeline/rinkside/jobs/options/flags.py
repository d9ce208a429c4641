"""How an option is declared: a key of a `TypedDict`, annotated with its `Flag`.

A job is handed only the options that the user gave, so it can tell them from defaults and refuse or note any that
it has no use for.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar, cast, get_args

Options = TypeVar("Options")

_SPELLINGS = {
    "every": "--all",
    "from_date": "--from",
    "every_days": "--every",
    "playoffs": "--no-playoffs",
    "scores": "--no-scores",
}
OPPOSITES = {"forecast": "--no-forecast", "day_first": "--month-first"}  # for an option of True, False or neither


class Flag(NamedTuple):
    """What the command line needs to know of an option. With no `value`, it is a switch."""

    help: str
    value: str = ""  # how the help writes its value, such as FILE
    default: object = None
    panel: str | None = None  # its heading in the help
    complete: str | tuple[str, ...] = ()  # on Tab: season, team, replay or engine, or the words themselves
    typed_as: object = None  # where the command line takes less than Python does


class Declared(NamedTuple):
    type: Any
    flag: Flag
    default: object


def declared(options: type) -> dict[str, Declared]:
    """The options of a set, by name."""
    found = {}
    for name, annotation in options.__annotations__.items():
        kind, flag = get_args(annotation)
        found[name] = Declared(kind, flag, False if kind is bool and flag.default is None else flag.default)
    return found


def given(options: type, values: Mapping[str, Any]) -> dict[str, Any]:
    """The values that are not their option's default."""
    defaults = {name: option.default for name, option in declared(options).items()}

    def is_default(value: object, default: object) -> bool:
        if isinstance(value, list | tuple):
            return not value and default == ()
        return value is None or (type(value) is type(default) and value == default)

    return {name: value for name, value in values.items() if not is_default(value, defaults[name])}


def spelling(name: str, value: object = None) -> str:
    """An option as it is typed: `--cards-from` for `cards_from`."""
    if value is False and name in OPPOSITES:
        return OPPOSITES[name]
    return _SPELLINGS.get(name) or f"--{name.replace('_', '-')}"


def flags_beyond(options: Mapping[str, object], *usable: type | str) -> list[str]:
    """The given options that are in none of the `usable` sets or names. So a new option is never passed over."""
    names = {name for one in usable for name in ([one] if isinstance(one, str) else one.__annotations__)}
    return [spelling(name, value) for name, value in options.items() if name not in names]


def flags_among(options: Mapping[str, object], *names: str) -> list[str]:
    """Those of these options that were given."""
    return [spelling(name, options[name]) for name in names if name in options]


def only(options: Mapping[str, object], wanted: type[Options]) -> Options:
    """Those of the given options that are in the `wanted` set."""
    return cast(Options, {name: value for name, value in options.items() if name in wanted.__annotations__})
