"""One person in any advice, with all their reasons and evidence."""

from collections.abc import Collection

from answers.results.advice import Expert
from commands.replies.evidence import activity_phrase, away_phrase, evidence_line, name_of
from commands.replies.questions.reasons import reason_line
from commands.replies.reply import Credit, Line, Section, plain
from domain.phrases import counted, joined, listed


def expert_section(expert: Expert, terms: Collection[str] = ()) -> Section:
    requests = counted(expert.open_requests, "open request") if expert.open_requests else "no open requests"
    facts = joined(
        " · ",
        f"covers {listed([area or 'the top folder' for area in expert.covers], 4)}" if expert.covers else "",
        activity_phrase(expert.last_active),
        away_phrase(expert.person),
        "" if expert.open_requests is None else requests,
    )
    heading: Line = [name_of(expert.person), f" · {facts}" if facts else ""]
    return Section(
        [heading, [*reason_line(expert), "."]], [evidence_line(each, terms) for each in expert.evidence]
    )


def credit_for(expert: Expert) -> Credit:
    return Credit(
        expert.person, expert.commits, expert.reviews, expert.strength, f"{plain(reason_line(expert))}."
    )
