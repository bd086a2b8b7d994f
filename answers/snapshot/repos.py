"""The repositories that one snapshot can see, each with the history and pages that tell of it."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

from sqlalchemy import Connection

from answers.snapshot.directory import Directory, Person
from answers.snapshot.repo_names import Naming, RepoNames
from domain.forges import ForgeKind
from domain.months import month_end, month_of
from domain.repositories import Address, repo_key, shortest_names
from storage.forges.organizations import Organization, all_organizations
from storage.forges.repos import ForgeRepo, all_forge_repos
from storage.git.histories import History, live_histories
from storage.pages import CardRow, card_rows
from storage.permissions import Restriction, all_restrictions
from storage.repositories import all_repositories
from storage.sources import Source, all_sources


@dataclass(eq=False, slots=True)
class Repo:
    id: int
    address: Address
    name: str  # the shortest that tells it apart
    key: str  # what repositories are sorted by
    history: History | None = None
    cards: list["Card"] = field(default_factory=list)
    newest: int = 0  # the latest activity that is known, from which recency is measured
    # What the age of its pages is measured from. Pages alone cannot show that a repository is dormant.
    reference_time: int = 0
    forge: ForgeRepo | None = None
    organization: Organization | None = None

    @property
    def git_months(self) -> tuple[str, str] | None:
        history = self.history
        return (month_of(history.first_at), month_of(history.last_at)) if history and history.size else None

    @property
    def source_ids(self) -> set[int]:
        return {card.source_id for card in self.cards} | ({self.history.source_id} if self.history else set())

    def commit_url(self, sha: str) -> str | None:
        return f"{self.history.web_url}/commit/{sha}" if self.history and self.history.web_url else None

    def pull_url(self, number: int) -> str | None:
        if self.forge is None or self.organization is None:
            return None
        word = "pull" if self.organization.forge == ForgeKind.GITHUB else "pulls"
        return f"{self.forge.web_url}/{word}/{number}"


@dataclass(eq=False, slots=True)
class Card:
    """The page that counts for one person in one repository."""

    page_id: int
    repo_key: str  # what the page's months call the repository
    person: Person
    repo: Repo
    first: str
    last: str
    commits: int
    source_id: int


class RepoTables(NamedTuple):
    """The live rows, whoever may see them."""

    addresses: dict[int, Address]
    sources: dict[int, Source]
    histories: list[History]
    cards: list[CardRow]
    forge_repos: dict[int, ForgeRepo]  # by source
    organizations: dict[int, Organization]
    restrictions: list[Restriction]

    @classmethod
    def load(cls, connection: Connection) -> Self:
        sources = {source.id: source for source in all_sources(connection)}
        return cls(
            all_repositories(connection),
            sources,
            live_histories(connection),
            card_rows(connection),
            {repo.source_id: repo for repo in all_forge_repos(connection)},
            all_organizations(connection),
            all_restrictions(connection),
        )


class Repos:
    def __init__(self, tables: RepoTables, directory: Directory, visible: frozenset[int]) -> None:
        self._tables, self._visible, self._sources = tables, visible, tables.sources
        self.organizations, self.has_all = tables.organizations, visible.issuperset(tables.addresses)
        # A page's summary and totals speak of all its repositories, so one hidden card hides the page.
        self.hidden_pages = {row.page_id for row in tables.cards if row.repository_id not in visible}
        self.histories = [history for history in tables.histories if history.repository_id in visible]
        cards = [row for row in tables.cards if row.active and row.page_id not in self.hidden_pages]

        self.by_id = _repos_of(tables, self.histories, cards)
        self.all = sorted(self.by_id.values(), key=lambda repo: repo.key)
        self.by_history = {repo.history.id: repo for repo in self.all if repo.history}
        self.by_forge_source = {repo.forge.source_id: repo for repo in self.all if repo.forge}

        self.cards_by_page: dict[int, list[Card]] = defaultdict(list)
        self.cards_by_person: dict[Person, list[Card]] = defaultdict(list)
        for row in cards:
            self._add_card(row, directory.by_identity[row.identity_id])
        # These count the cards that lost to a later page too.
        self.card_counts = Counter(row.page_id for row in tables.cards)

        for repo in self.all:
            on_pages = (month_end(card.last) - 1 for card in repo.cards)
            repo.newest = (
                repo.history.last_at if repo.history and repo.history.size else max(on_pages, default=0)
            )
        newest = max((repo.newest for repo in self.all), default=0)
        for repo in self.all:
            repo.reference_time = repo.newest if repo.history and repo.history.size else newest

    def _add_card(self, row: CardRow, person: Person) -> None:
        repo = self.by_id[row.repository_id]
        card = Card(row.page_id, row.repo_key, person, repo, row.first, row.last, row.commits, row.source_id)
        for group in (repo.cards, self.cards_by_page[card.page_id], self.cards_by_person[person]):
            group.append(card)

    @cached_property
    def names(self) -> RepoNames[Repo]:
        return RepoNames({repo: _naming(repo) for repo in self.all})

    @cached_property
    def sources(self) -> dict[int, Source]:
        """Those that give no hidden repository. A source's location and errors may name what it gives."""
        return {id_: source for id_, source in self._sources.items() if id_ not in self._hidden_sources}

    def hidden_labels(self) -> set[str]:
        """Whatever an ingest's report may call a hidden repository or its source."""
        tables = self._tables
        labels = {address.path for address in self._hidden_addresses.values()}
        labels |= {
            label
            for each in tables.histories
            if each.repository_id not in self._visible
            for label in (each.location, each.full_path)
        }
        labels |= {repo.full_path for id_, repo in tables.forge_repos.items() if id_ in self._hidden_sources}
        return labels | {
            source.location for id_, source in self._sources.items() if id_ in self._hidden_sources
        }

    @cached_property
    def _hidden_sources(self) -> set[int]:
        tables = self._tables
        rows: list[History | ForgeRepo] = [*tables.histories, *tables.forge_repos.values()]
        on_pages = {row.source_id for row in tables.cards if row.page_id in self.hidden_pages}
        return on_pages | {row.source_id for row in rows if row.repository_id not in self._visible}

    @cached_property
    def _hidden_names(self) -> RepoNames[int]:
        former = {repo.repository_id: tuple(repo.former_paths) for repo in self._tables.forge_repos.values()}
        addresses = self._hidden_addresses.items()
        return RepoNames({id_: Naming(each, each.path, former.get(id_, ())) for id_, each in addresses})

    @cached_property
    def _hidden_addresses(self) -> dict[int, Address]:
        """Returns the hidden repositories' addresses, with those that have left their forge."""
        tables = self._tables
        gone = {
            each.repository_id: Address(*each.full_name.split("/", 1))
            for each in tables.restrictions
            if not each.user_ids and not self.names.in_scope(each.full_name)
        }
        return gone | {id_: each for id_, each in tables.addresses.items() if id_ not in self._visible}

    def history_ids(self, repos: Collection[Repo] | None) -> Collection[int]:
        """None stands for all that are visible."""
        return self.by_history if repos is None else [repo.history.id for repo in repos if repo.history]

    def sources_with(self, source_ids: Collection[int]) -> list[Source]:
        """Returns the sources, hidden or not. Use only their dates."""
        return [self._sources[id_] for id_ in source_ids if id_ in self._sources]

    def is_hidden(self, repository_id: int) -> bool:
        return repository_id in self._tables.addresses and repository_id not in self._visible

    def hides(self, scope: str) -> bool:
        """Whether a stored name or `owner/*` stands for hidden repositories alone."""
        return bool(self._hidden_names.in_scope(scope)) and not self.names.in_scope(scope)


def _repos_of(
    tables: RepoTables, histories: Collection[History], cards: Collection[CardRow]
) -> dict[int | None, Repo]:
    """Returns by id the repositories that the histories and cards tell of."""
    # Of two sources for one repository, a forge's wins, or else the one with the newest commit.
    ranked = sorted(
        histories, key=lambda each: (each.source_id in tables.forge_repos, each.last_at, each.size)
    )
    winners = {history.repository_id: history for history in ranked}
    ids = winners.keys() | {row.repository_id for row in cards}
    addresses = {id_: address for id_, address in tables.addresses.items() if id_ in ids}
    shortest = shortest_names(addresses.values())
    repos: dict[int | None, Repo] = {}
    for id_, address in addresses.items():
        repo = repos[id_] = Repo(
            id_, address, shortest[address], repo_key(shortest[address]), winners.get(id_)
        )
        if repo.history and (forge := tables.forge_repos.get(repo.history.source_id)):
            repo.forge, repo.organization = forge, tables.organizations.get(forge.organization_id or 0)
    return repos


def _naming(repo: Repo) -> Naming:
    former = tuple(repo.forge.former_paths) if repo.forge else ()
    return Naming(repo.address, repo.history.repo if repo.history else repo.name, former)
