"""What the manual names outside its plays has to exist."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = {
    path: re.sub(r"(?ms)^```.*?^```", "", path.read_text("utf-8"))
    for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"))
}


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", PAGES[page])
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        yield (page.parent / name).resolve() if name else page, anchor


def test_every_link_leads_somewhere():
    broken = [
        (page.name, target.name, anchor)
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_every_page_is_linked_from_another():
    linked = {target for page in PAGES for target, _ in links(page) if target != page}
    assert PAGES.keys() - linked == set()


def test_every_command_has_the_options_that_it_is_shown_with():
    rows = re.findall(r"(?m)^\| `(/[\w -]+)` \|.*\|(.*)\|$", PAGES[ROOT / "docs/commands.md"])
    options = {command: set(re.findall(r"`([\w-]+)`", row)) for command, row in rows}
    groups = {command.split()[0] for command in options} | {"/health", "/metrics", "/data"}
    wrong = []
    for page, text in PAGES.items():
        for shown in re.findall(r"`(/[a-z]+(?: [^`]*)?)`", text):
            words = shown.split()
            command = next((c for c in (" ".join(words[:2]), words[0]) if c in options), None)
            named = set(re.findall(r" ([\w-]+):\S", shown))
            if not (named <= options[command] if command else shown in groups | {"/command"}):
                wrong.append((page.name, shown))
    assert wrong == []
