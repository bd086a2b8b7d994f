"""Keeps a bare clone of each URL: its default branch and its tags."""

import base64
import hashlib
import os
import re
import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

from domain.git.remotes import without_secrets
from ingest.sources.git.branches import USUAL_BRANCHES
from ingest.sources.git.command import Git, GitError, GitTimeoutError

PROTOCOLS = ("https", "http", "ssh", "git", "file")
_BRANCH = "refs/heads/default"
_REDIRECT_STATUS = re.compile(r"\b30[12378]\b")
# Git exits with the same status for every failure. But it turns to the last credential helper only when it
# has no credentials, or those that it had were refused. So ours leaves a file behind, and gives nothing.
_LAST_HELPER = '!f() { [ "$1" = store ] || : >"$UNAUTHENTICATED_FILE"; }; f'


@dataclass(frozen=True)
class Fetch:
    url: str = field(repr=False)  # it may hold a password
    follows_redirects: bool = False
    token: str = field(default="", repr=False)  # a forge's


def clone_folder(data_dir: Path, url: str) -> Path:
    readable = re.sub(r"[^\w.-]+", "-", url.rstrip("/").rpartition("/")[2].removesuffix(".git"))[:40]
    return data_dir / "clones" / f"{readable}-{hashlib.sha256(url.encode()).hexdigest()[:12]}.git"


def update_clone(folder: Path, fetch: Fetch, timeout: int) -> str:
    """Returns the default branch's name. A password or token is in no argument, file or message."""
    url = without_secrets(fetch.url)
    with tempfile.TemporaryDirectory(prefix="whoworked-") as scratch:
        unauthenticated = Path(scratch) / "unauthenticated"
        environment = {
            "GIT_ALLOW_PROTOCOL": ":".join(PROTOCOLS),
            "GIT_DEFAULT_REF_FORMAT": "files",
            "UNAUTHENTICATED_FILE": str(unauthenticated),
            **_as_environment(_settings(fetch, url)),
        }
        try:
            return _fetch(Git(folder, timeout, environment), folder, url)
        except GitError as error:
            cause = str(error)
        if unauthenticated.exists() and fetch.token:
            cause = f"the token may not read its contents ({cause})"
        elif unauthenticated.exists():
            cause = f"authentication failed; give git a credential helper or an ssh key for it ({cause})"
        elif not fetch.token and not fetch.follows_redirects and _REDIRECT_STATUS.search(cause):
            cause = (
                "it has moved, and a source added from Slack follows no redirect. Add its clone URL "
                f"({cause})"
            )
    for secret in _secrets_in(fetch):
        cause = cause.replace(secret, "***")
    raise GitError(cause)


def _settings(fetch: Fetch, url: str) -> dict[str, str]:
    """Returns git's configuration for the fetch. `url` is the fetch's, without its secrets."""
    settings = {
        "gc.autoDetach": "false",
        "maintenance.autoDetach": "false",
        "credential.helper": _LAST_HELPER,
    }
    if url != fetch.url:
        settings[f"url.{fetch.url}.insteadOf"] = url
    if not fetch.follows_redirects:
        # Only a setting for this very URL overrules whatever the user's own configuration says.
        settings["http.followRedirects"] = "false"
        settings |= {f"http.{address}.followRedirects": "false" for address in _addresses_to_try(url)}
    if fetch.token:
        settings[f"http.{url}.extraHeader"] = f"Authorization: Basic {_basic_credentials(fetch.token)}"
    return settings


def _basic_credentials(token: str) -> str:
    return base64.b64encode(f"x-access-token:{token}".encode()).decode()


def _fetch(git: Git, folder: Path, url: str) -> str:
    # The operator has named this very repository, so it is trusted whoever owns it.
    trust_options = ["--upload-pack=git -c 'safe.directory=*' upload-pack"] if url.startswith("file:") else []
    url, listing = _list_branches(git, url, trust_options)
    heads = {name: sha for sha, _, name in (line.partition("\t") for line in listing.splitlines())}
    default = re.findall(r"^ref: (\S+)\tHEAD$", listing, re.M)
    usual = (*default, "HEAD", *(f"refs/heads/{name}" for name in USUAL_BRANCHES), *heads)
    branch = next((name for name in usual if name in heads and not heads[name].startswith("ref:")), None)
    # One ingest reads a source at a time, so these were left by one that was killed.
    for leftover in (*folder.rglob("*.lock"), *folder.glob("objects/pack/tmp_*")):
        leftover.unlink()
    folder.mkdir(parents=True, exist_ok=True)
    if not any(folder.glob("objects/*/*")):
        # An empty remote does not show its kind of hash, so that is settled with the first objects.
        shutil.rmtree(folder)
        folder.mkdir()
        hashes = "sha256" if branch and len(heads[branch]) == 64 else "sha1"
        git.run(
            "init", "-q", "--bare", "--template=", f"--object-format={hashes}", "--initial-branch=default"
        )
    if branch is None:
        git.run("update-ref", "-d", _BRANCH)
        return ""
    options = ("--quiet", "--prune", "--update-shallow", "--no-write-fetch-head", "--no-recurse-submodules")
    git.run("fetch", *options, *trust_options, "--", url, f"+{branch}:{_BRANCH}", "+refs/tags/*:refs/tags/*")
    return "" if branch == "HEAD" else branch.removeprefix("refs/heads/")


def _addresses_to_try(url: str) -> list[str]:
    """GitLab redirects a project's own address to the one that ends in `.git`, so that one comes second."""
    return [url, f"{url}.git"] if url.startswith("http") and not url.endswith(".git") else [url]


def _list_branches(git: Git, url: str, trust_options: list[str]) -> tuple[str, str]:
    """Returns the address that answered, and its listing. If none does, the first one's error counts."""
    errors = []
    for address in _addresses_to_try(url):
        try:
            return address, git.text(
                "ls-remote", "--symref", *trust_options, "--", address, "HEAD", "refs/heads/*"
            )
        except GitError as error:
            errors.append(error)
            if isinstance(error, GitTimeoutError):
                break
    raise errors[0]


def _as_environment(settings: dict[str, str]) -> dict[str, str]:
    """Adds to any settings that the user passes the same way."""
    inherited = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    environment = {"GIT_CONFIG_COUNT": str(inherited + len(settings))}
    for number, (key, value) in enumerate(settings.items(), inherited):
        environment |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    return environment


def _secrets_in(fetch: Fetch) -> set[str]:
    parts = urlsplit(fetch.url)
    password = parts.password or (parts.username if parts.scheme.startswith("http") else None)
    secrets = {form for text in (password, parts.query) if text for form in (text, unquote(text))}
    if fetch.token:
        secrets |= {fetch.token, _basic_credentials(fetch.token)}
    return secrets
