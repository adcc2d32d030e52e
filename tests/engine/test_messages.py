import ast
import pickle
import re
from gettext import NullTranslations
from string import Formatter

import pytest

from klondike_engine.coach import commentary
from klondike_engine.coach.hindsight import Hindsight, WinningLine
from klondike_engine.coach.hints import fair_hint, solver_hint
from klondike_engine.coach.review import Review, begin_review
from klondike_engine.errors import EngineError, IllegalMoveError
from klondike_engine.formats.record import read_record, write_record
from klondike_engine.messages import Language, Listed, Message, Paragraph, Plural
from klondike_engine.rules.help import describe
from klondike_engine.rules.presets import PRESETS
from klondike_engine.solver.budget import Budget
from tests.samples import random_walk, seeded_game
from tests.servers import ROOT
from tests.tables import dealt, rule_sets, small_game


class Blotted(NullTranslations):
    """A language with no letters: it turns each key into blots, and keeps only the places for values."""

    def gettext(self, key):
        return "".join("█" + (f"{{{name}:{spec}}}" if name else "") for _, name, spec, _ in Formatter().parse(key))

    def ngettext(self, key, plural_key, count):
        return self.gettext(plural_key)


BLOTTED = Language("ja", Blotted())


def assert_no_english(message, *codes):
    assert set(re.findall("[A-Za-z]{3,}", message.say(BLOTTED))) <= set(codes), str(message)


def test_values_are_said_in_the_same_language():
    message = Paragraph(Message("{card:capital} waits.", card=Message("the Fool")), Plural("One.", "{count} cards.", 2))
    assert str(message) == "The Fool waits. 2 cards."
    assert message.say(BLOTTED) == "███ █2█"


def test_a_list_is_joined_as_its_language_joins_them():
    listed = Listed([1, 2, 3], "or")
    assert (str(listed), listed.say(Language("de", NullTranslations()))) == ("1, 2 or 3", "1, 2 oder 3")


def test_a_value_is_never_read_as_a_key():
    assert Message("No {text}.", text="{0.key} move").say(BLOTTED) == "█{0.key} move█"


def test_an_error_keeps_its_message_between_processes():
    with pytest.raises(IllegalMoveError) as refusal:
        seeded_game("draw3", 1).play("KC-f")
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert (type(copy), copy.message, str(copy)) == (IllegalMoveError, refusal.value.message, str(refusal.value))
    assert str(copy).startswith("The King of clubs cannot be played now")


def test_every_key_is_a_literal_whose_values_are_given():
    calls = [
        node
        for file in (ROOT / "klondike_engine").rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Message"
    ]
    assert len(calls) > 100
    for call in calls:
        given = {keyword.arg for keyword in call.keywords}
        wanted = {name for _, name, _, _ in Formatter().parse(ast.literal_eval(call.args[0])) if name}
        assert None in given or given == wanted, ast.unparse(call)


def test_no_english_bypasses_the_catalogue_in_the_rules():
    for preset in PRESETS.values():
        assert_no_english(Paragraph(preset.name, preset.description))
    for rules in rule_sets(60):
        assert_no_english(Paragraph(*describe(rules)))


def test_no_english_bypasses_the_catalogue_in_a_refusal():
    messages = set()
    for rules in rule_sets(10):
        *_, game = random_walk(dealt(rules, 1), 40, undo=False)
        cards = [*(card for pile in game.position.up for card in pile[:2]), "KC", "M0"]
        for move in ["draw", "recycle", *(f"{card}-{to}" for card in cards for to in ("f", "t1", "t2", "t11"))]:
            try:
                game.play(move)
            except IllegalMoveError as error:
                assert_no_english(error.message)
                messages.add(error.message.key)
    assert len(messages) > 15


@pytest.mark.parametrize(
    ("old", "new"),
    [("record 1", "record 2"), ("Klondike", ""), ("4D", "8S M3 1Z"), ("draw3", "draw3 draw=9"), ("7D-t5", "7D-f")],
)
def test_no_english_bypasses_the_catalogue_in_a_fault_of_a_file(old, new):
    with pytest.raises(EngineError) as refusal:
        read_record(write_record(seeded_game("draw3", 1).play("7D-t5")).replace(old, new).encode())
    assert_no_english(refusal.value.message, "draw")


def test_no_english_bypasses_the_catalogue_in_a_hint():
    for seed in range(40):
        for game in random_walk(small_game(seed), 3, seed):
            assert_no_english(Paragraph(fair_hint(game).reason, solver_hint(game, Budget(0.01)).reason))


def test_a_review_stores_no_english_and_is_said_from_its_facts():
    game = seeded_game("draw3", 1).play_all(["draw", "draw"])
    line = ["draw", "draw"]
    findings = [
        Hindsight("unwinnable", "unwinnable"),
        Hindsight("unknown", "unknown"),
        Hindsight("unknown", "unwinnable", lost_by=2),
        Hindsight("winnable", "winnable", WinningLine(2, line)),
        Hindsight("winnable", "unwinnable", WinningLine(0, line), 1),
        *(Hindsight("winnable", "unknown", WinningLine(start, line)) for start in (0, 1)),
        *(Hindsight("winnable", "unwinnable", WinningLine(start, line), 3) for start in (0, 1)),
    ]
    assert len({commentary.looking_back(game, known).sentences[0].key for known in findings}) == len(findings)
    begun = begin_review(game, gave_up=True)
    for known in findings:
        review = Review(begun.assessment, begun.seconds, known)
        assert Review.from_json(review.to_json()) == review
        assert not re.search(r"\w \w", review.to_json())
        assert_no_english(
            Paragraph(commentary.headline(game, begun.assessment, gave_up=True), commentary.looking_back(game, known))
        )
