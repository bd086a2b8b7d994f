"""From evidence to the chance of each file, and of each repository against the others and against none."""

from dataclasses import dataclass

import numpy as np

from answers.evidence.gathering import Gathered
from answers.evidence.message import Message
from answers.evidence.signal import DECISIVE
from answers.ranking.linear import score, softmax
from domain.classifying.file_roles import Role
from domain.index.postings import Floats, Integers
from domain.terms import topic_words

_CONTENDERS = 200
# The weights are fitted to put the right file first, which leaves them too sure of it.
_CALIBRATION = 0.75
# Commits to docs taught the model that they are often meant. Somebody who asks mostly wants the code.
_DOCS_PART = 0.15
_HANDED_ON, _MOST_HEIRS = 0.8, 2
EVERY_WORD = 0.99
_LOG_OF_LARGE = np.log(300_000)  # words


@dataclass(frozen=True)
class RankedFiles:
    """One repository's, the likeliest first."""

    gathered: Gathered
    files: Integers
    chances: Floats
    own_chances: Floats  # before any was handed on. A manual's page has the words that its source lacks

    @property
    def paths(self) -> list[str]:
        return [self.gathered.searched.index.paths[file] for file in self.files]


def model_for(gathered: Gathered, subject: str) -> str:
    """Returns the model's name, which is its “by history” variant if no file's text is indexed."""
    return subject if len(gathered.searched.index.passages) else f"{subject} by history"


def file_features(gathered: Gathered, within: str = "") -> tuple[Integers, dict[str, Floats]]:
    """The files that some signal speaks for, and their features."""
    index, signals = gathered.searched.index, gathered.evidence.of_files
    files = np.flatnonzero(np.any([values != 0 for values in signals.values()], axis=0))
    if within:
        files = files[index.is_within(files, within)]
    facts = index.files.take(files)
    features = {name: values[files] for name, values in signals.items()}
    of_text = (
        features["message in text"] + features["title in text"] + features["commits like the title"]
    ) ** 3
    of_folders = np.bincount(facts["folder"], of_text)[facts["folder"]] - of_text
    return files, features | {
        "its neighbours match": np.sqrt(np.maximum(of_folders, 0) / (of_folders.max(initial=0) + 1)),
        "is a test": (facts["role"] == Role.TEST) * 1.0,
        "is docs": (facts["role"] == Role.DOCS) * 1.0,
        "is no program": ~facts["is_code"] * 1.0,
        "is not written here": ~facts["is_authored"] * 1.0,
        "is often edited": np.log1p(facts["edits"]) / 4,
        "is long": np.log1p(index.lengths[files]) / 8,
    }


def rank_files(gathered: Gathered, message: Message, within: str = "") -> RankedFiles:
    files, features = file_features(gathered, within)
    scores = score(model_for(gathered, "files"), features, message.wordiness)
    own_chances = softmax(scores * _CALIBRATION)
    chances = _with_source_first(gathered, files, own_chances)
    least = np.partition(chances, -_CONTENDERS)[-_CONTENDERS] if len(chances) > _CONTENDERS else 0
    best = np.flatnonzero(chances >= least * 0.999)
    best = best[np.argsort(-np.round(np.log(chances[best] + 1e-30), 9), kind="stable")[:_CONTENDERS]]
    return RankedFiles(gathered, files[best], chances[best], own_chances[best])


def _with_source_first(gathered: Gathered, files: Integers, chances: Floats) -> Floats:
    """A test or a manual's page hands most of its chance to the source file that it is about."""
    facts, signals = gathered.searched.index.files.take(files), gathered.evidence.of_files
    is_source, stems = facts["role"] == Role.SOURCE, _subjects(gathered, files)
    is_named = signals["is all that is named"][files] > 0
    heirs = np.bincount(stems, is_source)[stems]
    speaks_for_source = ~is_source & ~is_named & (heirs > 0) & (heirs <= _MOST_HEIRS)
    chances = chances * np.where((facts["role"] == Role.DOCS) & ~is_named, _DOCS_PART, 1)
    handed = chances * speaks_for_source * _HANDED_ON
    moved: Floats = chances - handed + is_source * np.bincount(stems, handed)[stems] / np.maximum(heirs, 1)
    return moved / (moved.sum() or 1)


def _subjects(gathered: Gathered, files: Integers) -> Integers:
    """Each file's stem. A page that spells out the initials in a source file's name gets that file's."""
    facts, evidence = gathered.searched.index.files.take(files), gathered.evidence
    stems: Integers = facts["stem"].astype(np.intp)
    has_initials = (evidence.of_files["initials in its name"][files] > 0) & (facts["role"] == Role.SOURCE)
    if len(abbreviated := np.unique(stems[has_initials])) == 1:
        spells_out = (facts["role"] == Role.DOCS) & (evidence.of_fit["has the words"][files] > EVERY_WORD)
        stems[spells_out] = abbreviated[0]
    return stems


def repo_features(ranked: RankedFiles, message: Message, is_given: bool = False) -> dict[str, float]:
    """None depends on another repository, so one that the asker may not see changes nothing."""
    searched, evidence = ranked.gathered
    name = [word.term for word in topic_words(searched.repo.name.rpartition("/")[2])]
    weights = dict(zip(message.terms.texts, message.terms.weights.tolist(), strict=True))
    in_a_file = evidence.of_fit["has the words"][ranked.files].max(initial=0)
    # A large repository has any few words by chance.
    smallness = max(
        0, 1 - np.log1p(searched.index.lengths.sum() + searched.index.commits["length"].sum()) / _LOG_OF_LARGE
    )
    facts = searched.index.files[ranked.files[:2]]
    # The page that has handed its chance to the best file speaks for it.
    is_spoken_for = facts["role"].tolist() == [Role.SOURCE, Role.DOCS] and len(set(facts["stem"])) == 1
    fitting = ranked.own_chances if is_spoken_for else ranked.chances
    return {
        "small, and a file has the words": DECISIVE * smallness * in_a_file**2,
        "small, and a commit has them": DECISIVE
        * smallness
        * evidence.of_repo["a commit has the message"] ** 2,
        **{f"file {each}": float(values[ranked.files] @ fitting) for each, values in evidence.of_fit.items()},
        **evidence.of_repo,
        "most words are nowhere": DECISIVE
        * (min(evidence.of_repo[f"words in no {each}"] for each in ("file", "commit")) > 0.5)
        * (evidence.of_repo["jargon in files"] == 0),
        "a file stands out": float(ranked.chances[:3].sum()),
        "is mentioned": is_given or min((weights.get(term, 0) for term in name), default=0),
        "files": np.log1p(len(searched.index.files)) / 8,
        "commits": np.log1p(len(searched.index.commits)) / 8,
        "one word": len(message.words) == 1,
        "constant": 1,
    }


def repo_score(ranked: RankedFiles, message: Message, is_given: bool = False) -> float:
    """The logarithm of its odds against the message being about no repository."""
    return float(
        score(
            model_for(ranked.gathered, "repositories"),
            repo_features(ranked, message, is_given),
            message.wordiness,
        )
    )


def text_features(share: float, message: Message) -> dict[str, float]:
    return {
        "has the words": share,
        "has most words": share**3,
        "one word": len(message.words) == 1,
        "constant": 1,
    }


def text_score(share: float, message: Message) -> float:
    """The same for a text without files, such as a profile page, that has this share of the words."""
    return float(score("texts", text_features(share, message), message.wordiness))
