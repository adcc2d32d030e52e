"""Each way of writing a deal gives that deal or a short reason, and never another deal."""

import json
import pickle
import random
import re
from itertools import chain, zip_longest
from unicodedata import lookup

import pytest

from klondike_engine.errors import EngineError
from klondike_engine.formats.reader import read_deal, read_game, split_deals
from klondike_engine.formats.record import write_record
from klondike_engine.rules.presets import PRESETS, parse_rules
from klondike_engine.rules.view import table_view
from tests.samples import DATA, seeded_game
from tests.tables import dealt, hasty_game, rule_sets

INPUTS = {file.name: file.read_text(encoding="utf-8") for file in sorted((DATA / "inputs").iterdir())}
START = seeded_game("draw3", "kitchen16")
CARDS, DECK = START.deck, " ".join(START.deck)
MID_GAME = read_game(INPUTS["mid-game-record.txt"]).position._replace(points=0, pass_number=1)


def piles_of(position):
    return [down + up for down, up in zip(position.down, position.up, strict=True)]


def written(groups, between="\n", within=" "):
    return between.join(map(within.join, groups))


def cut(cards, size):
    return [cards[start : start + size] for start in range(0, len(cards), size)]


def sheet(columns, between=","):
    return written(zip_longest(*columns, fillvalue=""), within=between)


def labelled(label, groups):
    return [(label.format(number), *group) for number, group in enumerate(groups, 1)]


PILES, STOCK = piles_of(START.position), START.position.stock
ROWS = [tuple(filter(None, row)) for row in zip_longest(*PILES)]
TALON, PILE_LINES = INPUTS["talon.txt"].split("\n", 1)
HEADED = [*labelled("Pile {}", PILES), ("Stock", *STOCK)]
SUIT_WORDS = {"C": " of clubs", "D": " of Diamonds", "H": " of hearts", "S": " of spades"}
RANK_WORDS = ["ACE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE", "TEN", "JACK", "QUEEN", "KING"]
FORMS = {
    "Unicode's cards": "".join(
        lookup(f"PLAYING CARD {RANK_WORDS['A23456789TJQK'.index(rank)]}{SUIT_WORDS[suit]}") for rank, suit in START.deck
    ),
    "a list": list(CARDS),
    "a list of piles": [*map(list, PILES), list(STOCK)],
    "a list of piles as text": [*map(" ".join, PILES), " ".join(STOCK)],
    "a card a line": DECK.replace(" ", ",\r\n"),
    "numbered cards": written(labelled("{}.", cut(CARDS, 1))),
    "detached suits": DECK.replace("T", "10").replace("H", "♥\ufe0f").replace("S", " ♠"),
    "run together": DECK.replace(" ", ""),
    "in words": ", ".join(
        {"K": "King", "A": "ace", "T": "ten"}.get(rank, rank) + SUIT_WORDS[suit] for rank, suit in CARDS
    ),
    **{f"{size} a line": written(cut(CARDS, size)) for size in (2, 3, 4, 7, 8, 13, 24, 28, 50)},
    "a title with a word that spells a card": f"As dealt on Sunday. Can it be won?\n{DECK}",
    "a numbered label": f"Deal #3: {DECK} # from Gran",
    "a title of label words": f"Stock is last\nColumn 1\n{DECK}",
    "a header": written([[f"Column{number}" for number in range(1, 53)], CARDS], within=","),
    "rules above": f"Rules: Draw 3\n{DECK}",
    "rows": written([*ROWS, STOCK]),
    "rows after the stock": written([STOCK, *ROWS]),
    "numbered rows": written([*labelled("{}:", ROWS), ("Stock:", *STOCK)]),
    "rows of a sheet": f"{sheet(labelled('Pile {}', PILES))}\n{written([STOCK], within=',')}",
    **{f"piles between {mark!r}": written([*PILES, STOCK], mark) for mark in ("; ", " | ", "/", ", ", "\t", "   ")},
    "piles after the stock": written([STOCK, *PILES]),
    "piles and a wrapped stock": written([*PILES, *cut(STOCK, 3)]),
    "piles of a card a line": written([*PILES, STOCK], "\n\n", "\n"),
    "piles in Python": str([*map(list, PILES), list(STOCK)]),
    "piles in brackets": str([*map(list, PILES), list(STOCK)]).replace("'", ""),
    "piles in indented JSON": json.dumps([*PILES, STOCK], indent=2),
    "piles labelled in German": written([*labelled("Stapel {}", PILES), ("Vorrat:", *STOCK)]),
    "piles labelled backwards": written(HEADED[::-1]),
    "piles numbered backwards": written([*labelled("{})", PILES)[::-1], STOCK]),
    "piles labelled on one line": written(HEADED, "; "),
    "piles under their labels": written(HEADED, "\n\n", "\n"),
    "piles counted from 0": re.sub(r"Pile (.)", lambda label: f"t{int(label[1]) - 1}", written(HEADED)),
    "piles and a deck": written([*labelled("Column #{}:", PILES), ("Deck:", *STOCK[:12]), STOCK[12:]]),
    "pile and card": written(
        ((str(n), card) for n, pile in enumerate([*PILES, STOCK], 1) for card in pile), within=","
    ),
    "columns with a header": "Sunday,,,\n" + sheet(HEADED, ";"),
    "columns backwards": sheet(HEADED[::-1]),
    "columns from the right": sheet([STOCK, *PILES[::-1]]),
    "columns after the stock": sheet([STOCK, (), *PILES], "\t"),
    "columns of spaces": written(zip_longest(*PILES, STOCK, fillvalue="  "), within="  "),
    "a talon last": f"{PILE_LINES}{TALON}",
    "a wrapped talon": f"Talon:\n{written(cut(STOCK, 10))}\nTableau:\n{PILE_LINES}",
    "a talon in arrows": "Foundations: H-0 C-0 D-0 S-0\n"
    + f"Talon: ==> {' '.join(STOCK)} <==\n"
    + re.sub("(?m)^(?=.)", ": ", PILE_LINES),
    "wrapped digits": written([cut(INPUTS["digits.txt"], 80)], within="\n"),
    "spaced digits": "Deal 1\n" + written([cut(INPUTS["digits.txt"], 3)]),
    "Solvitaire under a title": "Sunday\n" + INPUTS["solvitaire.json"].replace("]}", '], "foundation": [[],[],[],[]]}'),
    "Solvitaire in capitals": INPUTS["solvitaire.json"].upper(),
    "Solvitaire in small letters": INPUTS["solvitaire.json"].lower(),
    "the solver's own output": json.dumps({"deck": DECK, "verdict": "winnable", "moves": ["5D-t5"]}),
    "a record with no move": write_record(START),
    "a record of piles": f"Klondike record 1\nRules: draw3\nDeck:\n{INPUTS['piles-labelled.txt']}Moves:",
}
FORMS |= {name: text for name, text in INPUTS.items() if not name.startswith(("mid-game", "record"))}


