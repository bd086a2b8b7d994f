"""When each tag was made, and what its message says."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from domain.git.log import decode
from domain.months import DAY
from ingest.sources.git.command import Git
from ingest.sources.git.reading.objects import read_objects

_SIGNED_AT = re.compile(rb"^(?:tagger|committer) .*> (\d{1,11}) ", re.M)
# A tag that is made later than this after its commit records an old release.
_PROMPTLY = 30 * DAY


class TagFacts(NamedTuple):
    at: int | None
    message: str


def tag_facts(git: Git, tags: Mapping[str, str], annotated: Mapping[str, str]) -> dict[str, TagFacts]:
    """`tags` maps each tag's name to its commit, and `annotated` to its tag object."""
    commits = read_objects(git, set(tags.values()), "commit")
    objects = read_objects(git, set(annotated.values()), "tag")
    facts = {}
    for name, sha in tags.items():
        header, _, message = objects.get(annotated.get(name, ""), b"").partition(b"\n\n")
        committed, tagged = _signed_at(commits.get(sha, b"")), _signed_at(header)
        is_prompt = committed and tagged and 0 < tagged - committed < _PROMPTLY
        facts[name] = TagFacts(
            tagged if is_prompt else committed, decode(message).partition("-----BEGIN ")[0]
        )
    return facts


def _signed_at(header: bytes) -> int | None:
    return int(found[1]) if (found := _SIGNED_AT.search(header)) else None
