"""The public JSON: a line for each contributor, and for each answer."""

from collections.abc import Iterator
from typing import Any

from answers.catalog import View
from answers.contributors import Profile
from answers.plain_text import plain_text
from answers.results import Answer


def answer_json(answer: Answer) -> dict[str, Any]:
    return {
        "status": answer.status.value,
        "subject": answer.subject,
        "people": [person._asdict() for person in answer.people],
        "total_people": answer.total_people,
        "total_commits": answer.total_commits,
        "suggestions": answer.suggestions,
        "text": plain_text(answer),
    }


def contributors_json(view: View) -> Iterator[dict[str, Any]]:
    shown = (person for person in view.directory.people.values() if not person.hidden)
    for person in sorted(shown, key=lambda each: (each.name.casefold(), sorted(each.spellings))):
        profile = Profile(view, person)
        spellings = sorted({(identity.name, identity.email) for identity in person.identities})
        yield {
            "name": person.name,
            "kind": person.kind.value,
            "identities": [{"name": name, "email": email or None} for name, email in spellings],
            "commits": profile.total_commits,
            "co_authored": len(profile.co_authored),
            "features": profile.features,
            "bugs": profile.bugs,
            "lines": profile.lines,
            "feature_share": profile.feature_share,
            "ai_assisted_share": profile.assisted_share,
            "active_months": len(profile.by_month),
            "summary": profile.summary,
            "languages": profile.languages,
            "skills": profile.skills,
            "repos": [
                {"name": work.repo.name, "first": work.first, "last": work.last, "commits": work.commits}
                for work in profile.repos
            ],
            "months": [
                {
                    "month": work.month,
                    "repo": work.repo.name if work.repo else None,
                    "commits": work.commits,
                    "features": work.features,
                    "summary": profile.summary_of(work),
                }
                for work in profile.months
            ],
            "quality": profile.quality.model_dump() if profile.quality else None,
            "network": profile.network.model_dump(exclude={"members"}) if profile.network else None,
            "collaborators": [each.name for each in profile.collaborators],
        }
