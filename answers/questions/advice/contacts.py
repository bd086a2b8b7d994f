"""What people have taught changes whom history would name: contacts, steps back and absences."""

from collections.abc import Collection, Mapping, Sequence

from answers.evidence.message import Message
from answers.questions.advice.choosing import NOBODY, Choice, likely_among
from answers.questions.advice.in_history import InHistory
from answers.questions.advice.prospect import ExpertSource, Prospect
from answers.questions.advice.wanted import PeopleFilter
from answers.ranking.people import Scope
from answers.resolving.subjects import contacts_at, contacts_on, here_first, stepped_back, subject_of
from answers.results.advice import Confidence, Expert, Finding, Named
from answers.snapshot.directory import Person
from answers.snapshot.snapshot import Snapshot
from answers.snapshot.teachings import Taught
from domain.terms import TopicWord
from storage.teaching.assignments import Role

_A_SHORT_MESSAGE = 20  # words. A longer one is about what its first line says


def named_expert(snapshot: Snapshot, taught: Taught, by_history: Expert | None) -> Expert:
    reason = Named(
        subject=subject_of(snapshot, taught),
        is_own_word=taught.row.by_user_id == (taught.row.user_id or ""),
        by=taught.by,
    )
    if by_history:
        return by_history.model_copy(update={"reasons": (reason, *by_history.reasons), "strength": "strong"})
    return Expert(
        person=snapshot.person_ref(taught.person),
        repo=taught.repo.name if taught.repo else "",
        commits=0,
        strength="strong",
        last_active=None,
        reasons=(reason,),
        evidence=(),
    )


def who_stepped_back(snapshot: Snapshot, text: str, prospects: Sequence[Prospect]) -> set[Person]:
    """Returns who has stepped back from the topic, the likeliest place, or the place that would name them."""
    if not (taught := snapshot.teachings.with_role(Role.STEPPED_BACK)):
        return set()
    people = stepped_back(snapshot, None, (), _words_of(text))
    for found in (each for each, _ in likely_among(prospects) if isinstance(each, InHistory)):
        people |= stepped_back(snapshot, found.repo, [_first_path(found)])
        places = found.workforce.places
        for person in {each.person for each in taught}.intersection(found.workforce.numbers):
            shares = {
                at: places[at].weight * share**0.5
                for at, share in found.workforce.shares_of(person).items()
                if places[at].scope is Scope.PLACE
            }
            own = [places[max(shares, key=shares.__getitem__)].path] if shares else []
            people |= stepped_back(snapshot, found.repo, own) & {person}
    return people


def with_teachings(
    snapshot: Snapshot, text: str, prospects: Sequence[Prospect], wanted: PeopleFilter, choice: Choice
) -> Choice:
    """Contacts come first, and then the best person who is here comes before all."""
    best = _leading_prospect(prospects, choice)
    contacts = contacts_on(
        snapshot, _words_of(text), has_another_answer=choice.confidence not in (None, Confidence.GUESS)
    )
    if isinstance(best, InHistory):
        contacts += contacts_at(snapshot, best.repo, [_first_path(best)])
    askable: dict[Person, Taught] = {}
    for each in contacts:
        if wanted.askable([each.person]):
            askable.setdefault(each.person, each)
    if not askable:
        return _here_first(snapshot, choice, ())

    confidence = Confidence.SURE
    if choice.confidence is Confidence.GUESS and not (best and best.is_plain_match):
        if contacts[0].repo is None:
            # A topic's contact is a better answer than history's guess, which is then left out.
            choice, best = NOBODY, None
        else:
            # That the question is about the contact's place is only as sure as history is.
            confidence = Confidence.LIKELY
    source = _Contacts(snapshot, askable, choice.named_by, best)
    others = {person: own for person, own in choice.named_by.items() if person not in askable}
    with_contacts = Choice(
        named_by=dict.fromkeys(askable, source) | others,
        leaders=[(source, next(iter(askable)))],
        confidence=confidence,
        total_people=choice.total_people + len(askable.keys() - choice.named_by.keys()),
        total_commits=choice.total_commits,
    )
    return _here_first(snapshot, with_contacts, askable)


def _leading_prospect(prospects: Sequence[Prospect], choice: Choice) -> Prospect | None:
    """Returns the one that names the first person, or the likeliest if nobody is named."""
    if choice.leaders:
        return next(each for each in prospects if each is choice.leaders[0][0])
    return next((each for each, _ in likely_among(prospects)), None)


def _here_first(snapshot: Snapshot, choice: Choice, contacts: Collection[Person]) -> Choice:
    people = list(choice.named_by)
    if not people or not snapshot.teachings.away_until(people[0]):
        return choice
    # Somebody who left long ago is no more here than they are.
    able = [
        each
        for each, own in choice.named_by.items()
        if not isinstance(own, InHistory) or own.staff.is_around(each)
    ]
    first, *_ = ordered = here_first(snapshot, people, able)
    is_as_sure = first is people[0] or first in contacts or choice.confidence is not Confidence.SURE
    return choice._replace(
        named_by={each: choice.named_by[each] for each in ordered},
        leaders=[
            (choice.named_by[first], first),
            *(each for each in choice.leaders[1:] if each[0] is not choice.named_by[first]),
        ],
        confidence=choice.confidence if is_as_sure else Confidence.LIKELY,
    )


def _words_of(text: str) -> list[TopicWord]:
    """Returns the words as they were typed, since a topic's words need not be in any repository."""
    message = Message.of(text)
    return message.words if len(message.words) <= _A_SHORT_MESSAGE else message.title_words


def _first_path(found: InHistory) -> str:
    return found.places[0].path if found.places else found.search.path


class _Contacts:
    """Describes contacts as a prospect describes its people, and adds what history says of each."""

    def __init__(
        self,
        snapshot: Snapshot,
        contacts: Mapping[Person, Taught],
        in_history: Mapping[Person, ExpertSource],
        best: ExpertSource | None,
    ) -> None:
        self._snapshot, self._contacts, self._in_history, self._best = snapshot, contacts, in_history, best

    def experts(self, people: Sequence[Person]) -> list[Expert]:
        by_history = {
            each: self._in_history[each].experts([each])[0] for each in people if each in self._in_history
        }
        return [named_expert(self._snapshot, self._contacts[each], by_history.get(each)) for each in people]

    def finding(self, first: Expert) -> Finding:
        if isinstance(self._best, InHistory):
            return self._best.finding(first)
        return Finding(repo=first.repo, first=first, places=(), closest=None)
