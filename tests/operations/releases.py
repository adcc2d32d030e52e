"""The databases in tests/data/releases/, one for each release that changed the schema, and how they are made.

`python -m tests.operations.releases` plays every kind of record into a new database through the API, and
saves it under this version's name, beside what the API then read back and a copy of the public interfaces.
What a release left there is never made again.
"""

import json
import re
import shutil
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from importlib.metadata import version
from itertools import count
from pathlib import Path

from sqlalchemy import select, text

from app.clock import DAY, MINUTE, SECOND
from app.db.ids import new_id
from app.puzzles.tables import puzzles
from klondike_engine.puzzles.finder import puzzle_in_lost_game
from klondike_engine.puzzles.natural import play_on
from klondike_engine.puzzles.puzzle import Puzzle
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import PRESETS
from klondike_engine.solver.budget import Budget
from tests.callers import PASSWORD, Guest, Visitor, ok, peek, winning_line
from tests.matches.racing import begin, joined, open_round, wait_for_places
from tests.members.club import invite
from tests.moderation.moderators import Moderator
from tests.operations.promises import freeze_interfaces
from tests.provider import Browser, Provider, person
from tests.samples import DATA, winnable_deal
from tests.servers import Server, free_port, klondike, wait_for

FOLDER = DATA / "releases"
RELEASES = sorted(FOLDER.glob("*.db"), key=lambda file: [int(part) for part in re.findall(r"\d+", file.stem)])

_CLOSED_DAY, _OPEN_DAY = "2027-01-11", "2027-01-13"
_NOT_STORED = {"legal_moves", "stuck", "can_finish", "host_away", "title", "detail"}


def interfaces_of(release):
    return release.with_suffix("")


def working_copy(release, folder):
    return Path(shutil.copy(release, folder / release.name))


def _lasting(fields):
    """Without what follows from the time of asking, or from code that a later release may improve."""
    ticking = fields.get("status") == "playing" and fields.get("paused") is False
    passing = _NOT_STORED | ({"elapsed_ms", "score"} if ticking else set()) | {"seen_at"}  # asking is a visit
    return {name: value for name, value in fields.items() if name not in passing}


def read_back(server, token, paths):
    caller = Visitor(server, token)
    replies = {path: caller.get(path) for path in paths}
    return {
        path: reply.json(object_hook=_lasting) if "json" in reply.headers["content-type"] else reply.text
        for path, reply in replies.items()
    }


