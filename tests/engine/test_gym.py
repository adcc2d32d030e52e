import copy
import pickle
import re
import subprocess
import sys
from functools import reduce
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from examples.daily_bot import choose
from klondike_engine import Game, solve
from klondike_engine.gym import KlondikeVectorEnv
from klondike_engine.gym.task import Task
from klondike_engine.rules.presets import PRESETS
from tests.samples import read_input
from tests.servers import ROOT
from tests.tables import rule_sets, table

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("rules", ["draw3", "agnes", "tarot-run", {"passes": 2}], ids=str)
def test_gymnasiums_checker_passes(rules):
    check_env(gymnasium.make("Klondike-v0", rules=rules).unwrapped)


def observation_of(env, view):
    tableau = [pile[side] for side in ("down", "up") for pile in view["tableau"]]
    places = [*tableau, *view["foundations"], *view["reserves"], view["waste"], view["stock"]]
    found = {card: [place, index] for place, pile in enumerate(places) for index, card in enumerate(pile)}
    cards = [found.get(card, [-1, -1]) for card in env.cards]
    return {"cards": cards, "sizes": list(map(len, places)), "pass": [min(view["pass"], 99)]}


def cards_home(view):
    return sum(map(len, view["foundations"]))


def test_every_step_is_the_engines_under_every_kind_of_rules():
    chance, endings = Random(0), []
    for rules in rule_sets(20):
        env = gymnasium.make("Klondike-v0", rules=rules.fields()).unwrapped
        for seed in range(4):
            game, (observation, info), is_over = Game.new(rules.fields(), seed=seed), env.reset(seed=seed), False
            view = game.view()
            while True:
                legal = [move for move in view["legal_moves"] if move != "undo"]
                assert {name: array.tolist() for name, array in observation.items()} == observation_of(env, view)
                assert sorted(env.moves[action] for action in np.flatnonzero(info["action_mask"])) == legal
                assert (is_over, info["won"]) == (view["stuck"] or not legal, game.is_won)
                if is_over or view["version"] == 200:
                    break
                # Mostly greedy, so that games get far; and now and then a move that is likely to be illegal.
                move = chance.choices([choose(view) or legal[0], *map(chance.choice, (legal, env.moves))], [8, 3, 1])[0]
                game = game.play(move) if move in legal else game
                observation, reward, is_over, _, info = env.step(env.moves.index(move))
                before, view = view, game.view()
                assert reward == (cards_home(view) - cards_home(before)) / len(env.cards)
            assert env.game == game
            assert observation in env.observation_space
            endings.append("won" if game.is_won else "stuck" if view["stuck"] else "open")
    assert min(endings.count("won"), endings.count("stuck")) >= 5


@pytest.mark.parametrize("preset", PRESETS)
def test_random_play_ends_just_when_the_game_is_first_stuck(preset):
    env, chance = gymnasium.make("Klondike-v0", rules=preset).unwrapped, Random(0)
    for seed in range(6):
        (_, info), is_over = env.reset(seed=seed), False
        for _ in range(300):
            *_, is_over, _, info = env.step(chance.choice(np.flatnonzero(info["action_mask"])))
            if is_over:
                break
        game = env.game
        earlier, last = reduce(Game.play, game.moves[:-1], Game.new(preset, seed=seed)).view(), game.view()
        assert not earlier["stuck"]
        assert is_over == (last["stuck"] or set(last["legal_moves"]) <= {"undo"})


@pytest.mark.parametrize("preset", ["draw3", "tarot-run"])
@pytest.mark.parametrize("pass_number", [1, 9, 99])
def test_a_waste_of_any_size_is_shuffled_as_the_engine_does(preset, pass_number):
    task = Task({"preset": preset, "redeal": "shuffle"})
    episodes, highest_first = task.episodes(1), [card for suit in task.rules.layout.pack.suits for card in suit[::-1]]
    for size in range(1, len(task.cards) + 1):
        waste = Random(size).sample(highest_first[:size], size)
        game = table(task.rules.fields(), [], waste=" ".join(waste), pass_number=pass_number)
        episodes.begin(0, game)
        episodes.step_first(task.moves.index("recycle"))
        places = task.observe(episodes)[0]["cards"]
        assert [places[task.cards.index(card)][1] for card in game.play("recycle").position.stock] == [*range(size)]


