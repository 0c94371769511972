from tools.page_types import TARGET, page_types


def test_the_pages_types_are_the_servers():
    assert TARGET.read_text("utf-8") == page_types(), "run: python3 run.py uv run tools/page_types.py"
