import json
import logging
import re
import subprocess
import sys

import pytest

from app.cli import main
from app.server.logs import JsonFormatter
from app.settings import Settings
from tests.callers import Guest, ok
from tests.servers import ROOT


def test_the_manual_lists_every_setting():
    manual = (ROOT / "docs" / "operating.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| `KLONDIKE_(\w+)` \|", manual, re.MULTILINE)
    assert sorted(listed) == sorted(name.upper() for name in Settings.model_fields)


def test_every_bad_setting_is_named_before_anything_starts(monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("KLONDIKE_TRUSTED_PROXIES", "10.0.0.1, proxy")
    monkeypatch.setenv("KLONDIKE_RAISED_LIMITS", "203.0.113.0/24=lots")
    monkeypatch.setenv("KLONDIKE_SOLVER_WORKERS", "0")
    assert main(["serve", "--port", "0", "--database", f"{tmp_path}/klondike.db"]) == 1
    assert re.findall(r"KLONDIKE_\w+", capsys.readouterr().err) == [
        "KLONDIKE_RAISED_LIMITS",
        "KLONDIKE_TRUSTED_PROXIES",
        "KLONDIKE_SOLVER_WORKERS",
    ]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("ACCESS", "private", "'open' or 'members'"),
        ("PUBLIC_URL", "cards.example.org", "such as https://"),
        ("PUBLIC_URL", "https://example.org/cards", "no path"),
        ("PUBLIC_URL", "https://me:hunter2@example.org", "such as https://"),
        ("PUBLIC_URL", "https://example.org:99999", "such as https://"),
        ("ACESS", "members", "Did you mean KLONDIKE_ACCESS?"),
        ("DATABASE_URL", "mysql://me:hunter2@127.0.0.1/cards", "postgresql://"),
        ("DATABASE_URL", "postgresql://me:a@hunter2@127.0.0.1/cards", "%40"),
        ("DATABASE_URL", "postgresql:/me:hunter2@127.0.0.1/cards", "postgresql://"),
        ("DATABASE_URL", "host=127.0.0.1 password=hunter2", "postgresql://"),
        ("REQUEST_TIMEOUT_SECONDS", "inf", "a finite number"),
        ("OIDC_ISSUER", "http://id.example.org", "with https"),
        ("OIDC_ISSUER", "https://id.example.org", "KLONDIKE_OIDC_CLIENT_SECRET and KLONDIKE_PUBLIC_URL"),
        ("OIDC_CLIENT_SECRET", "hunter2", "needs KLONDIKE_OIDC_ISSUER"),
        ("OIDC_GROUPS", ",", "names of groups"),
        ("NOTIFY", "json://127.0.0.1 nosuch://hunter2", "address 2 must be"),
        ("NOTIFY", "json://127.0.0.1/hook discord:/1/hunter2", "address 2 must be"),
        ("NOTIFY", "json://127.0.0.1/hook?-to=a,b,discord//1/hunter2", "address 2 must be"),
        ("NOTIFY", "hunter2, json://127.0.0.1", "address 1 must be"),
        ("NOTIFY", "json://me:hunter2@127.0.0.1", "needs KLONDIKE_PUBLIC_URL"),
        ("NOTIFY_LANGUAGE", "tlh", "one of en, de"),
        ("RATE_LIMITS", "perhaps", "on or off"),
        ("TRUSTED_PROXIES", "proxy", "an address or a network"),
    ],
)
def test_a_wrong_setting_says_what_is_expected(monkeypatch, capsys, tmp_path, name, value, expected):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(f"KLONDIKE_{name}", value)
    assert main(["serve", "--port", "0"]) == 1
    said = capsys.readouterr().err
    assert f"KLONDIKE_{name}" in said and expected in said and "hunter2" not in said


def test_a_default_server_does_not_load_what_it_does_not_use(tmp_path):
    script = "from app.server.run import *; create_app(Settings(database_url=sys.argv[1])); print(*sys.modules)"
    command = [sys.executable, "-c", script, tmp_path / "klondike.db"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "app.sso.provider" in loaded and not {"apprise", "authlib", "cryptography", "httpx2"} & set(loaded)


def test_links_name_the_public_address(start_app):
    player = Guest(server := start_app(public_url="https://Cards.example.org/"))
    assert ok(player.post("/players/me/device-links"), 201)["url"].startswith("https://cards.example.org/account#")
    assert 'content="https://cards.example.org/preview.png"' in player.get(f"{server.url}/daily").text
    player.resign(player.play(player.begin_daily(), "draw"))
    assert "https://cards.example.org/" in ok(player.get("/dailies/today/draw3/share"))["text"]


def test_a_secret_that_a_library_quotes_is_masked_in_the_log():
    settings = Settings(metrics_token='first"one,second', database_url="postgresql://me:p%40ss@127.0.0.1/cards")
    error = ValueError("p@ss, or p%40ss, for second")
    record = logging.makeLogRecord({"msg": 'Refused first"one in 2 seconds', "exc_info": (ValueError, error, None)})
    line = json.loads(JsonFormatter(settings.secrets()).format(record))
    assert line["message"] == "Refused [secret] in 2 seconds"
    assert line["error"] == "ValueError: [secret], or [secret], for [secret]"
    assert "first" not in repr(settings) and "p%40ss" not in repr(settings)
