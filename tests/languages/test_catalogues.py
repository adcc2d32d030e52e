"""Every catalogue has each key of the source and no other, with the same values and tags."""

import re

import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po

from app.languages import FOLDER, update


def catalogue_of(entries, **options):
    catalogue = Catalog("de")
    for key, text in entries.items():
        catalogue.add(key, text, **options)
    return catalogue


@pytest.mark.parametrize(
    ("key", "text", "fault"),
    [
        ("Pile {pile}", "", "missing"),
        ("Pile {pile}", "Stapel", "wrong values"),
        ("Pile {pile}", "Stapel {pile} {card}", "wrong values"),
        ("Pile {pile}", "Stapel {pile}}", "wrong values"),
        ("Pile {pile}", "Stapel {pile}|acc=Stapel", "wrong values"),
        ("Pile {pile}", "Stapel {pile:acc}", "unknown form"),
        ("%(share)s%%", "%(share)s %", "wrong values"),
        ("<b>Won</b>", "<b>Sieg", "wrong tags"),
        ("Won", "<img src=x>Sieg", "wrong tags"),
        (("A card", "{count} cards"), ("Eine Karte", ""), "missing"),
        (("A card", "{count} cards"), ("Eine Karte", "Karten"), "wrong values"),
        (("A card", "{count} cards"), ("Eine Karte", "{count} Karten"), None),
        ("{card:capital} waits", "{card:acc} wartet|acc={card}", None),
    ],
)
def test_a_faulty_translation_is_noticed(key, text, fault):
    found = update.faults(catalogue_of({key: text}), catalogue_of({key: None}))
    assert [line.partition(":")[0] for line in found] == ([fault] if fault else [])


def test_the_command_begins_a_language_and_lists_what_a_change_leaves_to_do(tmp_path, monkeypatch, capsys):
    before = catalogue_of({"Give up this game?": "Aufgeben?", "Gone": "Fort", "Hint": "Tipp"})
    source = catalogue_of({"Give up this deal?": None, "Hint": None})
    assert sorted(update.faults(before, source)) == [
        "missing: Give up this deal?",
        "stale: Give up this game?",
        "stale: Gone",
    ]
    update.write(tmp_path / "de.po", before)
    monkeypatch.setattr(update, "FOLDER", tmp_path)
    monkeypatch.setattr(update, "extract", lambda: source)
    assert update.main(["zh-hant"]) == 1
    assert capsys.readouterr().out.splitlines() == [
        "de.po: fuzzy: Give up this deal?",
        "zh_Hant.po: missing: Give up this deal?",
        "zh_Hant.po: missing: Hint",
        "3 left to translate or mend.",
    ]
    assert update.read(tmp_path / "de.po")["Hint"].string == "Tipp"


@pytest.mark.parametrize(
    ("locale", "words", "unless_it_says"),
    [
        ("ja", "指[さしすせそ]|棋譜|対局", None),  # these belong to shogi and go
        ("ja", "今日", "today"),
        ("de", "[Ss]chlag mich", None),  # it reads as "hit me"
    ],
)
def test_a_catalogue_has_no_misleading_words(locale, words, unless_it_says):
    with (FOLDER / f"{locale}.po").open("rb") as file:
        found = [str(entry.id) for entry in read_po(file) if re.search(words, str(entry.string))]
    assert [key for key in found if not (unless_it_says and unless_it_says in key.lower())] == []
