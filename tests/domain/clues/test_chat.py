import pytest

from domain.clues.chat import topic_of

TABLE = """
who knows about hipBLASLt? => hipBLASLt
Who knows CMake => CMake
who knows about is_new => is_new
hey team, does anyone know about windows builds? => windows builds
anybody here familiar with the release process? => the release process
Is anyone familiar with C++? => C++
tell me is there anyone familiar with pumps => pumps
who should I ask about telemetry in rocket? => telemetry in rocket
who can I talk to about CI => CI
Whom should we contact regarding packaging? => packaging
who's the expert on TLS? => TLS
who is the best person to ask about pumps => pumps
who is our Kubernetes expert? => Kubernetes
do we have any experts in C#? => C#
who can help me with docker builds, please? => docker builds
I need help with the Kalman filter => the Kalman filter
looking for someone who knows Rust => Rust
who has experience with PostgreSQL => PostgreSQL
who owns src/engine? => src/engine
who maintains the installer => the installer
can you tell me who understands the scheduler? => the scheduler
who knows the most about caching => caching
who knows how to build wheels => build wheels
morning folks :sunrise: who konws about gimbals?? => gimbals
whos the best person for radio links => radio links
```pump stalls``` => pump stalls
gimbal => gimbal
CAN => CAN
hello! =>
who knows? =>
who knows about this? =>
thanks, that was useful =>
:tada: :tada: =>
"""


@pytest.mark.parametrize("row", TABLE.strip().splitlines())
def test_the_topic_is_what_is_left_without_the_chat(row):
    message, _, topic = row.partition(" =>")
    assert topic_of(message) == topic.strip()
