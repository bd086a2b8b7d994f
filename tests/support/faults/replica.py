"""A replica on a shared clock, which kills itself in a chosen function. Its ingests load this module too."""

import os
import signal
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Engine, event

FOLDER = "FAULTS_FOLDER"


class SharedClock:
    """Runs at the real pace, plus a lead that is kept in a file so that every process sees it."""

    def __init__(self, file):
        self._file = file

    def __call__(self):
        return int(time.time()) + int(self._file.read_text())

    def move_to(self, moment):
        draft = self._file.with_suffix(".new")
        draft.write_text(str(moment - int(time.time())))
        draft.replace(self._file)

    def sleep(self, seconds):
        self.move_to(self() + int(seconds))


def set_tripwire(folder, function, statements):
    """The next process to run so many SQL statements within the function dies, and removes the file."""
    (folder / "draft").write_text(f"{function} {statements}")
    return (folder / "draft").replace(folder / "tripwire")


def _watch(file):
    seen = []

    @event.listens_for(Engine, "after_cursor_execute")
    def trip(*_):
        with suppress(FileNotFoundError):
            function, statements = file.read_text().split()
            if any(frame.f_code.co_name == function for frame, _ in traceback.walk_stack(None)):
                seen.append(function)
                if len(seen) >= int(statements):
                    file.unlink()
                    os.kill(os.getpid() if __name__ == "__main__" else os.getppid(), signal.SIGKILL)
                    os.kill(os.getpid(), signal.SIGKILL)


if __name__ in ("__main__", "__mp_main__"):
    _watch(Path(os.environ[FOLDER]) / "tripwire")
if __name__ == "__main__":
    if sys.argv[1:]:
        from storage.database import Database

        Database(sys.argv[1])
    else:
        from bot.serving.server import serve
        from bot.settings import load_settings

        serve(load_settings(), SharedClock(Path(os.environ[FOLDER]) / "clock"), tick_seconds=0.5)
