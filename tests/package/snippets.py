"""The code blocks of README.md and docs/. Those in Python belong to the Python tests."""

import re
import textwrap
from dataclasses import dataclass

from checkout import ROOT

PYTHON_PAGES = {"python", "dask"}
BLOCK = re.compile(
    r"^```(?P<language>\w*)\n(?P<fenced>.*?)^```$|(?<=\n\n)(?P<indented>(?:    [^\n]*\n)+)",
    re.MULTILINE | re.DOTALL,
)


@dataclass(frozen=True)
class Snippet:
    page: str
    line: int
    language: str
    text: str

    def __str__(self):
        return f"{self.page}.md:{self.line}"


def snippets_of(page, markdown):
    """A block that is indented, and not fenced, is for the shell."""
    for block in BLOCK.finditer(markdown):
        kind = "indented" if block["indented"] else "fenced"
        line = markdown.count("\n", 0, block.start(kind)) + 1
        language = "sh" if block["indented"] else block["language"]
        yield Snippet(page, line, language, textwrap.dedent(block[kind]))


def all_snippets():
    return [
        snippet
        for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
        for snippet in snippets_of(page.stem, page.read_text())
        if snippet.language != "sh" or page.stem not in PYTHON_PAGES
    ]


def snippets(language, containing=""):
    found = [s for s in all_snippets() if s.language == language and containing in s.text]
    assert found, f"the docs have no {language} block with {containing!r}"
    return found


def commands():
    """Each shell command, as a snippet. Indented lines and `done` continue the one before."""
    return [
        Snippet(block.page, block.line + block.text.count("\n", 0, found.start()), "sh", found[0])
        for block in snippets("sh")
        for found in re.finditer(r"^[^\s#].*(?:\n(?: .*|done))*", block.text, re.MULTILINE)
    ]


def as_member_function(snippet):
    """C++ statements as a function that sees the names in its page's struct in contexts.hpp."""
    lines = snippet.text.splitlines()
    includes = [line for line in lines if line.startswith("#include")]
    statements = ["" if line in includes else line for line in lines]
    name = f"{snippet.page.lower()}_{snippet.line}"
    return "\n".join(
        [
            *includes,
            f"struct {name} : {snippet.page.lower()}_page {{ void run(); }};",
            f"void {name}::run() {{",
            f'#line {snippet.line} "{snippet.page}.md"',
            *statements,
            "}\n",
        ]
    )
