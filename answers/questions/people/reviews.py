"""What one person has reviewed."""

from collections import Counter

from answers.results.common import CommitEvidence, PullEvidence
from answers.results.profile import ReviewSummary
from answers.snapshot.directory import Person
from answers.snapshot.pull_reads import Review
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.months import Period, month_of

_EXAMPLES = 3


def reviews_by(
    snapshot: Snapshot, person: Person, period: Period, repo: Repo | None, tagged: set[int] | None
) -> list[Review]:
    """Oldest first."""
    pulls = snapshot.reads.pulls
    reviews = [each for each in pulls.reviews_by(person, period.time_range) if repo in (None, each.repo)]
    if tagged is None or not reviews:
        return reviews
    within = {each.change for each in pulls.reviews_of(tagged)}
    return [each for each in reviews if each.change in within]


def review_summary(snapshot: Snapshot, reviews: list[Review]) -> ReviewSummary | None:
    if not reviews:
        return None
    reads, latest = snapshot.reads, reviews[::-1][: 3 * _EXAMPLES]
    commits = reads.commits_by_id({each.commit_id for each in latest if each.commit_id})
    pulls = reads.pulls.by_id({each.pull_id for each in latest if each.pull_id})
    examples: list[CommitEvidence | PullEvidence] = []
    for review in latest:
        if pull := pulls.get(review.pull_id or 0):
            examples += [cited] if (cited := snapshot.cite_pull(pull)).title else []
        elif (commit := commits.get(review.commit_id or 0)) and snapshot.can_cite(commit):
            examples.append(snapshot.cite(commit))
    by_repo = Counter(each.repo for each in reviews)
    return ReviewSummary(
        count=len(reviews),
        repos=tuple(repo.name for repo in sorted(by_repo, key=lambda repo: (-by_repo[repo], repo.key))),
        first=month_of(reviews[0].at),
        last=month_of(reviews[-1].at),
        latest=tuple(examples[:_EXAMPLES]),
    )
