"""Run K of the kernel is run K of the readable code, in every real season."""

import pytest

from rinkside.store.bundled import bundled_files
from tests.history import seasons_with_results
from tests.odds.seasons import assert_same_seasons, real_setup


@pytest.mark.parametrize("engine", ["simple", "fastscore"])
@pytest.mark.parametrize("season", sorted({*seasons_with_results(), *bundled_files()}), ids=str)
def test_every_season_is_the_same_in_the_kernel(season, engine):
    assert_same_seasons(real_setup(season, engine), range(season.year, season.year + 2))
