import json
import re
import shutil
import subprocess

from tests.needs import need
from tests.servers import ROOT


def test_the_curl_walk_through_wins_a_game_and_reaches_the_board(start_server):
    need(shutil.which("curl"), "curl")
    server = start_server(KLONDIKE_RATE_LIMITS="on")
    section = (ROOT / "README.md").read_text(encoding="utf-8").partition("## Play with curl")[2]
    script = re.search(r"```sh\n(.*?)```", section, re.DOTALL)[1].replace("http://127.0.0.1:8000", server.url)
    done = subprocess.run(["sh", "-e"], input=script, capture_output=True, text=True, check=True)
    first_move, status, *_, board = done.stdout.splitlines()
    assert (json.loads(first_move)["version"], status) == (1, "won")
    assert json.loads(board)["me"]["player"]["name"] == "Patience"


def test_every_link_in_the_docs_leads_to_a_file():
    for page in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]+)', page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
