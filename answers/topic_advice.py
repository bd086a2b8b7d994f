"""Says why somebody is named for a topic, and quotes the words that match."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from answers.catalog import View
from answers.evidence import commit_line, credit, highlighted, name_of, quoted
from answers.framing import profile_button
from answers.path_advice import activity_phrase
from answers.periods import Period
from answers.ranking import is_active
from answers.repos import Card, Repo
from answers.results import Answer, Line, Section
from answers.tally import overlaps_git
from answers.topic_experts import TopicExpert, TopicRanking
from profiles.months import month_end, month_of
from profiles.page import Page
from profiles.phrases import counted, listed, month_name, short_month
from profiles.terms import TopicWord, terms_in
from storage import activity, pages
from storage.activity import CommitRow
from storage.tables import POSITION_BITS

_CANDIDATES = 12
_EVIDENCE = 3


def page_commits(cards: Iterable[Card]) -> int:
    return sum(card.commits for card in cards if not overlaps_git(card))


def describe_topic_experts(
    view: View, period: Period, ranking: TopicRanking, experts: Sequence[TopicExpert], answer: Answer
) -> set[Repo]:
    """Returns the repositories that the evidence comes from."""
    best = [
        sorted(each.commits, key=lambda id_: (-each.commits[id_], -id_))[:_CANDIDATES] for each in experts
    ]
    latest = [max(each.commits, default=0) for each in experts]
    commits = activity.commits_by_id(view.connection, {*latest, *(id_ for ids in best for id_ in ids)})
    texts = pages.load_pages(view.connection, {card.page_id for each in experts for card in each.cards[:2]})
    last_seen = activity.last_commit_times(
        view.connection, [id_ for each in experts if each.commits for id_ in each.person.identity_ids]
    )
    terms = {term for word in ranking.words for term in (word.term, *word.parts)}
    used: set[Repo] = set()
    for expert, ids, latest_id in zip(experts, best, latest, strict=True):
        repos = _repos_by_matches(view, expert)
        used.update(repos)
        candidates = [commits[id_] for id_ in ids]
        from_pages = [
            line
            for card in expert.cards[:2]
            for line in _page_evidence(view, texts[card.page_id], ranking.words, period)
        ]
        examples = _telling(candidates, ranking.words)[
            : _EVIDENCE - 1 if from_pages or len(experts) > 3 else _EVIDENCE
        ]
        bullets = [*(commit_line(view, commit, terms) for commit in examples), *from_pages][:_EVIDENCE]

        matched_at = [commit.at for commit in (*candidates, *filter(None, [commits.get(latest_id)]))]
        page_ends = [month_end(card.last) - 1 for card in expert.cards]
        last_at = max(
            [*matched_at, *page_ends, *(last_seen.get(id_, 0) for id_ in expert.person.identity_ids)]
        )
        newest = min(repo.newest for repo in repos)
        reason = _reason(expert, ranking.words, repos, candidates, max(matched_at, default=0))
        stale = not is_active(max(matched_at + page_ends), newest)
        thin = not expert.cards and (
            len(expert.commits) == 1 or all(each.substance < 1 for each in candidates)
        )
        if stale or thin or expert.words.bit_count() * 2 <= len(ranking.words):
            reason = f"Weak evidence: {reason[0].lower()}{reason[1:]}"
        heading: Line = [name_of(view, expert.person), f" · {activity_phrase(last_at, newest)}"]
        answer.sections.append(Section([heading, [reason]], bullets))
        answer.people.append(credit(expert.person, len(expert.commits) + page_commits(expert.cards)))
        answer.choices.append(profile_button(expert.person))
    return used


def _repos_by_matches(view: View, expert: TopicExpert) -> list[Repo]:
    counts = Counter(view.repos.by_history[id_ >> POSITION_BITS] for id_ in expert.commits)
    counts.update(card.repo for card in expert.cards)
    return sorted(counts, key=lambda repo: (-counts[repo], repo.key))


def _matches(word: TopicWord, terms: Collection[str]) -> bool:
    return word.term in terms or (bool(word.parts) and all(part in terms for part in word.parts))


def _telling(candidates: list[CommitRow], words: list[TopicWord]) -> list[CommitRow]:
    """Those whose subject shows the match come first, since the subject is all that the reader sees."""
    distinct = {commit.subject: commit for commit in reversed(candidates)}.values()
    in_order = [commit for commit in candidates if commit in distinct]
    return sorted(
        in_order, key=lambda commit: -sum(_matches(word, terms_in(commit.subject)) for word in words)
    )


def _reason(
    expert: TopicExpert, words: list[TopicWord], repos: list[Repo], candidates: list[CommitRow], latest: int
) -> str:
    where = listed([repo.name for repo in repos], 2)
    matched = [f"“{word.written}”" for bit, word in enumerate(words) if expert.words >> bit & 1]
    only = f" Only {listed(matched, 4)} matched." if len(matched) < len(words) else ""
    if not expert.commits:
        return f"Named on their profile page for {where}.{only}"
    unseen = not any(_matches(word, terms_in(commit.subject)) for commit in candidates for word in words)
    how = " by files or message body" if unseen else ""
    when = f"{'in' if len(expert.commits) == 1 else 'the latest in'} {month_name(month_of(latest))}"
    page = " Also on their profile page." if expert.cards else ""
    return f"{counted(len(expert.commits), 'matching commit')}{how} in {where}, {when}.{page}{only}"


def _page_evidence(view: View, page: Page, words: list[TopicWord], period: Period) -> list[Line]:
    # A compound's parts count as a match only together, so they are marked only where the whole is absent.
    def terms_for(text: str) -> set[str]:
        present = terms_in(text)
        return {
            term
            for word in words
            if _matches(word, present)
            for term in ([word.term] if word.term in present else word.parts)
        }

    lines: list[Line] = []
    listed_skills = {
        skill.casefold(): skill for skill in reversed(page.languages + page.skills) if terms_for(skill)
    }
    if listed_skills and not period:
        skills = ", ".join(sorted(listed_skills.values(), key=len)[:4])
        lines.append(["Skills: ", *highlighted(skills, terms_for(skills))])
    passages = [
        (f" ({short_month(work.month)})", work.summary) for work in page.months if period.touches(work.month)
    ]
    quotes = []
    for date, passage in [*passages, *([] if period else [("", page.summary)])]:
        if terms := terms_for(passage):
            count, line = quoted(view.redact(passage), terms)
            quotes += [(count, [*line, date])] if count else []
            if sum(count >= len(words) for count, _ in quotes) == 2:
                break
    return lines + [line for _, line in sorted(quotes, key=lambda quote: -quote[0])[:2]]
