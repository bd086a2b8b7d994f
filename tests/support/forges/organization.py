"""An invented organization on the stand-in for GitHub."""

from tests.support import repos
from tests.support.forges.model import Pull, Team, restart_ids
from tests.support.repos import ADA, BRUNO, CHIARA, Repo
from tests.support.world import moment

HEDDA = "Hedda Nyx <hedda@acme.example>"


def merged(repository, number, title, author, shas, reviewers=(), date="2025-05-15", **facts):
    """As if the commits had been rebased, or the one squashed."""
    commits = [(f"{at:040}", repository.git("log", "-1", "--format=%s", sha)) for at, sha in enumerate(shas)]
    reviews = [(each, "APPROVED") for each in reviewers]
    repository.pulls.append(
        Pull(number, title, author, moment(date), merge=shas[-1], commits=commits, reviews=reviews, **facts)
    )
    return repository.pulls[-1]


def opened(repository, number, title, author, files, date="2025-06-10", **facts):
    repository.pulls.append(Pull(number, title, author, moment(date), "OPEN", files=files, **facts))
    return repository.pulls[-1]


def acme(github):
    """Public `rocket`, internal `handbook`, and private `skunkworks`, which Ada and Hedda can read."""
    restart_ids()
    github.olga = github.user("olga", "Olga Ferrand")
    github.ada = github.user("aquill", "Ada Quill", verified=("ada@acme.example",))
    github.bruno = github.user("b-okafor", None, verified=("bruno@acme.example",))
    github.chiara = github.user("clind", "C. L.", commits_as=("chiara@acme.example",))
    github.ravi = github.user("rmenon", "Ravi Menon", verified=("ravi@acme.example",))
    github.hedda = github.user("hnyx", "Hedda Nyx", commits_as=("hedda@acme.example",))
    members = [github.olga, github.ada, github.bruno, github.chiara, github.ravi]
    teams = [Team("propulsion", [github.ada, github.ravi]), Team("night-shift", [github.ada], is_secret=True)]
    github.acme = github.organization("acme", members, teams)

    github.rocket = repos.rocket(github.folder / "rocket")
    rocket = github.repository(github.acme, "rocket", github.rocket, pushed_at=moment("2025-06-01"))
    steps = [
        github.rocket.commit(ADA, "2025-05-14", subject, "engine/valve.c")
        for subject in ("Split the driver", "Poll less often")
    ]
    merged(
        rocket,
        12,
        "Stop the oxidizer line from freezing",
        github.ada,
        steps,
        [github.ravi],
        labels=["cryogenics"],
    )
    opened(rocket, 13, "Throttle the gimbal heater", github.chiara, ["engine/valve.c"], asked=[github.bruno])

    handbook = Repo(github.folder / "handbook")
    handbook.commit(CHIARA, "2025-05-06", "Describe the countdown", "countdown.md")
    github.repository(github.acme, "handbook", handbook, "INTERNAL")

    github.secret = Repo(github.folder / "skunkworks")
    skunkworks = github.repository(
        github.acme, "skunkworks", github.secret, "PRIVATE", [github.ada, github.hedda]
    )
    first = github.secret.commit(
        HEDDA, "2025-05-02", f"Add the stealth pump\n\nCo-authored-by: {BRUNO}", "cloak/field.rs"
    )
    for _ in range(3):
        last = github.secret.commit(
            ADA, "2025-05-04", "Tune the stealth pump", ["engine/pump.c", "cloak/field.rs"]
        )
    shield = 'fn raise_cloak() {\n    panic!("the stealth field lost its charge");\n}\n'
    github.secret.commit(
        HEDDA,
        "2025-06-05",
        "Raise the cloak (#77)",
        {"cloak/shield.rs": shield, "CODEOWNERS": "cloak/ @aquill\n"},
    )
    merged(skunkworks, 1, "Hide from radar", github.hedda, [first], [github.ravi, github.ada])
    merged(skunkworks, 2, "Quieter pump", github.ada, [last], [github.hedda, github.bruno])
    opened(
        skunkworks,
        78,
        "Stealth pump heater",
        github.hedda,
        ["cloak/field.rs"],
        asked=[github.ravi, github.ada],
    )
    return github
