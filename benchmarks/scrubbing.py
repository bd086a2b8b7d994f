"""How many random tokens the scrubber finds, and how many real commit messages it changes.

python -m benchmarks.scrubbing REPO… [--show]
"""

import base64
import random
import string
import subprocess
import sys
import time

from domain.scrubbing import scrub

_TRIES = 2000


def random_tokens(rng: random.Random) -> dict[str, list[str]]:
    makers = {
        "20 letters and digits": lambda: "".join(rng.choices(string.ascii_letters + string.digits, k=20)),
        "32 letters and digits": lambda: "".join(rng.choices(string.ascii_letters + string.digits, k=32)),
        "40 of base64": lambda: base64.b64encode(rng.randbytes(30)).decode(),
        "32 of hexadecimal": lambda: rng.randbytes(16).hex(),
    }
    return {kind: [make() for _ in range(_TRIES)] for kind, make in makers.items()}


def main() -> None:
    for kind, tokens in random_tokens(random.Random(1)).items():
        found = sum(token not in scrub(f"Use {token} for now") for token in tokens)
        print(f"{kind}: {found / _TRIES:.1%} found")
    for repo in (each for each in sys.argv[1:] if each != "--show"):
        log = subprocess.run(["git", "-C", repo, "log", "-z", "--format=%B"], capture_output=True, check=True)
        messages = log.stdout.decode(errors="replace").split("\0")
        started = time.process_time()
        pairs = [(each, scrub(each)) for each in messages]
        microseconds = (time.process_time() - started) / len(messages) * 1e6
        changed = [pair for pair in pairs if pair[0] != pair[1]]
        subjects = sum(old.partition("\n")[0] != new.partition("\n")[0] for old, new in changed)
        share = f"{subjects} subjects and {len(changed)} messages of {len(messages)}"
        print(f"{repo}: {share}, {microseconds:.0f} µs each")
        for old, new in changed if "--show" in sys.argv else ():
            print(*(f"  {a}\n  {b}" for a, b in zip(old.split("\n"), new.split("\n"), strict=True) if a != b))


if __name__ == "__main__":
    main()
