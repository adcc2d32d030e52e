"""Drawing from the stock, and turning the waste back into it."""

from app.engine.cards import Cards
from app.engine.position import Piles, Position
from app.engine.rules import Rules
from app.engine.scoring import RECYCLE_AT_DRAW_ONE, add_points
from app.engine.seeds import shuffled


def has_pass_left(rules: Rules, position: Position) -> bool:
    return rules.passes is None or position.pass_number < rules.passes


def recycles_below(rules: Rules) -> int:
    """The waste can be recycled once the stock holds fewer cards than this."""
    return rules.draw if rules.redeal == "under" else 1


def can_recycle(rules: Rules, position: Position) -> bool:
    return len(position.stock) < recycles_below(rules) and bool(position.waste) and has_pass_left(rules, position)


def can_draw(rules: Rules, position: Position) -> bool:
    return bool(position.stock) and not can_recycle(rules, position)


def draw(rules: Rules, position: Position) -> Position:
    down, up, foundations, stock, waste, reserves, pass_number, points = position
    match rules.layout.draws_to:
        case "waste":
            waste, stock = waste + stock[: rules.draw], stock[rules.draw :]
        case "tableau":
            up, stock = _one_on_each(up, stock)
        case "reserves":
            reserves, stock = _one_on_each(reserves, stock)
    return Position(down, up, foundations, stock, waste, reserves, pass_number, points)


def _one_on_each(piles: Piles, stock: Cards) -> tuple[Piles, Cards]:
    return tuple(pile + stock[index : index + 1] for index, pile in enumerate(piles)), stock[len(piles) :]


def recycle(rules: Rules, position: Position) -> Position:
    pass_number = position.pass_number + 1
    turned = position.waste
    if rules.redeal == "shuffle":
        turned = shuffled(turned, f"{' '.join(turned)}:{pass_number}")
    points = add_points(position.points, RECYCLE_AT_DRAW_ONE if rules.draw == 1 else 0)
    return position._replace(stock=position.stock + turned, waste=(), pass_number=pass_number, points=points)
