"""Input past each stated limit is refused by name, by a process that has little memory and CPU time."""

import resource
import zipfile

from ingest.discovery import MAX_ARCHIVE_BYTES, MAX_ARCHIVE_FILES
from tests.support.processes import run_process


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (200 << 20, 200 << 20))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


def test_huge_pages_and_archives(world):
    with world.write("in/huge.txt", "").open("wb") as sparse:
        sparse.truncate(4 << 30)
    folder = world.folder / "in"
    with (
        zipfile.ZipFile(folder / "bomb.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bomb,
        bomb.open("a.txt", "w") as member,
    ):
        for _ in range((MAX_ARCHIVE_BYTES >> 20) + 1):
            member.write(bytes(1 << 20))
    with zipfile.ZipFile(folder / "many.zip", "w") as many:
        for number in range(MAX_ARCHIVE_FILES + 1):
            many.writestr(f"{number}.txt", "")
    done = run_process(world.environment, "ingest", folder, preexec_fn=capped)
    causes = dict(line.strip(" •").split(": ", 1) for line in done.stderr.splitlines() if "•" in line)
    assert done.returncode == 1
    assert (
        "2 MB" in causes["huge.txt"],
        "200 MB" in causes["bomb.zip"],
        "50,000 files" in causes["many.zip"],
    ) == (True,) * 3


def test_long_and_repetitive_questions(world, rocket):
    world.ingest(rocket)
    too_long = ["/who-knows " + "pump " * 400_000, "who knows " + "pump " * 400_000]
    repetitive = [
        f"{start} {(piece * 4000)[:3900]} x"
        for start in ("who knows", "what did", "/who-worked-on", "/contributor")
        for piece in (" , please", "? ", '"', "a/", "a..", "in ", "a@")
    ]
    done = run_process(
        world.environment, "ask", "--json", "-", input="\n".join(too_long + repetitive), preexec_fn=capped
    )
    answers = done.stdout.splitlines()
    assert (len(answers), done.stderr) == (len(too_long + repetitive), "")
    assert ["20,000 characters" in answer for answer in answers[:3]] == [True, True, False]
