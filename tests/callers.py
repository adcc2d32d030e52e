"""Players for tests, who talk to a real server over HTTP."""

import json
import sys
import uuid
from contextlib import contextmanager

import httpx
from sqlalchemy import event, select

from app.contests.tables import contests
from app.dailies.days import Day
from app.dailies.service import store_grade, store_targets
from app.dailies.targets import find_targets
from app.db.engines import lone_transaction, parse_url
from app.games.tables import games
from app.rulebook.encoding import decode_rules
from klondike_engine.blind.deals import Grade
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import PRESETS
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.solve import solve

PASSWORD = "red six, black seven"


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json() if response.content else None


def refused(response, status, code):
    assert (response.status_code, response.headers["content-type"]) == (status, "application/problem+json"), (
        response.text
    )
    problem = response.json()
    assert (problem["status"], problem["code"]) == (status, code), problem
    assert problem["detail"]
    return problem


def unique_name(stem="Player"):
    return f"{stem} {uuid.uuid4().hex[:8]}"


@contextmanager
def statements_run(server):
    """What an in-process server sends to its database's writer: by transaction, a line for each round trip."""
    statements = {}

    def note(tx, _cursor, statement, parameters, context, _many):
        trips = len(parameters) if context.execute_style.name == "EXECUTEMANY" else 1
        statements.setdefault(tx, []).extend([statement] * trips)

    event.listen(server.database._writing, "before_cursor_execute", note)
    yield statements
    event.remove(server.database._writing, "before_cursor_execute", note)


def peek(server, query):
    """Rows straight from the database, for what no route may tell."""
    with lone_transaction(parse_url(server.database_url), writes=False) as connection:
        return connection.execute(query).all()


def secret_deal(server, game):
    """The engine's game at the deal, and its seed."""
    [(rules, deck, seed)] = peek(server, select(games.c.rules, games.c.deck, games.c.seed).filter_by(id=game["id"]))
    return Game.start(decode_rules(rules), tuple(deck.split())), seed


def study_daily(server, day, rules):
    """Do for one daily what a server that prepares its dailies does in the background, with less time for par."""
    deal = Day(day, rules)
    with lone_transaction(parse_url(server.database_url), writes=True) as connection:
        [deck] = connection.scalars(select(contests.c.deck).filter_by(id=deal.contest_id))
        found = find_targets(PRESETS[rules].rules, tuple(deck.split()), Budget(0.3))
        store_grade(connection, deal, Grade("hard", 0.3))
        store_targets(connection, deal, found)


def winning_line(server, game):
    deal, _ = secret_deal(server, game)
    return list(solve(deal.rules, deal.position, Budget(60)).moves)


class Visitor(httpx.Client):
    """Someone with no token. Paths are under /api/v1."""

    def __init__(self, server, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        # Plain HTTP needs no certificates, and loading them is slow.
        super().__init__(base_url=f"{server.url}/api/v1", headers=headers, timeout=60, verify=False)
        self.server = server

    def __del__(self):
        if not sys.is_finalizing():  # by then the modules that closing needs may be gone
            self.close()

    @contextmanager
    def events(self, path):
        with self.stream("GET", path) as response:
            assert (response.status_code, response.headers["content-type"][:17]) == (200, "text/event-stream")
            yield (json.loads(line[5:]) for line in response.iter_lines() if line.startswith("data:"))


class Guest(Visitor):
    def __init__(self, server, name=None):
        super().__init__(server)
        player = ok(self.post("/players", json={"name": name}), 201)
        self.id, self.name, self.token = player["id"], player["name"], player["token"]
        self.headers["Authorization"] = f"Bearer {self.token}"
        self.cookies.clear()

    def register(self, name=None):
        account = ok(self.post("/accounts", json={"name": name or unique_name(), "password": PASSWORD}), 201)
        self.name, self.recovery_code = account["name"], account["recovery_code"]
        return self

    def deal(self, **choice):
        return ok(self.post("/games", json=choice), 201)

    def game(self, game):
        return ok(self.get(f"/games/{game['id']}"))

    def submit(self, game, *moves, **body):
        return self.post(f"/games/{game['id']}/moves", json={"moves": moves, **body})

    def play(self, game, *moves):
        for start in range(0, len(moves), 500):
            game = ok(self.submit(game, *moves[start : start + 500]))
        return game

    def win(self, game):
        return self.play(game, *winning_line(self.server, game))

    def resign(self, game):
        return ok(self.post(f"/games/{game['id']}/resign"))

    def begin_daily(self, rules="draw3"):
        return ok(self.post(f"/dailies/today/{rules}/games"), 201)

    def practise(self, day="today", rules="draw3"):
        return ok(self.post(f"/dailies/{day}/{rules}/practice"), 201)
