"""Who to ask about some words."""

from answers.questions.advice.proposals import MOST_PULLS, open_pulls_about, proposer
from answers.questions.advice.reviews import beside_reviews, owners_of_place
from answers.questions.advice.topic_experts import page_commits, topic_experts
from answers.questions.advice.wanted import Wanted
from answers.ranking.topics.candidates import MOST_WORDS, Search, searchable_words
from answers.ranking.topics.places import with_shared_folder
from answers.ranking.topics.scores import leaders, topic_scores
from answers.ranking.topics.weighing import weigh_topic
from answers.requests import KnowsRequest
from answers.resolving.mentions import Within
from answers.resolving.paths import resolve_place
from answers.resolving.tags import commits_between_tags
from answers.results.advice import TopicAdvice
from answers.results.assumptions import Assumption, Corrected
from answers.results.common import Listed
from answers.snapshot.snapshot import Snapshot
from domain.clues.references import without_references
from storage.search.documents import Field


def about_topic(
    snapshot: Snapshot,
    request: KnowsRequest,
    within: Within,
    wanted: Wanted,
    assumptions: list[Assumption],
    needs_every_word: bool,
) -> TopicAdvice:
    repo = within.only_one
    place = resolve_place(snapshot, repo, request.path, assumptions) if repo else None
    only = commits_between_tags(snapshot, repo, request.period, assumptions)
    if repo and repo.history and place:
        touching = snapshot.reads.commits_touching(repo.history, place.ids)
        only = touching if only is None else touching & only
    search = Search(within.repos, request.period, only, place.path if place else "")
    typed_words = searchable_words(snapshot, without_references(request.topic), within.repos)

    weighing = weigh_topic(snapshot, request.topic, typed_words, search)
    candidates, features = weighing.candidates, weighing.features
    scores = topic_scores(features, needs_every_word)

    askable = {person: scores[person] for person in wanted.of(scores)}
    only_word = features.by_word if len(typed_words) == 1 else []
    whole = {
        id_
        for work in (features.together, features.linked, *only_word)
        for own in work.commits.values()
        for id_ in own
    }
    pulls = open_pulls_about(snapshot, typed_words, search)
    # Work under way is the best evidence only where no commit has every word.
    proposers = (
        [] if whole and askable else wanted.of(dict.fromkeys(pull.author for pull in pulls if pull.author))
    )
    askable = {person: score for person, score in askable.items() if person not in proposers}
    listed = Listed.of(len(proposers) + len(askable), request.window)
    shown = [*proposers, *leaders(askable, listed.end)][listed.start : listed.end]
    by_commits, repos = topic_experts(
        snapshot, request.period, weighing, [each for each in shown if each not in proposers]
    )
    repos |= {pull.repo for pull in pulls}
    near = whole or {id_ for each in weighing.place_work[:1] for own in each.work.values() for id_ in own}
    experts, reviewers = beside_reviews(
        snapshot,
        [*(proposer(snapshot, each, pulls) for each in shown if each in proposers), *by_commits],
        near if scores else (),
        wanted,
        listed,
    )
    # One person's work is told beside a place in the same repository.
    leads = [lead for lead in weighing.places if not wanted.only or lead.repo in repos]
    places = with_shared_folder(snapshot, leads) if experts and not proposers else []
    assumptions += [
        Corrected(typed=typed.written, meant=searched.written, is_word=True)
        for typed, searched in zip(typed_words, candidates.words, strict=False)
        if typed != searched and not proposers
    ]
    counted = {person for person in scores if person not in wanted.left_out and wanted.only in (None, person)}
    cards = {
        card
        for each in candidates.by_word
        if each.pages
        for card in each.pages.cards
        if card.person in counted
    }
    in_git = {
        id_
        for work in (*features.by_word, features.together, features.linked)
        for person in counted & work.commits.keys()
        for id_ in work.commits[person]
    }
    by_place_alone = counted.difference(*(work.people for work in (*features.by_word, features.linked)))
    in_git |= {
        id_
        for each in weighing.place_work
        for person in by_place_alone & each.work.keys()
        for id_ in each.work[person]
    }
    searched = weighing.searched
    return TopicAdvice(
        topic=request.topic,
        repo=within.label,
        path=place.path if place else None,
        period=request.period,
        places=tuple(lead.ref for lead in places),
        words=tuple(word.written for word in candidates.words),
        links=tuple(link.word.written for link in candidates.links),
        terms=frozenset(
            term
            for word in (*candidates.words, *(link.word for link in candidates.links))
            for term in (word.term, *word.parts)
        ),
        unmatched=tuple(
            matches.words[0].written
            for matches, in_files in zip(searched.by_word, searched.files.counts, strict=True)
            if not (proposers or matches.pages or in_files or any(matches.commit_ids.values()))
        ),
        known_words=tuple(
            matches.words[0].written
            for matches in searched.by_word
            if matches.pages or matches.commit_ids[Field.SUBJECT]
        ),
        has_unsearched_words=len(typed_words) > MOST_WORDS,
        tried_as_repo=request.tried_as_repo,
        selection=wanted.selection,
        experts=experts,
        reviewers=reviewers,
        owners=owners_of_place(snapshot, places[0], shown) if places else (),
        open_pulls=() if proposers or listed.start else tuple(map(snapshot.cite_pull, pulls[:MOST_PULLS])),
        listed=listed,
        total_people=len(counted.union(proposers)),
        total_commits=len(in_git) + page_commits(cards),
        is_capped=candidates.is_capped,
        assumptions=tuple(assumptions),
        freshness=snapshot.freshness(within.repos or repos, cards)
        if experts
        else snapshot.reach(within.repos),
    )
