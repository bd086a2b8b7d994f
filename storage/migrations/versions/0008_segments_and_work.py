"""The index of files and commits as segments, work by file, and merges.

What was indexed is carried over, so that questions are answered before the next refresh.
"""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import Any

import numpy as np
import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

NUMBER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_BATCH = 2000
_FILES_IN_A_SEGMENT = 500
_COMMIT_MASK = (1 << 47) - 1
_PASSAGE = np.dtype([("id", "<i8"), ("blob", "<i8"), ("first", "<u4"), ("last", "<u4"), ("length", "<u4")])
_WORD, _DEFINED, _PHRASE = 0, 2, 3
_LEAST_COUNTS = {"w": 1, "f": 3, "g": 12}
# Earlier formats indexed secrets, which show only by their shape or by a word beside them.
_MAY_BE_SECRET = re.compile(
    r"passw|passphras|pwd|secret|token|apikey|credenti|bearer|\b(?=\w*\d\w*[a-z]\w*\d)\w{16}|\bakia\w{8}"
)


def upgrade() -> None:
    _create("commit_words", {"commit_id": NUMBER}, terms=sa.Text())
    _create("merges", {"commit_id": NUMBER}, identity_id=NUMBER, sha=sa.Text(), title=sa.Text())
    numbers = dict.fromkeys(("history_id", "kind", "start_id", "bucket_bits"), NUMBER)
    blobs = dict.fromkeys(("documents", "vocabulary", "names"), sa.LargeBinary())
    _create("segments", {"id": NUMBER}, **numbers, **blobs)
    op.create_index("segments_by_history", "segments", [*numbers, "id"])
    _create("buckets", {"id": NUMBER}, postings=sa.LargeBinary())
    _create("work", {"history_id": NUMBER, "path": sa.Text()}, records=sa.LargeBinary())
    _create("derivations", {"history_id": NUMBER}, basis=sa.Text(), valid_until=NUMBER, serial=NUMBER)
    _move_commits_words()
    _move_files()
    for table in ("file_search", "definitions", "files"):
        op.drop_table(table)


def _create(name: str, keys: dict[str, Any], **others: Any) -> None:
    op.create_table(
        name,
        *(sa.Column(key, kind, primary_key=True, autoincrement=False) for key, kind in keys.items()),
        *(sa.Column(other, kind, nullable=False) for other, kind in others.items()),
    )


def _run(statement: str, values: Any) -> Any:
    return op.get_bind().execute(sa.text(statement), values) if values else None


def _document_key() -> str:
    return "rowid" if op.get_bind().dialect.name == "sqlite" else "id"


def _move_commits_words() -> None:
    """The full-text index keeps the references. A subject's words are worked out from the subject."""
    key, after = _document_key(), -1
    query = (
        f"SELECT {key}, CAST(terms AS text) FROM commit_search "
        f"WHERE {key} > :after ORDER BY {key} LIMIT {_BATCH}"
    )
    terms = ":terms" if key == "rowid" else "CAST(:terms AS tsvector)"
    while rows := _run(query, {"after": after}).all():
        words, references = [], []
        for after, text in rows:
            tokens = text.replace("'", "").split()
            kept = [token for token in tokens if token[0] in "hr"]
            references.append({"id": after, "terms": " ".join(kept)})
            if len(kept) < len(tokens):
                body = " ".join(token[1:] for token in tokens if token[0] == "b")
                words.append({"id": after & _COMMIT_MASK, "terms": body})
        _run("INSERT INTO commit_words VALUES (:id, :terms)", words)
        _run(f"UPDATE commit_search SET terms = {terms} WHERE {key} = :id", references)


def _move_files() -> None:
    ids = count(1)
    for history_id in op.get_bind().scalars(sa.text("SELECT id FROM histories")).all():
        span = {"low": history_id << 25, "high": (history_id + 1 << 25) - 1}
        path_ids = dict(
            _run("SELECT path, id FROM paths WHERE id BETWEEN :low AND :high AND present", span).all()
        )
        rows = _run(
            "SELECT id, path, words FROM files WHERE id BETWEEN :low AND :high ORDER BY id", span
        ).all()
        files = [(id_, path_ids[path], words) for id_, path, words in rows if path in path_ids]
        for start in range(0, len(files), _FILES_IN_A_SEGMENT):
            _add_segment(next(ids), history_id, list(_passages(files[start : start + _FILES_IN_A_SEGMENT])))
    _run("INSERT INTO counters VALUES ('index revision', :value)", {"value": next(ids)})
    op.execute("UPDATE histories SET files_digest = ''")


_Passage = tuple[tuple[int, ...], dict[tuple[int, str], int]]  # its row, and a count by field and term


def _passages(files: list[tuple[int, int, int]]) -> Iterator[_Passage]:
    key, span = _document_key(), {"low": files[0][0], "high": files[-1][0]}
    query = f"SELECT {key}, CAST(terms AS text) FROM file_search WHERE {key} BETWEEN :low AND :high"
    texts, defined = dict(_run(query, span).all()), defaultdict(list)
    for id_, *definition in _run("SELECT * FROM definitions WHERE file_id BETWEEN :low AND :high", span):
        defined[id_].append(definition)
    for id_, path_id, length in files:
        tokens = texts.get(id_, "").replace("'", "").split()
        terms = {
            (_WORD, each[1:]): _LEAST_COUNTS[each[0]] for kind in "wfg" for each in tokens if each[0] == kind
        }
        if _MAY_BE_SECRET.search(" ".join(term for _, term in terms)):
            terms = {}
        yield (
            (path_id, 0, 0, 0, length),
            terms | {(_PHRASE, each[1:]): 1 for each in tokens if each[0] == "q"},
        )
        for name, first, last in sorted(defined[id_], key=lambda each: each[1])[:2000]:
            yield (path_id, 0, first, last, 0), {(_DEFINED, name): 1}


def _add_segment(id_: int, history_id: int, passages: list[_Passage]) -> None:
    numbers = [
        zlib.crc32(term.encode()) << 32 | field << 28 | document << 8 | times
        for document, (_, terms) in enumerate(passages)
        for (field, term), times in terms.items()
    ]
    postings, bits = np.sort(np.array(numbers, "<u8")), (len(numbers) // 100).bit_length()
    keys, counts = np.unique(postings >> 32, return_counts=True)
    vocabulary = np.rec.fromarrays([keys, np.minimum(counts, 0xFFFF)], [("key", "<u4"), ("count", "<u2")])
    documents = np.array([row for row, _ in passages], _PASSAGE)
    _run(
        "INSERT INTO segments VALUES (:id, :history, 1, 0, :bits, :documents, :vocabulary, :names)",
        {"id": id_, "history": history_id, "bits": bits, "names": b""}
        | {"documents": documents.tobytes(), "vocabulary": vocabulary.tobytes()},
    )
    buckets, starts = np.unique(postings >> 32 >> 32 - bits, return_index=True)
    parts = zip(buckets.tolist(), np.split(postings, starts[1:]), strict=False)
    rows = [{"id": id_ << 20 | bucket, "postings": own.tobytes()} for bucket, own in parts]
    _run("INSERT INTO buckets VALUES (:id, :postings)", rows)
