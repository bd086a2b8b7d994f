"""The repositories that can be asked about, and how fresh each is."""

from answers.results.areas import RepositoryState
from answers.snapshot.snapshot import Snapshot


def repository_states(snapshot: Snapshot) -> list[RepositoryState]:
    """The most recently active first."""
    states = []
    for repo in sorted(snapshot.repos.all, key=lambda each: (-each.newest, each.key)):
        sources = snapshot.repos.sources_with(repo.source_ids)
        states.append(
            RepositoryState(
                name=repo.name,
                commits=repo.history.size if repo.history else None,
                pages=len(repo.cards),
                newest=repo.newest or None,
                read_at=min((source.succeeded_at or 0 for source in sources), default=0) or None,
                is_failing=any(source.failures for source in sources),
            )
        )
    return states