@pytest.mark.parametrize("name", FORMS)
def test_an_ordinary_form_gives_the_clean_deal(name):
    assert read_deal(FORMS[name]).deck == CARDS


@pytest.mark.parametrize("name", INPUTS)
def test_a_sample_reads_the_same_however_it_was_saved(name):
    text, clean = INPUTS[name], read_game(INPUTS[name])
    signs = re.sub(r"\b(10|[2-9ATJQK])([CDHS])\b", lambda card: card[1] + "♣♦♥♠"["CDHS".index(card[2])], text)
    for saved in (
        signs,
        "\ufeff" + text.replace("\n", " \r\n\r\n"),
        text.replace(" ", "\u00a0"),
        f"Zoë’s\n{text}# end",
    ):
        game = read_game(saved)
        assert (game.deck, game.position) == (clean.deck, clean.position)


@pytest.mark.parametrize("name", [name for name in INPUTS if name.startswith("record")])
def test_a_record_is_played_to_its_end(name):
    game = read_game(INPUTS[name])
    assert (game.deck, game.version, game.is_won) == (CARDS, 163, True)


def test_a_record_brings_its_rules_and_refuses_others():
    record = write_record(seeded_game("draw1", 1).play("draw"))
    assert read_game(record).rules == read_game(record, parse_rules("draw1")).rules == parse_rules("draw1")
    with pytest.raises(EngineError, match="rules are draw1, but others"):
        read_game(record, parse_rules("draw3"))


def test_moves_under_a_bare_deck_are_played():
    assert read_game(f"{DECK}\nMoves: draw draw").version == 2


@pytest.mark.parametrize("preset", PRESETS)
def test_every_layout_is_read_by_piles_and_by_columns(preset):
    game = seeded_game(preset, 1)
    groups = [*piles_of(game.position), game.deck[sum(game.rules.layout.piles) :]]
    for text in (written(groups), sheet(groups), written(cut(game.deck, 13)), json.dumps(groups)):
        assert read_deal(text, game.rules).deck == game.deck


