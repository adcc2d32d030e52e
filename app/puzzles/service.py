"""Adding puzzles, and beginning and ending tries. The lock order is: player, puzzle."""

import random
from collections.abc import Sequence

from sqlalchemy import insert, select, update

from app.boards.ratings import Skill, rated
from app.contests.embargo import embargo_on
from app.db.dialects import insert_or_change, upsert
from app.db.transaction import Transaction
from app.errors import NotFoundError, UnavailableError
from app.games.queries import get_game, latest_losses, load_cards
from app.games.rows import Origin, StoredGame
from app.games.store import Deal, begin_games
from app.players.queries import find_players, get_player
from app.players.service import lock_player
from app.puzzles import queries
from app.puzzles.rows import Choice, Ending, StoredPuzzle, Try
from app.puzzles.tables import puzzle_players, puzzle_searches, puzzle_tries, puzzles
from klondike_engine.messages import Message
from klondike_engine.puzzles.lessons import FIRST_DECK, FIRST_RULES, LessonName, course
from klondike_engine.puzzles.puzzle import Puzzle
from klondike_engine.rules.notation import Move

_NEW_PUZZLE_SIGMA = 6.0
_CHOICES = 8
_GENTLE_START = (950, 1050, 1150, 1250, 1350)
"""The highest rating aimed at, for each of a player's first rated tries."""
_LOSSES_SEARCHED = 10


def add_puzzles(tx: Transaction, found: Sequence[Puzzle], owner_id: str | None = None) -> None:
    """One that is there already keeps its rating, and takes the rest."""
    if owner_id is not None:
        lock_player(tx, owner_id)
        if not find_players(tx, [owner_id]):
            return
    rows = [
        {"id": puzzle.name(owner_id or ""), "owner_id": owner_id}
        | _described(puzzle)
        | Skill.shown_as(puzzle.rating, _NEW_PUZZLE_SIGMA)._asdict()
        for puzzle in found
    ]
    if rows:
        new = upsert(tx.dialect.name, puzzles)
        described = {"puzzle": new.excluded.puzzle, "theme": new.excluded.theme}
        tx.execute(
            new.on_conflict_do_update(index_elements=puzzles.primary_key, set_=described),
            sorted(rows, key=lambda row: str(row["id"])),
        )


def redescribe(tx: Transaction, puzzle_id: str, puzzle: Puzzle) -> None:
    tx.execute(update(puzzles).filter_by(id=puzzle_id), _described(puzzle))


def _described(puzzle: Puzzle) -> dict[str, str]:
    return {"puzzle": puzzle.to_json(), "theme": puzzle.themes[0]}


def _deal_of(puzzle: Puzzle, origin: Origin) -> Deal:
    return Deal(puzzle.rules, puzzle.deck, origin, setup=puzzle.opening)


def lesson_deal(name: LessonName) -> Deal:
    return Deal(FIRST_RULES, FIRST_DECK, "lesson") if name == "first-game" else _deal_of(course()[name], "lesson")


def begin_try(tx: Transaction, player_id: str, choice: Choice) -> tuple[StoredPuzzle, StoredGame, bool]:
    """The player's unfinished puzzle of this kind or else a new one, its game, and whether it is new."""
    lock_player(tx, player_id)
    if unfinished := queries.find_open_try(tx, player_id, choice):
        stored = queries.get_puzzle(tx, unfinished.puzzle_id, player_id)
        return stored, _game_of(tx, unfinished, stored.puzzle), False
    last = next(iter(queries.latest_tries(tx, player_id, 1)), None)
    was_own = last and queries.get_puzzle(tx, last.puzzle_id, player_id).owner_id
    standing = queries.standing_of(tx, player_id)
    chosen = _choose(tx, player_id, standing.skill, choice, may_be_own=choice.rated and not was_own)
    game = _begin_game(tx, player_id, chosen.puzzle)
    begun = Try(player_id, last.number + 1 if last else 1, chosen.id, game.row.id, tx.now, choice.rated)
    tx.execute(insert(puzzle_tries), begun._asdict())
    insert_or_change(tx, puzzle_players, {"player_id": player_id, **standing._asdict()}, {"awaits_search": True})
    return chosen, game, True


