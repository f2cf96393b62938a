from support.chromium import chromium_path
from support.command import refusal, upay3food, words


def test_the_demo_shows_the_whole_product_and_touches_none_of_the_users_data(home, tmp_path):
    own = tmp_path / "own.sqlite3"
    result = upay3food(
        "demo", env={"CHROME_PATH": chromium_path(), "UPAY3FOOD_DATABASE_URL": f"sqlite:///{own}"}
    )
    assert (result.returncode, result.stderr) == (0, "")
    for shown in [
        "This is the cheapest seen: you save R$ 3,99.",
        "Not validated: the rows add up to R$ 32,98, but the total says R$ 37,88",
        "Relayed for R$ 28,99",
        "Stopped (already_ordered)",
        "Keeps the press from the page, and asks the owner for R$ 32,98. Page Got no click",
        "The page now asks R$ 40,69, so it holds the order's request",
        "R$ 32,98 ordered order 1002, for R$ 32,98",
        "R$ 40,69 denied",
        "The shops took 2 orders. The owner's card arrived 1 time, and a placeholder 0 times.",
    ]:
        assert shown in words(result)
    assert not home.exists()
    assert not own.exists()


def test_with_no_browser_the_demo_says_so(tmp_path):
    assert "CHROME_PATH" in refusal(upay3food("demo", env={"CHROME_PATH": str(tmp_path / "absent")}))
