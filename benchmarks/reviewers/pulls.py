"""Serves saved GitHub pull requests from the stand-in, so that they are read as a connected forge's are."""

import json
import subprocess
from collections import Counter, defaultdict
from datetime import datetime
from pathlib import Path

from benchmarks.cuts import git
from benchmarks.reviewers.questions import Reviewed
from tests.support.forges.github import FakeGitHub
from tests.support.forges.model import Pull


def _moment(text: str) -> int:
    return int(datetime.fromisoformat(text).timestamp())


def serve_until(
    github: FakeGitHub, folder: Path, repo: Path, scratch: Path, until: int
) -> tuple[list[Reviewed], list[Reviewed]]:
    """`scratch` is the repository as it was then. Returns the reviewed changes before and after."""
    saved = [json.loads(file.read_bytes()) for file in folder.glob("*.json")]
    merged = sorted(
        (each for each in saved if each["pull"].get("merged_at") and each["pull"]["user"]),
        key=lambda each: each["pull"]["merged_at"],
    )
    users, senders, earlier, later = {}, defaultdict(Counter), [], []

    def user(facts: dict):
        if facts["id"] not in users:
            users[facts["id"]] = github.user(facts["login"], is_bot=facts.get("type") == "Bot")
        return users[facts["id"]]

    served = github.repository(github.organization("measured", [github.user("owner")]), "repo", scratch)
    for each in merged:
        pull, at = each["pull"], _moment(each["pull"]["merged_at"])
        reviews = [
            (user(event["user"]), event["state"].upper())
            for event in each["events"]
            if event["event"] == "reviewed" and event.get("user")
        ]
        commits = [event for event in each["events"] if event["event"] == "committed"]
        author = user(pull["user"])
        others = [
            f"@{login}" for login in {who.login for who, _ in reviews if who is not author and not who.is_bot}
        ]
        if at < until:
            subjects = [(commit["sha"], commit["message"].partition("\n")[0]) for commit in commits]
            base = git(scratch, "symbolic-ref", "--short", "HEAD")
            served.pulls.append(
                Pull(
                    pull["number"],
                    pull["title"],
                    author,
                    at,
                    merge=pull.get("merge_commit_sha"),
                    commits=subjects,
                    reviews=reviews,
                    base=base,
                )
            )
            earlier += [Reviewed(f"@{author.login}", [], others)] if others else []
            for commit in commits:
                senders[commit["author"]["email"]][author] += 1
        elif others:
            later.append(
                Reviewed(f"@{author.login}", _files(repo, [commit["sha"] for commit in commits]), others)
            )
    # The data has no links from addresses to accounts. Whoever sent most of an address's commits stands in.
    for email, counts in senders.items():
        counts.most_common(1)[0][0].commits_as += (email,)
    return earlier, later


def _files(repo: Path, shas: list[str]) -> list[str]:
    try:
        return (
            sorted(
                set(git(repo, "show", "--format=", "--name-only", "--no-renames", *shas).splitlines()) - {""}
            )
            if shas
            else []
        )
    except subprocess.CalledProcessError:
        return []
