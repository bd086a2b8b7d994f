"""Who wrote the lines that a question points to, where it is about nothing else."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from answers.evidence.message import Message
from answers.questions.advice.staff import RankedPeople
from answers.results.advice import Expert, LastActive, LinesWritten
from answers.results.assumptions import Assumption, NoBlame, UnnamedLines
from answers.results.common import PlaceRef
from answers.snapshot.directory import Person
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.clues.chat import topic_of
from domain.clues.code_names import without_code_names
from domain.clues.frames import frames_in, without_paths
from domain.source.messages import looks_like_output
from domain.terms import topic_words
from storage.git.activity import CommitRow

_EXAMPLES = 2
_MOST_OTHER_WORDS = 1


def is_about_lines(message: Message, place: PlaceRef, wants_authors: bool) -> bool:
    """For a name from code, or a file with its lines. A plain word is a topic, unless authors are wanted."""
    rest = without_paths(message.text)
    if place.lines is None or len(frames_in(message.text)) > 1 or looks_like_output(rest):
        return False
    others = topic_words(topic_of(without_code_names(rest)))
    is_plain_word = place.name is not None and [word.written for word in others] == [place.name]
    return len(others) <= _MOST_OTHER_WORDS and (wants_authors or not is_plain_word)


@dataclass
class LineAuthors:
    by_person: dict[Person, dict[CommitRow, int]]  # the number of lines from each commit. Most lines first
    size: int
    includes_the_gone: bool

    @classmethod
    def of(
        cls,
        snapshot: Snapshot,
        repo: Repo,
        place: PlaceRef,
        includes_the_gone: bool,
        assumptions: list[Assumption],
    ) -> "LineAuthors | None":
        assert repo.history
        assert place.lines
        if (lines := snapshot.reads.blame(repo.history, place.path, place.lines)) is None:
            assumptions.append(NoBlame())
            return None
        blamed: dict[Person, dict[CommitRow, int]] = defaultdict(dict)
        for commit, count in lines.items():
            # Whoever only passed over them in a mass edit did not write them.
            if not commit.is_routine:
                blamed[snapshot.people.by_identity[commit.author_id]][commit] = count
        size = place.lines[1] - place.lines[0] + 1
        unnamed = sum(sum(own.values()) for person, own in blamed.items() if not person.name)
        if 2 * unnamed > size:
            assumptions.append(UnnamedLines(lines=unnamed))
        humans = sorted(
            (each for each in blamed if each.is_human),
            key=lambda each: (-sum(blamed[each].values()), each.name),
        )
        return cls({person: blamed[person] for person in humans}, size, includes_the_gone)

    def share_of(self, person: Person) -> float:
        return sum(self.by_person[person].values()) / self.size

    def first_among(
        self, able: Sequence[Person], ranked: Sequence[Person], staff: RankedPeople
    ) -> list[Person]:
        """The writers, then those who know the file. If every writer has gone, one of the others leads."""
        writers = [person for person in self.by_person if person in able]
        around = (person for person in (*writers, *ranked[:1]) if staff.is_around(person))
        lead = None if self.includes_the_gone else next(around, None)
        return list(dict.fromkeys([*([lead] if lead else []), *writers, *ranked]))

    def experts(self, staff: RankedPeople, people: Sequence[Person]) -> dict[Person, Expert]:
        """Describes those of the people who wrote some of the lines."""
        return {person: self._expert(staff, person) for person in people if person in self.by_person}

    def _expert(self, staff: RankedPeople, person: Person) -> Expert:
        lines, snapshot = self.by_person[person], staff.snapshot
        latest_at = max(commit.at for commit in lines)
        weightiest = sorted(lines, key=lambda commit: (-lines[commit], -commit.id))
        return Expert(
            person=snapshot.person_ref(person),
            repo=staff.repo.name,
            commits=len(lines),
            strength="strong",
            last_active=LastActive(
                at=max(latest_at, staff.last_active(person)), is_recent=staff.is_around(person)
            ),
            reasons=(LinesWritten(lines=sum(lines.values()), of=self.size, latest_at=latest_at),),
            evidence=tuple(map(snapshot.cite, weightiest[:_EXAMPLES])),
        )
