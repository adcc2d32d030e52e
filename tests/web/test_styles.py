from app.paths import STATIC


def test_no_style_sheet_uses_a_selector_that_firefox_115_lacks():
    sheets = list(STATIC.glob("css/*.css"))
    assert sheets and [sheet.name for sheet in sheets if ":has(" in sheet.read_text("utf-8")] == []
