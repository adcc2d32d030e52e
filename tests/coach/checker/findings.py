"""The review's figures, and what searches found."""

from math import isclose

from tests.coach.checker.table import TURNS, hidden_under
from tests.tables import can_reach, work_left

_ROUNDING = 0.002


def _check_change(claim, before, after):
    assert isclose(claim.before, before, abs_tol=_ROUNDING) and isclose(claim.after, after, abs_tol=_ROUNDING)


def check_cost_most(claim, table):
    losses, before = table.figures.losses, table.figures.chances[claim.at]
    assert losses and losses.get(claim.at + 1) == max(losses.values()) and claim.won == table.whole.is_won
    _check_change(claim, before, max(0, before - losses[claim.at + 1]))


def check_bad_luck(claim, table):
    figures = table.figures
    assert not figures.losses and figures.swings.get(claim.at, 0) < 0
    _check_change(claim, figures.chances[claim.at] - figures.swings[claim.at], figures.chances[claim.at])


def check_faded(claim, table):
    assert not table.figures.losses
    _check_change(claim, table.figures.chances[0], table.figures.chances[-1])


def check_ended_early(claim, table):
    assert claim.at == table.whole.version and not table.whole.is_won
    assert (claim.chance, claim.gave_up) == (table.figures.chances[-1], table.figures.gave_up)


def check_blameless(claim, table):
    figures = table.figures
    assert not figures.losses and claim.chance == figures.chances[0]
    assert {
        "won": table.whole.is_won,
        "short": table.whole.version < 5,
        "sloppy": figures.accuracy < 85,
        "poor deal": claim.chance < 0.35,
    }[claim.story]


def check_turning_point(claim, table):
    assert table.figures.swings.get(claim.at) == max([0, *table.figures.swings.values()])


def check_foreseen(claim, table):
    saw_all = all(map(table.played.has_seen, table.rules.layout.pack.cards))
    is_mistake = claim.at + 1 in table.figures.losses
    assert {"every card": saw_all, "playouts": is_mistake, "nothing": not (saw_all or is_mistake)}[claim.by]


def check_tried(claim, table):
    after = table.witness(claim.moves)
    table.witness([claim.mistake])
    assert claim.moves and (claim.outcome == "mistake" or claim.moves != (claim.mistake,))
    assert claim.outcome != "undecided" or after.seen == table.game.seen
    assert bool(claim.advice) == (claim.outcome == "good")


def check_won(claim, table):
    assert table.game.is_won


def check_stuck(claim, table):
    rules, start = table.rules, table.game.position
    work = work_left(rules, start)
    assert not start.is_won and all(map(table.game.has_seen, start.stock))
    assert not can_reach(rules, start, lambda end: work_left(rules, end) < work, table.patience)


def check_no_plan(claim, table):
    cards = [move.split("-")[0] for move in table.game.legal_moves() if move not in (*TURNS, "undo")]
    assert not table.game.is_won and not any(hidden_under(table.now, card) for card in cards)


def check_ways_out(claim, table):
    assert claim.can_undo == ("undo" in table.game.legal_moves())


def check_winnable(claim, table):
    table.check_win(claim.win)


def check_ended_winnable(claim, table):
    assert table.game.position == table.whole.position
    table.check_win(claim.win)


def check_unwinnable(claim, table):
    table.check_lost(table.game)


def check_unwinnable_deal(claim, table):
    assert claim.at == 0
    table.check_lost(table.game)


def check_too_hard(claim, table):
    assert not table.game.is_won


def check_undecided(claim, table):
    assert not table.whole.is_won
    if claim.win:
        table.check_win(claim.win)
    if claim.lost_by:
        assert claim.at < claim.lost_by <= table.whole.version
        table.check_lost(table.whole.at_version(claim.lost_by))


def check_loses(claim, table):
    move = getattr(claim.step, "move", claim.step)
    assert claim.at == 0 if claim.setting == "trap" else table.whole.log(claim.at)[:1] == [move]
    table.check_win(claim.win)
    assert claim.win[0] != move
    table.check_lost(table.game.play(move))


def check_par(claim, table):
    assert claim.at == 0 and table.whole.is_won and len(claim.win) <= claim.moves == table.whole.version
    table.check_win(claim.win)
    if claim.proven:  # the shortest games are searched in full
        games = [table.game]
        for _ in range(len(claim.win) - 1):
            games = [game.play(move) for game in games[: table.patience] for move in game.legal_moves()]
            assert not any(game.is_won for game in games)


def check_lies(claim, table):
    position = table.played.position
    assert not table.played.has_seen(claim.card)
    assert claim.card in (position.stock if claim.pile is None else dict(enumerate(position.down)).get(claim.pile, ()))
