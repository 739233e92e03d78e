"""Remakes the README's screenshot from the demo corpus. Needs `chromium` on the PATH.

python -m benchmarks.screenshot docs/screenshot.png
"""

import shutil

import click
from playwright.sync_api import sync_playwright

from benchmarks.search import serving

ADDRESS = (
    "/?corpus=demo&q=Who+won+the+Dutch+election%3F"
    "&open=places:europe&open=places:western-europe&open=people:politicians"
)


@click.command(help=__doc__)
@click.argument("path")
@click.option("--address", default=ADDRESS, show_default=True)
def main(path: str, address: str) -> None:
    with serving() as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1360, "height": 850})
        page.goto(f"http://{site.host}:{site.port}{address}", wait_until="networkidle")
        page.screenshot(path=path)
        browser.close()


if __name__ == "__main__":
    main()
