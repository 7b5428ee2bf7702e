"""The manual's examples, run as a reader would: top to bottom, in an empty folder for each page.

A block with `title="NAME"` is saved under that name. In a `console` block each `$ dipstats` line
is run, and must succeed unless `$ echo $?` follows with another status. Output shown under it must
be all that it prints, with `...` for whatever is left out; with none shown, any will do. `python`
and `sql` blocks are run too. Other blocks, such as `sh`, are not.
"""

import io
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import pytest
from typer.core import TyperGroup

import dipstats
from dipstats.cli.main import main
from dipstats.registry import storage
from tests.examples import commands, example_of
from tools.commands import reference

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
ARCHITECTURE = DOCS / "architecture.md"
BLOCK = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
STEP = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def in_this_process(arguments, out, err):
    with (
        patch("sys.argv", ["dipstats", *arguments]),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as end,
    ):
        main()
    return end.value.code or 0


def from_the_copy(arguments, out, err):
    """With `-c`, Python finds the package in the current folder first."""
    command = [sys.executable, "-c", "from dipstats.cli.main import main; main()", *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    out.write(done.stdout)
    err.write(done.stderr)
    return done.returncode


def matches(shown, printed):
    def trimmed(text):
        return "".join(f"{line.rstrip()}\n" for line in text.strip("\n").splitlines())

    pattern = "".join(
        r"(?:.*\n)*?" if line.strip() == "..." else ".*".join(map(re.escape, line.split("...")))
        for line in trimmed(shown).splitlines(keepends=True)
    )
    return bool(re.fullmatch(pattern, trimmed(printed)))


def run_console(block, run):
    assert block.startswith("$ "), f"A console block opens with a command:\n{block}"
    steps = STEP.findall(block)
    for (line, shown), (following, status) in zip(steps, [*steps[1:], ("", "")], strict=True):
        if line == "echo $?":
            continue
        program, *words = shlex.split(line.replace("\\\n", " "), comments=True)
        assert program == "dipstats", f"`{line}` belongs in an sh block."
        screen = io.StringIO()
        if words[-2:-1] == [">"]:
            with Path(words[-1]).open("w", encoding="utf-8") as file:
                code = run(words[:-2], file, screen)
        else:
            code = run(words, screen, screen)
        happened = f"$ {line}\n{screen.getvalue()}"
        assert code == (int(status) if following == "echo $?" else 0), happened
        assert not shown.strip() or matches(shown, screen.getvalue()), happened


def run_page(text, run=in_this_process):
    names = {}
    for language, title, body in BLOCK.findall(text):
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(body, "utf-8")
        elif language == "console":
            run_console(body, run)
        elif language == "python":
            exec(body, names)
        elif language == "sql":
            assert len(dipstats.sql(body)), f"No rows from:\n{body}"


def has_examples(page):
    blocks = BLOCK.findall(page.read_text("utf-8"))
    return any(language in ("console", "python", "sql") for language, _, _ in blocks)


@pytest.fixture
def empty_folder(dip):
    return dip.folder


@pytest.mark.parametrize(
    "page", [p for p in PAGES if has_examples(p) and p != ARCHITECTURE], ids=lambda p: p.name
)
def test_a_pages_examples_do_what_it_shows(page, empty_folder):
    run_page(page.read_text("utf-8"))


def test_the_extensions_work_in_a_copy_of_the_package(empty_folder):
    package = shutil.copytree(Path(dipstats.__file__).parent, empty_folder / "dipstats")
    with (package / "ingest" / "formats.py").open("a") as formats:  # The one step given in words.
        formats.write("from dipstats.ingest import winners\nTEXTS = (*TEXTS, winners)\n")
    run_page(ARCHITECTURE.read_text("utf-8"), from_the_copy)


@pytest.mark.parametrize(
    "block",
    [
        "$ dipstats register --year 1985\n1985B\n",
        "$ dipstats register --year 1985\n1985A\nand more\n",
        "$ dipstats register --year 1985\n$ echo $?\n1\n",
        "$ dipstats games\n",
        "$ dipstats --help\nUsage: ...\n",
    ],
)
def test_an_example_that_has_drifted_fails(block, empty_folder):
    with pytest.raises(AssertionError, match=r"\$ dipstats"):
        run_page(f"```console\n{block}```\n")


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_relative_link_leads_somewhere():
    broken = []
    for page in PAGES:
        for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
            file, _, anchor = link.partition("#")
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []


def test_the_command_reference_is_current():
    assert (DOCS / "commands.md").read_text("utf-8") == reference(), "Run `make docs`."


def test_every_command_is_in_the_reference_with_an_example_of_itself():
    page = (DOCS / "commands.md").read_text("utf-8")
    for words, command in commands().items():
        assert "Example:" in command.help, words
        assert tuple(example_of(command)[: len(words)]) == words
        if not isinstance(command, TyperGroup):
            assert f"\n### {' '.join(words)}\n" in page


def test_the_archives_page_has_every_table_and_column_and_no_others():
    with storage.in_memory() as archive:
        held = archive.rows(
            "SELECT replace(schema_name || '.', 'main.', '') || table_name, column_name"
            " FROM duckdb_columns() WHERE NOT internal AND schema_name <> 'log'"
        )
    rows = re.findall(r"^\| \*\*([\w.]+)\*\* \|(.*?)\|", prose(DOCS / "archive.md"), re.MULTILINE)
    listed = [(table, column) for table, cell in rows for column in re.findall(r"`(\w+)`", cell)]
    assert sorted(listed) == sorted(held)
