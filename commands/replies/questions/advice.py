"""Words `/who-knows`: chooses the form of the reply, and gives it its notes and buttons."""

from dataclasses import replace

from answers.requests import ChangeQuestion, ChangesRequest, KnowsRequest, WorkedOnRequest
from answers.results.advice import (
    Finding,
    Referral,
)
from commands.language.grammar import is_pasted, quote_user_text
from commands.replies.buttons import (
    LONGEST_TOPIC,
    add_paging,
    add_share_and_sequel,
    ask_button,
    button,
    feedback_buttons,
    profile_buttons,
)
from commands.replies.evidence import (
    name_of,
    pull_line,
)
from commands.replies.help import HINT
from commands.replies.notes import assumption_lines, source_notes, warnings_about
from commands.replies.questions.experts import credit_for, expert_section
from commands.replies.questions.owners import owners_sections
from commands.replies.questions.places import listed_places
from commands.replies.questions.reasons import reason_line
from commands.replies.questions.recommendation import (
    PEOPLE_SHOWN,
    example_lines,
    recommendation,
    subject_phrase,
)
from commands.replies.questions.verdicts import no_work_reply, verdict_reply
from commands.replies.reply import (
    Reply,
    Section,
    Status,
    titled_sections,
    with_code,
)
from commands.requests.layout import Layout, Medium
from commands.requests.teaching import Question, ReportQuestion
from domain.clues.symptoms import tells_of_trouble
from domain.phrases import clipped, counted, listed


def referral_reply(advice: Referral, request: KnowsRequest, layout: Layout) -> Reply:
    again = _asking_again(advice, request, advice.findings[0] if advice.findings else None)
    if not advice.experts:
        reply = no_work_reply(advice, again) if advice.verdict else _nobody(advice)
        if request.topic:
            reply.choices.append(button("Report this question", ReportQuestion(_question(advice, request))))
        return reply
    if request.explains or advice.listed.start:
        reply = _explanation(advice, request)
        add_paging(reply, advice.listed, again)
    else:
        reply = _short_answer(advice, request, again)
        # A program is given all the people. Any other reader goes on from the few whom the text names.
        end = advice.listed.end if layout.medium is Medium.DATA else min(advice.listed.end, PEOPLE_SHOWN)
        add_share_and_sequel(reply, advice.listed.model_copy(update={"end": end}), again)
    reply.lead += assumption_lines(advice.assumptions)
    reply.subject = advice.topic or advice.path or advice.repo
    reply.people = list(map(credit_for, advice.experts))
    reply.total_people, reply.total_commits = advice.total_people, advice.total_commits
    return reply


def _short_answer(advice: Referral, request: KnowsRequest, again: KnowsRequest) -> Reply:
    question, finding, first = _question(advice, request), advice.findings[0], advice.experts[0].person
    if advice.verdict:
        reply = verdict_reply(advice, advice.verdict, request.about_person)
    elif len(advice.findings) > 1:
        reply = _which_repository(advice, request)
    else:
        reply = recommendation(advice)
        reply.choices = [ask_button(first, question)] if first.is_in_slack else []
    reply.details = [*_people_sections(advice), Section([[" ".join(source_notes(advice.freshness))]])]
    reply.notes = warnings_about(advice.freshness) + _taken_as_topic(advice, request)
    if request.began:
        reply.notes.append(f"I took “{request.began.label}” for when it began, so work of any date counts.")
    reply.choices.append(button("Why these people?", replace(again, explains=True)))
    if finding.places and tells_of_trouble(request.topic):
        suspects = ChangesRequest(ChangeQuestion.SUSPECTS, again.topic, finding.repo, again.path)
        reply.choices.append(button("What changed lately?", suspects))
    reply.choices += feedback_buttons(question)
    return reply


def _which_repository(advice: Referral, request: KnowsRequest) -> Reply:
    reply = Reply(f"Is this about {listed([each.repo for each in advice.findings], joiner='or')}?")
    for finding in advice.findings:
        reason = reason_line(finding.first, most=1)
        reply.lead.append([f"{finding.repo}: ", name_of(finding.first.person), ". ", *reason, "."])
        reply.lead += example_lines(finding)
        again = replace(_asking_again(advice, request, finding), repo=finding.repo, first=())
        reply.choices.append(button(finding.repo, again, replaces=True))
    return reply


def _taken_as_topic(advice: Referral, request: KnowsRequest) -> list[str]:
    if not (request.tried_as_repo and advice.similar_repos) or "(" in request.tried_as_repo:
        return []
    return [f"No repository is called {quote_user_text(request.tried_as_repo)}, so I took it as a topic."]


def _question(advice: Referral, request: KnowsRequest) -> Question:
    """Returns the question as a button carries it, with the place that it led to."""
    place = next(iter(advice.places), None)
    repo = place.repo if place else advice.findings[0].repo if advice.findings else None
    return Question(
        clipped(request.topic.strip(), LONGEST_TOPIC), repo or None, place.path if place else advice.path
    )


def _explanation(advice: Referral, request: KnowsRequest) -> Reply:
    places = [place for finding in advice.findings for place in finding.places[:3]]
    return Reply(
        f"Who knows {subject_phrase(advice)}",
        lead=[["Where: ", *listed_places(places, None)]] if places and not advice.path else [],
        sections=_people_sections(advice),
        notes=source_notes(advice.freshness) + _taken_as_topic(advice, request),
        choices=profile_buttons(each.person for each in advice.experts),
    )


def _people_sections(advice: Referral) -> list[Section]:
    pulls = [pull_line(each, advice.terms, names_repo=each.repo != advice.repo) for each in advice.open_pulls]
    return [
        *(expert_section(each, advice.terms) for each in advice.experts),
        *titled_sections({"Open pull requests": pulls}),
        *owners_sections(advice.owners, names_files=False),
    ]


def _nobody(advice: Referral) -> Reply:
    lead, about = assumption_lines(advice.assumptions), subject_phrase(advice)
    nobody = "nobody else" if advice.selection.left_out else "nobody"
    if not advice.topic:
        lead.append(["Work by bots, pointer moves, and generated or vendored files make nobody an expert."])
        facts = button("Who worked on it", WorkedOnRequest(advice.repo, advice.path, advice.period))
        sections = owners_sections(advice.owners, names_files=False)
        return Reply(
            f"I found {nobody} for {about}", Status.NOT_FOUND, lead, sections=sections, choices=[facts]
        )
    lead.append(with_code("Try fewer or other words, or another period." if advice.period else HINT))
    known = (
        "the repository"
        if advice.searched_repos == 1
        else f"the {counted(advice.searched_repos, 'repository')}"
    )
    title = f"I found {nobody} for {about}" + ("" if advice.repo else f" in {known} that I know")
    return Reply(title, Status.NOT_FOUND, lead, notes=warnings_about(advice.freshness))


def _asking_again(advice: Referral, request: KnowsRequest, finding: Finding | None) -> KnowsRequest:
    """Returns the request for buttons. A paste may be long or secret, so its places stand for it."""
    again = replace(
        request,
        repo=advice.repo if request.repo or request.path else None,
        path=advice.path,
        without=advice.selection.left_out,
        person=advice.selection.only.reference if advice.selection.only else None,
    )
    if len(request.topic) <= LONGEST_TOPIC and not is_pasted(request.topic):
        return again
    if not (finding and finding.places):
        return replace(again, topic=clipped(advice.topic, LONGEST_TOPIC))
    named = tuple(each.person.id for each in advice.experts[:PEOPLE_SHOWN])
    return replace(
        again, topic=" ".join(each.path for each in finding.places), repo=finding.repo, first=named
    )
