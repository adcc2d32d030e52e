"""Installed outside the checkout, the package serves a game, and needs only what pyproject.toml says."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from contextlib import contextmanager
from importlib.metadata import packages_distributions
from itertools import chain
from pathlib import Path
from types import SimpleNamespace

import grimp
import httpx
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.callers import Guest, Visitor, ok
from tests.needs import need
from tests.samples import DATA, winnable_deal
from tests.servers import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX layout of virtual environments")

PACKAGES = {"app", "klondike_client", "klondike_engine"}
SIGNATURE = json.loads((DATA / "signature.json").read_text())
METRICS_TOKEN = "open sesame"
REPLAYS_AND_ENVIRONMENTS = """
import gymnasium, klondike_engine.gym
from klondike_engine import Game, solve
for rules in "draw3", "traditional", "traditional-shuffle", "easthaven", "agnes", "tarot-run":
    solve(Game.new(rules, seed=1))
    envs = gymnasium.make_vec("Klondike-v0", 4, rules=rules, max_episode_steps=100)
    _, info = envs.reset(seed=0)
    for _ in range(200):
        mask = info["action_mask"]
        *_, info = envs.step((mask * envs.np_random.random(mask.shape)).argmax(axis=1))
"""


def run(*command, cwd, **env):
    return subprocess.run(command, cwd=cwd, env=os.environ | env, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def uv():
    return need(shutil.which("uv", path=f"{ROOT / '.tools/bin'}{os.pathsep}{os.environ['PATH']}"), "uv")


@pytest.fixture(autouse=True)
def translate_once(monkeypatch):
    """Cython is half of a build, and the checkout's own has filled its cache."""
    monkeypatch.setenv("CYTHON_CACHE_DIR", os.environ.get("CYTHON_CACHE_DIR", str(ROOT / "build/cython")))


@pytest.fixture
def repository(tmp_path):
    """The work tree as it stands, committed to a repository of its own."""
    need(shutil.which("git") and (ROOT / ".git").exists(), "a git checkout")
    folder = tmp_path / "repository"
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file() and not name.startswith("tests/"):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", "--quiet", cwd=folder)
    run("git", "add", ".", cwd=folder)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    run("git", *author, "commit", "--quiet", "--message=Copy", cwd=folder)
    return folder


def new_environment(folder):
    """Returns its folder of libraries."""
    venv.create(folder, symlinks=True)
    [libraries] = folder.glob("lib/python*/site-packages")
    return libraries


def install(uv, requirement, folder, **env):
    options = ["--python", folder / "bin/python", "--no-deps", "--no-cache"]
    run(uv, "pip", "install", *options, requirement, cwd=folder, **env)
    where = run(folder / "bin/python", "-I", "-c", "import app, klondike_client; print(app.__file__)", cwd=folder)
    assert Path(where.strip()).is_relative_to(folder)


