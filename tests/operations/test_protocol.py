"""Callers who send too much or too little, offer another protocol, or stop reading."""

import asyncio
import json
import re
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager

import psutil
import pytest
import uvicorn
from uvicorn.server import ServerState

from app.server.protocol import GuardedProtocol
from app.server.run import listen
from app.settings import Settings
from app.web.streams import END_STREAM
from tests.callers import Guest, Visitor, ok
from tests.needs import need
from tests.servers import Server, wait_for

TIMEOUT_SECONDS = 1


@pytest.fixture(scope="module")
def impatient(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("impatient")
    timeouts = {f"KLONDIKE_{kind}_TIMEOUT_SECONDS": str(TIMEOUT_SECONDS) for kind in ("REQUEST", "STALL")}
    server = Server(folder, f"sqlite:///{folder}/klondike.db", **timeouts)
    request.addfinalizer(server.stop)
    return server.start()


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=20)


def read_to_the_end(connection):
    with connection.makefile("rb") as reply:
        return reply.read()


def test_an_endless_head_is_never_buffered_whole(impatient):
    with connect(impatient) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nX-Endless: ")
        with pytest.raises(ConnectionError):
            for _ in range(1000):
                connection.sendall(b"a" * 65536)


def test_a_request_left_half_sent_is_refused_while_streams_and_idle_connections_stay(impatient):
    host = Guest(impatient)
    race = f"/races/{ok(host.post('/races'), 201)['id']}"
    head = b"POST /api/v1/players HTTP/1.1\r\nHost: here\r\nContent-Length: 2\r\n\r\n"
    with ExitStack() as stack:
        races = stack.enter_context(host.events(f"{race}/events"))
        next(races)
        slow, *halves = (stack.enter_context(connect(impatient)) for _ in range(3))
        slow.sendall(head)
        time.sleep(0.05)
        slow.sendall(b"{}")
        for connection, half in zip(halves, (head[:30], head + b"{"), strict=True):
            connection.sendall(half)
        for reply in map(read_to_the_end, halves):
            assert reply.startswith(b"HTTP/1.1 408 ") and b'"request_timeout"' in reply

        slow.sendall(b"GET /healthz HTTP/1.1\r\nHost: here\r\nConnection: close\r\n\r\n")
        assert read_to_the_end(slow).endswith(b'{"status":"ok"}')
        ok(Guest(impatient).post(f"{race}/players"))
        assert len(next(races)["racers"]) == 2


def sign_up(name, offer, chunked=False):
    body = json.dumps({"name": name})
    length = "Transfer-Encoding: chunked" if chunked else f"Content-Length: {len(body)}"
    body = f"{len(body):x}\r\n{body}\r\n0\r\n\r\n" if chunked else body
    return f"POST /api/v1/players HTTP/1.1\r\nHost: here\r\n{offer}\r\n{length}\r\n\r\n{body}".encode()


@pytest.mark.parametrize("protocol", ["h2c", "websocket", "TLS/1.0, HTTP/1.1"])
@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize("packet_size", [7, 1000])
def test_an_offer_to_upgrade_is_ignored_and_the_body_is_read(impatient, protocol, chunked, packet_size):
    offers = [f"Connection: {connection}\r\nUpgrade: {protocol}" for connection in ("Upgrade", "close, upgrade")]
    requests = sign_up("First", offers[0], chunked) + sign_up("Second", offers[1], chunked)
    with connect(impatient) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        for start in range(0, len(requests), packet_size):
            connection.sendall(requests[start : start + packet_size])
            time.sleep(0.001)
        assert re.findall(rb'"name":"(\w*)"', read_to_the_end(connection)) == [b"First", b"Second"]
    assert "upgrade" not in impatient.log()


def test_curl_offering_http2_gets_the_deal_and_the_move_that_it_asks_for(impatient):
    guest = Guest(impatient)

    def curl(path, body):
        options = ["--http2", "--silent", "--oauth2-bearer", guest.token, "--data", json.dumps(body)]
        program = need(shutil.which("curl"), "curl")
        return json.loads(subprocess.check_output([program, *options, f"{impatient.url}/api/v1{path}"]))

    game = curl("/games", {"rules": "draw1", "seed": "picnic"})
    assert (game["rules"]["draw"], game["seed"]) == (1, "picnic")
    assert curl(f"/games/{game['id']}/moves", {"moves": ["draw"]})["version"] == 1


@pytest.mark.parametrize(
    ("start", "status"),
    [
        ("CONNECT /healthz HTTP/1.1", 405),
        ("CONNECT /healthz HTTP/1.1\r\nUpgrade: h2c", 405),
        ("GET /healthz HTTP/1.0\r\nConnection: upgrade\r\nUpgrade: h2c", 200),
        ("not HTTP at all", 400),
    ],
)
def test_an_odd_request_gets_one_answer(impatient, start, status):
    with connect(impatient) as connection:
        connection.sendall(f"{start}\r\nHost: here\r\nConnection: close\r\n\r\n".encode())
        assert re.findall(rb"HTTP/1.1 (\d+)", read_to_the_end(connection)) == [b"%d" % status]


