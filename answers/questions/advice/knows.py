"""Who to ask now, and why: from a message to places, and from places to people."""

from collections.abc import Sequence

from answers.evidence.message import Message
from answers.questions.advice.choosing import Choice, choose, likely_among
from answers.questions.advice.contacts import who_stepped_back, with_teachings
from answers.questions.advice.in_history import InHistory
from answers.questions.advice.lines import LineAuthors, is_about_lines
from answers.questions.advice.on_pages import OnPages
from answers.questions.advice.proposals import MOST_PULLS, Proposals
from answers.questions.advice.prospect import Prospect
from answers.questions.advice.searching import ScopedQuestion, in_histories, message_of, what_is_asked
from answers.questions.advice.staff import key_of
from answers.questions.advice.verdicts import latest_repo_of, verdict_on
from answers.questions.advice.wanted import PeopleFilter, people_wanted
from answers.questions.changes.referred import referred_change
from answers.questions.ownership.listed import listed_owners
from answers.requests import KnowsRequest
from answers.resolving.people import resolve_person
from answers.resolving.references import change_referred_to
from answers.resolving.repos import candidates_named, refuse_unknown_owner, require_history
from answers.results.advice import CodeOwner, Referral
from answers.results.assumptions import Assumption, Corrected
from answers.results.changes import Changes
from answers.results.common import Freshness, Listed, PlaceRef
from answers.results.unresolved import NotFound, Obstacle, Sought, Unanswerable, UnresolvedError
from answers.snapshot.pull_reads import PullRequest
from answers.snapshot.snapshot import Snapshot
from domain.clues.chat import topic_of


def who_knows(snapshot: Snapshot, request: KnowsRequest) -> Referral | Changes:
    if not request.tried_as_repo:
        return _advise(snapshot, request)
    refuse_unknown_owner(snapshot, request.tried_as_repo)
    similar = tuple(repo.name for repo in snapshot.repos.names.find(request.tried_as_repo).nearest)
    try:
        advice = _advise(snapshot, request)
        if isinstance(advice, Changes):
            return advice
        if advice.experts:
            return advice.model_copy(update={"similar_repos": similar})
    except UnresolvedError as ending:
        if not isinstance(ending.result, NotFound) or ending.result.sought in (Sought.CHANGE, Sought.OWNER):
            raise
    raise UnresolvedError(
        NotFound(
            sought=Sought.REPO_OR_TOPIC, typed=request.tried_as_repo, candidates=candidates_named(similar)
        )
    )


def _advise(snapshot: Snapshot, request: KnowsRequest) -> Referral | Changes:
    assumptions: list[Assumption] = []
    repo = request.repo
    if request.person and not (request.topic or repo or request.path):
        latest = latest_repo_of(snapshot, resolve_person(snapshot, request.person, []))
        repo = latest.name if latest else None
    asked = what_is_asked(snapshot, request.topic, repo, request.path, request.period, assumptions)
    if not request.path and (
        referred := change_referred_to(snapshot, asked.text, asked.search.repos, assumptions)
    ):
        return referred_change(snapshot, referred, request.window, assumptions)
    message = message_of(snapshot, asked, assumptions)
    if message.words:
        prospects = _about_message(snapshot, request, message, asked, assumptions)
    else:
        prospects = _about_place(snapshot, message, asked)
    likely = (
        [person for each, _ in likely_among(prospects) for person in each.people] if request.person else []
    )
    wanted = people_wanted(snapshot, request.without, request.person, assumptions, likely)
    return _referral(snapshot, request, asked, message, prospects, wanted, assumptions)


def _about_place(snapshot: Snapshot, message: Message, asked: ScopedQuestion) -> list[Prospect]:
    if (repo := asked.within.only_one) is None or topic_of(asked.text):
        raise UnresolvedError(Unanswerable(obstacle=Obstacle.NO_QUESTION))
    history, path = require_history(repo, Obstacle.NO_GIT_FOR_ADVICE), asked.search.path
    key = key_of(snapshot.reads.tree(history), path) if path else ""
    places = [PlaceRef(repo=repo.name, path=path)] if path else []
    return [InHistory(snapshot, repo, message, {key: 1}, places, asked.search)]