def _begin_game(tx: Transaction, player_id: str, puzzle: Puzzle) -> StoredGame:
    return begin_games(tx, [player_id], _deal_of(puzzle, "puzzle"), wait_for_move=True)[0]


def _game_of(tx: Transaction, unfinished: Try, puzzle: Puzzle) -> StoredGame:
    """Staying away for a week ends a game, but fails no try: it begins again."""
    game = get_game(tx, unfinished.game_id, unfinished.player_id)
    if game.row.status == "expired":
        game = _begin_game(tx, unfinished.player_id, puzzle)
        _save_try(tx, unfinished._replace(game_id=game.row.id))
    return game


def _choose(tx: Transaction, player_id: str, skill: Skill, choice: Choice, *, may_be_own: bool) -> StoredPuzzle:
    tried = queries.count_rated(tx, player_id)
    ceiling = _GENTLE_START[tried] if tried < len(_GENTLE_START) else None
    aim = skill.mu if ceiling is None else min(skill.mu, Skill.shown_as(ceiling, 0).mu)
    for own in queries.own_untried(tx, player_id, _CHOICES) if may_be_own else ():
        if (ceiling is None or own.puzzle.rating <= ceiling) and embargo_on(tx, " ".join(own.puzzle.deck)) is None:
            # Nobody else will ever try it, so all that is known is that it has beaten this player before.
            tx.execute(update(puzzles).filter_by(id=own.id).values(mu=aim))
            return own._replace(skill=own.skill._replace(mu=aim))
    if near := queries.nearest_untried(tx, player_id, choice, aim, _CHOICES):
        return random.choice(near)
    if not choice.rated:
        raise NotFoundError(Message("No puzzle of that kind is left for you. Choose another level or theme."))
    raise UnavailableError("no_puzzle", Message("You have tried every puzzle here. More are on their way."), 60)


def end_try(tx: Transaction, open_try: Try, ending: Ending, slip: Sequence[Move], better: Sequence[Move]) -> Try:
    """End a try and, if it is rated, rate the player and the puzzle. Once: one that is over by now stays as it is."""
    player_id = open_try.player_id
    lock_player(tx, player_id)
    stored = queries.get_puzzle(tx, open_try.puzzle_id, player_id, lock=True)
    current = queries.find_try(tx, player_id, stored.id)
    if current != open_try:
        return current or open_try
    old, is_solved = queries.standing_of(tx, player_id), ending == "solved"
    skills = [old.skill, stored.skill]
    player, puzzle = rated(skills, [1, 2] if is_solved else [2, 1]) if open_try.rated else skills
    counts = {"tried": old.tried + 1, "solved": old.solved + is_solved}
    tx.execute(update(puzzle_players).filter_by(player_id=player_id).values(**player._asdict(), **counts))
    if not get_player(tx, player_id).bot:  # what a program finds easy says nothing about people
        tx.execute(update(puzzles).filter_by(id=stored.id).values(**puzzle._asdict()))
    ended = open_try._replace(ending=ending, slip=" ".join(slip), better=" ".join(better))
    change = player.shown - old.skill.shown if open_try.rated else None
    return _save_try(tx, ended._replace(rating=player.shown, change=change))


def _save_try(tx: Transaction, changed: Try) -> Try:
    tx.execute(update(puzzle_tries).filter_by(player_id=changed.player_id, number=changed.number), changed._asdict())
    return changed


def take_lost_game(tx: Transaction, player_id: str) -> StoredGame | None:
    """One of the player's latest losses that no server has searched. One under embargo waits for a later visit."""
    lock_player(tx, player_id)
    losses = [row for row in latest_losses(tx, player_id, _LOSSES_SEARCHED) if (row.embargo_until or 0) <= tx.now]
    among = puzzle_searches.c.game_id.in_([row.id for row in losses])
    searched = set(tx.scalars(select(puzzle_searches.c.game_id).where(among)))
    if row := next((row for row in losses if row.id not in searched), None):
        tx.execute(insert(puzzle_searches), {"game_id": row.id})
        return load_cards(tx, row)
    tx.execute(update(puzzle_players).filter_by(player_id=player_id).values(awaits_search=False))
    return None
