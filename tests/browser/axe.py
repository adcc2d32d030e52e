"""Accessibility checks with axe-core."""

from tests.needs import need
from tests.servers import ROOT

_SCRIPT = ROOT / "node_modules" / "axe-core" / "axe.min.js"


def serious_faults(page):
    """What axe-core calls serious or critical on the page as it stands."""
    need(_SCRIPT.exists(), "axe-core: run `npm ci`")
    if not page.evaluate("'axe' in window"):
        page.evaluate(_SCRIPT.read_text(encoding="utf-8"))
    violations = page.evaluate("axe.run({resultTypes: ['violations']}).then((found) => found.violations)")
    return [
        f"{violation['id']}: {node['target']} {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