def test_small_writes_are_not_held_back_on_the_standard_event_loop():
    async def scenario():
        config = uvicorn.Config("bench.server.empty:app", log_config=None, ws="none")
        protocol = GuardedProtocol(Settings(), config=config, server_state=ServerState(), app_state={})
        with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
            accepted, _ = listener.accept()
            transport, _ = await asyncio.get_running_loop().connect_accepted_socket(lambda: protocol, accepted)
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
            transport.close()

    asyncio.run(scenario())


def test_a_move_has_the_same_head_whether_or_not_its_reply_goes_in_one_write(impatient):
    guest = Guest(impatient)
    start = f"POST /api/v1/games/{guest.deal()['id']}/moves HTTP/1.1\r\nAuthorization: Bearer {guest.token}\r\n"
    extras = ["Host: here", "Host: here", "Origin: http://elsewhere", "Connection: close"]
    with connect(impatient) as connection:
        connection.sendall(
            "".join(f'{start}{extra}\r\nContent-Length: 19\r\n\r\n{{"moves": ["draw"]}}' for extra in extras).encode()
        )
        _, *replies = read_to_the_end(connection).split(b"HTTP/1.1 200 OK\r\n")
    heads, bodies = zip(*(reply.split(b"\r\n\r\n") for reply in replies), strict=True)
    assert [json.loads(body)["version"] for body in bodies] == [1, 2, 3, 4]
    first, second, foreign, last = (dict(line.split(b": ") for line in head.split(b"\r\n")) for head in heads)
    assert [*first, b"connection"] == [*second, b"connection"] == [*last]
    assert int(first[b"content-length"]) == len(bodies[0]) and foreign[b"access-control-allow-origin"] == b"*"
    wait_for(lambda: re.search(rf'{first[b"x-request-id"].decode()}".*/moves", "status": 200', impatient.log()))


@pytest.mark.parametrize(
    ("asked", "status", "least_seconds"),
    [(b"", b"", 0.5), (b"\r\n", b"", 0.5), (b"GET / HTTP/1.1\r\n\r\n", b"HTTP/1.1 204", 1.1)],
)
def test_an_idle_connection_is_closed_but_not_one_that_waits_for_its_reply(asked, status, least_seconds):
    async def slow_app(_scope, _receive, send):
        await asyncio.sleep(0.6)
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})

    async def scenario():
        config = uvicorn.Config(slow_app, log_config=None, ws="none", timeout_keep_alive=0.5)
        protocol = GuardedProtocol(Settings(), config=config, server_state=ServerState(), app_state={})
        with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname(), 20) as connection:
            connection.sendall(asked)
            began = time.monotonic()
            await asyncio.get_running_loop().connect_accepted_socket(lambda: protocol, listener.accept()[0])
            return await asyncio.to_thread(read_to_the_end, connection), time.monotonic() - began

    reply, seconds = asyncio.run(scenario())
    assert reply[:12] == status and seconds >= least_seconds


@pytest.mark.parametrize("ending", ["hang-up", "shutdown"])
def test_a_request_hears_of_the_end_though_another_waits_behind_it(ending):
    async def scenario():
        begun, ended = asyncio.Event(), asyncio.Event()

        async def stream(scope, receive, _send):
            scope[END_STREAM] = ended.set
            await receive()
            begun.set()
            assert (await receive())["type"] == "http.disconnect"
            ended.set()

        config = uvicorn.Config(stream, log_config=None, ws="none")
        protocol = GuardedProtocol(Settings(), config=config, server_state=ServerState(), app_state={})
        with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname(), 20) as connection:
            connection.sendall(b"GET / HTTP/1.1\r\n\r\n" * 2)
            loop = asyncio.get_running_loop()
            transport, _ = await loop.connect_accepted_socket(lambda: protocol, listener.accept()[0])
            await asyncio.wait_for(begun.wait(), 20)
            assert len(protocol.pipeline) == 1
            if ending == "hang-up":
                connection.close()
            else:
                protocol.shutdown()
            await asyncio.wait_for(ended.wait(), 20)
            transport.close()
            await asyncio.wait_for(asyncio.gather(*protocol.tasks), 20)

    asyncio.run(scenario())


@contextmanager
def downloading(server, path):
    """A connection that has begun to get a file too large for the buffers between the two ends."""
    with socket.socket() as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
        connection.settimeout(20)
        connection.connect(("127.0.0.1", server.port))
        connection.sendall(f"GET {path} HTTP/1.1\r\nHost: here\r\nConnection: close\r\n\r\n".encode())
        assert connection.recv(12) == b"HTTP/1.1 200"
        yield connection


def is_held(server, connection):
    held = psutil.Process(server.process.pid).net_connections("tcp4")
    return any(each.raddr == connection.getsockname() for each in held)


def test_a_reader_who_stops_is_dropped_and_a_slow_one_is_not(impatient):
    visitor = Visitor(impatient)
    [path] = re.findall(r'/static/[^"]+/swagger-ui-bundle.js', visitor.get(f"{impatient.url}/docs").text)
    whole = visitor.get(f"{impatient.url}{path}").content
    with downloading(impatient, path) as stalled, downloading(impatient, path) as slow, slow.makefile("rb") as reply:
        assert is_held(impatient, stalled)
        parts = 12
        received = b""
        for _ in range(parts):
            received += reply.read(len(whole) // parts)
            time.sleep(2 * TIMEOUT_SECONDS / parts)
        assert (received + reply.read()).endswith(whole)
        wait_for(lambda: not is_held(impatient, stalled), 10)
