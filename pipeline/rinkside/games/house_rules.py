"""The optional rules of each game."""

from msgspec import Struct

from rinkside.league.eras.checked_toml import read_toml


class SimpleOptions(Struct, frozen=True, forbid_unknown_fields=True):
    natural_rolls: bool = True
    exploding_twenties: bool = False
    home_ice_answers: bool = False


class FastscoreOptions(Struct, frozen=True, forbid_unknown_fields=True):
    home_ice: bool = False
    clutch: bool = False


class HouseRules(Struct, frozen=True, forbid_unknown_fields=True):
    simple: SimpleOptions = SimpleOptions()
    fastscore: FastscoreOptions = FastscoreOptions()


def read_house_rules(text: str, origin: str) -> HouseRules:
    return read_toml(text, HouseRules, origin)
