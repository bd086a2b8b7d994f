"""An invented repository with real-looking source in several languages."""

from tests.support.repos import ADA, BRUNO, CHIARA, DMITRI, RENOVATE, Repo, built_once

CRANE = """#include "crane.h"

static int hoist_container(struct crane *crane, int tonnes)
{
  if(tonnes > crane->limit) {
    fail("Cannot hoist %d tonnes with crane '%s', the cable would snap", tonnes, crane->name);
    return -1;
  }
  return 0;
}
"""
PARKING = """
int park_crane(struct crane *crane)
{
  crane->angle = 0;
  crane->height = 0;
  return 0;
}
"""
BERTHS = '''"""Gives each ship a place at the quay."""


def assign_berth(ship):
    if ship.draft > 12:
        raise ValueError(f"No berth is deep enough for {ship.name} at low tide")
    return 1
'''


@built_once
def harbor(path):
    """`hashes` has some of its commits."""
    repo = Repo(path, origin="https://github.example.com/acme/harbor.git")
    repo.hashes = {
        "crane": repo.commit(ADA, "2025-01-10", "Add the crane (#11)", {"src/crane.c": CRANE}),
        "berths": repo.commit(
            BRUNO, "2025-02-10", "Assign berths (#12)\n\nFor PORT-4711.", {"harbor/berths.py": BERTHS}
        ),
    }
    repo.commit(CHIARA, "2025-03-10", "Park it overnight (#13)", {"src/crane.c": CRANE + PARKING})
    others = ["web/src/tides.js", "gate/src/main/java/com/acme/gate/Barrier.java", "pilot/route.go"]
    repo.commit(
        DMITRI, "2025-03-12", "Add the other services", [*others, "tug/src/tow.rs", "cmake/ports.cmake"]
    )
    repo.commit(BRUNO, "2025-03-20", "Add the foghorn", "src/foghorn.c")
    repo.commit(
        DMITRI,
        "2025-04-02",
        "Deprecate the foghorn\n\nThe neighbours complained, and every ship has radar now.",
        "src/foghorn.c",
    )
    lights = repo.commit(ADA, "2025-04-10", "Dim the quay lights", "src/lights.c")
    repo.commit(
        CHIARA,
        "2025-04-11",
        f'Revert "Dim the quay lights"\n\nThis reverts commit {lights}.',
        {"src/lights.c": None},
    )
    repo.commit(RENOVATE, "2025-05-01", "Update the toolchain", "cmake/ports.cmake")
    return repo
