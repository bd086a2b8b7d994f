"""Words `/who-knows`: whom to ask and why, the closest change, two others, and where the code is."""

from dataclasses import replace

from answers.requests import ChangeQuestion, ChangesRequest, KnowsRequest, PersonQuestion, WorkedOnRequest
from answers.results.advice import (
    ClosestChange,
    Confidence,
    Expert,
    Finding,
    Named,
    Referral,
    Remedy,
    Verdict,
    WorkDone,
)
from answers.results.common import Listed, PersonRef
from commands.language.grammar import is_pasted, quote_user_text
from commands.replies.buttons import (
    LONGEST_TOPIC,
    add_paging,
    button,
    feedback_buttons,
    profile_buttons,
    reference_to,
)
from commands.replies.evidence import (
    activity_phrase,
    away_phrase,
    capitalized,
    evidence_line,
    name_of,
    pull_line,
    quoted_commit,
)
from commands.replies.help import HINT
from commands.replies.notes import assumption_lines, source_notes, warnings_about
from commands.replies.questions.experts import credit_for, expert_section
from commands.replies.questions.owners import owners_line, owners_sections
from commands.replies.questions.places import listed_places
from commands.replies.questions.reasons import in_brief, reason_line
from commands.replies.reply import Line, Reply, Section, Status, bold, with_code
from commands.requests.teaching import Question, ReportQuestion, SendQuestion
from domain.clues.symptoms import tells_of_trouble
from domain.months import month_of
from domain.phrases import clipped, counted, day_name, joined, listed

_PEOPLE_SHOWN = 3
_PLACES_SHOWN = 2
_OPENINGS = {
    Confidence.SURE: "Ask {}",
    Confidence.LIKELY: "Probably {}",
    Confidence.GUESS: "I am only guessing: {}",
}


def referral_reply(advice: Referral, request: KnowsRequest, shows_all: bool) -> Reply:
    """With `shows_all`, paging goes by the result's people, and not by the few that the text names."""
    again = _asking_again(advice, request, advice.findings[0] if advice.findings else None)
    if not advice.experts:
        reply = _no_work(advice, again) if advice.verdict else _nobody(advice)
        reply.choices += [button("Report this question", ReportQuestion(_asked(advice, request)))] * bool(
            request.topic
        )
        return reply
    is_short = not (request.explains or advice.listed.start)
    if not is_short:
        reply = _explanation(advice)
    elif advice.verdict:
        reply = _yes_or_no(advice, advice.verdict, request.about_person)
    elif len(advice.findings) > 1:
        reply = _which_repository(advice, request)
    else:
        reply = _recommendation(advice)
    reply.lead += assumption_lines(advice.assumptions)
    reply.notes += warnings_about(advice.freshness) if is_short else source_notes(advice.freshness)
    if request.tried_as_repo and advice.similar_repos and "(" not in request.tried_as_repo:
        reply.notes.append(
            f"No repository is called {quote_user_text(request.tried_as_repo)}, so I took it as a topic."
        )
    if is_short:
        reply.details = [*_people_sections(advice), Section([[" ".join(source_notes(advice.freshness))]])]
        reply.choices.append(button("Why these people?", replace(again, explains=True)))
        _offer_suspects(reply, request, again, advice.findings[0])
        _offer_to_ask(reply, advice, request)
    reply.subject = advice.topic or advice.path or advice.repo
    reply.people = list(map(credit_for, advice.experts))
    reply.total_people, reply.total_commits = advice.total_people, advice.total_commits
    shown = advice.listed if shows_all or not is_short else _first_few(advice.listed)
    add_paging(reply, shown, again, has_buttons=not is_short)
    return reply


def _asked(advice: Referral, request: KnowsRequest) -> Question:
    place = next(iter(advice.places), None)
    repo = place.repo if place else advice.findings[0].repo if advice.findings else None
    return Question(
        clipped(request.topic.strip(), LONGEST_TOPIC), repo or None, place.path if place else advice.path
    )


def _offer_to_ask(reply: Reply, advice: Referral, request: KnowsRequest) -> None:
    question = _asked(advice, request)
    if reply.addressee and reply.addressee.is_in_slack:
        reply.choices.insert(
            0, button(f"Ask {reply.addressee.name}", SendQuestion(question, reference_to(reply.addressee)))
        )
    reply.choices += feedback_buttons(question)


