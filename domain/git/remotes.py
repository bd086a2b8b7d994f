"""Git addresses, and the repository names and web pages that follow from them."""

import re
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from domain.repositories import Address

_SCP_STYLE = re.compile(r"([\w.-]+)@([\w.-]+):(?!//)(.+)")
_URL_CREDENTIALS = re.compile(r"(?<=://)[^/\s]*@")
_URL_QUERY = re.compile(r"(://[^\s?]*)(?:\?[^\s'\"]*)?")
_FORGE_VIEW = re.compile(r"/(?:-/)?(?:tree|blob|blame|commits|raw)/")
_HOST_AND_PATH = re.compile(r"(?:[\w-]+\.)+(?:[a-zA-Z]{2,}|\d+)(?::\d+)?/[^/]")
_PAGE_WITHIN = re.compile(
    r"(https?://[^/]+/.+?)/-/|(https?://[^/]+/[^/]+/[^/]+)/(?:tree|blob|blame|commits?|pulls?|src/branch)/"
)
_MOST_BRANCH_PARTS = 30  # between the slashes of a branch's name
_WEB_PORTS = {"http": 80, "https": 443}
# These show a commit at `/commit/<id>`.
_FORGES = {"github", "gitlab", "gitea", "forgejo", "codeberg"}
# Over ssh, each also goes by longer names: `ssh.github.com`, or an alias such as `github.com-work`.
_PUBLIC_FORGE = re.compile(
    r"(?:^|[.-])(github\.com|gitlab\.com|codeberg\.org|bitbucket\.org|dev\.azure\.com)(?:$|[._-])"
)
# `github-work` and `github.work` are aliases from somebody's ssh configuration.
_DNS_NAME = re.compile(
    r"(?:[\w-]+\.){2,}[a-z]+|\d+(?:\.\d+){3}"
    r"|[\w-]+\.(?:[a-z]{2}|com|org|net|edu|gov|dev|corp|example|internal|intranet|lan|local|test)"
)
# Parts that Azure DevOps and Bitbucket Server put in a URL for one protocol only.
_ROUTING = re.compile(r"(?<=/)_git/|^v3/(?=[^/]+/[^/]+/[^/]+$)|^scm/(?=[^/]+/[^/]+$)")


class Remote(NamedTuple):
    scheme: str
    host: str
    path: str  # without the slashes around it or `.git`
    port: int | None = None

    @property
    def short_name(self) -> str:
        """The last two parts of the path, which several repositories may share."""
        return "/".join(self.path.split("/")[-1 if self.scheme == "file" else -2 :])

    @property
    def address(self) -> Address:
        if self.scheme == "file":
            return Address("", self.short_name)
        return Address(self._real_host, without_routing(self.path))

    @property
    def web_url(self) -> str | None:
        """The project's page, on hosts that are known to show its commits."""
        host = self._real_host
        if "/" not in self.path or _FORGES.isdisjoint(host.split(".")):
            return None
        if self.scheme not in _WEB_PORTS:
            return f"https://{host}/{quote(self.path)}"
        port = "" if self.port in (None, _WEB_PORTS[self.scheme]) else f":{self.port}"
        return f"{self.scheme}://{host}{port}/{quote(self.path)}"

    @property
    def is_ssh(self) -> bool:
        return "ssh" in self.scheme

    @property
    def _real_host(self) -> str:
        """The host's public name. It is empty for an ssh alias, which nobody else can reach."""
        if not self.is_ssh:
            return self.host.removeprefix("www.")
        if public := _PUBLIC_FORGE.search(self.host):
            return public[1] if self.host.endswith(public[1]) else ""
        return self.host if _DNS_NAME.fullmatch(self.host) else ""


class PastedLocation(NamedTuple):
    remote: Remote
    paths: list[str]  # what it may point at within the repository, the likeliest first


def parse_remote(address: str) -> Remote | None:
    """Reads a URL or `user@host:path`, and returns None for anything else."""
    if scp := _SCP_STYLE.fullmatch(address):
        scheme, host, path, port = "ssh", scp[2], scp[3], None
    elif re.match(r"[A-Za-z][\w+.-]*://", address):
        try:
            parts = urlsplit(address)
        except ValueError:
            return None
        scheme, host, path = parts.scheme, parts.hostname or "", unquote(parts.path)
        port = re.search(r":([0-9]{1,5})$", parts.netloc)
    else:
        return None
    return Remote(
        scheme, host.lower(), path.strip("/").removesuffix(".git").rstrip("/"), int(port[1]) if port else None
    )


def without_routing(path: str) -> str:
    """Returns `contoso/Billing/api` for `contoso/Billing/_git/api`."""
    return _ROUTING.sub("", path)


def without_secrets(text: str) -> str:
    """Drops credentials and query strings from every URL in the text. An ssh user is no secret."""

    def user_only(found: re.Match[str]) -> str:
        over_ssh = text.endswith("ssh://", 0, found.start())
        return found[0][:-1].partition(":")[0] + "@" if over_ssh else ""

    return _URL_QUERY.sub(r"\1", _URL_CREDENTIALS.sub(user_only, text))


def clone_url(pasted: str) -> str:
    """Returns what to fetch, for an address that has lost its scheme or shows a page within a repository."""
    url = f"https://{pasted}" if _HOST_AND_PATH.match(pasted) else pasted
    within = _PAGE_WITHIN.match(url)
    return within[1] or within[2] if within else url


def pasted_location(text: str) -> PastedLocation | None:
    """The repository in a pasted address. A branch name may hold slashes, so the path is uncertain."""
    bare_host = re.match(r"(?:www\.)?[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|dev)/[^/]+/", text)
    remote = parse_remote(f"https://{text}" if bare_host else text)
    if remote is None or not remote.path:
        return None
    owner_and_name = "/".join(remote.path.split("/")[:2])
    view = _FORGE_VIEW.search(remote.path, len(owner_and_name))
    if view is None:
        path = owner_and_name if "github" in remote.host else remote.path.partition("/-/")[0]
        return PastedLocation(remote._replace(path=path), [])
    rest = remote.path[view.end() :].split("/")
    paths = ["/".join(rest[start:]) for start in range(1, min(len(rest), _MOST_BRANCH_PARTS + 1))]
    return PastedLocation(remote._replace(path=remote.path[: view.start()]), paths)
