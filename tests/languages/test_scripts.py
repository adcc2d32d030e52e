"""Scripts with their keys replaced, and the browser's half of a message."""

import json
import subprocess
from io import BytesIO

import pytest
from babel.messages.pofile import read_po

from app.languages import _Catalogue
from app.languages.update import write
from app.paths import STATIC
from app.server.script_words import translated
from klondike_engine.messages import Language, Listed, Message, Plural
from tests.needs import need_node, need_package
from tests.pseudo_language import PSEUDO
from tests.servers import ROOT

POLISH = r"""
msgid ""
msgstr ""
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

msgid "the Queen"
msgstr "dama|acc=damę"

msgid "the King"
msgstr "król|acc=króla"

msgid "{card:capital} takes {other}."
msgstr "{other:acc:capital} bierze {card}."

msgid "It's \"{text}\""
msgstr "\"{text}\" </script> \\"

msgid "{count} card"
msgid_plural "{count} cards"
msgstr[0] "{count} karta"
msgstr[1] "{count} karty"
msgstr[2] "{count} kart"

#, fuzzy
msgid "Unsure"
msgstr "Zgadnięte"

msgid "Empty"
msgstr ""
"""
SCRIPT = r"""
const split = (text) => text, cards = [t("the Queen"), t("the King")];
console.log(JSON.stringify([
  t("{card:capital} takes {other}.", { card: cards[0], other: listed(cards, "disjunction") }),
  t('It\'s "{text}"', { text: "a|acc={b}" }),
  ...[1, 3, 5, 22].map((count) => plural(
    "{count} card",
    "{count} cards", count)),
  ...[t("Unsure"), t("Empty"), t("Absent"), split("the Queen")],
]));
"""
SAID = ["Damę lub króla bierze dama.", '"a|acc={b}" </script> \\', "1 karta", "3 karty", "5 kart", "22 karty"]
SAID += ["Unsure", "Empty", "Absent", "the Queen"]


@pytest.fixture
def polish(tmp_path):
    write(tmp_path / "pl.po", read_po(BytesIO(POLISH.encode())))
    return Language("pl", _Catalogue(tmp_path / "pl.po"))


@pytest.fixture
def node():
    need_package("typescript")
    return need_node()


def test_the_server_says_cases_and_plurals(polish):
    cards = [Message("the Queen"), Message("the King")]
    messages = [
        Message("{card:capital} takes {other}.", card=cards[0], other=Listed(cards, "or")),
        Message('It\'s "{text}"', text="a|acc={b}"),
        *(Plural("{count} card", "{count} cards", count) for count in (1, 3, 5, 22)),
        *(Message(key) for key in ("Unsure", "Empty", "Absent")),
    ]
    assert [message.say(polish) for message in messages] == SAID[:-1]


def test_the_browser_says_the_same(polish, node):
    start = 'globalThis.document = { documentElement: { lang: "pl" } };'
    start += f'const {{ t, plural, listed }} = await import("{(STATIC / "js/lib/messages.js").as_uri()}");'
    program = (start + translated(SCRIPT, polish)).encode()
    assert json.loads(subprocess.check_output([node, "--input-type=module"], input=program)) == SAID


def test_every_call_that_a_parser_finds_has_its_key_replaced(node, tmp_path):
    files = [file for file in STATIC.glob("js/**/*.js") if b'/messages.js"' in file.read_bytes()]
    copies = [tmp_path / f"{number}.js" for number in range(len(files))]
    for file, copy in zip(files, copies, strict=True):
        copy.write_text(translated(file.read_text(encoding="utf-8"), PSEUDO), encoding="utf-8")
    calls = json.loads(subprocess.check_output([node, ROOT / "tests" / "message_calls.js", *files, *copies]))
    before, after = calls[: len(calls) // 2], calls[len(calls) // 2 :]
    assert len(before) > 500
    for (place, keys, _), (_, replaced, _) in zip(before, after, strict=True):
        assert replaced[-1] in (PSEUDO.catalogue.gettext(keys[-1]), PSEUDO.catalogue.pgettext("", keys[-1])), place
