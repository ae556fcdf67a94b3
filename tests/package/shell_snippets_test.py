"""The docs' shell commands. Those that are quick and stay in one folder are run. Those that build
taut, time it or change the machine have the names in them checked."""

import json
import os
import re
import shutil

import pytest
from checkout import BUILD, CACHE, HAS_LASZIP, ROOT, run
from snippets import all_snippets, commands, snippets_of

TAUT = BUILD / "bin/taut"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Looks like a built checkout, with the files that the docs take for the reader's own."""
    place = tmp_path_factory.mktemp("shell")
    (place / "build").symlink_to(BUILD)
    (place / "docs").mkdir()
    shutil.copytree(ROOT / "data", place / "data")
    rows = run(TAUT, "generate", "disk", "-n", 60).replace(" ", ",").splitlines()
    trees = [f"{n % 3},{row}" for n, row in enumerate(rows)]
    (place / "points.csv").write_text("\n".join(["lon,lat", *rows]))
    (place / "trees.csv").write_text("\n".join(["tree,x,y", *trees]))
    shutil.copy(ROOT / "data" / f"cone_1_4.{'laz' if HAS_LASZIP else 'las'}", place / "scan.laz")
    run(TAUT, "generate", "incircle-near", "-n", 100, "--signs", "-o", place / "yours.txt")
    (place / "your-hull.txt").symlink_to("exact.txt")  # An earlier command writes it.
    return place


def execute(command, folder):
    if re.search("data/forest|gpkg|measure data/", command) and "not installed" in run(
        TAUT, "info"
    ):
        pytest.skip("PROJ, GDAL or Arrow is not installed")
    environment = {**os.environ, "PATH": f"{TAUT.parent}:{os.environ['PATH']}", "HOME": str(folder)}
    assert "warning" not in run(
        "bash", "-euo", "pipefail", "-c", command, cwd=folder, env=environment
    )


def assert_help_has(text, command):
    """The command's options, and the choices that it lists for them."""
    options = re.findall(r"(?<=[ \[])--?[a-z][\w-]*", command)
    choices = re.findall(r"(?<=\|)[\w-]+|[\w-]+(?=\|)|(?<=--plot )[\w-]+", command)
    assert set(options + choices) <= set(re.findall(r"[\w-]+", text))


def check_synopsis(command, _):
    assert_help_has(run(TAUT, command.split()[1], "--help"), command)


def check_run_script(command, _):
    _, verb, *words = command.partition("#")[0].split()
    assert re.search(rf"^  {verb} ", run(ROOT / "run", fails=True), re.MULTILINE)
    if verb == "bench" and words:
        if not (BUILD / "bin/taut-bench").exists():
            pytest.skip("this build has no benchmark")
        assert_help_has(run(BUILD / "bin/taut-bench", "--help"), " " + " ".join(words))
    if verb == "fuzz":
        assert set(words[1:]) <= set((ROOT / "tests/fuzz/fuzz.sh").read_text().split())


def check_preset(command, _):
    kind = re.match(r"cmake (?:--(build|workflow) )?", command)[1] or "configure"
    presets = json.loads((ROOT / "CMakePresets.json").read_text())[f"{kind}Presets"]
    assert re.search(r"--preset (\S+)", command)[1] in [preset["name"] for preset in presets]
    assert set(re.findall(r"-D(\w+)", command)) <= CACHE.keys()


def check_packages(command, _):
    installed_by_script = re.findall(r"[\w+-]+", (ROOT / "run").read_text())
    assert set(command.split()[3:]) <= set(installed_by_script)


def check_syntax(command, _):
    assert not run("bash", "-n", "-c", command)


# The first pattern that matches a command's start says how to test it.
WAYS = {
    r"taut \w+ [A-Z]{4}": check_synopsis,
    r"taut |build/bin/|data/|cmake --install ": execute,
    r"\./run ": check_run_script,
    r"cmake .*--preset ": check_preset,
    r"sudo apt-get install ": check_packages,
    r"\w+=|for ": check_syntax,
}
# archives_test.py and the Python tests have these.
ELSEWHERE = r"cpack |sudo apt-get install \./|pip |python3? "


@pytest.mark.parametrize(
    "command", [each for each in commands() if not re.match(ELSEWHERE, each.text)], ids=str
)
def test_a_command_works(folder, command):
    ways = [way for start, way in WAYS.items() if re.match(start, command.text)]
    assert ways, f"add a way to test `{command.text}`"
    ways[0](command.text, folder)


@pytest.mark.parametrize("snippet", all_snippets(), ids=str)
def test_some_test_takes_each_block(snippet):
    assert snippet.language in ("cpp", "cmake", "sh", "python", "text")
    if snippet.language == "cmake":
        assert re.search(r"find_package\(taut|FetchContent|add_subdirectory", snippet.text)


def test_blocks_are_found_with_their_lines():
    page = "Text\n\n    taut info\n\n- a list\n    goes on\n\n```cpp\nf();\n\n    g();\n```\n"
    found = [(each.line, each.language, each.text) for each in snippets_of("page", page)]
    assert found == [(3, "sh", "taut info\n"), (9, "cpp", "f();\n\n    g();\n")]
