"""Asks for the summaries that are missing, digests' first, until the day's budget is spent."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable
from enum import StrEnum

from answers.questions.briefs import digest_briefs, people_briefs
from answers.snapshot.access import Asker, Operator
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from commands.context import Context, LanguageModel
from domain.cadence import Every, key_at, period_of, previous_key
from domain.highlights.briefs import Brief, fault_in, whole_sentences
from domain.months import DAY
from storage import subscriptions, summaries
from storage.git.histories import History
from storage.sql import PEOPLE_REVISION, read_counters

_log = logging.getLogger(__name__)
_Briefs = Callable[[Snapshot, Repo], Iterable[Brief]]


class Outcome(StrEnum):
    WRITTEN = "written"
    THROWN_AWAY = "thrown away"
    EMPTY = "came back empty"
    OVER_BUDGET = "left for another day's budget"


def write_summaries(context: Context, model: LanguageModel) -> str:
    """Returns a line on what was done."""
    with context.database.read() as connection:
        cadences = {Every.MONTH, *(each.every for each in subscriptions.all_subscriptions(connection))}

    def for_digests(snapshot: Snapshot, repo: Repo) -> Iterable[Brief]:
        # A period that is under way counts too, so that most of its text is there when its digest falls due.
        latest = [key_at(every, repo.newest) for every in sorted(cadences)]
        return digest_briefs(snapshot, repo, map(period_of, [*latest, *map(previous_key, latest)]))

    with context.catalog.open(Operator(), Asker()) as snapshot:
        histories = sorted(
            (repo.history for repo in snapshot.repos.all if repo.history), key=lambda each: -each.last_at
        )
    outcomes = Counter[Outcome]()
    for briefs in (for_digests, people_briefs):
        for history in histories:
            is_done = False
            while not (is_done or outcomes[Outcome.OVER_BUDGET]):
                is_done = _write(context, model, history, briefs, outcomes)
    return _totals(outcomes)


def _totals(outcomes: Counter[Outcome]) -> str:
    told = [Outcome.WRITTEN, Outcome.THROWN_AWAY] + ([Outcome.EMPTY] if outcomes[Outcome.EMPTY] else [])
    done = ", ".join(f"{outcomes[each]:,} {each}" for each in told)
    rest = f" The rest are {Outcome.OVER_BUDGET}." if outcomes[Outcome.OVER_BUDGET] else ""
    return f"Summaries: {done}.{rest}"


def _write(
    context: Context, model: LanguageModel, history: History, briefs: _Briefs, outcomes: Counter[Outcome]
) -> bool:
    """Returns False if who is named has changed meanwhile, so that the briefs must be made again."""
    with context.database.read() as connection:
        revision = read_counters(connection).get(PEOPLE_REVISION)
    with context.catalog.open(Operator(), Asker()) as snapshot:
        repos = [repo for repo in snapshot.repos.all if repo.history and repo.history.id == history.id]
        wanted = {brief.key: brief for repo in repos for brief in briefs(snapshot, repo)}
    with context.database.read() as connection:
        written = summaries.written_keys(connection, wanted, model.name)
    for brief in (brief for key, brief in wanted.items() if key not in written):
        with context.database.write() as connection:
            if read_counters(connection).get(PEOPLE_REVISION) != revision:
                return False
            if not summaries.spend(connection, context.clock() // DAY, model.daily_budget):
                outcomes[Outcome.OVER_BUDGET] += 1
                return True
        if not (answer := model.summarize(brief).rpartition("</think>")[2].strip()):
            # An empty answer is not stored, so that the summary is asked for again next time.
            outcomes[Outcome.EMPTY] += 1
            continue
        text = whole_sentences(answer)
        if fault := fault_in(text, brief):
            _log.info("A summary for %s was thrown away: it %s", brief.repo, fault)
        with context.database.write() as connection:
            if read_counters(connection).get(PEOPLE_REVISION) != revision:
                return False
            summaries.save_summary(
                connection, brief.key, history.repository_id or 0, model.name, None if fault else text
            )
        outcomes[Outcome.THROWN_AWAY if fault else Outcome.WRITTEN] += 1
    return True
