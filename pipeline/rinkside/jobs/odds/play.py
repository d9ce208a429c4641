"""Plays many runs of a season, or of several, and stores their odds."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import reduce
from operator import add
from pathlib import Path
from typing import Any

from msgspec.structs import replace as replace_fields

from rinkside.errors import OptionError, SeasonError, TeamError
from rinkside.jobs.arguments import check_range
from rinkside.jobs.odds import questions as asked
from rinkside.jobs.odds.questions import Questions
from rinkside.jobs.odds.start import Start
from rinkside.jobs.season.replay import free_name, update_views
from rinkside.notes import note
from rinkside.odds.batch.model import compile_season
from rinkside.odds.batch.season import batch_size, split
from rinkside.odds.questions import tables
from rinkside.odds.questions.query import Answers, OddsQuery
from rinkside.odds.questions.shares import as_it_stands, settled_columns
from rinkside.odds.questions.stories import read_story
from rinkside.odds.workers.threads import Workers, threads
from rinkside.store.folders.folders import ReplayFolders, check_name
from rinkside.store.folders.inputs import digest, setup_files, setup_manifest
from rinkside.store.folders.manifest import Manifest
from rinkside.store.odds_folder import StoredOdds, write_odds, write_partitions
from rinkside.store.odds_runs import RunWriter
from rinkside.store.workspace import Workspace
from rinkside.tables import season as rows
from rinkside.tables.table import Row

# Told the season being played, how many runs are done, and how many there are in all.
Progress = Callable[[str, int, int], None]
# Each thread holds a batch in memory, and this many keep the whole command under 500 MB.
_MOST_THREADS_BY_DEFAULT = 4


@dataclass(frozen=True)
class _Job:
    """One season's work, with every mistake in it already caught."""

    start: Start
    query: OddsQuery
    settled: dict[str, set[str]]
    luck: OddsQuery | None  # the runs that reality is set against, which may be `query` itself

    @property
    def passes(self) -> int:
        return 1 if self.luck is None or self.luck is self.query else 2


def play_odds(
    workspace: Workspace,
    starts: Sequence[Start],
    questions: Questions,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    name: str | None = None,
    force: bool = False,
    progress: Progress = lambda season, done, total: None,
) -> list[StoredOdds]:
    questions = questions.checked()
    if len(starts) > 1 and (name is not None or questions.worth is not None):
        raise OptionError(f"{'--worth' if name is None else '--name'} is for one season. Name just that one.")
    if name is not None and any(name.casefold() == (start.replay or "").casefold() for start in starts):
        raise OptionError(f'--name: "{name}" is the replay that these odds go on from. Choose another name.')
    jobs = _prepare(starts, questions)
    done, total, stored = 0, questions.runs * sum(job.passes for job in jobs), []

    def advance(runs: int) -> None:
        nonlocal done
        done += runs
        progress(str(job.start.setup.rules.season), done, total)

    with _workers(workers, scheduler) as pool:
        for job in jobs:
            advance(0)
            stored.append(_play_and_store(workspace, job, _Player(pool, questions, advance), name, force))
    update_views(workspace)
    return stored


def _workers(count: int | None, scheduler: str | None) -> AbstractContextManager[Workers]:
    if scheduler is not None:
        from rinkside.odds.workers.cluster import cluster

        if count is not None:
            raise OptionError("--workers counts this machine's threads, and a cluster has its own. Drop it.")
        return cluster(scheduler)
    if count is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        count = min(cores or 1, _MOST_THREADS_BY_DEFAULT)
    return threads(
        check_range("--workers", count, 1, 1024),
        lambda: note("Compiling the kernel for this machine. It takes some seconds, and is kept for next time."),
    )


def _prepare(starts: Sequence[Start], questions: Questions) -> list[_Job]:
    """Among several seasons, one that lacks the story's team, or real results for luck, is left out."""
    jobs, refusals = [], []
    for start in starts:
        try:
            jobs.append(_job(start, questions))
        except (TeamError, SeasonError) as error:
            refusals.append((start.setup.rules.season, error))
    if refusals and not jobs:
        raise refusals[-1][1]
    for season, refusal in refusals:
        note(f"Left out {season}. {refusal}")
    return jobs


