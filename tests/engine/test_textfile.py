import pytest

from klondike_engine.errors import UnreadableFileError
from klondike_engine.formats.reader import read_game
from klondike_engine.formats.textfile import check_text, decode, split_lines
from klondike_engine.rules.cards import STANDARD
from tests.servers import ROOT

TEXT = "# Zoë's decks\n\n  7H ♠ # the first\nAS\n \t\n"
PICTURE = (ROOT / "static/icons/app-192.png").read_bytes()
DECK = " ".join(STANDARD.cards)
LINES = [(3, "7H ♠"), (4, "AS")]


def lines_of(data):
    return [(number, line.strip()) for number, line in enumerate(split_lines(decode(data)), 1) if line]


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_encoding_and_line_break_reads_the_same(encoding, line_break):
    assert lines_of(TEXT.replace("\n", line_break).encode(encoding)) == LINES


def test_a_big_endian_mark_is_honoured():
    assert lines_of(("\ufeff" + TEXT).encode("utf-16-be")) == LINES


@pytest.mark.parametrize(
    ("comment", "code_page"),
    [("Zoë’s café", "cp1252"), ("Моя раздача", "cp1251"), ("日曜日、配札", "shift_jis")],
    ids=ascii,
)
def test_a_comment_in_an_old_code_page_spoils_nothing(comment, code_page):
    assert lines_of(f"# {comment}\n{DECK}\n\x1a".encode(code_page)) == [(2, DECK)]


@pytest.mark.parametrize("comment", ["Veë Métö", "Маго", "日曜日の配札", "👨\u200d🎨"], ids=ascii)
@pytest.mark.parametrize("suits", ["CDHS", "♣♦♥♠"])
def test_utf_8_is_not_taken_for_a_code_page(comment, suits):
    text = f"# {comment}\n{DECK.translate(str.maketrans('CDHS', suits))}"
    assert decode(text.encode()) == text


def test_files_joined_end_to_end_read_as_one():
    assert lines_of("AS\n".encode("utf-8-sig") * 2) == [(1, "AS"), (2, "AS")]


def test_an_empty_file_has_no_lines():
    assert lines_of(b"") == []


def test_what_is_not_text_is_refused():
    with pytest.raises(UnreadableFileError, match="not a text file"):
        check_text(decode(PICTURE))


@pytest.mark.parametrize("title", ["PAR1", "BM", "MZ", "ID3", "OTTO"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_title_is_not_taken_for_a_kind_of_file(title, encoding):
    text = decode(f"{title} on Sunday\n{DECK}\n".encode(encoding))
    check_text(text)
    assert read_game(text).deck == STANDARD.cards
