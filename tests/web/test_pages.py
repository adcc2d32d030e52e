import re
import struct

import httpx
import pytest

from app.server.pages import PAGES
from tests.callers import refused


@pytest.fixture(scope="module")
def site(shared_server):
    with httpx.Client(base_url=shared_server.url) as client:
        yield client


@pytest.mark.parametrize("address", sorted(PAGES))
def test_a_page_is_revalidated_and_its_files_are_kept_for_ever(site, address):
    page = site.get(address)
    assert (page.status_code, page.headers["cache-control"]) == (200, "no-cache")
    policy = page.headers["content-security-policy"]
    assert "default-src 'self'" in policy and "unsafe" not in policy
    assert site.get(address, headers={"If-None-Match": page.headers["etag"]}).status_code == 304
    assert not re.search(r'(src|href)="(https?:)?//', page.text)
    assets = re.findall(r'"(/static/[^"#]+)', page.text)
    assert assets
    for asset in assets:
        assert "immutable" in site.get(asset).headers["cache-control"], asset


def test_a_file_of_another_version_is_never_served(site):
    asset = re.search(r"/static/\w+/([^\"]+\.js)", site.get("/").text)
    assert site.get(asset[0]).headers["content-encoding"] == "gzip"
    assert site.get(f"/static/0123456789ab/{asset[1]}").status_code == 404


def test_a_mistyped_address_is_a_page_for_a_browser_and_a_problem_for_a_program(site):
    browsing = {"Accept": "text/html,*/*;q=0.8"}
    page = site.get("/dayly", headers=browsing)
    assert (page.status_code, page.headers["content-type"]) == (404, "text/html; charset=utf-8")
    refused(site.get("/dayly"), 404, "not_found")
    refused(site.get("/api/v1/dayly", headers=browsing), 404, "not_found")


def test_a_shared_link_has_a_preview_picture(shared_server):
    site = httpx.Client(base_url=shared_server.url)
    for address in ("/daily?date=2027-01-01&rules=draw1", "/play?seed=7", "/match?id=any"):
        tags = dict(re.findall(r'<meta property="og:(\w+)" content="([^"]+)">', site.get(address).text))
        assert tags.keys() == {"title", "description", "image"} and tags["image"] == f"{shared_server.url}/preview.png"
    picture = site.get(tags["image"])
    assert (picture.headers["content-type"], struct.unpack(">II", picture.content[16:24])) == ("image/png", (1200, 630))
    assert '"><b>' not in site.get("/", headers={"Host": 'example.test"><b>'}).text


def test_the_files_that_are_fetched_ahead_are_those_that_the_table_names(site):
    def named(address):
        return set(re.findall(r"/static/[\w/.-]+\.(?:js|css|svg)", site.get(address).text))

    assert set(re.findall(r'name="table-file" content="([^"]+)"', site.get("/match").text)) == named("/play")
    assert {file for file in named("/sw.js") if "/art/" not in file} == named("/play") | named("/offline")


def test_a_page_with_a_slash_after_its_address_leads_to_the_page(site):
    for address in PAGES.keys() - {"/"}:
        reply = site.get(f"{address}/?rules=draw1&name=%2F")
        assert (reply.status_code, reply.headers["location"]) == (308, f"{address}?rules=draw1&name=%2F")
    assert site.get("/daily//").headers["location"] == "/daily"
    refused(site.get("/dayly/"), 404, "not_found")
