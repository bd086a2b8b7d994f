"""Deletes pages that no question sees, and what pages hold of somebody who is forgotten."""

from more_itertools import sliced

from domain.pages.parser import parse_page
from ingest.publishing.staging import Staging
from ingest.sources.reader import Erasure
from storage import pages
from storage.work.claims import PAGES

_PAGES_AT_ONCE = 500


def sweep(staging: Staging) -> None:
    if staging.claim([PAGES]):
        _sweep_claimed(staging)
        staging.release([PAGES])


def _sweep_claimed(staging: Staging) -> None:
    with staging.database.read() as reader:
        unseen = [row.id for row in pages.page_rows(reader, live=False)]
    for batch in sliced(unseen, _PAGES_AT_ONCE):
        with staging.write() as connection:
            pages.remove_pages(connection, batch)


def erase(staging: Staging, forgotten: Erasure) -> None:
    staging.wait_for([PAGES])
    with staging.write() as connection:
        own = [
            row.id
            for row in pages.page_rows(connection, live=True)
            if row.identity_id in forgotten.identity_ids
        ]
        pages.set_live(connection, own, False)
    _sweep_claimed(staging)
    with staging.database.read() as reader:
        for row in pages.page_rows(reader, live=True):
            raw = pages.raw_text(reader, row.id)
            text = staging.forgotten.redact_page(raw, pages.load_pages(reader, [row.id])[row.id].name)
            if text != raw:
                with staging.write() as connection:
                    pages.rewrite_page(connection, row.id, pages.prepare(parse_page(text), text))
    staging.release([PAGES])
