"""Puzzles over the API: results, ratings, where they come from, and what they leave alone."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import accumulate

import pytest
from sqlalchemy import func, insert, select

from app.clock import DAY
from app.db.engines import lone_transaction, parse_url
from app.puzzles.tables import puzzle_players, puzzle_searches, puzzle_tries, puzzles
from klondike_engine.puzzles.lessons import course
from klondike_engine.puzzles.natural import play_on
from klondike_engine.puzzles.puzzle import Puzzle, is_at_goal, read_puzzles
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import parse_rules
from klondike_engine.rules.view import table_view
from tests.callers import Guest, ok, peek, refused, secret_deal
from tests.servers import wait_for


class Solver(Guest):
    """A guest with a puzzle in hand, who can peek at its answer."""

    def next(self, status=201, **choice):
        self.given = ok(self.post("/puzzles/next", json=choice or None), status)
        self.table = self.given["game"]
        [(text,)] = peek(self.server, select(puzzles.c.puzzle).filter_by(id=self.given["id"]))
        self.answer = Puzzle.from_json(text)
        return self

    def make(self, *moves):
        self.play(self.table, *moves)
        return self.puzzle()

    def puzzle(self):
        return ok(self.get(f"/puzzles/{self.given['id']}"))

    def judgement(self, game=None):
        return ok(self.get(f"/games/{(game or self.table)['id']}/judgement"))

    def record(self):
        return ok(self.get("/players/me/puzzles"))

    def searched(self):
        query = select(puzzle_players.c.awaits_search).filter_by(player_id=self.id)
        wait_for(lambda: peek(self.server, query) == [(False,)], 60)


def test_a_puzzle_is_solved_and_rated_once(server):
    player = Solver(server).next()
    given, game, solution = player.given, player.table, player.answer.solution
    assert (game["version"], game["origin"], game["deck"]) == (0, "puzzle", None) and given["rating"] < 1050
    assert None not in [*game["stock"], *(card for pile in game["tableau"] for card in pile["down"])]
    assert "undo" not in game["legal_moves"]
    assert ok(Guest(server).get(f"/puzzles/{given['id']}"))["result"] is None

    during = player.make(solution[0])
    assert (during["result"], during["reason"]) == ("playing", None)
    assert not {"deck", "opening", "solution"} & set(during)
    assert player.next(200).table["id"] == game["id"]

    player.play(game, *solution[1:])
    with ThreadPoolExecutor() as threads:
        solved, *again = threads.map(lambda _: player.puzzle(), range(4))
    assert solved["result"] == "solved" and "The trap was to" in solved["reason"] and again == [solved] * 3
    assert solved["rating"] < given["rating"] and solved["change"] > 0
    record = player.record()
    assert (record["rating"], record["tried"], record["solved"]) == (1500 + solved["change"], 1, 1)

    start = Game.start(parse_rules(solved["rules"]), tuple(solved["deck"].split())).play_all(solved["opening"])
    assert json.loads(json.dumps(table_view(start))).items() <= game.items()
    assert start.play_all(solved["solution"]).is_won
    assert player.next().given["id"] != given["id"]


def test_the_first_puzzles_are_easy_and_earn_little(server):
    player, ratings = Solver(server), []
    for _ in range(5):
        ratings.append(player.next().given["rating"])
        assert 0 < player.make(*player.answer.solution)["change"] < 100
    assert max(ratings[:3]) < 1250 and ratings[-1] < 1450
    assert abs(player.next().given["rating"] - player.record()["rating"]) < 100


def test_a_chosen_level_or_theme_is_unrated_and_skips_no_rated_puzzle(server):
    player = Solver(server).next()
    waiting = player.given
    hard = player.next(level="hard", theme="buried-card").given
    assert (hard["rating"] >= 1550, hard["themes"][0], hard["rated"]) == (True, "buried-card", False)
    assert player.next(200, level="hard").given["id"] == hard["id"]
    solved = player.make(*player.answer.solution)
    assert (solved["result"], solved["change"], solved["rating"]) == ("solved", None, hard["rating"])
    assert player.next(level="easy").given["rating"] < 1250 and player.make(player.answer.trap)["result"] == "failed"
    assert (player.record()["rating"], player.record()["tried"]) == (1500, 2)
    assert player.next(200).given["id"] == waiting["id"]

    left = {each["theme"]: each["untried"] for each in ok(player.get("/puzzles/themes?level=hard"))["items"]}
    assert left["buried-card"] > 0 == left["look-first"]
    refused(player.post("/puzzles/next", json={"theme": "look-first"}), 404, "not_found")


def test_stored_puzzles_get_their_corrected_themes_and_keep_their_ratings(start_app):
    server = start_app()
    server.stop()
    shipped = read_puzzles("shipped")[:2]
    stale = [replace(puzzle, themes=("look-first",)).to_json() for puzzle in shipped]
    rows = [
        {"id": name, "puzzle": text, "mu": 30, "sigma": 2}
        for name, text in zip((shipped[0].name(), "grown"), stale, strict=True)
    ]
    with lone_transaction(parse_url(server.database_url), writes=True) as connection:
        connection.execute(insert(puzzles), rows)
    server.start()
    stored = select(puzzles.c.puzzle, puzzles.c.theme).filter_by(mu=30, sigma=2)
    wait_for(lambda: set(peek(server, stored)) == {(puzzle.to_json(), puzzle.themes[0]) for puzzle in shipped}, 60)


def test_a_losing_move_is_explained_and_can_be_tried_again_unrated(server):
    player = Solver(server).next()
    failed = player.make(player.answer.trap)
    assert failed["result"] == "failed" and failed["change"] < 0 and failed["rating"] > player.given["rating"]
    assert failed["reason"].startswith("The game was lost when you chose to") and ". " in failed["reason"]
    lost = player.judgement()
    assert (lost["state"], lost["sound_moves"], lost["reason"]) == ("lost", 0, failed["reason"]) and lost["cards"]

    assert player.make("undo", *player.answer.solution) == failed
    assert player.judgement()["state"] == "solved"
    again = ok(player.post(f"/games/{player.table['id']}/retry"), 201)
    assert (again["origin"], again["version"], again["tableau"]) == ("puzzle", 0, player.table["tableau"])
    assert player.judgement(again)["state"] == "playing"
    assert player.judgement(player.play(again, *player.answer.solution))["puzzle"] == failed
    assert player.record()["tried"] == 1


@pytest.mark.parametrize(
    ("path", "body", "word"),
    [
        ("moves", {"moves": ["undo"]}, "undo"),
        ("hints", {}, "hint"),
        ("resign", {}, "gave up"),
        ("retry", {}, "gave up"),
    ],
)
def test_help_or_giving_up_fails_the_try(server, path, body, word):
    player = Solver(server).next()
    player.make(player.answer.solution[0])
    assert player.post(f"/games/{player.table['id']}/{path}", json=body).is_success
    first = player.given["id"]
    assert player.next().given["id"] != first
    failed = ok(player.get(f"/puzzles/{first}"))
    assert failed["result"] == "failed" and word in failed["reason"] and failed["solution"]


@pytest.mark.parametrize(("made", "result"), [(0, "solved"), (-1, "failed")])
def test_a_hint_fails_a_try_only_if_it_came_before_the_goal(server, made, result):
    player = Solver(server).next()
    puzzle = player.answer
    games = accumulate(puzzle.solution, Game.play, initial=puzzle.start())
    needed = next(game.version for game in games if is_at_goal(game, puzzle.goal)) + made
    for moves in (puzzle.solution[:needed], puzzle.solution[needed : needed + 1]):
        player.play(player.table, *moves)
        ok(player.post(f"/games/{player.table['id']}/hints"))
    assert player.puzzle()["result"] == result


def test_asking_twice_at_once_begins_one_puzzle(server):
    player = Guest(server)
    with ThreadPoolExecutor() as threads:
        replies = list(threads.map(player.post, ["/puzzles/next"] * 4))
    assert sorted(reply.status_code for reply in replies) == [200, 200, 200, 201]
    assert len({reply.json()["game"]["id"] for reply in replies}) == 1


def test_a_week_away_fails_nothing(server):
    player = Solver(server).next()
    player.make(player.answer.solution[0])
    first = player.given
    server.advance(8 * DAY)
    assert player.next(200).given["id"] == first["id"] and player.table["version"] == 0
    assert player.make(*player.answer.solution)["result"] == "solved"


def test_puzzles_and_lessons_leave_the_record_of_games_alone(server):
    player = Solver(server)
    record = ok(player.get("/players/me/record"))
    player.next().make(*player.answer.solution)
    lesson = ok(player.post("/lessons/buried-card/games"), 201)
    assert player.judgement(player.play(lesson, course()["buried-card"].trap))["state"] == "lost"
    first = player.resign(player.play(ok(player.post("/lessons/first-game/games"), 201), "draw"))
    assert (ok(player.get("/players/me/record")), ok(player.get("/games"))["items"]) == (record, [])
    for game in (first, player.deal()):
        refused(player.get(f"/games/{game['id']}/judgement"), 404, "not_found")
    refused(player.post("/matches", json={"from_game": player.table["id"]}), 422, "invalid_request")
    refused(player.post("/lessons/none/games"), 422, "invalid_request")

    text = player.get(f"/games/{player.table['id']}/record").content
    assert ok(player.post("/replays", content=text))["status"] == "won"
    export = ok(player.get("/players/me/export"))
    assert len(export["games"]) == 4 and [each["result"] for each in export["puzzles"]["tries"]] == ["solved"]


def lose(player, game):
    deal, _ = secret_deal(player.server, game)
    player.resign(player.play(game, *[move for move, _ in play_on(deal.rules, deal.position)][:-1]))


def test_a_players_own_lost_game_comes_back_to_them_alone(server):
    player, trapped = Solver(server), read_puzzles("shipped")[0]
    game = player.deal(rules={"preset": trapped.rules.preset}, deck=trapped.deck)
    player.resign(player.play(game, *trapped.opening, trapped.trap))
    player.next().searched()
    player.resign(player.table)
    assert player.next().given["own"] and (player.answer.deck, player.answer.opening) == (trapped.deck, trapped.opening)
    refused(Guest(server).get(f"/puzzles/{player.given['id']}"), 404, "not_found")
    assert player.make(*player.answer.solution)["result"] == player.judgement()["state"] == "solved"
    assert not player.next().given["own"]

    ok(player.request("DELETE", "/players/me"), 204)
    for owner in (puzzles.c.owner_id, puzzle_tries.c.player_id, puzzle_players.c.player_id):
        assert peek(server, select(owner).where(owner == player.id)) == []


def test_an_embargoed_deal_is_not_searched_until_it_closes(start_app):
    server = start_app()
    player = Solver(server)
    daily = player.begin_daily()
    pasted = player.deal(deck=secret_deal(server, daily)[0].deck)
    for game in (daily, pasted):
        lose(player, game)
    player.next().searched()
    assert peek(server, select(puzzle_searches)) == []
    server.advance(2 * DAY)
    player.resign(player.table)
    player.next().searched()
    assert set(peek(server, select(puzzle_searches))) == {(daily["id"],), (pasted["id"],)}


def test_a_server_adds_puzzles_by_itself(start_app):
    server, shipped = start_app(KLONDIKE_GROW_PUZZLES="on"), len(read_puzzles("shipped"))
    wait_for(lambda: peek(server, select(func.count()).select_from(puzzles))[0][0] > shipped, 120)
