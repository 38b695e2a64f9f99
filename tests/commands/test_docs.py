"""docs/commands.md and docs/troubleshooting.md against the code."""

import re

import pytest

from commands.conftest import START
from commands.rules import evaluate, feature_names
from support.project import MODULES, ROOT

COMMANDS = (ROOT / "docs" / "commands.md").read_text()
TROUBLESHOOTING = (ROOT / "docs" / "troubleshooting.md").read_text()


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def rows(heading):
    """The cells of the table under `heading`, without their code marks."""
    section = COMMANDS.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    lines = re.findall(r"^\| (`.*) \|$", section, re.MULTILINE)
    return [line.replace("`", "").split(" | ") for line in lines]


@pytest.mark.parametrize("snippet", blocks(COMMANDS + TROUBLESHOOTING, "cmake"))
def test_snippets_configure(tree_for, snippet):
    assert not tree_for("9.0").given(snippet, start=START).warns


def test_the_resource_spec_is_one_that_ctest_takes(tree_for, driver):
    tree = tree_for()
    tree.given("cuda_arch_auto_add_test(NAME t COMMAND printenv CUDA_VISIBLE_DEVICES)")
    spec = tree.write("spec.json", blocks(COMMANDS, "json")[0])
    tree.ctest("-V", "--resource-spec-file", spec, env=driver("8.6", "8.6")).says("1: 0 1/1")


def test_signatures_are_those_of_the_doc_blocks():
    files = [path for path in MODULES.glob("CudaArchAuto/commands/*.cmake") if path.stem != "Check"]
    in_code = [path.read_text().removeprefix("#[[\n").split("\n\n")[0] + "\n" for path in files]
    assert sorted(blocks(COMMANDS, "text")) == sorted(in_code)


def test_the_feature_table_is_the_one_in_use(tmp_path):
    names = feature_names(tmp_path)
    case = '_cuda_arch_auto_row(row features {})\nset(result "${{row.archs}}")'
    targets = evaluate(tmp_path, [case.format(name) for name in names])
    assert [(row[0], row[2]) for row in rows("Features")] == list(zip(names, targets, strict=True))


def test_the_dialect_table_shows_real_output(tmp_path):
    case = '_cuda_arch_auto_spell(spelt "{}" {})\nset(result "${{spelt.text}}")'
    table = rows("Dialects")
    assert len(table) == 7
    for dialect, _, text, *_ in table:
        other, _, text = text.removeprefix("An error; ").rpartition(" is ")
        assert evaluate(tmp_path, [case.format(other or "86-real;90", dialect)]) == [text]
