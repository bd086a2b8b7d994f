"""The message's words in a file's text, in its best function, and in the names that it defines."""

import numpy as np

from answers.evidence.message import Message
from answers.evidence.signal import Evidence, Searched, rarities, saturated
from domain.index.postings import Field, Floats, Hits
from storage.search.segments import Kind


class Words:
    def __init__(self, message: Message) -> None:
        self._terms = message.terms
        self.keys = {Kind.FILES: message.terms.keys}

    def evidence(self, searched: Searched) -> Evidence:
        index, terms, hits = searched.index, self._terms, searched.found.hits(Kind.FILES, self._terms.keys)
        in_passages, in_names = (hits.where(hits.fields == field) for field in (Field.WORD, Field.NAME_WORD))
        in_files, in_own_names = searched.by_file(in_passages), searched.by_file(in_names)
        rarity = rarities(in_files, len(terms.texts), int(np.count_nonzero(index.lengths)))
        name_rarity = rarities(in_own_names, len(terms.texts), int(np.count_nonzero(index.lengths)))
        of_files, of_passages = (
            saturated(in_files, index.lengths),
            saturated(in_passages, index.passages["length"]),
        )
        of_names = saturated(in_own_names, np.sqrt(index.lengths))

        def best_passage(own: Hits, values: Floats) -> Floats:
            scores = np.bincount(own.documents, values).astype(float, copy=False)
            matching = np.flatnonzero(scores > 0)
            return searched.best(index.file_of_passage[matching], scores[matching])

        scores: dict[str, Floats] = {}
        for part, weights in (
            ("message", terms.weights),
            ("repeats", terms.repeat_weights),
            ("title", terms.title_weights),
        ):
            in_text, in_name = weights * rarity, weights * name_rarity
            scores |= {
                f"{part} in text": searched.total(in_files.documents, in_text[in_files.terms] * of_files),
                f"{part} in a function": best_passage(in_passages, in_text[in_passages.terms] * of_passages),
                f"{part} in names": searched.total(
                    in_own_names.documents, in_name[in_own_names.terms] * of_names
                ),
                f"{part} in one name": best_passage(in_names, in_name[in_names.terms]),
            }
        of_text = {name: searched.relative(own) for name, own in scores.items()}
        # A test or a manual's page speaks for the source file that it is named after.
        stems, of_stems = index.files["stem"], np.zeros(len(index.names))
        np.maximum.at(
            of_stems, stems, (of_text["message in text"] + of_text["title in text"]) * ~searched.is_source
        )

        in_a_function = best_passage(in_passages, terms.title_shares[in_passages.terms])
        is_known = np.bincount(in_files.terms, minlength=len(terms.texts)) > 0
        is_repeated = np.minimum(np.log2(in_files.counts) / 3, 1)
        return Evidence(
            of_files=of_text
            | {
                "words in its tests or docs": of_stems[stems] * searched.is_source / 2,
                "function has the title": in_a_function**3,
            },
            of_fit={
                "weight of the words": np.log1p(scores["message in text"] / np.log(2 + len(index.files))),
                "weight in a function": np.log1p(
                    scores["message in a function"] / np.log(2 + len(index.files))
                ),
                "has the words": searched.total(in_files.documents, terms.shares[in_files.terms]),
                "repeats the words": searched.total(
                    in_files.documents, terms.shares[in_files.terms] * is_repeated
                ),
                "repeats a rare word": searched.best(
                    in_files.documents, (terms.is_jargon * rarity)[in_files.terms] * is_repeated
                )
                / np.log(2 + len(index.files)),
                "has the title": searched.total(in_files.documents, terms.title_shares[in_files.terms]),
                "function has the title": in_a_function,
                "name has the title": best_passage(in_names, terms.title_shares[in_names.terms]),
            },
            of_repo={
                "words in no file": float(terms.shares @ ~is_known),
                "jargon in no file": float(np.sqrt(terms.shares @ (terms.is_jargon * ~is_known))),
                "jargon in files": float(np.sqrt(terms.shares @ (terms.is_jargon * is_known))),
            },
        )
