"""What every screen is held to: axe-core's rules, and text that can be read."""

import os
from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "tools" / "page" / "node_modules" / "axe-core" / "axe.min.js"
LEGIBILITY = Path(__file__).with_name("legibility.js")

# With no graphics card, shadows and gradients are a fifth of a test's cost. They move nothing and take no click.
PAINT_PLAINLY = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("*, ::before, ::after { box-shadow: none !important; background-image: none !important }");
  document.adoptedStyleSheets = [sheet];
}"""
PAINT_IN_FULL = "document.adoptedStyleSheets = []"

# axe-core passes over text on a gradient. So it is shown each gradient's last opaque colour, or what lies beneath.
RUN_AXE = r"""async () => {
    const painted = [...document.querySelectorAll("body, body :not(svg *)")]
        .map((element) => [element.style, getComputedStyle(element).backgroundImage])
        .filter(([, image]) => image !== "none");
    for (const [style, image] of painted)
        Object.assign(style, { backgroundImage: "none", backgroundColor: image.match(/rgb\(.*?\)/g)?.at(-1) ?? "" });
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    for (const [style] of painted) style.backgroundImage = style.backgroundColor = "";
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((node) => `axe: ${id} at ${node.target}: ${node.html}`));
}"""


def faults_on(page, typed=()):
    """`typed` is what users wrote, and may be shortened."""
    page.evaluate(PAINT_IN_FULL)
    # The page's content security policy would refuse a script element.
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE.read_text()} }}")
    return page.evaluate(LEGIBILITY.read_text(), list(typed)) + page.evaluate(RUN_AXE)


class Inspection:
    """Notes the faults of one screen after another. With SCREENSHOTS=folder it saves a picture of each."""

    def __init__(self, page, label, typed):
        self.page, self.label, self.typed = page, label, typed
        self.faults = []

    def look(self, name, landmark):
        """The `landmark` shows that this is the screen meant, before the checks and still after them."""
        expect(landmark.first).to_be_visible()
        self.faults += [f"{name}: {fault}" for fault in faults_on(self.page, self.typed)]
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{self.label} {name}.png")
        assert landmark.first.is_visible(), f"{name} went away while it was checked"

    def assert_no_faults(self):
        assert not self.faults, "\n".join(self.faults)