def _job(start: Start, questions: Questions) -> _Job:
    setup, standing = start.setup, as_it_stands(start.setup)
    games = () if questions.worth is None else asked.games_to_weigh(standing, questions.worth)
    query = OddsQuery(compile_season(setup), read_story(questions.find, setup.rules), questions.limit, games)
    luck = None
    if questions.luck:
        luck = query if asked.is_complete(setup) else OddsQuery(compile_season(asked.season_so_far(setup)))
    return _Job(start, query, settled_columns(standing), luck)


@dataclass(frozen=True)
class _Player:
    workers: Workers
    questions: Questions
    advance: Callable[[int], None]

    def play(self, query: OddsQuery) -> Answers:
        parts = split(range(self.questions.runs), batch_size(query.model) * self.workers.batches_per_task)
        return reduce(add, map(self._counted, self.workers.map(query.play, parts)))

    def play_and_keep(self, query: OddsQuery, identity: Row, draft: Path) -> Answers:
        writer = RunWriter(query, self.questions.keep, identity)

        def written() -> Iterator[Answers]:
            for answers, files in self.workers.map(
                writer.play, split(range(self.questions.runs), writer.runs_per_file)
            ):
                write_partitions(draft, files)
                yield self._counted(answers)

        return reduce(add, written())

    def _counted(self, answers: Answers) -> Answers:
        self.advance(answers.totals.runs)
        return answers


def _play_and_store(workspace: Workspace, job: _Job, player: _Player, name: str | None, force: bool) -> StoredOdds:
    folders, setup, questions = ReplayFolders(workspace.root), job.start.setup, player.questions
    inputs = setup_files(setup) | job.start.files
    manifest = _manifest(job, questions, inputs)
    name = free_name(folders, _default_name(manifest), manifest, force=False) if name is None else check_name(name)
    # The same odds again take the place of the old ones, since other questions may have been asked of them.
    replacing = folders.holds(name, manifest, force=force) or force
    identity = rows.identify(name, setup.rules.season, manifest.engine, manifest.seed, None)
    with folders.creating(name, manifest, force=replacing) as draft:
        answers = player.play_and_keep(job.query, identity, draft) if questions.keep else player.play(job.query)
        found = _tables(job, answers, player)
        for row in found.get("found", ()):
            row["command"] = job.start.command(row["run"], workspace, workspace.root / name)
        identity = {table: [identity | row for row in content] for table, content in found.items()}
        odds = StoredOdds(workspace.root / name, manifest, setup, identity)
        write_odds(draft, odds, inputs)
    return odds


def _tables(job: _Job, answers: Answers, player: _Player) -> dict[str, list[Row]]:
    setup, model, totals = job.start.setup, job.query.model, answers.totals
    real = asked.real_points(setup)
    made = {
        "odds": tables.odds_rows(model, totals, job.settled, real if asked.is_complete(setup) else {}),
        "points": tables.points_rows(model, totals),
        "ranks": tables.rank_rows(model, totals),
    }
    if job.query.story:
        made["found"] = [row | {"matches": answers.found.count, "runs": totals.runs} for row in answers.found.first]
    if job.query.games:
        made["worth"] = tables.worth_rows(model, totals, job.query.games, answers.worth)
    if job.luck is not None:
        against = totals if job.luck is job.query else player.play(job.luck).totals
        made["luck"] = tables.luck_rows(job.luck.model, against, real)
    return made


def _manifest(job: _Job, questions: Questions, inputs: dict[str, bytes]) -> Manifest:
    manifest = setup_manifest(job.start.setup, inputs, job.start.origin, "odds")
    details: dict[str, Any] = {"runs": questions.runs, "keep": list(questions.keep)}
    fingerprint = digest(manifest.inputs, details)
    details |= {"find": list(questions.find), "from_replay": job.start.replay}
    return replace_fields(manifest, inputs=fingerprint, details=details)


def _default_name(manifest: Manifest) -> str:
    """Such as `odds-2021-22-simple-seed7-1000runs`."""
    words = ["odds", manifest.season_id.slug, manifest.engine, f"seed{manifest.seed}"]
    return "-".join([*words, f"{manifest.details['runs']}runs", *manifest.details["keep"]])[:90].rstrip("-")
