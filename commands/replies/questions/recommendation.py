"""Words the usual advice: whom to ask and why, the closest change, two others, and where the code is."""

from answers.results.advice import (
    ClosestChange,
    Confidence,
    Expert,
    Finding,
    Named,
    Referral,
    Remedy,
    WorkDone,
)
from answers.results.common import PersonRef
from commands.language.grammar import quote_user_text
from commands.replies.evidence import (
    activity_phrase,
    away_phrase,
    capitalized,
    evidence_line,
    name_of,
    pull_line,
    quoted_commit,
)
from commands.replies.questions.owners import owners_line
from commands.replies.questions.places import listed_places
from commands.replies.questions.reasons import in_brief, reason_line
from commands.replies.reply import Line, Reply, TextRun
from domain.months import month_of
from domain.phrases import joined, listed

PEOPLE_SHOWN = 3
_PLACES_SHOWN = 2
_OPENINGS = {
    Confidence.SURE: "Ask {}",
    Confidence.LIKELY: "Probably {}",
    Confidence.GUESS: "I am only guessing: {}",
}


def recommendation(advice: Referral) -> Reply:
    (first, *others), [finding] = advice.experts[:PEOPLE_SHOWN], advice.findings
    known_path = first.reasons[0].path if isinstance(first.reasons[0], WorkDone) else None
    night = " It is night for them." if advice.is_night and not first.person.away_until else ""
    lead: list[Line] = [[*why_line(first), night], *example_lines(finding)]
    if others:
        runs: list[TextRun | str] = []
        for each in others:
            runs += [
                " · " if runs else "Also: ",
                name_of(each.person),
                f" ({_beside(each, first, known_path)})",
            ]
        lead.append(runs)
    lead += _where(advice, finding, known_path)
    lead += owners_line(advice.owners)
    if advice.open_pulls:
        pull = advice.open_pulls[0]
        lead.append(["Under way: ", *pull_line(pull, names_repo=pull.repo != first.repo)])
    return Reply(_title(advice, first), lead=lead)


def subject_phrase(advice: Referral) -> str:
    """Returns what was asked about, with its place and its period."""
    topic = quote_user_text(advice.topic) if advice.topic else ""
    return joined(" ", joined(" in ", topic, advice.path, advice.repo), advice.period.label)


def why_line(expert: Expert) -> Line:
    """Gives their weightiest reason, when they were last active unless it says that, and any absence."""
    latest, active = getattr(expert.reasons[0], "latest_at", 0), expert.last_active
    is_told = isinstance(expert.reasons[0], Named) or (
        active and active.is_recent and month_of(latest) == month_of(active.at)
    )
    facts = ["" if is_told else activity_phrase(active), away_phrase(expert.person)]
    return [*reason_line(expert, most=1), ".", *(f" {capitalized(each)}." for each in facts if each)]


def example_lines(finding: Finding) -> list[Line]:
    if finding.closest:
        return [_closest_line(finding.closest, finding.first.person)]
    return [evidence_line(each, ()) for each in finding.first.evidence[:1]]


def _title(advice: Referral, first: Expert) -> str:
    besides = f"besides {listed(advice.selection.left_out)}" if advice.selection.left_out else ""
    limits = joined(", ", f"going by work {advice.period.label}" if advice.period else "", besides)
    # A name such as "a" would read as a word of the sentence.
    name = first.person.name if len(first.person.name) > 2 else f"“{first.person.name}”"
    opening = _OPENINGS[advice.confidence or Confidence.GUESS].format(name)
    return f"{opening} ({limits})" if limits else opening


def _beside(expert: Expert, first: Expert, known_path: str | None) -> str:
    """Returns what stands in brackets after the name of somebody who is not the first."""
    is_elsewhere = expert.repo and first.repo and expert.repo != first.repo
    return (
        f"in {expert.repo}" if is_elsewhere and not expert.person.away_until else in_brief(expert, known_path)
    )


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
