"""The manual's examples and the notebook run as they stand."""

import re

import nbformat
import pytest
from conftest import PROJECT, ignoring_notices
from nbclient import NotebookClient


@ignoring_notices
def test_the_examples_in_the_manual(monkeypatch: pytest.MonkeyPatch) -> None:
    page = (PROJECT / "docs/reference/python.md").read_text("utf-8")
    blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(blocks) >= 3
    monkeypatch.chdir(PROJECT)
    exec("\n".join(blocks), {})  # noqa: S102


def test_the_notebook_finds_people_who_lose_access_and_the_best_site_for_them() -> None:
    notebook = nbformat.read(PROJECT / "examples/bridge-closure.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell("assert 0 < len(losers) < len(homes)"))
    check = "assert shares[0] < shares[1] and np.isclose(shares[1], sites['share'].max())"
    notebook.cells.append(nbformat.v4.new_code_cell(check))
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": PROJECT / "examples"}}).execute()
    views = [output for cell in notebook.cells for output in cell.get("outputs", []) if "data" in output]
    assert sum("<iframe" in view.data.get("text/html", "") for view in views) >= 3
