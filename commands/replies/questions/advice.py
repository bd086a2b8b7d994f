"""Words `/who-knows`, and the people in any advice."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from answers.requests import KnowsRequest, QuestionRequest, WorkedOnRequest
from answers.results.advice import (
    Clue,
    Expert,
    LinesWritten,
    PlaceAdvice,
    Reviewers,
    Selection,
    TopicAdvice,
)
from answers.results.common import PersonRef
from commands.language.grammar import quote_user_text
from commands.replies.buttons import add_paging, button, profile_button, reference_to
from commands.replies.evidence import activity_phrase, evidence_line, name_of, pull_line
from commands.replies.help import HINT
from commands.replies.notes import assumption_lines, source_notes
from commands.replies.questions.owners import owners_sections
from commands.replies.questions.places import location, place_line
from commands.replies.questions.reasons import reason_sentence
from commands.replies.reply import Credit, Line, Reply, Section, Status, bold, with_code
from domain.git.remotes import without_secrets
from domain.phrases import clipped, counted, joined, listed

_LONGEST_TOPIC = 400  # on a button. Words further on are never searched for


def place_advice_reply(advice: PlaceAdvice) -> Reply:
    where, lead = joined(" in ", advice.path, advice.repo), assumption_lines(advice.assumptions)
    is_traced = advice.clue is not Clue.PATH or len(advice.places) > 1
    if is_traced:
        lead.insert(0, place_line(advice.clue, advice.places))
    again = _asking_again(advice, is_traced)
    if not advice.experts and advice.selection.only:
        return _no(advice.selection.only, where, lead, again)
    if not advice.experts:
        lead.append(["Work by bots, pointer moves, and generated or vendored files make nobody an expert."])
        facts = button("Who worked on it", WorkedOnRequest(advice.repo, advice.path, advice.period))
        title = joined(" ", f"{_nobody(advice.selection)} stands out for {where}", advice.period.label)
        return Reply(
            title, Status.NOT_FOUND, lead, sections=owners_sections(advice.owners, False), choices=[facts]
        )
    reply = Reply(_title(advice, where), lead=lead + _order_lines(advice), subject=advice.path or advice.repo)
    add_experts(reply, advice, again)
    return reply


def _asking_again(advice: PlaceAdvice, is_traced: bool) -> KnowsRequest:
    """By its places. What was pasted may be long, and may hold what should not be shared."""
    request = _selecting(KnowsRequest("", advice.repo, advice.path, advice.period), advice.selection)
    places = [place for place in advice.places if place.repo == advice.repo]
    if not is_traced or advice.clue is Clue.MESSAGE:
        return request
    if advice.clue in (Clue.LINES, Clue.DEFINITION):
        return replace(request, topic=location(places[0]), path=None)
    return (
        replace(request, topic=" ".join(place.path for place in places), path=None) if places[1:] else request
    )


def topic_advice_reply(advice: TopicAdvice) -> Reply:
    again = _selecting(
        KnowsRequest(
            clipped(advice.topic, _LONGEST_TOPIC),
            advice.repo,
            advice.path,
            advice.period,
            tried_as_repo=advice.tried_as_repo,
        ),
        advice.selection,
    )
    if not advice.experts:
        return _nobody_for_topic(advice, again)
    reply = Reply(
        _title(advice, joined(" in ", clipped(without_secrets(advice.topic), 80), advice.repo)),
        subject=advice.topic,
    )
    if advice.places:
        reply.lead.append(place_line(None, advice.places))
    if advice.links:
        links = listed([f"“{link}”" for link in advice.links])
        reply.lead.append([f"I also searched for {links}, which its files use with those words."])
    if advice.tried_as_repo:
        reply.notes.append(
            f"No repository is called {quote_user_text(advice.tried_as_repo)}, so I took it as a topic."
        )
        reply.suggestions = list(advice.similar_repos)
    reply.lead += assumption_lines(advice.assumptions)
    if advice.unmatched:
        words = listed([quote_user_text(word) for word in advice.unmatched], 4, "or")
        reply.lead.append([f"Nothing matches {words}, so the evidence is weak."])
    reply.lead += _order_lines(advice)
    add_experts(reply, advice, again)
    if advice.has_unsearched_words:
        reply.notes.append(f"Only the first {len(advice.words)} words were searched for.")
    return reply


def _nobody_for_topic(advice: TopicAdvice, again: KnowsRequest) -> Reply:
    about, lead = (
        joined(" in ", quote_user_text(advice.topic), advice.repo),
        assumption_lines(advice.assumptions),
    )
    if advice.selection.only:
        return _no(advice.selection.only, about, lead, again)
    title = joined(" ", f"{_nobody(advice.selection)} has work that matches {about}", advice.period.label)
    lead.append(with_code("Try fewer or other words, or another period." if advice.period else HINT))
    words = advice.known_words[:3] if len(advice.words) > 1 else ()
    alone = [
        button(f"Only {quote_user_text(word)}", replace(again, topic=word), replaces=True) for word in words
    ]
    return Reply(title, Status.NOT_FOUND, lead, choices=alone, notes=source_notes(advice.freshness))


def _no(person: PersonRef, about: str, lead: list[Line], again: KnowsRequest) -> Reply:
    caveat = ["I see only commits and profile pages, so they may know it all the same."]
    others = button("Who does know", replace(again, person=None), replaces=True)
    return Reply(
        f"No: I find no work by {person.name} on {about}", Status.NOT_FOUND, [*lead, caveat], choices=[others]
    )


def _title(advice: PlaceAdvice | TopicAdvice, about: str) -> str:
    if person := advice.selection.only:
        is_weak = advice.experts[0].strength == "weak"
        return f"Yes, {'on weak evidence' if is_weak else 'going by their work'}: {person.name} knows {about}"
    return f"Who knows {about}"


def _nobody(selection: Selection) -> str:
    return "Nobody else" if selection.left_out else "Nobody"


def _selecting(request: KnowsRequest, selection: Selection) -> KnowsRequest:
    return replace(
        request, without=selection.left_out, person=reference_to(selection.only) if selection.only else None
    )


def expert_section(expert: Expert, paths: Sequence[str], repo: str, terms: Collection[str] = ()) -> Section:
    facts = joined(
        " · ",
        f"covers {listed([area or 'the top folder' for area in expert.covers], 4)}" if expert.covers else "",
        activity_phrase(expert.last_active),
        ""
        if expert.open_requests is None
        else counted(expert.open_requests, "open request")
        if expert.open_requests
        else "no open requests",
    )
    heading: Line = [name_of(expert.person), f" · {facts}"]
    evidence = [evidence_line(each, terms) for each in expert.evidence]
    return Section([heading, [reason_sentence(expert, paths, repo)]], evidence)


def credit_for(expert: Expert, paths: Sequence[str], repo: str) -> Credit:
    return Credit(
        expert.person, expert.commits, expert.reviews, expert.strength, reason_sentence(expert, paths, repo)
    )


def add_experts(reply: Reply, advice: PlaceAdvice | TopicAdvice | Reviewers, again: QuestionRequest) -> None:
    terms = advice.terms if isinstance(advice, TopicAdvice) else ()
    paths = advice.paths if isinstance(advice, Reviewers) else ()
    for expert in advice.experts:
        reply.sections.append(expert_section(expert, paths, advice.repo or "", terms))
        reply.people.append(credit_for(expert, paths, advice.repo or ""))
        reply.choices.append(profile_button(expert.person))
    if advice.reviewers:
        lines: list[Line] = [
            [name_of(each.person), f" · {reason_sentence(each, paths, '')}"] for each in advice.reviewers
        ]
        reply.sections.append(Section([[bold("Also reviewed by")]], lines))
        room = advice.listed.limit - len(advice.experts) if advice.listed.end == advice.listed.total else 0
        reply.people += [credit_for(each, paths, "") for each in advice.reviewers[:room]]
    if isinstance(advice, TopicAdvice) and advice.open_pulls:
        pulls = [pull_line(each, terms, names_repo=each.repo != advice.repo) for each in advice.open_pulls]
        reply.sections.append(Section([[bold("Open pull requests")]], pulls))
    reply.sections += owners_sections(advice.owners, names_files=len(paths) > 1)
    reply.total_people, reply.total_commits = advice.total_people, advice.total_commits
    add_paging(reply, advice.listed, again)
    reply.notes += source_notes(advice.freshness)
    if advice.is_capped:
        reply.notes.append("Only the newest commits were weighed, so the counts may leave out older work.")


def _order_lines(advice: PlaceAdvice | TopicAdvice) -> list[Line]:
    if advice.selection.only or not advice.listed.total:
        return []
    besides = f"besides {listed(advice.selection.left_out)}" if advice.selection.left_out else ""
    has_lines = isinstance(advice, PlaceAdvice) and any(
        isinstance(each.reason, LinesWritten) for each in advice.experts
    )
    order = ", the lines' authors first" if has_lines else ", recent and substantial work first"
    people = joined(" ", counted(advice.listed.total, "person"), besides, advice.period.label)
    return [[f"{people}{order if advice.listed.total > 1 else ''}."]]
