"""Words the yes or no about one person: whether they know it, still work on it, or are the one to ask."""

from dataclasses import replace

from answers.requests import KnowsRequest, PersonQuestion
from answers.results.advice import (
    Referral,
    Verdict,
)
from commands.replies.buttons import (
    button,
)
from commands.replies.evidence import (
    name_of,
)
from commands.replies.notes import assumption_lines
from commands.replies.questions.recommendation import (
    example_lines,
    subject_phrase,
    why_line,
)
from commands.replies.reply import (
    Line,
    Reply,
    Status,
)
from domain.phrases import day_name


def verdict_reply(advice: Referral, verdict: Verdict, question: PersonQuestion) -> Reply:
    [expert], about = advice.experts, subject_phrase(advice)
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
    return Reply(title, lead=[why_line(expert), *example_lines(advice.findings[0]), *_better_person(verdict)])


def no_work_reply(advice: Referral, again: KnowsRequest) -> Reply:
    name = advice.selection.only.name if advice.selection.only else ""
    about = subject_phrase(advice)
    anybody = replace(again, person=None, about_person=PersonQuestion.KNOWS)
    caveat = ["I see only commits and profile pages, so they may know it all the same."]
    return Reply(
        f"No: I find no work by {name} on {about}",
        Status.NOT_FOUND,
        [*assumption_lines(advice.assumptions), *(_better_person(advice.verdict) or [caveat])],
        choices=[button("Who does know", anybody, replaces=True)],
    )


def _better_person(verdict: Verdict | None) -> list[Line]:
    if not (verdict and (better := verdict.better)):
        return []
    return [["Also " if verdict.is_yes else "Ask ", name_of(better.person), ". ", *why_line(better)]]
