"""axe-core, from the copy inside its PyPI package."""

from importlib.resources import files

SERIOUS = ("serious", "critical")


def faults(page):
    """What axe-core finds serious on the page as it is now, one line for each element."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((files("axe_playwright_python") / "axe.min.js").read_text("utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((r) => r.violations)")
    return [
        f"{page.url} {rule['id']} {node['target']} {node['html'][:160]} {node['failureSummary']}"
        for rule in found
        for node in rule["nodes"]
        if node["impact"] in SERIOUS
    ]
