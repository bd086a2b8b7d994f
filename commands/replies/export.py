"""The public JSON of `export`: a line for each contributor."""

from typing import Any

from answers.results.profile import Profile
from commands.replies.evidence import subject_of
from commands.replies.people.sentences import amount_of_work, month_text, works_on
from domain.phrases import joined

_LATEST_CHANGES = 3


def profile_json(profile: Profile) -> dict[str, Any]:
    figures = profile.figures
    assert figures
    return {
        "name": profile.person.name,
        "kind": profile.kind.value,
        "identities": [{"name": name, "email": email or None} for name, email in figures.identities],
        "commits": profile.commits,
        "co_authored": profile.co_authored,
        "reviews": profile.reviews,
        "features": figures.kinds.features,
        "bugs": figures.kinds.fixes,
        "lines": figures.lines,
        "feature_share": figures.feature_share,
        "ai_assisted_share": figures.assisted_share,
        "active_months": figures.active_months,
        "summary": joined("\n\n", *profile.page_summaries, _from_git(profile)),
        "languages": list(figures.languages),
        "skills": list(profile.skills),
        "repos": [
            {"name": work.repo, "first": work.first, "last": work.last, "commits": work.commits}
            for work in profile.repos
        ],
        "months": [
            {
                "month": work.month,
                "repo": work.repo,
                "commits": work.commits,
                "features": work.kinds.features,
                "summary": month_text(work),
            }
            for work in profile.months
        ],
        "quality": figures.quality.model_dump() if figures.quality else None,
        "network": figures.network.model_dump(exclude={"members"}) if figures.network else None,
        "collaborators": [person.name for person in figures.collaborators],
    }


def _from_git(profile: Profile) -> str:
    if not (profile.focus or profile.reviews):
        return ""
    latest = "; ".join(
        f"“{subject_of(each)}”" for focus in profile.focus[:1] for each in focus.lately[:_LATEST_CHANGES]
    )
    return joined(
        " ",
        *(works_on(focus, names_repo=True) for focus in profile.focus),
        amount_of_work(profile),
        latest and f"Latest work: {latest}.",
    )