def marked(position, mark="<{}>"):
    return [(*map(mark.format, down), *up) for down, up in zip(position.down, position.up, strict=True)]


MID_STOCK, MID_WASTE = " ".join(MID_GAME.stock), " ".join(MID_GAME.waste)
MID_TEXT = f"Foundations: AD AH\nStock: {MID_STOCK}\nWaste: {MID_WASTE}\n" + written(
    labelled("Pile {}:", marked(MID_GAME))
)
POSITIONS = {
    "Solvitaire": INPUTS["mid-game.json"],
    "lonelybot": INPUTS["mid-game.json"].replace(
        '"foundations": ["AD", "AH"]', '"foundation": [["AH"], ["AD"], [], []]'
    ),
    "labels": MID_TEXT,
    "an empty pile left out": MID_TEXT.replace("Pile 3:\n", ""),
    "square brackets": MID_TEXT.replace("> <", " ").replace("<", "[").replace(">", "]"),
    "a bar": MID_TEXT.replace("> <", " ").replace("<", "").replace(">", " |"),
    "Klondike-Solver": f"Foundations: H-A C-0 D-A S-0\nTalon: {' '.join(MID_GAME.waste[::-1])} ==> {MID_STOCK} <==\n"
    + written(labelled(":", marked(MID_GAME))),
    "a blank line": f"Foundations: H-A D-A\nTalon: {MID_STOCK}\nWaste: {MID_WASTE}\n{written(marked(MID_GAME))}\n",
    "columns": sheet(
        [
            *labelled("Pile {}", marked(MID_GAME)),
            ("Stock", *MID_GAME.stock),
            ("Waste", *MID_GAME.waste),
            ("Foundations", "AD", "AH"),
        ]
    ),
}


@pytest.mark.parametrize("name", POSITIONS)
def test_a_game_in_progress_is_read_where_it_stands(name):
    game = read_game(POSITIONS[name])
    assert (game.deck, game.position) == ((), MID_GAME)
    assert pickle.loads(pickle.dumps(game.play("draw"))).position == game.play("draw").position


def test_any_position_that_play_reaches_reads_back_under_any_rules():
    for seed, rules in enumerate(rule_sets(10)):
        *_, game = hasty_game(dealt(parse_rules(rules.fields() | {"thoughtful": True}), seed), seed, 20 + 3 * seed)
        position = game.position._replace(points=0)
        lines = [
            *labelled("Pile {}:", marked(position)),
            *labelled("Reserve {}:", position.reserves),
            ("Foundations:", *chain(*position.foundations)),
            ("Stock:", *position.stock),
            ("Waste:", *position.waste),
            (f"Pass: {position.pass_number}",),
        ]
        for text in (written(lines), json.dumps(table_view(game))):
            assert read_game(text, rules).position == position


def moved(text, card, before):
    """The text with a card taken out, and put before another word."""
    return text.replace(card, "").replace(before, f"{card} {before}")


