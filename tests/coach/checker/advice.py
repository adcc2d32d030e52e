"""What to play, and what a move turned up."""

from contextlib import suppress

from klondike_engine.errors import IllegalMoveError
from klondike_engine.rules.cards import UNSEEN
from klondike_engine.rules.moves import apply_moves, legal_moves
from tests.coach.checker.table import HOME, TURNS, area_of, hidden_under, moved, pile_of


def check_begins(claim, table):
    table.check_steps([claim.step])


def check_advances(claim, table):
    if claim.step in TURNS:
        assert table.rules.layout.draws_to != "waste" and claim.step == "draw"
    else:
        card, place = moved(table.now, claim.step.move)
        assert place == HOME or area_of(table.now, card) in ("waste", "reserve")


def check_turns_up(claim, table):
    assert pile_of(table.now, claim.play.card) == claim.pile
    assert len(table.after(claim.play.move).down[claim.pile]) < len(table.now.down[claim.pile])


def check_empties(claim, table):
    after = table.after(claim.play.move)
    assert pile_of(table.now, claim.play.card) == claim.pile and not after.up[claim.pile]
    assert after.up.count(()) > table.now.up.count(())


def check_frees(claim, table):
    if table.now.waste[-2:] == (claim.other, claim.play.card):
        return
    pile = pile_of(table.now, claim.other)
    assert pile is not None and table.now.up[pile][-1] != claim.other == table.after(claim.play.move).up[pile][-1]


def check_brings_up(claim, table):
    assert table.now.waste[-1:] == (claim.play.card,) and table.now.waste[-2:-1] != (claim.other,)
    assert table.drawn_to(table.after(claim.play.move), claim.other) and not table.drawn_to(table.now, claim.other)


def check_looks(claim, table):
    assert claim.step in TURNS and UNSEEN in table.now.stock
    if card := claim.needy:
        assert table.is_unplayed(card) and hidden_under(table.now, card) and not table.places(table.now, card)
        assert any(table.fits(card, one) for one in table.rules.layout.pack.cards if not table.game.has_seen(one))


def _can_make(table, position, wanted):
    return any(moved(position, move) == wanted for move in legal_moves(table.rules, position) if move not in TURNS)


def check_opens(claim, table):
    first, *others = moves = table.check_steps(claim.line)
    wanted = table.ends_with(moves)
    assert others and not _can_make(table, table.now, wanted)
    if first in TURNS:
        assert set(others[:-1]) <= set(TURNS)
        return
    assert table.rules.layout.draws_to != "waste" or not any(
        _can_make(table, position, wanted) for position in table.drawing(table.game.position)
    )
    with suppress(IllegalMoveError):
        assert not _can_make(table, apply_moves(table.rules, table.game.position, others[:-1]), wanted)


def check_aims(claim, table):
    assert len(claim.line) > 1 and table.ends_with(table.check_steps(claim.line))


def check_waits(claim, table):
    table.witness(claim.line)
    assert any(move.startswith(f"{claim.card}-") for move in table.game.legal_moves())
    assert claim.line and not any(move.startswith(f"{claim.card}-") for move in claim.line)


def _new_cards(table):
    before = table.game.previous
    assert before
    return {card for card in table.rules.layout.pack.cards if table.game.has_seen(card) and not before.has_seen(card)}


def _moves_of(table, card):
    return [move for move in table.game.legal_moves() if move.startswith(f"{card}-")]


def check_turned_up(claim, table):
    assert claim.cards and sorted(claim.cards) == sorted(_new_cards(table))


def check_came_as_place(claim, table):
    card = claim.card
    assert card in _new_cards(table) and table.fits(claim.other, card) and table.is_unplayed(claim.other)
    assert any(up[-1:] == (card,) for up in table.now.up) or any("-t" in move for move in _moves_of(table, card))


def check_came_playable(claim, table):
    assert claim.card in _new_cards(table) and _moves_of(table, claim.card)


def check_came_unplayable(claim, table):
    assert claim.card in _new_cards(table) and not table.places(table.now, claim.card)


def check_came_covered(claim, table):
    assert claim.card in _new_cards(table) and claim.card in table.now.waste[:-1]
    assert table.places(table.now, claim.card)


def check_came_last(claim, table):
    assert claim.card in _new_cards(table) and all(map(table.game.has_seen, table.rules.layout.pack.cards))
    assert table.figures.chances[claim.at] == 0
