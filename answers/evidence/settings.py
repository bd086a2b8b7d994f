"""Keys of settings, in the files that spell them out."""

import numpy as np

from answers.evidence.message import Message
from answers.evidence.signal import Evidence, Searched
from domain.index.postings import Field, keys_of
from domain.source.settings import settings_in
from storage.search.segments import Kind

_MOST_KEYS = 200


class Settings:
    def __init__(self, message: Message) -> None:
        self._length = max(1, len(message.words))
        self.keys = {Kind.FILES: keys_of(settings_in(message.text)[:_MOST_KEYS])}

    def evidence(self, searched: Searched) -> Evidence:
        hits = searched.by_file(searched.hits(Kind.FILES, self.keys[Kind.FILES], Field.SETTING))
        # The code that reads a setting knows more of it than a file that sets it.
        claims = np.where(searched.is_source & searched.index.files["is_code"], 1, 0.3)[hits.documents]
        found = searched.total(hits.documents, claims / np.sqrt(np.bincount(hits.terms)[hits.terms]))
        features = {
            "has a setting": np.log1p(found),
            "has the setting asked": np.minimum(found / self._length**0.5, 1),
        }
        return Evidence(of_files=features, of_fit=features)
