from upay3food_mcp.answers import Offers


def test_a_pages_words_are_cut_and_an_offers_address_is_not():
    address = f"https://shop.example/{'a' * 300}"
    offer = {"title": f"https://\u202e{'x' * 5000}", "url": address, "lines": [{"title": "Açaí"}] * 100}
    [short] = Offers(next="", offers=[offer]).offers
    assert (short["title"], short["url"], len(short["lines"])) == (f"https://{'x' * 192}", address, 25)
