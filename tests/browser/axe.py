"""Accessibility checks with axe-core."""

from tests.needs import need_package


def serious_faults(page, only=None):
    """What axe-core calls serious or critical on the page as it stands. `only` names the one rule to check."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((need_package("axe-core") / "axe.min.js").read_text(encoding="utf-8"))
    options = {"resultTypes": ["violations"]} | ({"runOnly": [only]} if only else {})
    violations = page.evaluate("(options) => axe.run(options).then((found) => found.violations)", options)
    return [
        f"{violation['id']}: {node['target']} {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
