"""Who could take some files over."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from answers.questions.advice.staff import folder_key
from answers.questions.ownership.files import File, Holdings, by_folder
from answers.resolving.subjects import stepped_back
from answers.results.bus_factor import Learner
from answers.snapshot.directory import Person
from answers.snapshot.path_tree import folder_of
from domain.git.work import LASTING, RECENT, Part, faded, is_active
from domain.index.postings import Records

_SMALL_EDIT = 50  # lines
_REVIEW_PART = 0.5
_ALREADY_GIVEN = 3  # somebody's claim is divided by one more than this for each folder that they have
_FURTHER_OUT = 0.2  # what is left of a claim for each step outwards


@dataclass
class _Familiarity:
    amount: float = 0
    changes: int = 0  # the most to any one file or folder
    lines: int = 0
    has_reviewed: bool = False

    @property
    def is_enough(self) -> bool:
        return self.changes > 1 or self.lines > _SMALL_EDIT


class _Offer(NamedTuple):
    claim: float
    works_in: str | None
    has_reviewed: bool


def best_placed(holdings: Holdings, files: Sequence[File], besides: Collection[Person]) -> list[Person]:
    """Active people with more than one small edit to the files, by their recent work and reviews."""
    work = holdings.snapshot.reads.derived.work_at(holdings.history, [file.path for file in files])
    able = _able(holdings, work.values(), {*besides, *_stepped_back(holdings, files)})
    return sorted(able, key=lambda person: (-round(able[person].amount, 6), person.name))


def held_alone(
    holdings: Holdings, files: Sequence[File], holder: Person | None, top: str = ""
) -> dict[str, list[File]]:
    """By folder, those of which nobody else who is active is a main author. With no holder, nobody at all."""
    others = holdings.active - {holder}
    theirs = [
        file
        for file in files
        if others.isdisjoint(file.authors) and (holder is None or holder in file.authors)
    ]
    return by_folder(theirs, top)


def successors(
    holdings: Holdings, groups: Mapping[str, Sequence[File]], holder: Person | None
) -> dict[str, Learner]:
    """For the files of each folder. The folders are shared out, where several people know them."""
    snapshot = holdings.snapshot
    # Nobody learns a folder from what may be their own other account.
    doubts = [doubt[:2] for doubt in snapshot.reads.doubts() if holder and holder.id in doubt[:2]]
    besides = {holder, *(snapshot.people.get(id_) for pair in doubts for id_ in pair)}
    keys = {file.path for own in groups.values() for file in own}
    work = snapshot.reads.derived.work_at(
        holdings.history, keys.union(folder_key(each) for folder in groups for each in _outwards(folder))
    )
    offers = {
        folder: _offers(holdings, work, folder, files, besides | _stepped_back(holdings, files))
        for folder, files in groups.items()
    }
    given, chosen = Counter[Person](), {}
    # A folder that only one person knows must not wait until they are taken.
    rivals = {
        folder: sum(offer.works_in in (None, folder) for offer in own.values())
        for folder, own in offers.items()
    }
    for folder in sorted(offers, key=lambda each: rivals[each] != 1):
        if own := offers[folder]:
            person = max(
                own,
                key=lambda each: (round(own[each].claim / (1 + _ALREADY_GIVEN * given[each]), 9), each.name),
            )
            given[person] += 1
            chosen[folder] = Learner(
                person=snapshot.person_ref(person),
                works_in=own[person].works_in,
                has_reviewed=own[person].has_reviewed,
            )
    return chosen


def _offers(
    holdings: Holdings,
    work: Mapping[str, Records],
    folder: str,
    files: Sequence[File],
    besides: Collection[Person | None],
) -> dict[Person, _Offer]:
    """Each person by their nearest work: on the files, in their folder, or in one around it."""
    rings: dict[str | None, list[str]] = {None: [file.path for file in files]}
    rings |= {each: [folder_key(each)] for each in _outwards(folder)}
    offers: dict[Person, _Offer] = {}
    for step, (place, keys) in enumerate(rings.items()):
        able = _able(holdings, (work[key] for key in keys if key in work), besides)
        most = max((own.amount for own in able.values()), default=0) or 1
        for person, own in able.items():
            offers.setdefault(person, _Offer(own.amount / most * _FURTHER_OUT**step, place, own.has_reviewed))
    return offers


def _stepped_back(holdings: Holdings, files: Sequence[File]) -> set[Person]:
    return stepped_back(holdings.snapshot, holdings.repo, [file.path for file in files])


def _outwards(folder: str) -> list[str]:
    return [folder, *_outwards(folder_of(folder))] if folder else [""]


def _able(
    holdings: Holdings, work: Iterable[Records], besides: Collection[Person | None]
) -> dict[Person, _Familiarity]:
    known, newest = defaultdict[Person, _Familiarity](_Familiarity), holdings.history.last_at
    for rows in work:
        amounts = rows["recent"] * faded(rows["last_at"], newest, RECENT)
        amounts += rows["lasting"] * faded(rows["last_at"], newest, LASTING) / 10
        changes = Counter[Person]()
        columns = rows[["identity", "part", "real_changes", "lines", "last_at"]].tolist()
        for (identity_id, part, count, lines, last_at), amount in zip(columns, amounts.tolist(), strict=True):
            person = holdings.snapshot.people.by_identity.get(identity_id)
            if person and person in holdings.active and person.can_be_asked and person not in besides:
                is_review, own = part in (Part.REVIEWED, Part.MERGED), known[person]
                changes[person] += count
                own.amount += amount * (_REVIEW_PART if is_review else 1)
                own.changes, own.lines = (
                    max(own.changes, changes[person]),
                    own.lines + lines * (not is_review),
                )
                own.has_reviewed |= part == Part.REVIEWED and is_active(last_at, newest)
    return {person: own for person, own in known.items() if own.is_enough}
