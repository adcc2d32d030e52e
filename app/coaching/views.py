"""Reviews and a player's progress as replies, in the reader's language."""

from collections import Counter
from dataclasses import asdict

from app.clock import optional_rfc3339
from app.games.rows import GameRow, StoredGame
from app.games.views import frames
from app.schemas import Json
from klondike_engine.blind.chances import is_calibrated
from klondike_engine.coach import commentary
from klondike_engine.coach.assessment import Assessment, Mistake, Swing
from klondike_engine.coach.hindsight import Hindsight
from klondike_engine.coach.reasons import reason_for
from klondike_engine.coach.review import Review
from klondike_engine.coach.themes import Theme, theme_advice, theme_name
from klondike_engine.messages import Language, Paragraph
from klondike_engine.rules.game import Game


def review_view(review: Review, stored: StoredGame, language: Language) -> Json:
    """As much as has been worked out."""
    game, found = stored.game, review.assessment
    headline = commentary.headline(game, found, gave_up=stored.row.status == "resigned")
    standing = {number for number, _ in game.standing()}
    view: Json = {
        "headline": headline.say(language),
        "headline_at": commentary.headline_at(game, found),
        "chances": found.chances,
        "rough": not is_calibrated(game.rules),
        "accuracy": found.accuracy,
        "luck": found.luck,
        "mistakes": [_mistake(game, one, language) | {"undone": one.number not in standing} for one in found.mistakes],
        "swings": [_swing(game, swing, language) for swing in found.swings],
        "way_on": None,
    }
    if found.way_on:
        cards, reason = reason_for(game, found.way_on)
        view["way_on"] = {"move": found.way_on[0], "reason": reason.say(language), "cards": cards}
    if review.hindsight:
        looking_back = commentary.looking_back(game, review.hindsight)
        view |= _hindsight(game, found, review.hindsight, language)
        view |= {"hindsight": looking_back.say(language), "summary": Paragraph(headline, looking_back).say(language)}
    return view


def _mistake(game: Game, mistake: Mistake, language: Language) -> Json:
    theme, cards, reason = commentary.mistake_reason(game, mistake)
    facts = {"number": mistake.number, "move": mistake.move, "better": mistake.better[0], "loss": mistake.loss}
    return facts | _theme(theme, language) | {"reason": reason.say(language), "cards": cards}


def _theme(theme: Theme, language: Language) -> Json:
    return {"theme": theme, "title": theme_name(theme).say(language), "advice": theme_advice(theme).say(language)}


def _swing(game: Game, swing: Swing, language: Language) -> Json:
    cards, reason = commentary.swing_reason(game, swing)
    return asdict(swing) | {"reason": reason.say(language), "cards": cards}


def _hindsight(game: Game, found: Assessment, known: Hindsight, language: Language) -> Json:
    view: Json = asdict(known) | {"losing_move": None}
    if line := known.line:
        view["line"]["frames"] = frames(game.at_version(line.from_move).play_all(line.moves), since=line.from_move)
        if number := known.losing_move:
            could_have_known, (cards, reason) = commentary.blame(game, found, line)
            moves = {"number": number, "move": game.at_version(number).last_move, "better": line.moves[0]}
            words = {"could_have_known": could_have_known, "reason": reason.say(language), "cards": cards}
            view["losing_move"] = moves | words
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
        "themes": [_theme(theme, language) | {"count": count} | latest[theme] for theme, count in counts.most_common()],
    }
