"""What Caddy adds, keeps and leaves out, with the shipped configuration."""

import json
import re
import socket

import httpx
import pytest

from app.web.limits import SIGN_INS_BY_NAME_AND_ADDRESS
from tests.callers import Guest, Visitor, ok, refused
from tests.needs import need
from tests.operations.proxy import Proxy, has_ipv6
from tests.servers import wait_for

BROWSER = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}


@pytest.fixture
def behind(start_server):
    return start_server(KLONDIKE_TRUSTED_PROXIES="127.0.0.1")


@pytest.fixture
def proxy(behind, tmp_path):
    proxy = Proxy(tmp_path, [behind])
    yield proxy
    proxy.stop()


def test_the_cookie_is_secure_when_an_outer_proxy_ended_tls(proxy):
    for claim, secure in {"https": True, "HTTPS, http": True, "http": False, "httpsx": False, "": False}.items():
        response = Visitor(proxy).post("/players", headers={"X-Forwarded-Proto": claim})
        assert ("; secure" in response.headers["set-cookie"].lower()) == secure, claim


def test_a_visitor_is_served_over_ipv6(proxy):
    need(has_ipv6(), "IPv6 on loopback")
    ok(httpx.post(f"http://[::1]:{proxy.http_port}/api/v1/players", verify=False, trust_env=False), 201)


def test_with_no_server_a_browser_gets_a_page_and_a_program_a_problem(behind, proxy):
    behind.stop()
    page = httpx.get(f"{proxy.url}/daily", headers=BROWSER, verify=False)
    assert (page.status_code, page.headers["content-type"]) == (503, "text/html; charset=utf-8")
    assert "<h1>Back in a moment</h1>" in page.text and 'http-equiv="refresh"' in page.text
    assert (page.headers["retry-after"], page.headers["cache-control"]) == ("1", "no-store")
    for choice, language in (({"Accept-Language": "pt-BR,en"}, "pt-BR"), ({"Cookie": "klondike_language=ja"}, "ja")):
        assert f'<html lang="{language}">' in httpx.get(proxy.url, headers=BROWSER | choice, verify=False).text
    for accept in ("*/*", "application/json", "text/event-stream"):
        refused(Visitor(proxy).get("/rules", headers={"Accept": accept}), 503, "server_unavailable")


def test_the_log_shows_a_failed_server_but_no_visitor_and_no_invitation(behind, proxy):
    invite = ok(Guest(proxy).post("/groups", json={"name": "Office"}), 201)["invite"]
    address = f"{proxy.url}/groups?invite={invite}"
    transport = httpx.HTTPTransport(local_address="127.0.0.77", verify=False)
    with httpx.Client(transport=transport, headers=BROWSER | {"Referer": address}) as visitor:
        assert visitor.get(address).status_code == 200
        assert visitor.post(address, content=bytes(300_000)).status_code == 413
        behind.stop()
        assert visitor.get(address).status_code == 503
    wait_for(lambda: "No server answered" in proxy.log_file.read_text())
    log = proxy.log_file.read_text()
    assert invite not in log and "127.0.0.77" not in log
    [line] = [json.loads(line) for line in log.splitlines() if '"http.log.access' in line]
    assert (line["problem"], line["status"]) == ("No server answered", 503)
    assert f"127.0.0.1:{behind.port}" in line["error"]


def test_a_broken_upload_stops_nobody_else_and_logs_no_visitor(proxy):
    for ending in (b"Content-Length: 100\r\n\r\n{", b"Transfer-Encoding: chunked\r\n\r\nno size\r\n") * 2:
        with socket.create_connection(("127.0.0.1", proxy.http_port), source_address=("127.0.0.77", 0)) as sender:
            sender.sendall(b"POST /api/v1/players HTTP/1.1\r\nHost: 127.0.0.1\r\n" + ending)
            sender.shutdown(socket.SHUT_WR)
            sender.recv(1000)
        ok(Visitor(proxy).get("/rules"))
    assert "127.0.0.77" not in proxy.log_file.read_text()


def test_a_domain_gets_a_certificate_and_plain_http_leads_to_it(behind, request, tmp_path):
    proxy = Proxy(tmp_path, [behind], https=True)
    request.addfinalizer(proxy.stop)
    moved = httpx.get(f"http://localhost:{proxy.http_port}/join?code=SECRET", verify=False, trust_env=False)
    assert moved.status_code == 308 and re.fullmatch(
        r"https://localhost(:\d+)?/join\?code=SECRET", moved.headers["location"]
    )
    with httpx.Client(base_url=f"{proxy.url}/api/v1", verify=proxy.trust(), trust_env=False) as visitor:
        made = visitor.post("/players", headers={"Origin": proxy.url, "X-Forwarded-Proto": "http"})
        assert made.status_code == 201 and "; secure" in made.headers["set-cookie"].lower()
        assert ok(visitor.post("/players/me/device-links"), 201)["url"].startswith(f"{proxy.url}/")
        race = ok(visitor.post("/races"), 201)
        with visitor.stream("GET", f"/races/{race['id']}/events") as stream:
            events = (line for line in stream.iter_lines() if line.startswith("data:"))
            assert race["id"] in next(events)
            rival = Guest(behind)
            ok(rival.post(f"/races/{race['id']}/players"))
            assert any(rival.id in event for event in events)
    log = proxy.log_file.read_text()
    assert "SECRET" not in log and race["id"] not in log


def test_only_a_named_outer_proxy_may_say_who_its_visitor_is(start_server, request, tmp_path):
    server = start_server(KLONDIKE_TRUSTED_PROXIES="127.0.0.1", KLONDIKE_RATE_LIMITS="on")
    proxy = Proxy(tmp_path, [server], outer_proxies="127.0.0.77")
    request.addfinalizer(proxy.stop)
    wrong = {"name": Guest(server).register().name, "password": "a wrong guess"}

    def guess(sender, claim):
        with httpx.Client(transport=httpx.HTTPTransport(local_address=sender, verify=False)) as client:
            return client.post(
                f"{proxy.url}/api/v1/sessions", json=wrong, headers={"X-Forwarded-For": claim}
            ).status_code

    for number in range(SIGN_INS_BY_NAME_AND_ADDRESS.uses):
        assert guess("127.0.0.77", f"198.51.100.{number}, 192.0.2.1") == 403
    assert guess("127.0.0.77", "192.0.2.1") == 429
    assert guess("127.0.0.77", "192.0.2.2") == guess("127.0.0.78", "192.0.2.1") == 403
