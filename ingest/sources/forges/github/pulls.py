"""A repository's pull requests, with their reviews."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from domain.forges import Account, ListedRepo, Pull, PullState, Review
from ingest.sources.forges.forge import PullPage, RefusalError
from ingest.sources.forges.github import queries
from ingest.sources.forges.github.graphql import Node, Page, nodes_of
from ingest.sources.forges.github.page_sizes import Query
from ingest.sources.forges.github.session import Session, user_account
from ingest.sources.forges.http import TooSlowError, moment

Result = TypeVar("Result")

_MOST_IN_A_REFRESH = 30  # in a page, since few have changed
_MOST_SKIPPED = 3  # for one page; more than this is GitHub's trouble, and not theirs


class Pulls:
    def __init__(self, session: Session) -> None:
        self._graph, self._state = session.graph, session.state
        self._sees_teams = True

    def pages(self, repo: ListedRepo, since: int, cursor: str | None) -> Iterator[PullPage]:
        while True:
            page = self._next_readable(repo, since, cursor)
            listed = nodes_of(page.connection)
            self._state.unreadable_pulls += len(page.connection["nodes"] or ()) - len(listed)
            recent = [node for node in listed if moment(node["updatedAt"]) >= since]
            cursor = page.cursor if len(recent) == len(listed) else None
            open_ids = [node["id"] for node in recent if node["state"] == "OPEN"]
            yield PullPage(self._pulls(recent, open_ids), cursor)
            if cursor is None:
                return

    def one(self, full_path: str, number: int) -> Pull | None:
        owner, _, name = full_path.partition("/")
        answer = self._with_teams_if_allowed(
            lambda allowed: self._graph.query(allowed.one, owner=owner, name=name, number=number)
        )
        node = (answer.data["repository"] or {}).get("pullRequest")
        return self._pulls([node], [node["id"]])[0] if node else None

    def _next_readable(self, repo: ListedRepo, since: int, cursor: str | None) -> Page:
        """Returns the next page. It steps over a pull request that fails even by itself."""
        most = min(_MOST_IN_A_REFRESH if since else 100, repo.pull_count or 1)
        # A closed one matters only where it may have been stored while it was open.
        states = None if since else ["OPEN", "MERGED"]

        def page_of(query: Query, most: int) -> Page:
            return self._graph.page(
                query, ("node", "pullRequests"), cursor, most, id=repo.handle, states=states
            )

        def full_page(most: int) -> Page:
            return self._with_teams_if_allowed(lambda allowed: page_of(allowed.page, most))

        skipped = 0
        while True:
            try:
                return full_page(most)
            except TooSlowError:
                if (skipped := skipped + 1) > _MOST_SKIPPED:
                    raise
            bare = page_of(queries.PULL_TIMES, 1)
            # GitHub answers again, so the failure may have been an outage that has just ended.
            with suppress(TooSlowError):
                return full_page(1)
            if bare.cursor is None:
                return bare._replace(connection={"nodes": [None]})
            cursor, self._state.unreadable_pulls = bare.cursor, self._state.unreadable_pulls + 1

    def _with_teams_if_allowed(self, ask: Callable[[queries.PullQueries], Result]) -> Result:
        """Asks for the teams that should review, and without them if the token lacks read:org."""
        if self._sees_teams:
            with suppress(RefusalError):
                return ask(queries.PULLS)
        result = ask(queries.PULLS_WITHOUT_TEAMS)
        self._sees_teams = False
        return result

    def _pulls(self, nodes: Sequence[Node], ids_needing_files: Sequence[str]) -> list[Pull]:
        files = dict(zip(ids_needing_files, self._files(ids_needing_files), strict=True))
        reviews = self._reviews(
            {node["id"]: node["reviews"] for node in nodes if node["reviews"] and node["state"] != "CLOSED"}
        )
        return [_pull(node, files.get(node["id"], []), reviews.get(node["id"], [])) for node in nodes]

    def _reviews(self, first_pages: Mapping[str, Node]) -> dict[str, list[Node]]:
        """A pull request whose further reviews take too long to list is kept with its first ones."""
        with suppress(TooSlowError):
            return self._graph.completed(queries.MORE_REVIEWS, first_pages)
        found: dict[str, list[Node]] = {}
        skipped = 0
        for id_, page in first_pages.items():
            try:
                found |= self._graph.completed(queries.MORE_REVIEWS, {id_: page})
            except TooSlowError:
                if (skipped := skipped + 1) > _MOST_SKIPPED:
                    raise
                found[id_] = nodes_of(page)
        return found

    def _files(self, ids: Sequence[str]) -> Iterator[list[Node]]:
        """A pull request whose files take too long to list is kept without them."""
        done = skipped = 0
        while done < len(ids):
            try:
                for node in self._graph.by_id(queries.FILES, ids[done:]):
                    done += 1
                    yield nodes_of((node or {}).get("files"))
            except TooSlowError:
                done, skipped = done + 1, skipped + 1
                if skipped > _MOST_SKIPPED:
                    raise
                yield []


def _pull(node: Node, files: Sequence[Node], reviews: Sequence[Node]) -> Pull:
    asked = [each["requestedReviewer"] or {} for each in nodes_of(node["reviewRequests"])]
    return Pull(
        number=node["number"],
        state=PullState(node["state"].lower()),
        updated_at=moment(node["updatedAt"]),
        title=node["title"],
        author=_actor(node["author"]),
        labels=[label["name"] for label in nodes_of(node["labels"])],
        created_at=moment(node["createdAt"]),
        merged_at=moment(node["mergedAt"]) or None,
        base=node["baseRefName"],
        merge_sha=(node["mergeCommit"] or {}).get("oid"),
        commits=[
            (each["commit"]["oid"], each["commit"]["messageHeadline"]) for each in nodes_of(node["commits"])
        ],
        files=[file["path"] for file in files],
        asked=[account for each in asked if (account := _actor(each))],
        asked_teams=[each["slug"] for each in asked if "slug" in each],
        reviews=[
            Review(reviewer, moment(each["submittedAt"]), each["state"] == "APPROVED")
            for each in reviews
            if each["state"] != "PENDING" and (reviewer := _actor(each["author"]))
        ],
        are_reviews_known=node["reviews"] is not None,
    )


def _actor(node: Node | None) -> Account | None:
    if not node or not node.get("databaseId") or node["login"] == "ghost":
        return None
    if node["__typename"] == "Bot":
        return Account(node["databaseId"], f"{node['login']}[bot]", is_bot=True)
    if node["__typename"] == "Mannequin" and not node["claimant"]:
        # Its login is from another server. Here that may be a stranger's, so it is only a name.
        return Account(node["databaseId"], "", node["login"])
    return user_account(node.get("claimant") or node)