def _offer_suspects(reply: Reply, request: KnowsRequest, again: KnowsRequest, finding: Finding) -> None:
    if request.began:
        reply.notes.append(f"I took “{request.began.label}” for when it began, so work of any date counts.")
    if finding.places and tells_of_trouble(request.topic):
        suspects = ChangesRequest(ChangeQuestion.SUSPECTS, again.topic, finding.repo, again.path)
        reply.choices.append(button("What changed lately?", suspects))


def _yes_or_no(advice: Referral, verdict: Verdict, question: PersonQuestion) -> Reply:
    [expert], about = advice.experts, joined(" ", _about(advice), advice.period.label)
    name, day = expert.person.name, day_name(verdict.latest_at or 0)
    if question is PersonQuestion.STILL:
        title = f"{'Yes' if verdict.is_yes else 'No'}: {name} last worked on {about} on {day}"
    elif question is PersonQuestion.KNOWS:
        title = (
            f"Yes, {'a little' if expert.strength == 'weak' else 'going by their work'}: {name} knows {about}"
        )
    elif verdict.is_yes:
        title = f"Yes: {name} is {'one of those' if verdict.better else 'the one'} to ask about {about}"
    else:
        title = f"No: {name} is not the first to ask about {about}"
    return Reply(title, lead=[_why(expert), *_example(advice.findings[0]), *_better(verdict)])


def _better(verdict: Verdict | None) -> list[Line]:
    if not (verdict and (better := verdict.better)):
        return []
    return [["Also " if verdict.is_yes else "Ask ", name_of(better.person), ". ", *_why(better)]]


def _no_work(advice: Referral, again: KnowsRequest) -> Reply:
    name = advice.selection.only.name if advice.selection.only else ""
    about = joined(" ", _about(advice), advice.period.label)
    caveat = ["I see only commits and profile pages, so they may know it all the same."]
    return Reply(
        f"No: I find no work by {name} on {about}",
        Status.NOT_FOUND,
        [*assumption_lines(advice.assumptions), *(_better(advice.verdict) or [caveat])],
        choices=[
            button(
                "Who does know", replace(again, person=None, about_person=PersonQuestion.KNOWS), replaces=True
            )
        ],
    )


def _first_few(listed: Listed) -> Listed:
    return listed.model_copy(update={"end": min(listed.end, _PEOPLE_SHOWN)})


def _recommendation(advice: Referral) -> Reply:
    (first, *others), [finding] = advice.experts[:_PEOPLE_SHOWN], advice.findings
    known_path = first.reasons[0].path if isinstance(first.reasons[0], WorkDone) else None
    night = " It is night for them." if advice.is_night and not first.person.away_until else ""
    lead: list[Line] = [[*_why(first), night], *_example(finding)]
    if others:
        runs = [
            run
            for each in others
            for run in (" · ", name_of(each.person), f" ({_beside(each, first, known_path)})")
        ]
        lead.append(["Also: ", *runs[1:]])
    lead += _where(advice, finding, known_path)
    lead += owners_line(advice.owners)
    if advice.open_pulls:
        lead.append(
            [
                "Under way: ",
                *pull_line(advice.open_pulls[0], names_repo=advice.open_pulls[0].repo != first.repo),
            ]
        )
    return Reply(_title(advice, first), lead=lead, addressee=first.person)


def _title(advice: Referral, first: Expert) -> str:
    besides = f"besides {listed(advice.selection.left_out)}" if advice.selection.left_out else ""
    limits = joined(", ", f"going by work {advice.period.label}" if advice.period else "", besides)
    # A name such as "a" would read as a word of the sentence.
    name = first.person.name if len(first.person.name) > 2 else f"“{first.person.name}”"
    opening = _OPENINGS[advice.confidence or Confidence.GUESS].format(name)
    return f"{opening} ({limits})" if limits else opening


def _why(expert: Expert) -> Line:
    latest, active = getattr(expert.reasons[0], "latest_at", 0), expert.last_active
    is_told = isinstance(expert.reasons[0], Named) or (
        active and active.is_recent and month_of(latest) == month_of(active.at)
    )
    facts = ["" if is_told else activity_phrase(active), away_phrase(expert.person)]
    return [*reason_line(expert, most=1), ".", *(f" {capitalized(each)}." for each in facts if each)]


