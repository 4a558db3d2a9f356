"""The manual's examples and the notebook run as they stand."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from conftest import PROJECT, ignoring_notices
from nbclient import NotebookClient

PAGES = [page for page in sorted(PROJECT.glob("docs/**/*.md")) if "```python" in page.read_text("utf-8")]


@ignoring_notices
@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(PROJECT)))
def test_the_examples_in_the_manual(page: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    shutil.copytree(PROJECT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    exec("\n".join(blocks), {})  # noqa: S102


def test_the_guide_is_among_those_pages() -> None:
    assert PROJECT / "docs/guides/python.md" in PAGES


def test_the_notebook_finds_people_who_lose_access_and_the_best_site_for_them() -> None:
    notebook = nbformat.read(PROJECT / "examples/bridge-closure.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell("assert 0 < len(losers) < len(homes)"))
    check = "assert shares[0] < shares[1] and np.isclose(shares[1], sites['share'].max())"
    notebook.cells.append(nbformat.v4.new_code_cell(check))
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": PROJECT / "examples"}}).execute()
    views = [output for cell in notebook.cells for output in cell.get("outputs", []) if "data" in output]
    assert sum("<iframe" in view.data.get("text/html", "") for view in views) >= 3
