"""Pages that wait to go live, those that they replace, and which card counts for whom."""

from dataclasses import dataclass, field

from sqlalchemy import Connection

from domain.months import month_end, month_start
from domain.repositories import Address
from ingest.publishing.changes import Appearance, RepositorySightings, Settlement
from storage import pages
from storage.pages import CardRow


@dataclass
class PageChanges:
    staged: set[int] = field(default_factory=set)
    retired: set[int] = field(default_factory=set)
    # Known once they are published.
    counting_digests: set[str] = field(default_factory=set)
    successors: set[int] = field(default_factory=set)  # pages that now count in place of another

    @property
    def needs_settling(self) -> bool:
        return bool(self.staged or self.retired)

    def sightings(self, connection: Connection) -> list[RepositorySightings]:
        return [
            RepositorySightings(
                _address(card),
                card.repository_id,
                [Appearance(card.identity_id, month_start(card.first), month_end(card.last), card.commits)],
            )
            for card in pages.card_rows(connection, self.staged)
            if card.page_id not in self.retired
        ]

    def publish(self, connection: Connection, settlement: Settlement | None) -> None:
        if settlement:
            self._choose_cards(connection, settlement)
        pages.set_live(connection, self.staged, True)
        pages.set_live(connection, self.retired, False)

    def _choose_cards(self, connection: Connection, settlement: Settlement) -> None:
        """Of one person's cards for a repository, the one with the latest activity counts."""

        def seat(card: CardRow) -> tuple[int | None, int | None]:
            return settlement.person_ids.get(card.identity_id), settlement.repository_ids.get(_address(card))

        cards = pages.card_rows(connection, self.staged)
        staying = [card for card in cards if card.page_id not in self.retired]
        ranked = sorted(staying, key=lambda card: (card.last, card.commits, card.digest, -card.page_id))
        winners = {seat(card): card for card in ranked if card.identity_id in settlement.person_ids}
        settled = [
            card._replace(active=winners.get(seat(card)) is card, repository_id=seat(card)[1])
            for card in cards
        ]
        pages.update_cards(connection, [new for old, new in zip(cards, settled, strict=True) if new != old])
        self.counting_digests = {card.digest for card in winners.values()}
        self.successors = {
            winner.page_id
            for card in cards
            if card.active and (winner := winners.get(seat(card), card)) is not card
        }


def _address(card: CardRow) -> Address:
    return Address("", card.repo)
