"""Ports on loopback."""

import socket

# It is bound and never listens, so that connections are refused and no other program can take the port.
_held = socket.socket()
_held.bind(("127.0.0.1", 0))
REFUSING_URL = f"http://127.0.0.1:{_held.getsockname()[1]}"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
