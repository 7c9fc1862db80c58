"""Charts and SmartArt, which Word, Excel and PowerPoint share."""

from tests.support.drawings import CHART, DIAGRAM, packed
from web2md.convert.html import to_markdown
from web2md.convert.office.charts import chart_table
from web2md.convert.office.package import Package
from web2md.convert.office.smartart import diagram_list


def test_a_chart_keeps_formats_and_gaps():
    markdown = to_markdown(chart_table(Package(packed({"c.xml": CHART})), "c.xml"))
    assert markdown.strip() == "Chart: Share\n\n| Category | East |\n| --- | --- |\n| Q1 | |\n| Q2 | 25% |"


def test_a_chart_with_no_copy_of_its_values_names_their_cells():
    chart = (
        "<c:chartSpace><c:chart><c:ser><c:val><c:f>Data!B2:B5</c:f></c:val></c:ser></c:chart></c:chartSpace>"
    )
    assert "drawn from Data!B2:B5" in to_markdown(chart_table(Package(packed({"c.xml": chart})), "c.xml"))


def test_smartart_is_nested_in_its_own_order_and_a_loop_ends():
    markdown = to_markdown(diagram_list(Package(packed({"d.xml": DIAGRAM})), "d.xml"))
    assert markdown.strip() == "- Board\n  - Sales\n  - Legal"
