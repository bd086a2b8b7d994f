"""Loads what an ingest has changed, so that it is not somebody's question that pays for that."""

from answers.asking import ask
from answers.requests import WorkedOnRequest
from answers.snapshot.access import Asker, Operator
from commands.context import Context
from domain.dictionary import is_english

# The largest repositories are asked about most, and take longest to load. More would not fit in the cache.
_TREES, _LISTS = 5, 60


class Warmer:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._warm: set[tuple[int, str, int]] = set()

    def run(self) -> None:
        context = self._context
        with context.catalog.open(Operator(), Asker()) as snapshot:
            _ = snapshot.people.names
            is_english("")
            by_size = sorted(snapshot.repos.histories, key=lambda history: -history.size)
            states = [(each.id, each.head, snapshot.reads.revisions[0]) for each in by_size]
        for rank, state in enumerate(states):
            if state not in self._warm:
                self._load(state[0], rank)
        self._warm = set(states)

    def _load(self, history_id: int, rank: int) -> None:
        """It takes a turn as a question would, so it holds up at most one."""
        with self._context.turns.slow(), self._context.catalog.open(Operator(), Asker()) as snapshot:
            if (repo := snapshot.repos.by_history.get(history_id)) and repo.history:
                snapshot.reads.index.vocabularies([repo.history])
                if rank < _LISTS:
                    ask(snapshot, WorkedOnRequest(repo.address.full_name))
                if rank < _TREES:
                    snapshot.reads.tree(repo.history)
