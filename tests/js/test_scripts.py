"""Runs the table's pure JavaScript under `node --test`, on games and look-ups that the engine makes here."""

import json
import os
import re
import subprocess
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

import pytest

from app.paths import STATIC
from app.rulebook.views import rule_tables
from app.server.bundles import minified
from klondike_engine.coach.finishing import can_finish
from klondike_engine.errors import InvalidSeedError
from klondike_engine.messages import ENGLISH
from klondike_engine.rules.cards import STANDARD
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import PRESETS, parse_rules
from klondike_engine.rules.seeds import parse_seed, shuffled
from klondike_engine.rules.view import table_view
from tests.browser.decks import arranged
from tests.needs import need_node, need_package
from tests.samples import game_of, random_walk, read_samples
from tests.tables import dealt, rule_sets

# The lengths cross the hash's block ends.
SEEDS = ["x" * length for length in (0, *range(50, 64), 116, 117, 200, 201)]
SEEDS += [" cafe\u0301\u3000", "\ufeff42", "🂡" * 200, "ソリティア", "two\nlines", "\ud800", "\t"]

DEALS = {
    "plain": arranged("7H 8S 8C AD KS 2C 9D", "AS 6C 2S"),
    "safe": arranged("AS 2S 3S 3H KD KC QD", "AH 9C 9D"),
    "nineAcross": arranged("AS 5C 5S 7C 7S 9C 9S JC JS", "3C", "nine-across"),
    "tarotEvens": arranged("M15 M0 NH 2C 3C 4C 5C 6C 7C", rules="tarot-evens"),
}


def lookup_of(rules):
    return rule_tables(rules, ENGLISH).model_dump()


def walks():
    """Random games under every kind of rules, forwards and then back by undo."""
    for seed, rules in enumerate(rule_sets(20)):
        start = dealt(rules, seed)
        walk = [start, *random_walk(start, 150, seed, undo=False)]
        walk += random_walk(walk[-1], 100, seed)
        while "undo" in walk[-1].legal_moves() and len(walk) < 320:
            walk.append(walk[-1].play("undo"))
        states = [{"move": game.last_move, "view": table_view(game), "legal": game.legal_moves()} for game in walk]
        yield {"rules": rules.fields(), "lookup": lookup_of(rules), "states": states}


def judged_state(game):
    """Each move takes 0.7 s, so that a timed win has both its penalty and its bonus."""
    game, elapsed_ms = game.with_every_card_seen(), 700 * game.version
    verdict = table_view(game) | {"status": "won" if game.is_won else "playing", "legal_moves": game.legal_moves()}
    verdict |= {"points": game.position.points, "score": game.score(elapsed_ms), "can_finish": can_finish(game)}
    counted = {"version": game.version, "undos": game.undos, "elapsed_ms": elapsed_ms}
    return {"move": game.last_move, "counted": counted, "verdict": verdict}


def judged_games():
    """A worked game of each preset, won if one is and timed if it may be; then random play under house rules."""
    lines = []
    for name, preset in PRESETS.items():
        worked = max(read_samples(f"games/{name}"), key=lambda sample: sample["final"]["status"] == "won")
        rules = parse_rules({"preset": name, "timed": "timed" in preset.adjustable})
        lines.append((rules, worked["seed"], [move for _, move, _ in worked["steps"]]))
    for seed, rules in enumerate(rule_sets(20)[len(PRESETS) :]):
        lines.append((rules, str(seed), [game.last_move for game in random_walk(dealt(rules, seed), 120, seed)]))
    for rules, seed, moves in lines:
        states = map(judged_state, accumulate(moves, Game.play, initial=Game.from_seed(rules, seed)))
        yield {"rules": rules.fields(), "lookup": lookup_of(rules), "seed": seed, "states": list(states)}


def deck_of(text):
    with suppress(InvalidSeedError):
        return shuffled(STANDARD.cards, parse_seed(text))


def face_up(rules, deck):
    """A deal with every card named, for the model server."""
    shown = game_of({"preset": rules, "thoughtful": True}, deck)
    return {"lookup": lookup_of(parse_rules(rules)), "view": table_view(shown)}


def layouts():
    """A game of each shape, after two draws."""
    shapes = {(preset.rules.layout, preset.rules.thoughtful): preset.rules for preset in PRESETS.values()}
    for rules in shapes.values():
        view = table_view(dealt(rules, 0).play("draw").play("draw"))
        yield {"rules": rules.fields(), "lookup": lookup_of(rules), "view": view}


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scripts")
    (folder / "walks.json").write_text(json.dumps(list(walks())))
    (folder / "layouts.json").write_text(json.dumps(list(layouts())))
    (folder / "deals.json").write_text(json.dumps({name: face_up(**deal) for name, deal in DEALS.items()}))
    judged = {"games": list(judged_games()), "seeds": [(text, deck_of(text)) for text in SEEDS]}
    (folder / "judged.json").write_text(json.dumps(judged))
    perft = [case | {"lookup": lookup_of(parse_rules(case["rules"]))} for case in read_samples("perft")]
    (folder / "perft.json").write_text(json.dumps(perft))
    sources = {str(file): minified(file.read_text()) for file in STATIC.glob("js/**/*.js")}
    (folder / "minified.json").write_text(json.dumps(sources))
    return folder


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda file: file.name)
def test_under_node(samples, file):
    for package in re.findall(r'^import .* from "(\w[\w-]*)";', file.read_text(encoding="utf-8"), re.MULTILINE):
        need_package(package)
    command = [need_node(), "--experimental-vm-modules", "--no-warnings", "--test", file]
    run = subprocess.run(command, env=os.environ | {"SAMPLES": str(samples)}, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
