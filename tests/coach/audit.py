"""Asks the coach all that it has to say of a game or a puzzle, and has the checker go through it."""

from klondike_engine.coach import commentary
from klondike_engine.coach.hints import fair_hint, solver_hint
from klondike_engine.coach.plans import plan_of, story_of
from klondike_engine.coach.practice import judge_try
from klondike_engine.coach.wording.reason import Reason
from klondike_engine.puzzles.judge import Judgement, explain
from klondike_engine.rules.names import card_name
from tests.coach.checker import cards_in, check
from tests.coach.checker.table import TURNS, Figures, Table, moved


class Audit:
    """A false claim fails an assertion, with a note of the claim and its game."""

    def __init__(self, patience=40):
        self.patience = patience
        self.checked = []
        """Each claim, with its table."""

    def reason(self, reason, game, figures=None, *, hindsight=False):
        for claim in reason.claims:
            table = Table(game, claim.at, figures, hindsight=hindsight, patience=self.patience)
            try:
                check(claim, table)
                named = Reason(game.rules, claim).cards
                assert all(map(table.game.has_seen, named))
            except AssertionError as error:
                error.add_note(f"{reason}\n{claim}\n{game.rules}\n{table.now}")
                raise
            self.checked.append((claim, table))
        names = {card: str(card_name(game.rules, card)) for card in game.rules.layout.pack.cards}
        assert cards_in(str(reason), names) == set(reason.cards)

    def hints(self, game, budget):
        for hint in (fair_hint(game), solver_hint(game, budget)):
            self.reason(hint.reason, game)
            warned = [claim.play.move for claim in hint.reason.claims if type(claim).__name__ == "Tempts"]
            assert hint.move not in warned and _advised(hint.reason)[:1] == ([hint.move] if hint.move else [])

    def story(self, game, move, better):
        """Of any move and any other line, since a harm is a fact whether or not the move is a mistake."""
        harm, (advice, line) = story_of(game, move, better)
        reason, advice = Reason(game.rules, *filter(None, [harm])), Reason(game.rules, *advice)
        self.reason(reason, game)
        self.reason(advice, game)
        _check_one_story(game, move, better[0], reason, advice, line)

    def review(self, game, review, *, gave_up=True):
        found = review.assessment
        losses = {mistake.number: mistake.loss for mistake in found.mistakes}
        swings = {swing.number: swing.change for swing in found.swings}
        figures = Figures(found.chances, losses, swings, found.accuracy, gave_up)
        reasons = [commentary.headline(game, found, gave_up=gave_up)]
        reasons += [commentary.swing_reason(game, swing) for swing in found.swings]
        if found.way_on:
            reasons.append(Reason(game.rules, *plan_of(game, found.way_on).advice))
        for mistake in found.mistakes:
            reason, advice, line = commentary.explain_mistake(game, mistake)
            _check_one_story(game.at_version(mistake.number - 1), mistake.move, mistake.better[0], reason, advice, line)
            reasons += reason, advice
        for reason in reasons:
            self.reason(reason, game, figures)
        claims = [claim for reason in reasons for claim in reason.claims]
        if known := review.hindsight:
            claims += self._hindsight(game, found, known, figures)
        assert len({(claim.at, type(claim), str(Reason(game.rules, claim))) for claim in claims}) == len(claims)

    def _hindsight(self, game, found, known, figures):
        reasons = [commentary.looking_back(game, known)]
        if known.losing_move:
            _, reason, advice = commentary.blame(game, found, known.line)
            reasons += filter(None, (reason, advice))
        for reason in reasons:
            self.reason(reason, game, figures, hindsight=True)
        claims = [claim for reason in reasons for claim in reason.claims]
        if known.losing_move:
            before = game.at_version(known.line.from_move)
            unseen = {card for reason in reasons for card in reason.cards if not before.has_seen(card)}
            assert unseen == {claim.card for claim in claims if type(claim).__name__ == "Lies"}
        return claims

    def tries(self, game, mistake, chance):
        """The mistake, the better move, and one or two moves at random."""
        before = tried = game.at_version(mistake.number - 1)
        for _ in range(chance.randint(1, 2)):
            if tried.seen == before.seen and (moves := sorted(set(tried.legal_moves()) - {"undo"})):
                tried = tried.play(chance.choice(moves))
        for moves in ([mistake.move], mistake.better[:1], tried.log(before.version)):
            self.reason(judge_try(before, mistake, moves).reason, before.play_all(moves))

    def puzzle(self, puzzle, judgement=None):
        """Its trap, or else the slip in a try."""
        judgement = judgement or Judgement()
        self.reason(explain(puzzle, judgement)[1], puzzle.start().play_all(judgement.slip))


def _told(claim):
    """The steps that a sentence of advice names."""
    kind = type(claim).__name__
    if kind in ("Opens", "Aims"):
        return [claim.line[0], claim.line[-1]][kind == "Aims" :]
    if kind in ("Begins", "Advances", "Looks"):
        return [claim.step]
    return [claim.play] if kind in ("TurnsUp", "Empties", "Frees", "BringsUp") else []


def _advised(reason):
    return [getattr(step, "move", step) for claim in reason.claims for step in _told(claim)]


def _check_one_story(game, move, better, reason, advice, line):
    note = f"{move}: {reason} {advice} {line}\n{game.rules}\n{game.seen_position()}"
    Table(game, game.version).witness(line)
    told = _advised(advice)
    assert line[0] == told[0] == better != move and line[-1] == told[-1], note
    assert not reason.cards or set(reason.cards) & set(advice.cards), note
    later = [step for claim in advice.claims for step in _told(claim) if step not in TURNS and step.move != better]
    if move not in TURNS:
        mistake = moved(game.position, move)
        assert all((step.card, step.onto or step.to) != mistake for step in later), note
