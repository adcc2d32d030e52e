"""Checks on the size of a page's text."""

from tests.browser.axe import serious_faults

_SMALL_PRINT = """() => [...document.querySelectorAll("body *:not(.face *)")]
    .filter((each) => [...each.childNodes].some((node) => node instanceof Text && node.data.trim()))
    .filter((each) => each.checkVisibility() && parseFloat(getComputedStyle(each).fontSize) < 14)
    .map((each) => `under 14 px: ${each.outerHTML.slice(0, 80)}`)"""
# The table's page clips what does not fit, so there each part is asked.
_SPILLS = """() => [...document.querySelectorAll("html, .play, .tools, .site-header, .dialog, .dialog-body")]
    .filter((each) => each.scrollWidth > each.clientWidth)
    .map((each) => `too wide: ${each.localName}.${each.className}`)"""
_BROKEN_WORDS = """() => [...document.querySelectorAll("body *:not(.face *, bdi, code)")]
    .filter((each) => !each.closest(".visually-hidden"))
    .flatMap((each) => [...each.childNodes].filter((node) => node instanceof Text))
    .flatMap((node) => [...node.data.matchAll(/\\p{Script=Latin}+/gu)].filter(({0: word, index}) => {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        return word.length <= 14 && range.getClientRects().length > 1;
    }))
    .map(([word]) => word)"""
_SET_SIZE = """(size) => {
    document.documentElement.dataset.textSize = size;
    return new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
}"""


def faults_of_size(page):
    """Text that is too small by default, what is too wide at either end of the sizes, and axe's faults at the top."""
    faults = page.evaluate(_SMALL_PRINT) + page.evaluate(_SPILLS)
    page.evaluate(_SET_SIZE, "largest")
    faults += [f"at the largest size, {fault}" for fault in page.evaluate(_SPILLS) + serious_faults(page)]
    page.evaluate(_SET_SIZE, "normal")
    return faults


def broken_words(page):
    """Words of a usual length that run on to a second line, because their column is too narrow."""
    return page.evaluate(_BROKEN_WORDS)
