"""What stands behind a profile's Statistics button."""

from answers.results.common import PullEvidence
from answers.results.profile import Figures, PageNetwork, Profile, RepoWork, ReviewSummary
from commands.replies.evidence import commit_line, kinds_phrase, pull_line
from commands.replies.people.sentences import reviews_sentence
from commands.replies.reply import Chart, Line, Section, bold
from domain.pages.model import Quality
from domain.phrases import counted, joined, listed, month_span

_MOST_REPOS = 12
_FEWEST_FOR_A_SHARE = 10  # commits
_QUALITY_LABELS = {"ai_usage": "AI usage"}


def chart_of(figures: Figures) -> Chart | None:
    return Chart("Commits by month", list(figures.trend)) if figures.trend else None


def statistics_sections(profile: Profile, figures: Figures) -> list[Section]:
    facts = {
        "Totals": _totals(profile, figures),
        "Languages": ", ".join(figures.languages),
        "Works closely with": listed([person.name for person in figures.collaborators]),
        "Network": _network(figures.network) if figures.network else "",
        "The page's own estimates": _quality(figures.quality) if figures.quality else "",
    }
    sections = [Section([[bold(f"{label}: "), text] for label, text in facts.items() if text])]
    if len(profile.repos) > 1:
        repos = [_repo_line(work) for work in profile.repos[:_MOST_REPOS]]
        if len(profile.repos) > _MOST_REPOS:
            repos.append([f"and {len(profile.repos) - _MOST_REPOS:,} more"])
        sections.append(Section([[bold("Repositories")]], repos))
    if figures.reviews:
        sections.append(_reviews(figures.reviews))
    return [section for section in sections if section.lines]


def _totals(profile: Profile, figures: Figures) -> str:
    kinds = kinds_phrase(figures.kinds, " and ")
    # A page's share is its own statement.
    has_share = not profile.focus or figures.kinds.features + figures.kinds.fixes >= _FEWEST_FOR_A_SHARE
    is_assisted = figures.assisted_share and profile.commits >= _FEWEST_FOR_A_SHARE
    return joined(
        " · ",
        f"{kinds} ({figures.feature_share}% features)" if has_share and figures.kinds.features else kinds,
        counted(figures.lines, "line") if figures.lines else "",
        counted(figures.active_months, "active month") if figures.active_months else "",
        f"{profile.co_authored:,} co-authored" if profile.co_authored else "",
        f"{figures.assisted_share}% marked as AI-assisted" if is_assisted else "",
    )


def _repo_line(work: RepoWork) -> Line:
    role = "reviewer" if work.is_as_reviewer else "co-author"
    amount = counted(work.commits, "commit") if work.commits else role
    return [f"{work.repo} · {amount} · {month_span(work.first, work.last)}"]


def _reviews(reviews: ReviewSummary) -> Section:
    examples = [
        pull_line(each, names_repo=len(reviews.repos) > 1)
        if isinstance(each, PullEvidence)
        else commit_line(each)
        for each in reviews.latest
    ]
    return Section([[bold("Reviews: "), reviews_sentence(reviews)]], examples)


def _network(network: PageNetwork) -> str:
    return joined(
        " · ",
        counted(network.people, "person") if network.people is not None else "",
        f"{network.organization_people or 0:,} at {network.organization}" if network.organization else "",
        counted(network.shared_repositories, "shared repository")
        if network.shared_repositories is not None
        else "",
        f"among them {'; '.join(network.members[:12])}" if network.members else "",
    )


def _quality(quality: Quality) -> str:
    figures = quality.model_dump(exclude_none=True)
    return ", ".join(f"{_QUALITY_LABELS.get(name, name)} {value:g}%" for name, value in figures.items())