def _about_message(
    snapshot: Snapshot,
    request: KnowsRequest,
    message: Message,
    asked: ScopedQuestion,
    assumptions: list[Assumption],
) -> list[Prospect]:
    histories = in_histories(snapshot, message, asked.search)
    for best in histories[:1]:
        if (
            best.places
            and not request.period
            and is_about_lines(message, best.places[0], request.wants_authors)
        ):
            best.lines = LineAuthors.of(
                snapshot, best.repo, best.places[0], request.wants_authors, assumptions
            )
    texts = OnPages(snapshot, message, asked.search), Proposals(snapshot, message, asked.search)
    prospects: list[Prospect] = [*histories, *(each for each in texts if each.people)]
    # Text that looks like a repository's name is no loose list of words.
    is_name = "/" in (request.tried_as_repo or "")
    return [each for each in prospects if each.is_plain_match or not is_name]


def _referral(
    snapshot: Snapshot,
    request: KnowsRequest,
    asked: ScopedQuestion,
    message: Message,
    prospects: Sequence[Prospect],
    wanted: PeopleFilter,
    assumptions: list[Assumption],
) -> Referral:
    # Who wrote something is a fact, which nobody's word changes.
    if request.wants_authors:
        choice = choose(prospects, wanted, request.first)
    else:
        wanted = wanted._replace(left_out=wanted.left_out | who_stepped_back(snapshot, asked.text, prospects))
        choice = with_teachings(
            snapshot, asked.text, prospects, wanted, choose(prospects, wanted, request.first)
        )
    if choice.named_by and not any(each is own for each in choice.named_by.values() for own in prospects):
        assumptions = [each for each in assumptions if not (isinstance(each, Corrected) and each.is_word)]
    listed = Listed.of(len(choice.named_by), request.window)
    shown = list(choice.named_by)[listed.start : listed.end]
    needed = list(dict.fromkeys([*shown, *(person for _, person in choice.leaders)]))
    experts = dict(zip(needed, choice.experts(needed), strict=True))
    findings = [prospect.finding(experts[person]) for prospect, person in choice.leaders]
    return Referral(
        topic=message.title,
        repo=asked.within.label,
        path=asked.search.path or None,
        period=request.period,
        selection=wanted.selection,
        verdict=verdict_on(snapshot, request.about_person, prospects, wanted, experts.get(wanted.only))
        if wanted.only
        else None,
        confidence=choice.confidence,
        findings=tuple(findings),
        places=findings[0].places if findings else (),
        experts=tuple(experts[person] for person in shown),
        owners=_owners(snapshot, choice, prospects, message),
        open_pulls=tuple(map(snapshot.cite_pull, _other_pulls(choice, prospects, wanted))),
        terms=frozenset(term for word in message.title_words for term in (word.term, *word.parts)),
        is_night=any(snapshot.teachings.is_night_for(person) for _, person in choice.leaders[:1]),
        searched_repos=len(asked.within.repos or snapshot.repos.all),
        listed=listed,
        total_people=choice.total_people,
        total_commits=choice.total_commits,
        assumptions=tuple(assumptions),
        freshness=_freshness(snapshot, choice) if choice.named_by else snapshot.reach(asked.within.repos),
    )


def _other_pulls(choice: Choice, prospects: Sequence[Prospect], wanted: PeopleFilter) -> list[PullRequest]:
    """Returns the matching open pull requests whose authors are not named for them already."""
    proposers = {person for person, each in choice.named_by.items() if isinstance(each, Proposals)}
    pulls = (pull for each in prospects if isinstance(each, Proposals) for pull in each.pulls)
    return [pull for pull in pulls if pull.author not in proposers | wanted.left_out][:MOST_PULLS]


def _freshness(snapshot: Snapshot, choice: Choice) -> Freshness:
    sources = {id(each): each for each in choice.named_by.values()}.values()
    cards = [card for each in sources if isinstance(each, OnPages) for card in each.cards]
    return snapshot.freshness([each.repo for each in sources if isinstance(each, InHistory)], cards)


def _owners(
    snapshot: Snapshot, choice: Choice, prospects: Sequence[Prospect], message: Message
) -> tuple[CodeOwner, ...]:
    """Returns the first place's. A place that was asked for by name has owners even with no work on it."""
    leading: Sequence[object] = list(choice.named_by.values()) or ([] if message.words else prospects)
    best = next((each for each in leading if any(each is own for own in prospects)), None)
    if not (isinstance(best, InHistory) and best.weights):
        return ()
    path = best.places[0].path if best.places else ""
    return listed_owners(snapshot, best.repo, {path: best.workforce.latest_at(0)}, list(choice.named_by))
