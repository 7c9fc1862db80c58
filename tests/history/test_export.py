import json
import os
import re

import pytest

from tests.support.history import save, titles
from web2md.history import History
from web2md.history.export import export, file_of
from web2md.history.page_files import write_page

URL = "https://a.test/plums"


def files(folder):
    return {path.name: path.read_text("utf-8") for path in folder.iterdir()}


def test_an_export_survives_a_deletion(tmp_path):
    ids = [save(f"Text {n}", f"Page {n}").document.id for n in range(3)]

    class DeletedMeanwhile(History):
        def read_version(self, version):
            if version.id == ids[0]:
                History().delete(ids[1])
            return super().read_version(version)

    assert export(DeletedMeanwhile(), tmp_path / "out").count == 2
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


def test_a_page_keeps_one_file_and_its_name_through_every_change(tmp_path):
    out, history = tmp_path / "out", History()
    first, namesake = save("Old.", "Plums", URL).document.id, save("Other.", "PLUMS").document.id
    changes = {
        "Old.": lambda: None,
        'summary: "Mine."': lambda: history.annotate(first, "Mine.", None),
        'tags: ["fruit"]': lambda: history.annotate(first, None, ["fruit"]),
        "New.": lambda: save("New.", "Plums", URL),
        'title: "Damsons"': lambda: save("New.", "Damsons", URL),
    }
    for sign, change in changes.items():
        change()
        assert export(history, out).left == []
        assert set(files(out)) == {f"plums-{first}.md", f"plums-{namesake}.md"}
        name, text = file_of(history, history.versions(first)[0].id)
        assert sign in text and files(out)[name] == text


def test_screens_that_share_an_id_have_a_file_each(tmp_path):
    for screen in ("#/a", "#/b"):
        save("Nothing here yet.", "App", URL + screen)
    export(History(), tmp_path / "out")
    save("A task.", "App", URL + "#/b")
    assert export(History(), tmp_path / "out").written == 1
    assert sorted(text.split()[-1] for text in files(tmp_path / "out").values()) == ["task.", "yet."]


@pytest.mark.parametrize("edit", [("Old.\n", "Mine.\n"), ("title:", "mine: 1\ntitle:"), ("(?s).+", "")])
def test_an_edited_file_stays_and_copies_do_not_pile_up(cli, tmp_path, edit):
    out, first = tmp_path / "out", save("Old.", "Plums", URL).document.id
    export(History(), out)
    path = out / f"plums-{first}.md"
    mine = re.sub(*edit, path.read_text())
    path.write_bytes(mine.encode())
    for text in ("Second.", "Third."):
        save(text, "Plums", URL)
        assert path.name in cli("history", "--export", "out").stderr
        assert files(out) == {path.name: mine, f"plums-2-{first}.md": files(out)[f"plums-2-{first}.md"]}
        assert text in files(out)[f"plums-2-{first}.md"]
    path.unlink()
    assert export(History(), out).left == [] and list(files(out)) == [path.name]


def test_copies_renamed_files_and_saved_pages_are_the_users(tmp_path):
    out, document = tmp_path / "out", save("Old.", "Plums", URL).document
    name, text = file_of(History(), document.id)
    write_page(document, out)
    for copy in (f"my-{name}", f"PLUMS-2-{document.id}.md"):
        (out / copy).write_bytes(text.encode())
    before = files(out)
    save("New.", "Plums", URL)
    for _ in range(2):
        assert export(History(), out).left == [f"PLUMS-2-{document.id}.md", name]
        assert before.items() < files(out).items() and len(files(out)) == 4


def test_a_current_file_costs_no_read_of_its_page(tmp_path, monkeypatch):
    save("Text.", "ガイド")
    export(History(), tmp_path / "out")
    monkeypatch.delattr(History, "read_version")
    done = export(History(), tmp_path / "out")
    assert (done.count, done.written) == (1, 0)


def test_an_interrupted_export_leaves_the_old_file_whole(tmp_path, monkeypatch):
    out = tmp_path / "out"
    save("Old.", "Plums", URL)
    export(History(), out)
    before = files(out)
    save("New.", "Plums", URL)

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "replace", interrupt)
        export(History(), out)
    assert before.items() < files(out).items()
    export(History(), out)
    assert list(files(out)) == list(before) and "New." in files(out).popitem()[1]


def test_a_folder_from_before_checksums_is_tidied_but_for_edits(tmp_path):
    out, history = tmp_path / "out", History()
    out.mkdir()

    def export_as_before(document, prefix):
        text = re.sub("checksum: .*\n", "", file_of(history, document.id)[1])
        (out / f"{prefix}-{document.id}.md").write_bytes(text.encode())
        return text

    old, new = (save(text, "Plums", URL).document for text in ("Old.", "New."))
    history.clear()
    for document in (old, new):
        history.save(document, options={"unrecorded": True})
        export_as_before(document, "plums")
    history.annotate(new.id, "Mine.", ["fruit"])
    edited = export_as_before(new, "plums-2").replace('"fruit"', '"fruit", "jam"')
    (out / f"plums-3-{new.id}.md").write_bytes(edited.encode())
    assert export(history, out).left == [f"plums-3-{new.id}.md"]
    assert files(out) == dict([file_of(history, new.id), (f"plums-3-{new.id}.md", edited)])


def test_an_earlier_version_downloads_as_itself():
    old, _ = (save(text, "Plums", URL).document.id for text in ("Old.", "New."))
    text = file_of(History(), old)[1]
    assert text.endswith("Old.\n") and 'summary_by: "extracted"' in text and "New." not in text


def test_two_exports_at_once_write_one_file_a_page(tmp_path):
    for n in range(3):
        save(f"Text {n}")

    class ExportedMeanwhile(History):
        def read_version(self, version):
            export(History(), tmp_path / "out")
            return super().read_version(version)

    assert export(ExportedMeanwhile(), tmp_path / "out").left == []
    assert len(files(tmp_path / "out")) == 3
