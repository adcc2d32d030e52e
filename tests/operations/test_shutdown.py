"""Stopping the server: requests in hand are answered, streams end, and no process stays behind."""

import json
import signal
import socket
from contextlib import ExitStack, suppress

import psutil
import pytest

from tests.callers import Guest, ok
from tests.servers import wait_for


def descendants(server, workers):
    """Once the solver's processes are among them."""
    process = psutil.Process(server.process.pid)
    wait_for(lambda: sum(child.nice() > process.nice() for child in process.children(recursive=True)) >= workers)
    return process.children(recursive=True)


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def begin_move(server, guest, game, body):
    """A connection on which the server has read a move's head and is waiting for its body."""
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=20)
    connection.sendall(
        f"POST /api/v1/games/{game['id']}/moves HTTP/1.1\r\nHost: klondike\r\nExpect: 100-continue\r\n"
        f"Authorization: Bearer {guest.token}\r\nContent-Length: {len(body)}\r\n\r\n".encode()
    )
    assert connection.recv(1024).startswith(b"HTTP/1.1 100")
    return connection


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_answers_requests_in_hand_and_ends_streams(start_server, workers):
    server = start_server(workers=workers)
    guest = Guest(server)
    game, race = guest.deal(), ok(guest.post("/races"), 201)
    helpers = descendants(server, workers)
    body = json.dumps({"moves": ["draw"]}).encode()
    with ExitStack() as stack:
        streams = [stack.enter_context(guest.events(f"/races/{race['id']}/events")) for _ in range(8)]
        ok(Guest(server).post(f"/races/{race['id']}/players"))
        for events in streams:
            assert any(len(event["racers"]) == 2 for event in events)
        unfinished = stack.enter_context(begin_move(server, guest, game, body))
        server.process.terminate()
        for events in streams:
            list(events)  # a stream that was cut, not ended, would raise
        unfinished.sendall(body)
        assert unfinished.recv(1024).startswith(b"HTTP/1.1 200")
    assert server.wait_for_exit(10) in (0, -signal.SIGTERM)
    wait_for(lambda: not any(map(is_running, helpers)), 10)
    assert '"level": "error"' not in server.log()
    assert server.log().count('/moves", "status": 200') == 1


def test_sigterm_does_not_wait_for_ever_on_a_caller(start_server):
    server = start_server(KLONDIKE_SHUTDOWN_TIMEOUT_SECONDS="1")
    guest = Guest(server)
    with begin_move(server, guest, guest.deal(), b"never sent"):
        server.process.terminate()
        assert server.wait_for_exit(10) in (0, -signal.SIGTERM)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_killed_server_leaves_nothing_running(start_server, workers):
    server = start_server(workers=workers)
    helpers = descendants(server, workers)
    server.kill()
    try:
        wait_for(lambda: not any(map(is_running, helpers)), 20)
    finally:
        for helper in filter(is_running, helpers):
            helper.kill()
