"""Questions that are drawn from random commits, so that the large and the busy come up most."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks import organization
from storage.database import Database
from storage.git import activity
from storage.git.histories import History, all_histories, paths_of
from storage.people.identities import identity_rows, people_rows

QUESTIONS = 200


class Sample(NamedTuple):
    history: History
    author: str
    words: list[str]
    paths: list[str]


def draw_samples(url: str, rng: random.Random) -> list[Sample]:
    database, samples = Database(url), []
    with database.read() as connection:
        histories = all_histories(connection)
        paths: dict[int, dict[int, str]] = {}
        while len(samples) < QUESTIONS:
            [history] = rng.choices(histories, [each.size for each in histories])
            [commit] = activity.commits_by_id(connection, [history.end_id - 1 - rng.randrange(history.size)])
            if history.id not in paths:
                paths[history.id] = {row.id: row.path for row in paths_of(connection, history.id)}
            touched = [paths[history.id][id_] for *_, id_ in activity.paths_edited(connection, [commit.id])][
                :10
            ]
            [author] = identity_rows(connection, [commit.author_id])
            if touched and "[bot]" not in author.name:
                samples.append(Sample(history, author.name, commit.subject.split()[1:3], touched))
    database.close()
    return samples


def all_names(url: str) -> list[str]:
    database = Database(url)
    with database.read() as connection:
        names = sorted(name for name, _ in people_rows(connection).values())
    database.close()
    return names


def _traced(samples: list[Sample]) -> Iterator[str]:
    for number, sample in enumerate(samples):
        path = sample.paths[0]
        for name, error in organization.functions_in(path)[:1]:
            trace = f'File "/srv/app/{path}", line 3, in {name}'
            yield f"/who-knows {(f'I keep getting `{error}`', f'{name}()', trace)[number % 3]}"


def _reports(samples: list[Sample]) -> Iterator[str]:
    """Bug reports of 4,000 characters: a title, a trace, and prose in the words of the same organization."""
    rng = random.Random("reports")
    for sample in samples:
        frames = [
            f'  File "/srv/app/{path}", line 3, in {name}'
            for path in sample.paths[:3]
            for name, _ in organization.functions_in(path)[:1]
        ]
        prose = [
            f"When the {' and the '.join(organization.vocabulary().picks(rng, 5))} fails." for _ in range(80)
        ]
        yield "/who-knows " + " ".join([*sample.words, "is broken.", *frames, *prose])[:4000]


def questions_by_kind(samples: list[Sample]) -> dict[str, list[str]]:
    largest = max(samples, key=lambda each: each.history.size).history
    return {
        "/who-worked-on repo": [f"/who-worked-on {each.history.repo}" for each in samples],
        "/contributor": [f"/contributor {each.author}" for each in samples],
        "/who-worked-on folder": [
            f"/who-worked-on {each.history.repo} {each.paths[0].rpartition('/')[0]}" for each in samples
        ],
        "/who-knows file": [f"/who-knows {each.paths[0]} in {each.history.repo}" for each in samples],
        "/who-knows topic": [f"/who-knows {' '.join(each.words)}" for each in samples],
        "/who-knows topic in repo": [
            f"/who-knows {' '.join(each.words)} in {each.history.repo}" for each in samples
        ],
        "/who-knows topic with path: in the largest": [
            f"/who-knows {' '.join(each.words)} repo:{largest.repo} path:{each.paths[0].partition('/')[0]}"
            for each in samples
            if each.history.id == largest.id
        ],
        "traced": list(_traced(samples)),
        "a bug report": list(_reports(samples)),
        "a month's digest": [
            f"/contributor-digest {each.history.repo} {2023 + at // 12 % 3}-{at % 12 + 1:02}"
            for at, each in enumerate(samples)
        ],
        "/who-should-review": [
            f"/who-should-review {each.history.repo} {' '.join(each.paths)}" for each in samples
        ],
    }