REFUSALS = {
    "missing: 7H; repeated: 8H": DECK.replace("7H", "8H"),
    "Line 1: '7X' is not understood": DECK.replace("7H", "7X"),
    "Line 1: 'dealt' is not understood": f"As dealt: {DECK}",
    "Line 2: 'swap' is not understood": f"{DECK}\nswap 7H and 8H",
    "not used in this game: M3": DECK.replace("7H", "M3"),
    "missing: AS": "Typed just as it was dealt\n" + DECK.replace("AS ", ""),
    "missing: 5D": INPUTS["talon.txt"].replace("5D", ""),
    "repeated: KS": written([*PILES, STOCK, ("KS",)]),
    "deck is empty": " ",
    "solver needs every card": re.sub("<..>", "??", INPUTS["talon.txt"]),
    "needs every card": json.dumps(table_view(START)),
    "156 of them.*has 155": INPUTS["digits.txt"][1:],
    "2 deals": f"{DECK}\n{DECK}",
    "too long": "AS " * 100_000,
    "not clear": written([*PILES[:3], PILES[4], PILES[3], *PILES[5:], STOCK]),
    "not clear from how": written([*PILES[:6], PILES[6] + STOCK], "; "),
    "not clear from how these": written([*piles_of(START.play_all(["5D-t5", "JH-t4"]).position), STOCK]),
    "grouped": written(zip_longest(*PILES, STOCK, fillvalue="")).replace("  ", " "),
    "whether they are piles": "\n".join(sheet([*PILES, STOCK]).split("\n")[::-1]),
    "7 piles, and the number given is 6": f"Foundations: AD AH\nTalon: {MID_STOCK}\nWaste: {MID_WASTE}\nTableau:\n"
    + written(filter(None, marked(MID_GAME))),
    "Line 9 is not valid JSON": INPUTS["solvitaire.json"].replace('"7D"]', '"7D",]'),
    "no known form": json.dumps({"piles": PILES, "stock": STOCK}),
    "no move": json.dumps({"deck": DECK, "moves": ["draw"]}),
    "repeated: 5D": f"{DECK}\n5D-t5",
    "Line 3: 'Turned' is not understood": MID_TEXT.replace("Waste", "Turned"),
    "No label says where 7D lies": MID_TEXT.replace("Waste: ", "Turned:\n"),
    "last card of pile 6 is face down": MID_TEXT.replace("<4D> <AS> 5S", "5S <AS> <4D>"),
    "In pile 4, a face-down card lies on a face-up one": MID_TEXT.replace("<8D>", "8D"),
    "In pile 4, the 4 of hearts cannot lie on the 8 of diamonds": re.sub("[<>]", "", MID_TEXT),
    "Pile 1 has more face-down cards": moved(MID_TEXT, "<8D>", "KS"),
    "Ace of diamonds is not on its foundation": INPUTS["mid-game.json"]
    .replace("AD", "#")
    .replace("2D", "AD")
    .replace("#", "2D"),
    "hold 25 cards": moved(moved(moved(MID_TEXT, "9D", "QD"), "2S", "QD"), "3D", "QD"),
    "number given is 8": MID_TEXT.replace("Pile 2", "Pile 8"),
    "no reserve pile 1": MID_TEXT.replace("Waste", "Reserve"),
    "no pass 0": MID_TEXT + "\nPass: 0",
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_wrong_or_ambiguous_text_is_refused_briefly_with_its_cause(cause):
    with pytest.raises(EngineError, match=cause) as refusal:
        read_game(REFUSALS[cause])
    assert len(str(refusal.value)) < 250


def test_piles_of_one_size_cannot_be_told_from_a_deck_cut_to_that_size():
    game = seeded_game("westcliff", 1)
    with pytest.raises(EngineError, match="not clear"):
        read_game(written(cut(game.deck, 3)), game.rules)


@pytest.mark.parametrize("name", ["mid-game.json", "mid-game-record.txt"])
def test_a_game_in_progress_is_no_fresh_deal(name):
    with pytest.raises(EngineError, match="needs a fresh deal"):
        read_deal(INPUTS[name])


def test_a_deck_typed_with_any_mix_of_separators_is_read_straight_through():
    chance = random.Random(0)
    for _ in range(50):
        assert (
            read_deal("".join(card + chance.choice([" ", "  ", ",", "\n", "\t", ";"]) for card in CARDS)).deck == CARDS
        )


def test_a_slip_of_the_hand_gives_the_same_deal_or_a_refusal():
    """One line break, separator or mark is lost or added."""
    chance, outcomes = random.Random(0), set()
    for name, text in FORMS.items():
        places = [mark.start() for mark in re.finditer(r"[\n ;,:<>\[\]]", text)] if isinstance(text, str) else []
        for place in chance.sample(places, min(8, len(places))):
            slipped = text[:place] + chance.choice(["", " ", "\n", text[place] * 2]) + text[place + 1 :]
            try:
                assert read_deal(slipped).deck == CARDS, (name, slipped)
                outcomes.add("read")
            except EngineError:
                outcomes.add("refused")
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize(
    "name", ["deck.txt", "digits.txt", "title.txt", "wrapped.txt", "talon.txt", "solvitaire.json", "record-title.txt"]
)
def test_a_file_may_hold_many_deals_of_one_form(name):
    deals = split_deals("\n".join([INPUTS[name]] * 3))
    assert [read_game(text).deck for _, text in deals] == [CARDS] * 3
    assert len({line for line, _ in deals}) == 3


def test_a_json_list_may_hold_many_deals():
    assert [read_game(text).deck for _, text in split_deals(json.dumps([DECK, CARDS]))] == [CARDS] * 2
