import re
from pathlib import Path

from typer.testing import CliRunner

import labgames
from labgames.lab import cli, workspace


def test_it_adds_what_is_missing_and_keeps_what_was_edited(tmp_path):
    added = workspace.fill(tmp_path)
    for name in workspace.START_HERE, "data/tailoring/garments.txt", "docs/api.md":
        assert tmp_path / name in added
    edited, removed = tmp_path / workspace.START_HERE, tmp_path / "data/farm/balanced.toml"
    edited.write_text("mine", encoding="utf-8")
    removed.unlink()
    assert workspace.fill(tmp_path) == [removed]
    assert edited.read_text(encoding="utf-8") == "mine"


def test_the_copies_are_the_designs_that_load(tmp_path, monkeypatch):
    shipped = {game: labgames.load(game) for game in labgames.list_games()}
    workspace.fill(tmp_path)
    monkeypatch.chdir(tmp_path / "notebooks")
    assert {game: labgames.load(game) for game in shipped} == shipped
    copy = tmp_path / "data/pastry/balanced.toml"
    copy.write_bytes(copy.read_bytes().replace(b"\nlives = 5", b"\nlives = 7"))
    assert labgames.load("pastry")["lives"] == 7


def test_every_link_in_the_copies_leads_somewhere(tmp_path):
    pages = [path for path in workspace.fill(tmp_path) if path.suffix in {".md", ".ipynb"}]
    links = [
        Path(page.parent, target)
        for page in pages
        for target in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text(encoding="utf-8"))
    ]
    assert len(links) > 50
    assert [link for link in links if not link.exists()] == []


def test_lab_names_a_folder_that_it_cannot_use(tmp_path):
    (tmp_path / "notebooks").write_text("a file, not a folder", encoding="utf-8")
    result = CliRunner().invoke(cli.app, ["lab", str(tmp_path)])
    assert result.exit_code == 2
    assert "cannot write there" in result.output
