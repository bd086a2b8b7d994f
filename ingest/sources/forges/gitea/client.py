"""Reads one organization on a Gitea or Forgejo server."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from itertools import count
from typing import Any
from urllib.parse import quote

import httpx2

from domain.forges import Account, ListedRepo, Pull, PullState, Readers, Review, Staff, Team, Visibility
from ingest.options import ForgeAccess
from ingest.sources.forges.forge import AbsentError, ForgeError, PullPage, RefusalError, Wait
from ingest.sources.forges.http import Server, moment

Json = dict[str, Any]

_PAGE = 50
_AT_ONCE = 4
_MOST_FILES = _MOST_COMMITS = 100
_BARE_COMMITS = {"stat": "false", "files": "false", "verification": "false"}
_NO_STAFF = "An owner's token, with read:organization (no teams, and private repositories stay closed)"
_NO_READERS = "An owner's token, with read:repository (private repositories stay closed)"
_NO_STANDING = "A site admin's token (accounts that may have been deactivated see nothing private)"


class Gitea:
    def __init__(self, access: ForgeAccess, organization: str, wait: Wait | None) -> None:
        self._server, self._token = Server(f"{access.url}/api/v1/", wait), access.token
        self._url, self._name, self._organization = access.url, organization, f"orgs/{quote(organization)}"
        self.state = self._server.state
        self._pool = ThreadPoolExecutor(_AT_ONCE)
        self._users: dict[int, Json] = {}
        self._is_behind_sign_in: bool | None = None
        self._for_members_only: set[int] = set()  # the public repositories of a private organization
        self._team_members = cache(lambda id_: self._accounts(f"teams/{id_}/members"))

    def repositories(self) -> list[ListedRepo]:
        try:
            found = list(self._all(f"{self._organization}/repos"))
        except AbsentError:
            raise ForgeError(f"the server shows no organization called {self._name} to this token") from None
        return list(self._pool.map(self._listed, {each["id"]: each for each in found}.values()))

    def repository(self, handle: str) -> ListedRepo | None:
        try:
            return self._listed(self._get(f"repositories/{handle}"))
        except AbsentError:
            return None

    def staff(self) -> Staff | None:
        try:
            listed = list(self._all(f"{self._organization}/teams"))
            members = self._accounts(f"{self._organization}/members")
            # Each is secret, since Gitea shows who is in a team only to that team and the owners.
            teams = [
                Team(each["name"].lower(), each["name"], True, self._team_members(each["id"]))
                for each in listed
            ]
        except RefusalError:
            self.state.missing.add(_NO_STAFF)
            return None
        owning = (each["id"] for each in listed if each["permission"] == "owner")
        return Staff(members, [owner for id_ in owning for owner in self._team_members(id_)], teams)

    def readers(self, repos: Sequence[ListedRepo], staff: Staff | None) -> dict[int, Readers]:
        def read(repo: ListedRepo) -> Readers | None:
            try:
                return self._readers(repo, staff)
            except RefusalError:
                self.state.missing.add(_NO_READERS)
                return None

        return {
            repo.id: found for repo, found in zip(repos, self._pool.map(read, repos), strict=True) if found
        }

    def deactivated(self, accounts: Collection[Account], repos: Sequence[ListedRepo]) -> set[int]:
        """Gitea tells only a site admin. To any other token, every account but its own looks inactive."""
        doubted = {each.login: each.id for each in accounts if not self._users[each.id].get("active", True)}
        if not doubted or len(accounts) - len(doubted) > 1:
            return set(doubted.values())
        for login in self._active_logins(repos):
            doubted.pop(login, None)
            if not doubted:
                return set()
        self.state.missing.add(_NO_STANDING)
        return set(doubted.values())

    def _active_logins(self, repos: Sequence[ListedRepo]) -> Iterator[str]:
        """Yields the logins in two lists that leave inactive accounts out: the site map, and reviewers."""
        for page in count(1):
            site_map = self._server.public_text(f"{self._url}/explore/users/sitemap-{page}.xml")
            if not (logins := re.findall(r"/([^/<]+)</loc>", site_map)):
                break
            yield from logins
        for repo in repos:
            with suppress(RefusalError):
                yield from (user["login"] for user in self._get(f"repos/{repo.full_path}/reviewers") or ())

    def confirmed_addresses(self) -> Mapping[int, set[str]]:
        """Gitea takes only an activated address as a primary one. A site admin is shown the others too."""
        addresses = defaultdict(set)
        try:
            for each in self._all("admin/emails"):
                if each["verified"] and each["user_id"] in self._users:
                    addresses[each["user_id"]].add(each["email"])
        except RefusalError:
            # It shows a made-up address for somebody who keeps theirs private.
            return {
                id_: {user["email"]} for id_, user in self._users.items() if "@noreply." not in user["email"]
            }
        return addresses

    def pulls(self, repo: ListedRepo, since: int, cursor: str | None) -> Iterator[PullPage]:
        path = f"repos/{repo.full_path}/pulls"
        for page in count(int(cursor or 1)):
            listed = self._get(path, state="all", sort="recentupdate", limit=_PAGE, page=page) or []
            recent = [each for each in listed if each and moment(each["updated_at"]) >= since]
            is_last = not recent or len(recent) < sum(map(bool, listed))
            pulls = list(self._pool.map(partial(self._listed_pull, path), recent))
            yield PullPage(pulls, None if is_last else str(page + 1))
            if is_last:
                return

    def pull(self, full_path: str, number: int) -> Pull | None:
        path = f"repos/{full_path}/pulls/{number}"
        try:
            return _pull(self._get(path), self._reviews(path))._replace(files=self._files(path))
        except AbsentError:
            return None

    def authors(self, repo: ListedRepo, shas: Sequence[str]) -> dict[str, Account]:
        def author(sha: str) -> Account | None:
            with suppress(RefusalError):
                return _account(
                    self._get(f"repos/{repo.full_path}/git/commits/{sha}", **_BARE_COMMITS)["author"]
                )
            return None

        return {sha: found for sha, found in zip(shas, self._pool.map(author, shas), strict=True) if found}

    def git_password(self) -> str:
        return self._token

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
        self._server.close()

    def _get(self, path: str, **parameters: Any) -> Any:
        return self._fetch(path, parameters).json()

    def _fetch(self, path: str, parameters: Json) -> httpx2.Response:
        server = self._server
        return server.patiently(lambda: server.send("GET", path, f"token {self._token}", params=parameters))

    def _all(self, path: str, most: int | None = None, **parameters: Any) -> Iterator[Json]:
        """A server may hold its pages to any size, and some lists come whole whatever page is asked for."""
        seen, previous = 0, None
        for page in count(1):
            response = self._fetch(path, {**parameters, "limit": _PAGE, "page": page})
            if not (items := response.json()) or items == previous:
                return
            yield from items
            seen, previous = seen + len(items), items
            if seen >= min(int(response.headers.get("x-total-count") or 1 << 30), most or 1 << 30):
                return

    def _accounts(self, path: str) -> list[Account]:
        users = [user for user in self._all(path) if not user.get("prohibit_login")]
        self._users |= {user["id"]: user for user in users}
        return [account for user in users if (account := _account(user))]

    def _listed(self, repo: Json) -> ListedRepo:
        path, head, latest = f"repos/{repo['full_name']}", "", list[Json]()
        # The listing shows a push only after a while, so the branch is asked for. A damaged one is refused.
        with suppress(RefusalError):
            if not repo["empty"]:
                head = self._get(f"{path}/branches/{quote(repo['default_branch'])}")["commit"]["id"]
                if repo["has_pull_requests"]:
                    latest = self._get(f"{path}/pulls", state="all", sort="recentupdate", limit=1) or []
        return ListedRepo(
            id=repo["id"],
            handle=str(repo["id"]),
            full_path=repo["full_name"],
            visibility=self._visibility(repo),
            is_fork=repo["fork"],
            is_archived=repo["archived"],
            pushed_at=moment(repo["updated_at"]),
            version=f"{repo['updated_at']} {repo['default_branch']} {head}",
            pulls_updated_at=max((moment(each["updated_at"]) for each in latest if each), default=0),
        )

    def _visibility(self, repo: Json) -> Visibility:
        owner = repo["owner"].get("visibility")
        if repo["private"]:
            return Visibility.PRIVATE
        if owner not in ("public", "limited"):
            self._for_members_only.add(repo["id"])
            return Visibility.PRIVATE
        if owner == "public" and self._is_behind_sign_in is None:
            self._is_behind_sign_in = not self._server.shows_to_anybody(f"repos/{repo['full_name']}")
        return Visibility.PUBLIC if owner == "public" and not self._is_behind_sign_in else Visibility.INTERNAL

    def _readers(self, repo: ListedRepo, staff: Staff | None) -> Readers:
        accounts = self._accounts(f"repos/{repo.full_path}/collaborators")
        for team in self._all(f"repos/{repo.full_path}/teams"):
            code = (team.get("units_map") or {}).get("repo.code", "none")
            if team["permission"] in ("owner", "admin") or code != "none":
                accounts += self._team_members(team["id"])
        is_for_members = repo.id in self._for_members_only or repo.visibility is Visibility.INTERNAL
        if staff and is_for_members and repo.belongs_to(self._name):
            accounts += [each for each in staff.members if not self._users[each.id].get("restricted")]
        return Readers(list(dict.fromkeys(accounts)))

    def _listed_pull(self, pulls_path: str, pull: Json) -> Pull:
        """Returns an open pull request with its files, a merged one with its commits, a closed one bare."""
        path, state = f"{pulls_path}/{pull['number']}", _state_of(pull)
        if state is PullState.CLOSED:
            return Pull(pull["number"], state, moment(pull["updated_at"]))
        reviewed = _pull(pull, self._reviews(path))
        if state is PullState.MERGED:
            return reviewed._replace(commits=self._commits(path))
        return reviewed._replace(files=self._files(path))

    def _reviews(self, pull_path: str) -> list[Json]:
        return sorted(self._all(f"{pull_path}/reviews"), key=lambda each: each["id"])

    def _commits(self, pull_path: str) -> list[tuple[str, str]]:
        # The branch that it came from may be gone, here and for its files.
        with suppress(RefusalError):
            commits = list(self._all(f"{pull_path}/commits", _MOST_COMMITS, **_BARE_COMMITS))
            return [(each["sha"], each["commit"]["message"].partition("\n")[0]) for each in reversed(commits)]
        return []

    def _files(self, pull_path: str) -> list[str]:
        with suppress(RefusalError):
            return [file["filename"] for file in self._all(f"{pull_path}/files", _MOST_FILES)]
        return []


def _state_of(pull: Json) -> PullState:
    return PullState.MERGED if pull["merged"] else PullState(pull["state"])


def _pull(pull: Json, reviews: Sequence[Json]) -> Pull:
    """Gitea lists the requests for a review among the reviews."""
    latest = {_account(each["user"]): each["state"] for each in reviews if each["state"] != "PENDING"}
    return Pull(
        number=pull["number"],
        state=_state_of(pull),
        updated_at=moment(pull["updated_at"]),
        title=pull["title"],
        author=_account(pull["user"]),
        labels=[label["name"] for label in pull["labels"] or ()],
        created_at=moment(pull["created_at"]),
        merged_at=moment(pull["merged_at"]) or None,
        base=pull["base"]["ref"],
        merge_sha=pull["merge_commit_sha"],
        asked=[account for account, last in latest.items() if account and last == "REQUEST_REVIEW"],
        asked_teams=[each["team"]["name"].lower() for each in reviews if each.get("team")],
        reviews=[
            Review(
                reviewer, moment(each["submitted_at"]), each["state"] == "APPROVED" and not each["dismissed"]
            )
            for each in reviews
            if each["state"] not in ("PENDING", "REQUEST_REVIEW") and (reviewer := _account(each["user"]))
        ],
    )


def _account(user: Json | None) -> Account | None:
    """A deleted user and the one that runs Actions have ids below 1."""
    return (
        Account(user["id"], user["login"], user.get("full_name") or "") if user and user["id"] > 0 else None
    )