@contextmanager
def serving(folder):
    env = {name: value for name, value in os.environ.items() if not name.startswith(("KLONDIKE_", "PYTHONPATH"))}
    env["KLONDIKE_METRICS_TOKEN"] = METRICS_TOKEN
    command = [folder / "bin/klondike", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            printed = ""
            while not (address := re.search(r"Play at (\S+)", printed)):
                printed += (line := process.stdout.readline())
                assert line, printed
            yield SimpleNamespace(url=address[1], printed=printed)
        finally:
            process.terminate()


def assert_playable(server):
    with httpx.Client(base_url=server.url, verify=False, timeout=60) as browser:
        for page in ("/", "/docs"):
            assets = re.findall(r'"(/static/[^"#]+)', browser.get(page).text)
            assert {browser.get(asset).status_code for asset in assets} == {200}
        assert "/api/v1/games" in ok(browser.get("/openapi.json"))["paths"]
    assert "klondike_workers 1" in Visitor(server, METRICS_TOKEN).get(f"{server.url}/metrics").text
    guest = Guest(server).register()
    game = guest.play(guest.deal(seed="installed"), "draw")
    assert ok(guest.post(f"/games/{game['id']}/hints"))["move"] in game["legal_moves"]
    deck, line = winnable_deal()
    assert guest.play(guest.deal(deck=deck), *line)["status"] == "won"


def signature_from(folder, *parts, **env):
    return json.loads(run(folder / "bin/python", "-I", ROOT / "tests/solver/signature.py", *parts, cwd=folder, **env))


@pytest.mark.timeout(600)  # it compiles everything
def test_a_wheel_built_from_the_sdist_with_no_compiler_on_the_oldest_dependencies_allowed(uv, repository, tmp_path):
    options = ["--python", sys.executable, "--out-dir", tmp_path / "dist"]
    (tmp_path / "no-programs").mkdir()
    run(uv, "build", *options, cwd=repository, PATH=str(tmp_path / "no-programs"), CC="")
    [wheel] = (tmp_path / "dist").glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    shipped = run("git", "ls-files", "static", "migrations", cwd=repository).splitlines()
    assert packed >= {"klondike_client/py.typed", *(f"app/{name}" for name in shipped)}
    assert {name.split("/")[0] for name in packed if ".dist-info/" not in name} == PACKAGES

    libraries = new_environment(tmp_path / "home")
    oldest = ["--resolution", "lowest-direct", "--only-binary", ":all:", "--requirements", "pyproject.toml"]
    run(uv, "pip", "install", "--python", tmp_path / "home/bin/python", *oldest, cwd=repository)
    shutil.rmtree(repository)
    install(uv, wheel, tmp_path / "home")
    with serving(tmp_path / "home") as server:
        assert str(tmp_path / "home/klondike.db") in server.printed
        assert_playable(server)
    assert signature_from(tmp_path / "home") == SIGNATURE
    assert {"Cython", "ziglang"}.isdisjoint(path.name for path in libraries.iterdir())


@pytest.mark.timeout(600)
def test_a_git_url_built_with_the_sanitizers_searches_as_usual_and_trips_none(uv, repository, tmp_path):
    gcc = need(sys.platform == "linux" and shutil.which("gcc"), "GCC on Linux")
    runtime = run(gcc, "-print-file-name=libasan.so", cwd=tmp_path).strip()
    need(Path(runtime).exists(), "GCC's sanitizers")
    home = tmp_path / "home"
    # It borrows this environment's libraries, but not its link to the checkout.
    (new_environment(home) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    flags = "-O1 -g1 -fno-wrapv -fsanitize=address,undefined -fno-sanitize-recover=all"
    install(uv, f"git+{repository.as_uri()}", home, CC=gcc, CFLAGS=flags)
    shutil.rmtree(repository)
    kernels = [file.read_bytes() for file in home.rglob("_compiled*.so")]
    assert [b"__asan_report" in code and b"__ubsan_handle" in code for code in kernels] == [True] * 3
    watched = {"LD_PRELOAD": runtime, "ASAN_OPTIONS": "detect_leaks=0"}  # Python frees little at its exit
    parts = [part for part in SIGNATURE if part != "grades"]  # which are more blind play, against the clock
    assert signature_from(home, *parts, **watched) == {part: SIGNATURE[part] for part in parts}
    training = ["-m", "klondike_engine.training.train", "variations", "--games=20", "--output=out"]
    run(home / "bin/python", "-I", *training, cwd=home, **watched)
    run(home / "bin/python", "-I", "-c", REPLAYS_AND_ENVIRONMENTS, cwd=home, **watched)


@pytest.mark.parametrize("processor", ["x86_64", "aarch64"])
@pytest.mark.parametrize("system", ["manylinux_2_28", "apple-darwin", "pc-windows-msvc"])
def test_every_locked_dependency_has_a_wheel(uv, processor, system, tmp_path):
    options = ["--frozen", "--dry-run", "--no-build", "--no-dev", "--no-install-project", "--python", sys.executable]
    options += ["--no-install-package", "rjsmin"]  # it installs as plain Python where it cannot be compiled
    platform = f"{processor}-{system}"
    if platform == "aarch64-pc-windows-msvc":
        options += ["--no-install-package", "pyyaml"]  # likewise; its wheels there begin with Python 3.12
    run(uv, "sync", *options, "--python-platform", platform, cwd=ROOT, UV_PROJECT_ENVIRONMENT=str(tmp_path / "unused"))


def test_every_library_that_is_imported_is_declared_with_an_oldest_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = chain(project["dependencies"], *project.get("optional-dependencies", {}).values())
    requirements = [Requirement(line) for line in lines]
    assert [each.name for each in requirements if ">=" not in str(each.specifier)] == []

    modules = grimp.build_graph(*PACKAGES, include_external_packages=True, cache_dir=None).modules
    imported = {module.partition(".")[0] for module in modules} - PACKAGES - sys.stdlib_module_names
    providers = packages_distributions()
    libraries = {canonicalize_name(providers.get(module, [module])[0]) for module in imported}
    assert "fastapi" in libraries
    # The kernels' sources import Cython, but only their compiled form is ever run.
    assert libraries - {canonicalize_name(each.name) for each in requirements} == {"cython"}


def test_the_engine_needs_only_the_standard_library():
    modules = [f"klondike_engine.rules.{file.stem}" for file in (ROOT / "klondike_engine/rules").glob("[!_]*.py")]
    run(sys.executable, "-S", "-c", f"import {', '.join(modules)}", cwd=ROOT)  # -S: with no site-packages
