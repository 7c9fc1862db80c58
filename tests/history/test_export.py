import json

from tests.support.history import save, titles
from web2md.history import History
from web2md.history.export import export


def test_an_export_survives_a_deletion(tmp_path):
    ids = [save(f"Text {n}", f"Page {n}").document.id for n in range(3)]

    class DeletedMeanwhile(History):
        def read(self, page_id):
            if page_id == ids[2]:
                History().delete(ids[1])
            return super().read(page_id)

    assert export(DeletedMeanwhile(), tmp_path / "out") == 2
    assert sorted(path.name[:6] for path in (tmp_path / "out").iterdir()) == ["page-0", "page-2"]


def test_the_command_lists_shows_exports_and_deletes(cli, tmp_path):
    first, _ = save("About plums.", "Plums").document.id, save("About pears.", "Pears")
    assert [json.loads(line)["title"] for line in cli("history", "--json").stdout.splitlines()] == [
        "Pears",
        "Plums",
    ]
    assert "Pears" not in cli("history", "plum").stdout
    assert cli("history", "--show", first).stdout.endswith("About plums.\n")
    cli("history", "--export", "out")
    assert 'summary_by: "extracted"' in (tmp_path / "out" / f"plums-{first}.md").read_text()
    assert cli("history", "plum", "--clear").returncode == 1
    assert cli("history", "--delete", first).returncode == 0
    assert titles() == ["Pears"]
    assert cli("history", "--clear").stdout == "Deleted 1.\n"
