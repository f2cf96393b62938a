"""Saving the page at each step, for work on the reader. The files are the shops' own markup."""

from pathlib import Path

from .buyer import Buyer


def save_step(folder: Path, shop: str, buyer: Buyer, step: str, control: str) -> None:
    """`index.txt` gets the file, the page's address and the selector that is pressed there."""
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / f"{shop}-{len(list(folder.glob(f'{shop}-*.mhtml'))) + 1}-{step}.mhtml"
    snapshot = buyer.tab.context.new_cdp_session(buyer.tab).send("Page.captureSnapshot")
    file.write_text(snapshot["data"], encoding="utf-8", newline="")
    with (folder / "index.txt").open("a", encoding="utf-8") as index:
        print(file.name, buyer.tab.url, control, sep="\t", file=index)
