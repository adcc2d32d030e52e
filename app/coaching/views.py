"""Reviews and a player's progress as replies, in the reader's language."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

from app.clock import optional_rfc3339
from app.games.rows import GameRow, StoredGame
from app.games.views import frames
from app.schemas import Json
from klondike_engine.blind.chances import is_calibrated
from klondike_engine.coach import commentary
from klondike_engine.coach.assessment import Assessment, Mistake
from klondike_engine.coach.hindsight import Hindsight
from klondike_engine.coach.plans import plan_of
from klondike_engine.coach.review import Review
from klondike_engine.coach.themes import Theme, theme_advice, theme_name
from klondike_engine.coach.wording.reason import Reason
from klondike_engine.messages import Language, Paragraph
from klondike_engine.rules.game import Game
from klondike_engine.rules.notation import Move


def review_view(review: Review, stored: StoredGame, language: Language) -> Json:
    """As much as has been worked out."""
    game, found = stored.game, review.assessment
    headline = commentary.headline(game, found, gave_up=stored.row.status == "resigned")
    view: Json = {
        "headline": headline.say(language),
        "headline_at": headline.claims[-1].at,
        "chances": found.chances,
        "rough": not is_calibrated(game.rules),
        "accuracy": found.accuracy,
        "luck": found.luck,
        "mistakes": [_mistake(game, mistake, language) for mistake in found.mistakes],
        "swings": [asdict(one) | reason_view(commentary.swing_reason(game, one), language) for one in found.swings],
        "way_on": None,
    }
    if found.way_on:
        advice, line = plan_of(game, found.way_on)
        view["way_on"] = {"move": line[0]} | reason_view(Reason(game.rules, *advice), language) | _shown(game, line)
    if review.hindsight:
        looking_back = commentary.looking_back(game, review.hindsight)
        view |= _hindsight(game, found, review.hindsight, language)
        view |= {"hindsight": looking_back.say(language), "summary": Paragraph(headline, looking_back).say(language)}
    return view


def reason_view(reason: Reason, language: Language) -> Json:
    return {"reason": reason.say(language), "cards": reason.cards}


def _story(reason: Reason, advice: Reason | None, language: Language) -> Json:
    cards = tuple(dict.fromkeys(reason.cards + (advice.cards if advice else ())))
    return {"reason": reason.say(language), "advice": advice and advice.say(language), "cards": cards}


def _shown(game: Game, line: Sequence[Move]) -> Json:
    return {"line": line, "frames": frames(game.play_all(line), since=game.version)}


def _mistake(game: Game, mistake: Mistake, language: Language) -> Json:
    reason, advice, line = commentary.explain_mistake(game, mistake)
    words = _theme(mistake.theme, language) | _story(reason, advice, language)
    return asdict(mistake) | {"better": line[0]} | words | _shown(game.at_version(mistake.number - 1), line)


def _theme(theme: Theme, language: Language) -> Json:
    return {"theme": theme, "title": theme_name(theme).say(language)}


def _hindsight(game: Game, found: Assessment, known: Hindsight, language: Language) -> Json:
    par = known.par and {"moves": len(known.par.win), "proven": known.par.proven}
    view: Json = asdict(known) | {"losing_move": None, "par": par}
    if line := known.line:
        view["line"]["frames"] = _shown(game.at_version(line.from_move), line.moves)["frames"]
        if number := known.losing_move:
            could_have_known, reason, advice = commentary.blame(game, found, line)
            moves = {"number": number, "move": game.at_version(number).last_move, "better": line.moves[0]}
            view["losing_move"] = moves | {"could_have_known": could_have_known} | _story(reason, advice, language)
    return view


def progress_view(assessed: list[tuple[GameRow, Assessment]], language: Language) -> Json:
    """The games come oldest first."""
    mistakes = [(row.id, mistake) for row, found in assessed for mistake in found.mistakes]
    counts = Counter(mistake.theme for _, mistake in mistakes)
    latest = {mistake.theme: {"game_id": game_id, "number": mistake.number} for game_id, mistake in mistakes}
    return {
        "games": [
            {
                "id": row.id,
                "finished_at": optional_rfc3339(row.finished_at),
                "accuracy": found.accuracy,
                "luck": found.luck,
            }
            for row, found in assessed
        ],
        "themes": [
            _theme(theme, language) | {"advice": theme_advice(theme).say(language), "count": count} | latest[theme]
            for theme, count in counts.most_common()
        ],
    }
