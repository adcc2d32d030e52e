"""What is wrong with a move."""

from klondike_engine.rules.cards import UNSEEN
from tests.coach.checker.table import HOME, SPACE, TURNS, area_of, hidden_under, moved, pile_of


def _place_taken(play, table):
    """The card, or the space, that others can no longer use."""
    card, place = moved(table.now, play.move)
    if place != HOME:
        return place
    assert area_of(table.now, card) == "tableau" or set(table.places(table.now, card)) - {HOME}
    return card


def check_takes_place(claim, table):
    place, other = _place_taken(claim.play, table), claim.other
    assert other != claim.play.card and table.is_unplayed(other) and table.fits(other, place)
    assert set(table.places(table.now, other)) <= {place}
    assert not table.places(table.after(claim.play.move), other)
    assert claim.depth is None or claim.depth == hidden_under(table.now, other) > 0


def check_takes_useful_place(claim, table):
    card, place = moved(table.now, claim.play.move)
    assert claim.other != card
    assert table.ends_with(claim.line) == (claim.other, card if place == HOME else place)


def check_takes_unseen_place(claim, table):
    assert table.has_unseen_fit(_place_taken(claim.play, table))


def check_buries(claim, table):
    after, card, other = table.after(claim.play.move), claim.play.card, claim.other
    assert pile_of(table.now, card) != pile_of(table.now, other) == pile_of(after, card) is not None
    if claim.line:
        assert table.ends_with(claim.line) == (other, HOME)
    else:
        assert HOME in table.places(table.now, other)


def check_covers_for_nothing(claim, table):
    card, place = moved(table.now, claim.play.move)
    assert area_of(table.now, card) == "waste" and place not in (HOME, SPACE)


def check_covers_at_home(claim, table):
    assert any(pile[-2:] == (claim.other, claim.play.card) for pile in table.after(claim.play.move).foundations)
    assert table.ends_with(claim.line)[0] == claim.other
    assert area_of(table.after(*claim.line[:-1]), claim.other) == "foundation"


def _without(table, position, cards):
    for card in cards:
        position = table.drawn_to(position, card)
        assert position
        position = position._replace(waste=position.waste[:-1])
    return position


def check_shifts_stock(claim, table):
    card = claim.play.card
    assert table.now.waste[-1:] == (card,) and claim.others and card not in claim.others and claim.taken != (card,)
    kept = _without(table, table.now, claim.taken)
    shifted = _without(table, table.after(claim.play.move), [other for other in claim.taken if other != card])
    for other in claim.others:
        assert table.drawn_to(kept, other) and not table.drawn_to(shifted, other)


def check_commits_blind(claim, table):
    assert claim.unseen == table.now.stock.count(UNSEEN) > 0
    assert table.rules.layout.draws_to == "waste" and table.rules.passes is None


def check_shifts_unseen(claim, table):
    check_commits_blind(claim, table)
    assert table.now.waste[-1:] == (claim.play.card,) and table.rules.draw > 1 and table.rules.redeal != "shuffle"


def check_covers_blind(claim, table):
    check_commits_blind(claim, table)
    _, place = moved(table.now, claim.play.move)
    assert place not in (HOME, SPACE) and table.has_unseen_fit(place)


def _turn(table):
    turns = [turn for turn in TURNS if turn in table.game.legal_moves()]
    assert turns
    return turns[0]


def _check_played_at_once(claim, table):
    assert table.ends_with(claim.line)[0] == claim.card and not set(claim.line) & set(TURNS)


def check_goes_past(claim, table):
    _check_played_at_once(claim, table)
    assert table.now.waste[-1:] == (claim.card,)
    back = table.drawn_to(table.game.play(_turn(table)).position, claim.card)
    if claim.returns == "never":
        assert not back
    elif claim.returns == "at a cost":
        assert table.rules.passes and back and back.pass_number > table.now.pass_number


def check_deals_over(claim, table):
    _check_played_at_once(claim, table)
    after = table.after(_turn(table))
    piles = zip(table.now.up + table.now.reserves, after.up + after.reserves, strict=True)
    assert any(claim.card in old and len(new) > len(old) for old, new in piles)


def check_leaves_hidden(claim, table):
    _check_played_at_once(claim, table)
    assert len(claim.line) == 1 or claim.move in TURNS
    for position in (table.now, table.after(claim.move)):
        assert area_of(position, claim.card) == "tableau" and hidden_under(position, claim.card) == claim.depth > 0


def check_outplayed(claim, table):
    assert claim.loss >= 0.04
    if table.figures:
        assert table.figures.losses.get(claim.at + 1) == claim.loss
        assert table.whole.log(claim.at)[:1] == [getattr(claim.step, "move", claim.step)]


def check_tempts(claim, table):
    assert claim.loss >= 0.04 and claim.play.move in table.game.legal_moves()