class _Story:
    """Nine days on a small server."""

    def __init__(self, server):
        self.server = server
        self.owner = Guest(server).register("Zoë")
        self.guest = Guest(server, "林, =1+1")
        self.bot = Guest(server).register("Tin Man")
        self.cheat = Guest(server).register("Quick Hands")
        self.banned = Guest(server, "Rude")
        self.paths = []
        self.winning_moves = {}
        ok(self.bot.post("/accounts/me/bot"))
        ok(self.owner.patch("/players/me", json={"time_zone": "Pacific/Auckland", "language": "en"}))
        self.owner.play(self.owner.deal(), "draw")  # left to expire

        server.advance(7 * DAY)
        self._closed_daily()
        self._arena()
        server.set_time(datetime.fromisoformat(f"{_OPEN_DAY}T12:10Z"))
        self.api_token = ok(self.owner.post("/players/me/tokens", json={"label": "laptop"}), 201)["token"]
        self._casual_games()
        self._matches(self._group())
        self._puzzles()
        self._reports()
        self._races()
        self._open_daily()
        self._house_game()
        self._in_public()
        self._ways_in()
        self._wait_for_row("results WHERE finding IS NOT NULL")
        self._wait_for_row("dailies WHERE par_line IS NOT NULL")
        wait_for(lambda: not peek(server, text("SELECT 1 FROM results WHERE check_at IS NOT NULL")), 60)
        Guest(server, "Never played")

    def _win_slowly(self, player, game):
        self.server.advance(3 * MINUTE)
        return player.win(game)

    def _half_win(self, game):
        line = winning_line(self.server, game)
        self.winning_moves[game["id"]] = line[40:]
        return self.owner.play(game, *line[:40])

    def _moderate(self, *arguments):
        finished = klondike("moderate", *arguments, "--database", self.server.database_url)
        assert finished.returncode == 0, finished.stderr

    def _closed_daily(self):
        for player in (self.owner, self.bot):
            self._win_slowly(player, player.begin_daily())
        self.cheat.win(self.cheat.begin_daily())
        self.banned.resign(self.banned.begin_daily())
        self.guest.play(self.guest.begin_daily(), "draw", "undo")  # left to expire
        self._moderate("hide", self.cheat.id, _CLOSED_DAY, "draw3")
        self._moderate("ban", self.banned.id)
        daily = f"/dailies/{_CLOSED_DAY}/draw3"
        self.paths += [daily, f"{daily}/games", f"{daily}/games/{self.owner.id}/record"]
        self.paths += [f"{daily}/leaderboard{tail}" for tail in ("", "?by=time", "?by=moves", "?league=bots", "/csv")]
        self.paths += [f"/standings/draw3/{period}" for period in ("2027-W02", "2027-01", "all")]

    def _arena(self):
        path = joined(self.server, [self.owner, self.guest])
        for number in (1, 2, 3):
            open_round(self.server, path, number)
            self.guest.resign(begin(self.guest, path, number))
            self._win_slowly(self.owner, begin(self.owner, path, number))
            wait_for(lambda at=number - 1: ok(self.owner.get(path))["deals"][at]["seed"], 60)
        wait_for_places(self.server)
        self.paths += [f"{path}/standings", "/arenas?status=finished"]

    def _casual_games(self):
        owner = self.owner
        for preset in PRESETS:
            game = self.guest.deal(rules=preset, seed=preset)
            self.guest.resign(self.guest.play(game, game["legal_moves"][0]))
        owner.resign(owner.deal(rules="vegas-draw3"))
        owner.resign(owner.deal(pysol="24"))
        owner.play(owner.deal(grade="hard"), "draw")
        offline = {"id": new_id(), "seed": "on a train", "moves": [{"move": "draw", "elapsed_ms": 900}], "resign": True}
        assert owner.post("/games/offline", json=offline).is_success
        owner.resign(ok(owner.post(f"/dailies/{_CLOSED_DAY}/draw3/practice"), 201))
        owner.play(owner.deal(rules={"preset": "draw1", "draw": 2, "passes": 4}, seed="Größe ♠"), "draw", "undo")
        paused = self._half_win(owner.deal(winnable=True))
        ok(owner.post(f"/games/{paused['id']}/pause"))

        hinted = owner.deal(deck=winnable_deal()[0])
        hint = ok(owner.post(f"/games/{hinted['id']}/hints", json={"kind": "solver"}))
        owner.resign(owner.play(hinted, hint["move"]))
        wait_for(lambda: owner.get(f"/games/{hinted['id']}/review").status_code == 200, 120)
        self._win_slowly(owner, ok(owner.post(f"/games/{hinted['id']}/retry", json={"from_move": 0}), 201))
        self.paths += [f"/games/{hinted['id']}/{part}" for part in ("replay", "record")]
        self.paths += ["/players/me/tokens"]
        shared = ok(owner.post(f"/games/{hinted['id']}/share"), 201)
        self.paths.append(f"/shared-games/{shared['code']}")

    def _group(self):
        group = ok(self.owner.post("/groups", json={"name": "Kitchen table"}), 201)
        ok(self.guest.post(f"/invites/{group['invite']}/accept"))
        path = f"/groups/{group['id']}"
        self.paths += [path, f"{path}/dailies/{_CLOSED_DAY}/draw3/leaderboard", f"{path}/standings/draw3/all"]
        return group

    def _matches(self, group):
        league = {"pace": "own_time", "name": "League", "deals": 2, "best": 1, "minutes": 20, "group_id": group["id"]}
        path = f"/matches/{ok(self.owner.post('/matches', json=league), 201)['id']}"
        ok(self.guest.post(f"{path}/players", json={"name": "Lin"}))
        self._win_slowly(self.owner, ok(self.owner.post(f"{path}/deals/1/games"), 201))
        self.guest.resign(ok(self.guest.post(f"{path}/deals/1/games"), 201))
        ok(self.owner.post(f"{path}/deals/1/end"))
        self.paths += [f"{path}/standings", f"{path}/deals/1/leaderboard", f"{path}/deals/1/games"]

        path = f"/matches/{ok(self.owner.post('/quick-races', json={'house': True}))['id']}"
        self.server.advance(5 * SECOND)
        self.owner.win(ok(self.owner.post(f"{path}/deals/1/games")))
        self._wait_for_row("rating_history")
        self.paths.append("/players/me/rating")
        for guest in (Guest(self.server), Guest(self.server)):
            ok(guest.post("/quick-races"))  # unrated, between guests

    def _puzzles(self):
        owner = self.owner
        deals = (Game.from_seed(PRESETS["draw3"].rules, f"lost:{number}") for number in count())
        played = (deal.play_all(move for move, _ in play_on(deal.rules, deal.position)) for deal in deals)
        lost = next(game for game in played if not game.is_won and puzzle_in_lost_game(game, Budget(0.5)))
        owner.resign(owner.play(owner.deal(deck=lost.deck), *lost.log()))
        given = ok(owner.post("/puzzles/next"), 201)
        [(stored,)] = peek(self.server, select(puzzles.c.puzzle).filter_by(id=given["id"]))
        owner.play(given["game"], Puzzle.from_json(stored).trap)
        assert ok(owner.get(f"/puzzles/{given['id']}"))["result"] == "failed"
        self._wait_for_row("puzzles WHERE owner_id IS NOT NULL")
        self.paths.append("/players/me/puzzles")

    def _reports(self):
        moderator = Moderator(self.server)
        for player in (self.cheat, self.bot):
            ok(self.guest.post("/reports", json={"player_id": player.id, "reason": "Too quick"}), 201)
        moderator.act("close_reports", self.bot)
        ok(moderator.undo(moderator.act("rename", self.bot, name="Scarecrow")), 204)

    def _house_game(self):
        """Still in play, so that its plan is stored."""
        host = Guest(self.server, "Host")
        path = f"/matches/{ok(host.post('/matches', json={'pace': 'live'}), 201)['id']}"
        ok(host.post(f"{path}/house-players", json={"level": 1}))
        ok(host.post(f"{path}/start"))
        self._wait_for_row("house_games WHERE plan IS NOT NULL")

    def _in_public(self):
        owner = self.owner
        ok(owner.patch("/players/me", json={"public": True, "settings": {"back": "teal"}}))
        assert ok(owner.post("/players/me/trophies/celebrations"))["items"]
        ok(self.guest.post(f"/players/{owner.id}/challenges"), 201)
        joined(self.server, [owner])  # an arena that has yet to start
        self.paths += [f"/players/{owner.id}/results", "/players/me/trophies"]
        self.paths.append(f"/dailies/{_CLOSED_DAY}/draw3/leaderboard?undos=none")

    def _ways_in(self):
        """Each kind is left unused, or half used."""
        server = self.server
        token = {"label": "dashboard", "scope": "read", "expires_at": "2028-01-01T00:00:00Z"}
        ok(self.owner.post("/players/me/tokens", json=token), 201)
        ok(self.guest.post("/players/me/device-links"), 201)
        invite(server, "--uses", "5")
        forgetful = Guest(server).register("Forgetful")
        Moderator(server).act("rename", forgetful, name="Scatterbrain")
        ok(Moderator(server).post(f"/admin/players/{forgetful.id}/recovery-code"))
        Browser(server).sign_on(person("Signed On"), "register")
        barred = Browser(server)
        self._moderate("ban", barred.sign_on(person("Barred"), "register")["id"])
        ok(barred.request("DELETE", "/players/me", json={}), 204)
        browser = Browser(server, self.owner.token)
        ok(browser.preview(browser.visit(person("Zoë"), link=True, password=PASSWORD)))
        assert browser.me()  # as a page asks, which counts as a visit

    def _wait_for_row(self, source):
        wait_for(lambda: peek(self.server, text(f"SELECT 1 FROM {source}")), 60)

    def _start_race(self, race):
        path = f"/races/{race['id']}"
        ok(self.guest.post(f"{path}/players"))
        ok(self.owner.post(f"{path}/start"))
        self.server.advance(5 * SECOND)
        self.paths.append(path)
        return [{"id": ok(player.get(path))["game_id"]} for player in (self.owner, self.guest)]

    def _races(self):
        race = ok(self.owner.post("/races"), 201)
        won, lost = self._start_race(race)
        self._win_slowly(self.owner, won)
        self.guest.resign(lost)
        running, _ = self._start_race(ok(self.owner.post(f"/races/{race['id']}/rematch")))
        self._half_win(running)
        self.paths.append(f"/races/{ok(self.bot.post('/races'), 201)['id']}")

    def _open_daily(self):
        self.owner.resign(self.owner.begin_daily("draw3"))
        further_try = "/dailies/today/draw3/practice"
        self.owner.win(ok(self.owner.post(further_try), 201))
        self.owner.play(ok(self.owner.post(further_try), 201), "draw")
        self._half_win(self.owner.begin_daily("draw1"))
        wait_for(lambda: ok(self.owner.get("/dailies/today/draw1"))["grade"], 600)
        self.paths.append(f"/dailies/{_OPEN_DAY}/draw1")

    def expectations(self):
        own = ["/players/me", "/players/me/export"]
        paths_by_token = {player.token: own for player in (self.owner, self.guest, self.bot, self.cheat, self.banned)}
        paths_by_token[self.api_token] = self.paths
        return {
            "time": self.server.now(),
            "account": {"name": self.owner.name, "password": PASSWORD, "recovery_code": self.owner.recovery_code},
            "winning_moves": self.winning_moves,
            "callers": [
                {"token": token, "replies": read_back(self.server, token, paths)}
                for token, paths in paths_by_token.items()
            ],
        }


def _make(release, scratch):
    file = scratch / "klondike.db"
    switches = ("RATE_LIMITS", "PREPARE_DAILIES", "CHECK_SCOUTING", "STEADY_CLOCK")
    provider = Provider()
    settings = provider.site(NOTIFY=f"json://127.0.0.1:{free_port()}", **dict.fromkeys(switches, "on"))
    server = Server(scratch, f"sqlite:///{file}", **settings)
    server.set_time(datetime(2027, 1, 4, 12, tzinfo=UTC))
    try:
        expectations = _Story(server.start()).expectations()
    finally:
        server.stop()
        provider.stop()
    with closing(sqlite3.connect(file)) as database:
        database.execute("VACUUM INTO ?", [str(release)])
    written = json.dumps(expectations, ensure_ascii=False, separators=(",", ":"))
    release.with_suffix(".json").write_text(written + "\n", encoding="utf-8")


if __name__ == "__main__":
    target = FOLDER / f"{version('klondike-server')}.db"
    if target.exists():
        raise SystemExit(f"{target} exists. Raise the version, or delete the file if it was never released.")
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        _make(target, Path(folder))
    freeze_interfaces(interfaces_of(target))
