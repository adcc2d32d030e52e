"""What a player is told of a puzzle, and of their play in it."""

from app.boards.ratings import PROVISIONAL_RESULTS
from app.clock import rfc3339
from app.db.transaction import Transaction
from app.puzzles.queries import count_rated, count_untried, latest_tries, standing_of
from app.puzzles.rows import Choice, Ending, Level, StoredPuzzle, Try
from app.puzzles.schemas import PuzzleRecord, PuzzleTry, ThemeView
from app.schemas import Json
from klondike_engine.coach.themes import THEMES, theme_name
from klondike_engine.messages import Language, Message
from klondike_engine.puzzles.judge import Judgement, explain
from klondike_engine.puzzles.puzzle import Puzzle
from klondike_engine.rules.game import Game

_BROKEN_OFF: dict[Ending, Message] = {
    "undo": Message("An undo ends the first try."),
    "hint": Message("A hint ends the first try."),
    "resigned": Message("You gave up this puzzle."),
}


def puzzle_facts(stored: StoredPuzzle) -> Json:
    about = {"id": stored.id, "rating": stored.skill.shown, "own": stored.owner_id is not None}
    return about | {"themes": stored.puzzle.themes, "goal": stored.puzzle.goal}


def puzzle_view(stored: StoredPuzzle, tried: Try | None, language: Language) -> Json:
    puzzle = stored.puzzle
    view = puzzle_facts(stored) | {"rules": puzzle.rules.fields(), "result": tried and tried.result}
    view["rated"] = tried and tried.rated
    if tried is None or tried.ending is None:
        return view | {"reason": None, "change": None}
    slip, better = (tuple((moves or "").split()) for moves in (tried.slip, tried.better))
    reason = _BROKEN_OFF.get(tried.ending) or explain(puzzle, Judgement(not slip, slip, better))[1]
    answer = {"deck": " ".join(puzzle.deck), "opening": puzzle.opening, "solution": puzzle.solution}
    return view | answer | {"reason": reason.say(language), "change": tried.change}


def judgement_view(puzzle: Puzzle, game: Game, judgement: Judgement, language: Language) -> Json:
    sound_moves = len(judgement.slip) - 1 if judgement.slip else len(game.standing())
    view = {"version": game.version, "sound_moves": sound_moves, "goal": puzzle.goal}
    if not (judgement.slip or judgement.is_solved):
        return view | {"state": "playing", "reason": None, "theme": None, "cards": []}
    theme, reason = explain(puzzle, judgement)
    words = {"reason": reason.say(language), "theme": theme and theme_name(theme).say(language)}
    outcome = {"state": "lost", "cards": reason.cards} if judgement.slip else {"state": "solved", "cards": []}
    return view | words | outcome


def read_puzzle_record(tx: Transaction, player_id: str, limit: int | None) -> PuzzleRecord:
    standing = standing_of(tx, player_id)
    tries = [
        PuzzleTry.model_validate(each._asdict() | {"begun_at": rfc3339(each.begun_at), "result": each.result})
        for each in latest_tries(tx, player_id, limit)
    ]
    return PuzzleRecord(
        rating=standing.skill.shown,
        provisional=count_rated(tx, player_id) < PROVISIONAL_RESULTS,
        tried=standing.tried,
        solved=standing.solved,
        tries=tries,
    )


def read_themes(tx: Transaction, player_id: str, level: Level | None, language: Language) -> list[ThemeView]:
    counts = count_untried(tx, player_id, Choice(level))
    return [ThemeView(theme=each, name=theme_name(each).say(language), untried=counts.get(each, 0)) for each in THEMES]
