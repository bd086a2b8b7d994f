import pytest

from tests.support.repos import ADA, BRUNO, CHIARA, DMITRI, RENOVATE, lines

STEAM = [
    "feat: add the steam boiler",
    "Fix steam boiler pressure",
    "feat: descale the steam boiler",
    "Test the steam boiler",
]
TIMER = ["timer: add a countdown display", "timer: dim the countdown display at night", "timer: fix rounding"]


@pytest.fixture
def oven(repo):
    """Two projects that interleave, and the things that a digest should not lead with."""
    repo.commit(DMITRI, "2025-04-01", "Start", {"version.txt": "1.0", "src/door.c": lines(5)})
    repo.steam, repo.timer = [], []
    for day, subject in enumerate(STEAM):
        repo.steam.append(repo.commit(ADA, f"2025-05-{2 * day + 10}", subject, "src/boiler.c"))
        if day < len(TIMER):
            author = CHIARA if day == 2 else BRUNO
            repo.timer.append(repo.commit(author, f"2025-05-{2 * day + 11}", TIMER[day], "src/timer.c"))
    repo.commit(DMITRI, "2025-05-20", "Add a temporary patch for the kiln", {"patches/kiln.c": lines(2000)})
    undone = repo.commit(BRUNO, "2025-05-21", "Add a turbo grill", {"src/grill.c": lines(300)})
    repo.commit(
        ADA,
        "2025-05-22",
        f'Revert "Add a turbo grill"\n\nThis reverts commit {undone}.',
        {"src/grill.c": None},
    )
    repo.commit(
        "Emeka Strand <emeka@acme.example>", "2025-05-23", "Bump flour from 1.2 to 1.3", "flour.cmake"
    )
    repo.commit(RENOVATE, "2025-05-24", "Update dependency yeast", "requirements.txt")
    repo.commit(ADA, "2025-05-25", "Raise the version to 1.1", {"version.txt": "1.1"})
    repo.git("tag", "v0.9", repo.steam[0])
    repo.commit(DMITRI, "2025-06-03", "Drop the kiln patch", {"patches/kiln.c": None})
    return repo