def _beside(expert: Expert, first: Expert, known_path: str | None) -> str:
    return (
        in_brief(expert, known_path)
        if expert.repo == first.repo or not first.repo or expert.person.away_until or not expert.repo
        else f"in {expert.repo}"
    )


def _example(finding: Finding) -> list[Line]:
    if finding.closest:
        return [_closest_line(finding.closest, finding.first.person)]
    return [evidence_line(each, ()) for each in finding.first.evidence[:1]]


def _closest_line(closest: ClosestChange, first: PersonRef) -> Line:
    label = {
        Remedy.FIX: "This may be its fix",
        Remedy.REVERT: "A revert may have cured it",
        None: "Closest change",
    }
    opening = label[closest.remedy] if closest.is_alike else "For example"
    release = f", first in {closest.release}" if closest.release else ""
    return [
        f"{opening}: ",
        *quoted_commit(closest.commit, names_author=closest.commit.author != first.name),
        release,
    ]


def _where(advice: Referral, finding: Finding, known_path: str | None) -> list[Line]:
    """Says where the code is, without the path that the reason has just named."""
    places = [each for each in finding.places[:_PLACES_SHOWN] if each.path != known_path or each.lines]
    if not places:
        return [] if advice.repo == finding.repo or not finding.places else [[f"Where: {finding.repo}"]]
    is_further = known_path is not None and all(each.path != known_path for each in places)
    return [[f"Where: {finding.repo}, {'also ' if is_further else ''}", *listed_places(places, finding.repo)]]


def _which_repository(advice: Referral, request: KnowsRequest) -> Reply:
    reply = Reply(f"Is this about {listed([each.repo for each in advice.findings], joiner='or')}?")
    for finding in advice.findings:
        reply.lead.append(
            [
                f"{finding.repo}: ",
                name_of(finding.first.person),
                ". ",
                *reason_line(finding.first, most=1),
                ".",
            ]
        )
        reply.lead += _example(finding)
        again = replace(_asking_again(advice, request, finding), repo=finding.repo, first=())
        reply.choices.append(button(finding.repo, again, replaces=True))
    return reply


def _explanation(advice: Referral) -> Reply:
    places = [place for finding in advice.findings for place in finding.places[:3]]
    lead: list[Line] = [["Where: ", *listed_places(places, None)]] if places and not advice.path else []
    title = joined(" ", f"Who knows {_about(advice)}", advice.period.label)
    reply = Reply(title, lead=lead, sections=_people_sections(advice))
    reply.choices = profile_buttons(each.person for each in advice.experts)
    return reply


def _people_sections(advice: Referral) -> list[Section]:
    sections = [expert_section(each, advice.terms) for each in advice.experts]
    if advice.open_pulls:
        pulls = [
            pull_line(each, advice.terms, names_repo=each.repo != advice.repo) for each in advice.open_pulls
        ]
        sections.append(Section([[bold("Open pull requests")]], pulls))
    return sections + owners_sections(advice.owners, names_files=False)


def _about(advice: Referral) -> str:
    return joined(" in ", quote_user_text(advice.topic) if advice.topic else "", advice.path, advice.repo)


def _nobody(advice: Referral) -> Reply:
    lead, about = assumption_lines(advice.assumptions), joined(" ", _about(advice), advice.period.label)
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
    """A paste may be long, and may hold what should not be shared. Its places and people stand for it."""
    again = replace(
        request,
        repo=advice.repo if request.repo or request.path else None,
        path=advice.path,
        without=advice.selection.left_out,
        person=reference_to(advice.selection.only) if advice.selection.only else None,
    )
    if len(request.topic) <= LONGEST_TOPIC and not is_pasted(request.topic):
        return again
    if not (finding and finding.places):
        return replace(again, topic=clipped(advice.topic, LONGEST_TOPIC))
    named = tuple(each.person.id for each in advice.experts[:_PEOPLE_SHOWN])
    return replace(
        again, topic=" ".join(each.path for each in finding.places), repo=finding.repo, first=named
    )
