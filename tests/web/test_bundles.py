import subprocess
from graphlib import CycleError

import pytest

from app.server.bundles import script, style_sheet
from tests.needs import need_node

MODULES = {
    "js/lib/count.js": """/** Counts. */
export let count = 0;
export function add() {
  count += 1;
}
export const here = import.meta.url;
console.log("count");
""",
    "js/late/index.js": 'export { add as more } from "../lib/count.js";\nconsole.log("late");\n',
    "js/page/main.js": """import {
  add as increase,
  count,
  here,
} from "../lib/count.js";
/** @import {Nothing} from "./types.js" */
increase();
console.log(count, here.split("/").slice(-3).join("/"));
(await import("../late/index.js")).more();
console.log(count);
""",
}


def test_a_bundle_behaves_as_its_modules_do(tmp_path):
    bundle = script(MODULES.__getitem__, "js/page/main.js")
    for name, text in (MODULES | {"js/page/bundle.js": bundle, "package.json": '{"type": "module"}'}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    node = need_node()
    for entry in ("main.js", "bundle.js"):
        printed = subprocess.check_output([node, tmp_path / "js" / "page" / entry], text=True)
        assert printed.splitlines() == ["count", "1 js/lib/count.js", "late", "2"]


def test_modules_that_cannot_be_joined_faithfully_are_refused():
    cycle = {"a.js": 'import { b } from "./b.js";', "b.js": 'import { a } from "./a.js";'}
    with pytest.raises(CycleError):
        script(cycle.__getitem__, "a.js")
    twins = {"a.js": 'import { b } from "./b.js";\nexport let same;', "b.js": "export let same;"}
    with pytest.raises(ValueError, match="same name"):
        script(twins.__getitem__, "a.js")
    for use in ('import { count as n } from "./b.js";', 'export { count } from "./b.js";'):
        with pytest.raises(ValueError, match=r"a\.js renames or passes on a variable of b\.js"):
            script({"a.js": use, "b.js": "export let count;"}.__getitem__, "a.js")


def test_style_sheets_keep_their_order_and_lose_their_comments():
    sheets = {"a.css": "/* One\n * two */\na :hover {\n  color: red;\n}", "b.css": "b { top: 0; }"}
    assert style_sheet(sheets.__getitem__, ["b.css", "a.css"]) == "b { top: 0; }\na :hover {\ncolor: red;\n}"
