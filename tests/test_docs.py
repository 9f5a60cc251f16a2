import re

from tools.generate_catalogue import CATALOGUE, catalogue

ROOT = CATALOGUE.parent.parent
PAGES = [ROOT / "README.md", *sorted(CATALOGUE.parent.glob("*.md"))]


def test_the_catalogue_is_current():
    assert CATALOGUE.read_text(encoding="utf-8") == catalogue(), "run: python -m tools.generate_catalogue"


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    links = {
        (page.name, (page.parent / target).resolve())
        for page in PAGES
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    }
    assert [link for link in links if not link[1].exists()] == []
    assert [page.name for page in PAGES[1:] if ("README.md", page) not in links] == []
