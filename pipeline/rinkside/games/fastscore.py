from rinkside.games.conditions import PERIODS as PERIODS
