"""Figures as Markdown tables, ready for docs/performance.md."""


def table(*headings):
    print(f"\n| {' | '.join(headings)} |\n|---|{'---:|' * (len(headings) - 1)}")


def row(name, *cells):
    print(f"| {name} | {' | '.join(map(figure, cells))} |", flush=True)


def figure(cell):
    if isinstance(cell, str):
        return cell
    return f"{cell:,.{0 if cell >= 100 else 1 if cell >= 10 else 2}f}"
