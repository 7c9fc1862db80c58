from web2md.core.document import Document
from web2md.history.page_files import write_page


def test_front_matter_holds_only_what_yaml_allows(tmp_path):
    path = write_page(Document("Text", 'a\uffff\x7f: "b"\n---\u2028c', id="abcdefgh"), tmp_path)
    assert path.read_text("utf-8").startswith('---\ntitle: "a: \\"b\\" --- c"\nid: "abcdefgh"\n')