@pytest.mark.parametrize("preset", PRESETS)
def test_the_vector_environment_is_as_many_single_ones(preset):
    quick, plain = (
        gymnasium.make_vec("Klondike-v0", 3, mode, rules=preset, max_episode_steps=70) for mode in (None, "sync")
    )
    assert isinstance(quick, KlondikeVectorEnv)
    assert (quick.observation_space, quick.action_space) == (plain.observation_space, plain.action_space)
    random, ends = np.random.default_rng(0), 0
    ours, theirs = quick.reset(seed=5), plain.reset(seed=5)
    for _ in range(160):
        assert data_equivalence(ours, theirs, exact=True)
        mask = ours[-1]["action_mask"]
        actions = (mask * random.random(mask.shape)).argmax(axis=1)
        ours, theirs = quick.step(actions), plain.step(actions)
        ends += (ours[2] | ours[3]).sum()
    assert ends >= 6
    assert data_equivalence(quick.reset(), plain.reset(), exact=True)


def test_a_win_earns_one_in_all_and_ends_the_episode():
    env, envs = gymnasium.make("Klondike-v0"), gymnasium.make_vec("Klondike-v0", 2)
    env.reset(seed=1), envs.reset(seed=0)
    actions = [env.unwrapped.moves.index(move) for move in solve(Game.new(seed=1), seconds=30).moves]
    steps = [env.step(action) for action in actions]
    assert sum(reward for _, reward, *_ in steps) == pytest.approx(1)
    assert [is_over for _, _, is_over, *_ in steps] == [False] * (len(steps) - 1) + [True]
    assert steps[-1][4]["won"]
    *_, (_, _, is_over, _, info) = (envs.step([1, action]) for action in actions)
    assert is_over.tolist() == info["won"].tolist() == [False, True]


def test_an_illegal_action_changes_nothing():
    env = gymnasium.make("Klondike-v0")
    env.reset(seed=1)
    assert env.step(env.unwrapped.moves.index("recycle"))[1:3] == (0, False)
    assert env.unwrapped.game.moves == []


def test_it_deals_a_given_deck_and_shows_it_as_text():
    env, game = gymnasium.make("Klondike-v0", render_mode="ansi"), Game.new(deck=read_input("mid-game-record.txt"))
    observation, _ = env.reset(options={"deck": read_input("mid-game-record.txt")})
    assert (env.unwrapped.game, env.render()) == (game, str(game))
    assert observation["cards"].tolist() == observation_of(env.unwrapped, game.view())["cards"]


def test_bad_input_is_refused_and_changes_nothing():
    env, envs = gymnasium.make("Klondike-v0").unwrapped, gymnasium.make_vec("Klondike-v0", 2)
    for one, action in (env, 0), (envs, [0, 0]):
        with pytest.raises(RuntimeError, match="Reset"):
            one.step(action)
        with pytest.raises(ValueError, match="not 'dek'"):
            one.reset(options={"dek": ""})
    env.reset(seed=1)
    start, _ = envs.reset(seed=1)
    for one, action in (env, -1), (env, 418), (env, 0.5), (envs, [0, 418]), (envs, [0]), (envs, [0, 0.5]), (envs, 0):
        with pytest.raises((ValueError, TypeError)):
            one.step(action)
    assert data_equivalence(envs.step([1, 1])[0], start)


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))], ids=["copy", "pickle"])
def test_a_copy_plays_on_by_itself(copied):
    env = gymnasium.make("Klondike-v0").unwrapped
    env.reset(seed=1)
    env.step(0)
    twin = copied(env)
    step = twin.step(0)
    assert (env.game.moves, twin.game.moves) == (["draw"], ["draw", "draw"])
    assert data_equivalence(env.step(0), step)


@pytest.mark.slow
def test_the_example_agent_learns_to_beat_random_play():
    command = [sys.executable, "-m", "examples.train_agent", "4"]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    at_random, trained = map(float, re.findall(r"[\d.]+", printed))
    assert trained > 2 * at_random > 0
