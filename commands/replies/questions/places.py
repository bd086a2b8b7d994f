"""Names the places that a question led to."""

from collections.abc import Sequence

from answers.results.common import PlaceRef
from commands.replies.reply import TextRun, code

_MOST_OTHERS = 3


def location(place: PlaceRef) -> str:
    if place.lines is None:
        return place.path
    first, last = place.lines
    return f"{place.path}:{first}" if first == last else f"{place.path}:{first}-{last}"


def listed_places(places: Sequence[PlaceRef], repo: str | None) -> list[TextRun | str]:
    """Lists the places, and names the repository of those that are in another."""
    runs: list[TextRun | str] = []
    for at, place in enumerate(places[:_MOST_OTHERS]):
        runs += [", " if at else "", code(location(place)), "" if place.repo == repo else f" in {place.repo}"]
    return [run for run in runs if run]
