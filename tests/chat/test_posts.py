"""Each day's results, as a receiver on loopback gets them."""

import json
import re
import socket
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote_plus

import pytest
from requests.adapters import HTTPAdapter

from app.chat.service import Chat
from app.chat.wording import as_text
from app.chat_addresses import read_addresses
from app.clock import DAY, MINUTE, SECOND
from app.dailies.days import Day, last_closed
from tests.callers import Guest, ok
from tests.moderation.moderators import Moderator
from tests.servers import free_port, wait_for

SITE = "https://cards.example.org"
HOSTILE = [
    *("@everyone", "@here", "@room", "@ada:example.org", "@**all**", "＠ada", "#general", "/start@bot", "!ban me"),
    *("<!channel>", "<@U024BE7LH>", "<@&1234>", "<#C024BE7LR>", "<at>Ada</at>", "&lt;!here&gt;", "&#64;room"),
    *("<a href=x>y</a>", "[x](tg://user?id=1)", "**x** __y__ ~~z~~", "||x|| `y` \\", ":tada:", "example.org", "{{x}}"),
]


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.server.posts.append(json.loads(body) if "json" in self.headers["Content-Type"] else unquote_plus(body))
        self.send_response(500 if "refuse" in self.path else 200)
        self.end_headers()
        self.wfile.write(self.path.encode() if "refuse" in self.path else b"ok")

    do_PUT = do_POST

    def log_message(self, *_):
        pass


@pytest.fixture
def receiver():
    with ThreadingHTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.posts, server.address = [], f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def settle(*servers):
    for server in servers:
        wait_for(lambda server=server: server.parts[Chat]._posted == last_closed(server.now()))


def test_the_podium_is_posted_once_at_the_close(start_app, database_url, receiver):
    settings = {"KLONDIKE_NOTIFY": f"json://{receiver.address}/hook", "KLONDIKE_PUBLIC_URL": SITE}
    one, two = start_app(database_url, **settings), start_app(database_url, **settings)
    day, moderator = one.fresh_day(), Moderator(one)
    hidden, banned, *others = (Guest(one, name) for name in ("Hidden", "Banned", "@everyone", "Bea", "Cy", "Fourth"))
    bot = Guest(one).register("Robot")
    ok(bot.post("/accounts/me/bot"))
    for player in (hidden, banned, bot, *others):
        game = player.begin_daily()
        one.advance(SECOND if player not in others else (2 + others.index(player)) * MINUTE)
        player.resign(game)
    moderator.act("hide", hidden, contest=f"{day}/draw3")
    moderator.act("ban", banned)
    Guest(one, "Unfinished").begin_daily("draw1")
    one.set_time(Day(day, "draw3").closes_at - MINUTE)
    settle(one, two)
    assert receiver.posts == []

    one.advance(MINUTE)
    lines = wait_for(lambda: receiver.posts)[0]["message"].splitlines()
    assert [line.partition(" · ")[0] for line in lines] == [
        *(f"Klondike daily {day}", "🥇 Unfinished", ""),
        *(f"Klondike daily {day}", "🥇 ＠\u200beveryone", "🥈 Bea", "🥉 Cy", ""),
        f"Play the new daily: {SITE}/daily?date={day + timedelta(1)}",
    ]
    assert re.fullmatch(r"🥈 Bea · 0 of 52 cards in 3:0\d · 0 points · 0 moves", lines[5])
    settle(one, two)
    (player := Guest(one)).resign(player.begin_daily())
    one.stop(), two.stop()

    one.advance(2 * DAY)
    restarted = start_app(database_url, **settings, KLONDIKE_NOTIFY_LANGUAGE="de")
    settle(restarted)
    wait_for(lambda: len(receiver.posts) > 1)
    assert [f"🥇 Gast {player.name[-5:]}" in post["message"] for post in receiver.posts] == [False, True]


def test_dead_addresses_delay_nothing_and_stay_out_of_the_log(start_server, receiver):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        places = f"127.0.0.1:{silent.getsockname()[1]}", f"127.0.0.1:{free_port()}", f"{receiver.address}/refuse"
        dead = [f"json://user:hunter2@{place}/t0ps3cret?rto=200" for place in places]
        notify = ", ".join([*dead, f"json://{receiver.address}"])
        server = start_server(KLONDIKE_NOTIFY=notify, KLONDIKE_PUBLIC_URL=SITE)
        day, player = server.fresh_day(), Guest(server)
        player.begin_daily()
        server.set_time(Day(day, "draw3").closes_at)
        wait_for(lambda: len(receiver.posts) == 2 and server.log().count("may not have reached") == 2)
        player.play(player.deal(), "draw")
        server.stop()
    assert "address 2 (JSON)" in server.log() and "address 3 (JSON)" in server.log()
    assert "hunter2" not in server.log() and "t0ps3cret" not in server.log()


def _texts(value):
    if isinstance(value, dict | list):
        return [text for each in (value.values() if isinstance(value, dict) else value) for text in _texts(each)]
    return [value] if isinstance(value, str) else []


@pytest.mark.parametrize(
    "address",
    [
        "slack://T0/B0/secret",
        f"discord://{'1' * 24}/{'t' * 64}?format=markdown",
        "tgram://123456789:secret/100",
        "matrix://user:secret@{receiver}?mode=matrix&format=html",
        "mmost://{receiver}/secret",
    ],
)
def test_a_name_is_only_text_in_any_chat(address, receiver, monkeypatch):
    def send_to_receiver(adapter, request, send=HTTPAdapter.send, **options):
        request.url = f"http://{receiver.address}/"
        return send(adapter, request, **options | {"proxies": {}})

    monkeypatch.setattr(HTTPAdapter, "send", send_to_receiver)
    [chat] = read_addresses(address.format(receiver=receiver.address))
    chat.send(f"BEGIN {' '.join(map(as_text, HOSTILE))} END")
    [sent] = re.findall("BEGIN(.*)END", " ".join(_texts(receiver.posts)), re.DOTALL)
    assert "everyone" in sent
    assert re.findall(r"[@#<>*_~`|\[\]{}/:]|＠\w|&(?!nbsp|amp)\w+;|[.!]\w", re.sub(r"\\(?=[()=])", "", sent)) == []


def test_ordinary_names_are_left_alone():
    for name in ("O'Brien", "Anne-Marie", "Tom & Jerry", "Dr. No (2)", "山田 太郎", "Wow!", "Zoë 🃏"):
        assert as_text(name) == name
