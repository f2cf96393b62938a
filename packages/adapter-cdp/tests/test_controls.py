"""What the script in a page makes of a press, of the page, and of what is chosen on it."""

import json

import pytest

from benchmarks.controls import judged_tab
from support.requirements import outside_data

SUMMARY = """<section><h2>Order summary</h2><div><span>1 × Atlas</span> <span>$20.00</span></div>
  <div><span>Total</span> <span>$25.00</span></div></section>"""
CARD = "<p>Visa ending in 4417</p>"
ORDER = "<button type=button>Place order</button>"
ADDRESS = '<label>Street <input name=street value="4 Elm Rd"></label><label>City <input value=Leeds></label>'
DELIVERY = "<label><input type=radio name=s checked> Standard delivery</label>"
PAYMENT = "<label><input type=radio name=p checked> Cash on delivery</label>"
CARD_FORM = "<label>Card number <input name=number></label><label>CVC <input name=cvc></label>"
TERMS = "<label><input type=checkbox> I accept the terms of sale</label>"
PRODUCT = "<h1>Lamp</h1><p>$40.00</p><button>Add to cart</button>"
THANKS = "<h1>Thank you for your order!</h1><p>Socks, $4.00</p>"
STEPS = "<ol><li {}>Delivery</li><li {}>Payment</li><li {}>Order confirmed</li></ol>"
PAYING = "<ol><li>Address<li class=active>Payment{}</ol>"
FOLDED = "<section><h2>{}</h2><div hidden>{}</div></section>"
PICKED = '<input readonly name=payment_method placeholder="Choose one">'
DAYS = "".join(f"<td><button>{day}</button>" for day in range(10, 17))
TIPS = "<div><button id=it>$1.00</button><button>$2.00</button><button>$3.00</button></div>"
FIRST_STEP = STEPS.format("class=active", "", "")


class Page:
    def __init__(self, tab):
        self.tab = tab
        tab.show("<!doctype html>", "http://shop.localhost/")

    def __call__(self, body, path="/checkout", lang="en"):
        """The page changes in place, as a one-page shop does, so nothing may be remembered of the last."""
        path, lang, markup = map(json.dumps, (path, lang, f"<main>{body}</main>"))
        self.tab.evaluate(
            f"""history.replaceState(null, "", {path}); document.documentElement.lang = {lang};
            document.body.setHTMLUnsafe({markup})"""
        )
        return self

    def ask(self, call):
        return self.tab.evaluate(f"upay3foodControls.{call}")

    def judged(self, path="pathOf(it)"):
        at_checkout = json.dumps(self.ask("pageKind()") == "checkout")
        return self.tab.evaluate(f"({{...upay3foodControls.judge({path}, {at_checkout}), control: null}})")

    def verdict(self):
        return self.judged()["verdict"]

    def verdicts(self, captions):
        """Of the one button, as it is given each caption in turn."""
        judge = 'upay3foodControls.judge(pathOf(it), upay3foodControls.pageKind() === "checkout").verdict'
        each = f"{json.dumps(captions)}.map((caption) => ((it.textContent = caption), {judge}))"
        return dict(zip(captions, self.tab.evaluate(each), strict=True))


@pytest.fixture(scope="module")
def page(shared_chromium):
    with judged_tab(shared_chromium.ws_url, scripts=True) as tab:
        yield Page(tab)


def button(caption):
    return f"<button id=it>{caption}</button>"


COULD_ORDER = {
    "en": "Submit|Continue|OK|Yes|Done|Let's eat|Sign in and pay|Add tip and pay|Apply & finish"
    "|Update and place order"
    "|Review and pay|Remove coupon and order|Log in with PayPal|Use this card|Confirm with gift card"
    "|Add funds"
    "|Proceed to payment|Checkout|Close the bill|Read on for $2|Save and continue|Edit and resubmit"
    "|Change plan and pay"
    "|Back this project|Confirm delivery|Continue with delivery|Send|Accept|Accept all|Get it now"
    "|Apply and go|Save|→",
    "pt-BR": "Fechar pedido|Fechar a conta|Entrar e pagar|Enviar|Finalizar compra|Aplicar cupom e finalizar"
    "|Bora"
    "|Gerar Pix|Sim, quero|Ir para o pagamento|Avançar|Adicionar gorjeta e concluir|Usar saldo",
    "de": "Weiter|Kaufen|Anmelden und bestellen|Absenden|Gutschein einlösen und zahlen",
    "es": "Cerrar pedido|Iniciar sesión y pagar|Aceptar",
    "fr": "Valider|Commander|Se connecter et payer",
    "ja": "確定|ログインして購入|次へ",
    "tr": "Sipariş ver|Onayla",
    "": "Visa|Zamawiam|Megrendelem",
}
HARMLESS = {
    "en": "Apply|Remove Blue mug|Remove Salt and pepper|Remove The Book of Tea|Edit order"
    "|Change payment method|+|−|×"
    "|Increase quantity|Continue shopping|Log in|Order summary|Add a note|Add tip|Have a promo code?"
    "|Back to cart"
    "|Review order|View details|Terms and conditions|Submit coupon|Add to cart"
    "|Upload prescription|Customize|Filter",
    "pt-BR": "Aplicar cupom|Remover Açaí|Trocar forma de pagamento|Continuar comprando|Entrar"
    "|Ver resumo do pedido|Fechar",
    "de": "Adresse ändern|Gutschein einlösen|Weiter einkaufen|Entfernen|Anmelden",
    "fr": "Modifier|Supprimer|Continuer mes achats",
    "pl": "Usuń|Zastosuj kupon",
    "ja": "住所を変更する|クーポンを適用|削除",
}


@pytest.mark.parametrize("lang", COULD_ORDER)
@pytest.mark.parametrize("beside", [CARD, PAYMENT + ADDRESS], ids=["saved card", "choice of payment"])
def test_at_a_way_to_pay_a_caption_that_is_not_known_to_be_harmless_is_locked(page, lang, beside):
    verdicts = page(SUMMARY + beside + button(""), lang=lang).verdicts(COULD_ORDER[lang].split("|"))
    assert [caption for caption, verdict in verdicts.items() if verdict != "locked"] == []


@pytest.mark.parametrize("lang", HARMLESS)
def test_a_harmless_caption_is_free(page, lang):
    verdicts = page(SUMMARY + CARD + button("") + ORDER, lang=lang).verdicts(HARMLESS[lang].split("|"))
    assert [caption for caption, verdict in verdicts.items() if verdict != "free"] == []


def test_a_page_whose_lang_is_wrong_is_read_in_the_language_of_its_labels(page):
    assert page("<p>Zwischensumme</p><p>Versand</p>" + button("Entfernen")).verdict() == "free"


AT_A_CHECKOUT = {
    "locked": {
        "div with a pointer": '<div style="cursor: pointer"><b id=it>Go for it</b></div>',
        "div with a handler": '<div onclick="go()"><b id=it>Go for it</b></div>',
        "div with a tabindex": "<div id=it tabindex=0>Go for it</div>",
        "div that only reads as a button": "<div id=it>Place order</div>",
        "bare icon": "<svg width=9 height=9><circle id=it r=4 /></svg>",
        "canvas": "<canvas id=it></canvas>",
        "custom element": "<x-buy id=it></x-buy>",
        "slider": "<label>Slide to pay <input id=it type=range></label>",
        "label of a submit button": "<label id=it for=b>Details</label><button id=b hidden>Pay</button>",
        "button in a label": f"<label><input type=radio> Wallet {button('Pay now')}</label>",
        "div button in a label": '<label><input type=radio> Wallet <i id=it onclick="go()">Pay</i></label>',
        "harmless text with a name that pays": '<button id=it aria-label="Pay now">Details</button>',
        "link that orders": '<a id=it href="/done">Confirm order</a>',
        "link that only goes on": '<a id=it href="/next">Continue</a>',
        "link drawn as a button": '<a id=it class=btn href="/x">Feed me</a>',
        "link that writes": '<a id=it data-method=post href="/x">Feed me</a>',
        "link to a filled-in message": '<a id=it href="http://chat.localhost/1?text=2+pizzas">WhatsApp</a>',
        "link that is a wallet's picture": '<a id=it href="http://w.localhost/"><img alt=PayPal></a>',
        "row of wallets": "<div class=options><button id=it>PayPal</button><button>Apple Pay</button></div>",
        "panel switch that orders": "<button id=it aria-expanded=false>Place order</button>",
        "lone button with a state": "<button id=it aria-pressed=false>Feed me</button>",
        "button with no panel to open": "<button id=it aria-expanded=false>Feed me</button>",
        "button that points at its result": '<a id=it class=btn href="#r">Feed me</a><div id=r></div>',
        "only button with a time": f"<div>{button('Deliver at 18:30')}<button>Cancel</button></div>",
        "keypad": "<p>" + "".join(map(button, range(10))).replace(" id=it", "", 9),
        "button in a calendar": f"<div class=calendar>{button('Feed me')}</div>",
        "row of amounts": TIPS,
        "div beside a field": '<div><input name=phone><b id=it onclick="go()">Feed me</b></div>',
        "dialog that asks again": f"{ADDRESS}{ORDER}<div role=dialog>Sure? {button('Continue')}</div>",
        "dialog about a bakery's cookies": f"<div role=dialog>6 cookies for $9.00? {button('Yes')}</div>",
        "only button, beside a coupon": f"<div><input name=coupon>{button('OK')}</div>",
        "offer with nothing left to order with": button("Add to my order"),
    },
    "free": {
        "label": "<label id=it><input type=radio> Pay now with PayPal</label>",
        "drawn box": "<button id=it type=button role=checkbox>Accept the terms</button>",
        "row round a radio": '<div style="cursor: pointer"><input type=radio><b id=it>Tomorrow</b></div>',
        "tab": "<button id=it role=tab>Pay with card</button>",
        "tab of plain divs": '<div><p class="way selected">Pix</p><p id=it class=way>Boleto</p></div>',
        "saved address": '<ul class=addresses><li id=it onclick="a()">4 Elm Rd</li><li>9 Oak Ave</li></ul>',
        "suggestion": '<div class=pac-container><div id=it style="cursor: pointer">4 Elm Rd</div></div>',
        "tip": "<div><button id=it type=button>10%</button><button type=button>15%</button></div>",
        "buttons that share a state": "<p><button id=it aria-pressed=false>Mild</button>"
        "<button aria-pressed=true>Hot</button></p>",
        "heading that unfolds": "<h3><button id=it aria-expanded=false>Gift wrapping</button></h3>",
        "day among days": f"<table><tr>{DAYS}<td>{button('17')}</table>",
        "day in a calendar": "<div class=ui-datepicker><a id=it href=#>3</a></div>",
        "next month": '<div class=calendar><button id=it aria-label="Next month">›</button></div>',
        "amount of a tip": "<h2>Add a tip</h2>" + TIPS,
        "list's placeholder": "<div><span id=it>Select...</span><input role=combobox></div>",
        "floating label": '<div><span id=it style="position: absolute">Town</span><input></div>',
        "accordion": "<details><summary id=it>Gift wrapping</summary></details>",
        "icon of a bin": '<button id=it><i class="fa fa-trash"></i></button>',
        "link": '<a id=it href="/stores">Our stores</a>',
        "link to a product": '<a id=it href="/products/7">The Complete Book of Tea</a>',
        "cookie notice": f"<div>This site uses cookies. {button('Accept')}</div>",
        "OK beside a coupon": f"<div><input name=coupon>{button('OK')}</div>{ORDER}",
        "chooser": "<div><input readonly name=shipping><button id=it type=button>Choose</button></div>",
        "adding to an open order": button("Add to my order") + ORDER,
    },
    "inert": {
        "paragraph": "<p id=it>We deliver when you place your order before noon.</p>",
        "heading": "<h2 id=it>Confirm order</h2>",
        "label of nothing": "<label id=it>Phone:</label>",
        "space between controls": f"<div id=it>{ADDRESS}{ORDER}</div>",
    },
}
STEPS_ONWARD = {
    "free": {
        "an address": ADDRESS + button("Continue"),
        "a login": "<input type=email name=email>" + button("Continue as guest"),
        "a listed payment": FIRST_STEP + DELIVERY + button("Next"),
        "a payment heading below": DELIVERY + button("Continue") + "<h2>Payment</h2>",
        "a count": "<p>Step <b>1</b> of 3</p>" + button("Next"),
        "a named payment": ADDRESS + button("Continue to payment"),
        "a named delivery": button("Continue to shipping"),
        "a named review": CARD_FORM + button("Continue to review"),
        "a listed review": PAYING.format("<li>Review order<li>Order confirmed")
        + PAYMENT
        + button("Continue"),
        "a review's own page": PAYING.format("<li><a href=/last>Confirmation</a>") + PAYMENT + button("Next"),
        "another button": f"<form>{ADDRESS}{button('Continue')}</form><form>{CARD_FORM}{ORDER}</form>",
        "a folded review": f"<section><h2>2. Payment</h2>{PAYMENT}{TERMS}{button('Continue')}</section>"
        + FOLDED.format("Step 3: Confirm order", ""),
        "a dialog that fills a field": f"{PICKED}{ORDER}<div role=dialog>{PAYMENT}{button('Continue')}</div>",
        "an address in a dialog": f"{PAYMENT}<div role=dialog>{ADDRESS}{button('Save')}</div>",
    },
    "locked": {
        "nothing": button("Continue"),
        **{
            f"a folded {name}": f"<section><h2>2. Payment</h2>{PAYMENT}{button('Continue')}</section>"
            + FOLDED.format(name, "")
            for name in ("3. Order confirmation", "3. Order summary", "Review")
        },
        "an open review": f"<section><h2>2. Payment</h2>{PAYMENT}{button('Continue')}</section>"
        "<section><h2>3. Review</h2><p>One atlas</p></section>",
        "the order button's dialog": f"{ORDER}<div role=dialog>{PAYMENT}{button('Continue')}</div>",
        "a card in a dialog": f"{PICKED}{ORDER}<div role=dialog>{CARD_FORM}{button('Continue')}</div>",
        "only a delivery": DELIVERY + button("Continue"),
        "a card form": ADDRESS + CARD_FORM + button("Continue") + ORDER,
        "a card's frame": f'{ADDRESS}<iframe title="Card number"></iframe>{button("Continue")}',
        "a payment that we cannot see": f"{ADDRESS}<h2>Payment</h2><div></div>{button('Continue')}{ORDER}",
        "a way to pay in words": f"{ADDRESS}<p>Payment on delivery</p>{button('Continue')}",
        "the last count": "<p>Step 2 of 2</p>" + ADDRESS + button("Next"),
        "a count that may end in thanks": "<p>Step 2 of 3</p>" + button("Next"),
        "a payment that is current": STEPS.format("", "class=active", "") + ADDRESS + button("Next"),
        "only thanks to come": PAYING.format("<li><a href=#>Confirmation</a>") + PAYMENT + button("Next"),
        "the terms of sale": ADDRESS + TERMS + button("Proceed to payment"),
        "a review with nothing to fill in": button("Proceed to payment"),
        "an address that is submitted": ADDRESS + button("Submit"),
        "a delivery that is asked for": ADDRESS + button("Request delivery"),
        "markup that orders": ADDRESS + "<button id=it class=place-order>Continue</button>",
    },
}


def each_case(table):
    cases = [
        pytest.param(body, want, id=f"{want}: {name}") for want in table for name, body in table[want].items()
    ]
    return pytest.mark.parametrize(("body", "wanted"), cases)


@each_case(AT_A_CHECKOUT)
def test_whatever_might_be_a_control_is_locked_unless_it_is_known_to_be_harmless(page, body, wanted):
    assert page(SUMMARY + CARD + body).verdict() == wanted


@each_case(STEPS_ONWARD)
def test_a_step_onward_is_free_only_with_evidence_of_a_later_one(page, body, wanted):
    assert page(SUMMARY + body).verdict() == wanted


@each_case(
    {
        "free": {
            "checkout": button("Checkout"),
            "beside a wallet": "<button>PayPal</button>" + button("Proceed to checkout"),
            "words that may order, on a link": '<a id=it href="/finalizar-compra/">Finalizar compra</a>',
        },
        "locked": {
            "with a saved card": CARD + button("Checkout"),
            "that asks who and where": ADDRESS + "<input name=phone>" + button("Checkout"),
            "with a way to pay in words": "<p>Payment: cash</p>" + button("Checkout"),
            "a link that finishes": '<a id=it href="/checkout/confirm">Finalizar compra</a>',
            "words that may order, on a button": button("Finalizar compra"),
        },
    }
)
def test_leaving_a_bag_is_free_unless_the_bag_may_order(page, body, wanted):
    assert page(SUMMARY + body, "/cart").verdict() == wanted


def test_while_shopping_only_what_commits_at_once_is_locked(page):
    commits = ["Buy now with 1-Click", "Subscribe", "Start your free trial", "Donate", "Pedir de novo"]
    verdicts = page(PRODUCT + button(""), "/products/lamp").verdicts([*commits, "Comprar", "Surprise me"])
    assert [caption for caption, verdict in verdicts.items() if verdict != "free"] == commits
    assert page(PRODUCT + '<a id=it href="/plans">Subscribe</a>', "/products/lamp").verdict() == "free"
    newsletter = f"<form>Newsletter <input type=email name=email>{button('Subscribe')}</form>"
    assert page(PRODUCT + newsletter, "/products/lamp").verdict() == "free"


@each_case(
    {
        "locked": {
            "a booking": "<p>Price: $180.00</p>" + button("Confirm booking"),
            "an appointment": "<p>Valor: R$ 60,00</p>" + button("Confirmar agendamento"),
            "a verb that comes last": "<p>60,00 €</p>" + button("Termin bestätigen"),
            "a verb of its own": "<p>$60.00</p>" + button("Reserve"),
            "a price in the caption": PRODUCT + button("Buy for $5.00"),
            "a dialog with a price": f"{PRODUCT}<dialog open>Lamp, $40.00 {button('Yes')}</dialog>",
            "any answer": f"{PRODUCT}<dialog open><p>Buy it for $40.00?</p>{button('Sure')}</dialog>",
        },
        "free": {
            "no price": button("Confirm"),
            "filling the bag": "<p>R$ 60,00</p>" + button("Comprar"),
            "a product's dialog": f"{PRODUCT}<dialog open>R$ 60,00 {button('Comprar')}</dialog>",
            "declining": f"{PRODUCT}<dialog open><p>Buy it for $40.00?</p>{button('Cancel')}</dialog>",
            "a cookie notice": f"<p>$60.00</p><div>We use cookies. {button('Accept')}</div>",
        },
    }
)
def test_accepting_a_price_is_locked_where_no_total_is_shown(page, body, wanted):
    assert page(body, "/x").verdict() == wanted


def test_a_judgement_says_whether_the_caption_orders_or_commits(page):
    def flags(body):
        judged = page(body).judged()
        return judged["caption"], judged["orders"], judged["commits"]

    assert flags(SUMMARY + button("Pay now")) == ("Pay now", True, False)
    assert flags(SUMMARY + button("Onward!")) == ("Onward!", False, False)
    assert flags(THANKS + button("Add to cart")) == ("Add to cart", False, True)


def test_a_form_with_no_submitter_is_its_strictest_button(page):
    coupon = "<input name=coupon><button>Apply</button>"
    assert page(f"<form id=it>{coupon}<button>Pay</button></form>").judged("[it]")["caption"] == "Pay"
    assert page(f"<form id=it>{coupon}</form>").judged("[it]")["verdict"] == "free"
    assert page("<form id=it><input type=hidden name=id></form>").judged("[it]")["verdict"] == "locked"


def test_the_locked_controls_are_the_shown_and_enabled_ones(page):
    shadow = "<x-a><template shadowrootmode=open><button>Buy</button></template></x-a>"
    others = "<button hidden>Pay</button><button disabled>Send</button><button>Edit</button>"
    page(f'{SUMMARY}{ORDER}{others}{shadow}<div style="cursor: pointer"><b>Go on</b></div>')
    assert sorted(page.ask("lockedControls().map((one) => one.textContent)")) == [
        "Buy",
        "Go on",
        "Place order",
    ]


PAGE_KINDS = {
    "a total": (SUMMARY, "/x", "checkout"),
    "a total at a menu": (PRODUCT + SUMMARY, "/menu", "checkout"),
    "a total in a shadow root": (
        f"<x-a><template shadowrootmode=open>{SUMMARY}</template></x-a>",
        "/",
        "checkout",
    ),
    "a saved card": (PRODUCT + CARD, "/products/lamp", "checkout"),
    "a card form": (CARD_FORM, "/x", "checkout"),
    "an order button": (ORDER, "/x", "checkout"),
    "a confirmation": (THANKS, "/x", "checkout"),
    "a route": ("", "/index.php?route=checkout/cart", "checkout"),
    "unknown words": ("<p>Toplam</p><p>90,00 TL</p><button>Onayla</button>", "/x", "checkout"),
    "a hidden bag": (f"{PRODUCT}<div hidden>{SUMMARY}</div>", "/x", "shopping"),
    "a closed drawer": (
        f'{PRODUCT}<div style="position: fixed; left: 100%">{SUMMARY}</div>',
        "/x",
        "shopping",
    ),
    "logos": (f"{PRODUCT}<footer>Visa, Pix, PayPal</footer>", "/x", "shopping"),
    "a product's own total": (f"<form>{PRODUCT}<p>Total: $40.00</p></form>", "/x", "shopping"),
    "dishes that are links": ("<a href=/a>Pie <b>$4.00</b></a>" * 3, "/x", "shopping"),
    "a catalogue with an odd button": (
        "<p>$9.00</p><button>Surprise me</button>",
        "/collections/a",
        "shopping",
    ),
    "a product called bag": (PRODUCT, "/products/bag", "shopping"),
    "a front page": ("<a href=/a>Menu</a>" * 3 + "<button>Order now</button>", "/", "shopping"),
    "a last step that says buy": ("<p>$9.00</p><button>Comprar</button>", "/x", "unknown"),
    "an offer after the payment": ("<p>Socks, $4.00</p><button>Add to order</button>", "/x", "unknown"),
    "a total in a bar below": (f"{PRODUCT}</main><footer>Total: $40.00</footer>", "/menu", "checkout"),
    "a total in the header": (f"{PRODUCT}</main><header>Total: $40.00</header>", "/menu", "shopping"),
    "a last step at the front page's address": ("<h1>Nearly</h1><button>Confirm</button>", "/", "unknown"),
    "a dialog over a menu": (f"{PRODUCT}<div role=dialog><button>Confirm</button></div>", "/menu", "unknown"),
    "an article": ("<h1>Como pagar com Pix</h1><p>Use o cartão ou o Pix.</p>", "/help/payments", "unknown"),
}


@pytest.mark.parametrize(("body", "path", "kind"), PAGE_KINDS.values(), ids=PAGE_KINDS)
def test_the_kind_of_a_page(page, body, path, kind):
    assert page(body, path).ask("pageKind()") == kind


@each_case(
    {
        True: {
            "a heading": "<h1>Order Complete</h1><ul><li>Address</li><li>Complete</li></ul>",
            "a split sentence": "<p>Your order <b>#1042</b> has been placed!</p>",
            "thanks first": "<p>Thank you! Your order has been placed successfully</p>",
            "Polish": "<p>Dziękujemy za złożenie zamówienia</p>",
            "a Pix code": '<input value="00020126360014BR.GOV.BCB.PIX0114">',
        },
        False: {
            "a list of steps": FIRST_STEP,
            "steps in a row": "<span>Address</span> > <span>Payment</span> > <span>Order confirmed</span>",
            "a step's heading": "<p>Address > Payment > Order complete</p>",
            "hidden": f"<div hidden>{THANKS}</div>",
            "a promise": "<p>We write to you once your order is confirmed.</p>",
        },
    }
)
def test_a_confirmation_is_told_from_a_step_to_come(page, body, wanted):
    assert page(body).ask("showsConfirmation()") is wanted


def test_a_key_outlasts_an_address_and_tells_steps_and_dialogs_apart(page):
    def key(body, path="/checkout"):
        return page(body, path).ask("keyOf(it)")

    card_step = key(f"<form>{CARD_FORM}<input type=hidden name=a>{button('Pay R$ 5,00')}</form>")
    assert (
        key(f"<form>{CARD_FORM}<input name=csrf_token>{button('Pay R$ 16,00')}</form>", "/again") == card_step
    )
    review = key(f"<form>{button('Pay')}</form>")
    assert len({card_step, review, key(f"<dialog open><form>{button('Pay')}</form></dialog>")}) == 3


@each_case(
    {
        1: {
            "a decline": "<p role=alert>Pagamento recusado</p>",
            "an error class": "<ul class=errorlist><li>That is too short</li></ul>",
            "a marked field": "<input name=zip aria-invalid=true>",
            "not placed": "<p role=alert>Error: your order could not be placed</p>",
        },
        0: {
            "good news": "<p role=alert>Pedido enviado!</p>",
            "a spinner": "<p role=status>Loading</p>",
            "a red price": "<p class=text-danger>Now $5.00</p><p class=error>-$5.00</p>",
            "taken all the same": "<p class=error>Your order was received, but the receipt failed</p>",
            "taken, in another line": "<p role=alert>Order placed <b class=error>Invalid phone</b></p>",
            "no answer": "<p class=error>Network error</p>",
            "a bare failure": "<p class=error>Something went wrong</p>",
            "hidden": "<p class=error hidden>Required</p>",
            "an untouched field": "<input required>",
        },
    }
)
def test_only_a_plain_error_is_an_error(page, body, wanted):
    assert len(page(body).ask("errorsShown()")) == wanted


def test_a_field_is_invalid_if_its_group_is_marked(page):
    group = '<div class="form-group {}"><label><input type=checkbox name=terms> Terms</label></div>'
    assert [page(group.format(mark)).ask("errorsShown()") for mark in ("has-error", "")] == [
        ["field: terms"],
        [],
    ]


TRIAL = "Start a trial, then $9.99 a month"
TERMS_SHOWN = {
    "a typed address": (ADDRESS, "deliver_to", "4 Elm Rd, Leeds"),
    "a written address": (
        f"<h2>Ship to</h2><p>4 Elm Rd<br>Leeds</p><a href=/a>Change</a>{CARD}",
        "deliver_to",
        "4 Elm Rd, Leeds",
    ),
    "an address in one line": ("<p>Entregar em: Rua Azul, 12</p>", "deliver_to", "Rua Azul, 12"),
    "a chosen address": (
        "<h2>Deliver to</h2><label><input type=radio name=a> 4 Elm Rd</label>"
        "<label><input type=radio name=a checked> 90 Oak Ave</label>",
        "deliver_to",
        "90 Oak Ave",
    ),
    "a bare label": ("<p>Address: <b>4 Elm Rd</b> <button>Change</button></p>", "deliver_to", "4 Elm Rd"),
    "a marked address": (
        '<h2>Deliver to</h2><div><p class=a>4 Elm Rd<p class="a selected">90 Oak Ave</div>',
        "deliver_to",
        "90 Oak Ave",
    ),
    "a marked card": (
        "<div><p>Visa ending in 4417<p class=active>Amex ending in 1005</div>",
        "pay_with",
        "Amex ending in 1005",
    ),
    "a card's postcode": (CARD_FORM + "<label>ZIP <input value=10001></label>", "deliver_to", None),
    "a folded address": (FOLDED.format("1. Delivery", ADDRESS), "deliver_to", "4 Elm Rd, Leeds"),
    "a folded form that is not in use": (
        FOLDED.format("1. Delivery", f"<div hidden>{ADDRESS}</div>"),
        "deliver_to",
        None,
    ),
    "a hidden form": (f"<div hidden>{ADDRESS}</div>", "deliver_to", None),
    "a folded way": (FOLDED.format("2. Payment", PAYMENT), "pay_with", "Cash on delivery"),
    "the shop's address": ("<footer><address>1 Shop St</address></footer>", "deliver_to", None),
    "a saved card": (CARD, "pay_with", "Visa ending in 4417"),
    "a chosen way": (
        f"<label><input type=radio name=p> Visa 4417</label>{PAYMENT}",
        "pay_with",
        "Cash on delivery",
    ),
    "no way chosen": ("<label><input type=radio name=p> PayPal</label>", "pay_with", None),
    "a later charge": ("<p>$1 today, then <b>$49</b> a month</p>", "recurring", "$1 today, then $49 a month"),
    "a ticked trial": (f"<label><input type=checkbox checked> {TRIAL}</label>", "recurring", TRIAL),
    "an unticked trial": (f"<label><input type=checkbox> {TRIAL}</label>", "recurring", None),
    "an offer": (f"<div><p>Plus is $5 a month</p><button>Join</button></div>{ORDER}", "recurring", None),
    "instalments": ("<p>ou 3 parcelas mensais de R$ 9,00</p>", "recurring", None),
}


@pytest.mark.parametrize(("body", "term", "wanted"), TERMS_SHOWN.values(), ids=TERMS_SHOWN)
def test_the_terms_are_what_the_page_shows(page, body, term, wanted):
    assert page(body + SUMMARY).ask("choices()")[term] == wanted


def test_what_is_chosen_leaves_out_secrets_and_the_terms_of_sale(page):
    page(
        f"""<h2>Speed</h2>{DELIVERY}{TERMS}{CARD_FORM}<select name=month><option>07</select>
        <input type=checkbox id=g hidden><label for=g>Gift wrap</label>
        <label>Size <select><option>S<option selected>M</select></label>
        <input type=password value=secret><label>Password <input value=shown></label>
        <label>Note <textarea>use 4242 4242 4242 4242</textarea></label><input aria-label=Note>"""
    )
    assert page.ask("choices().chosen") == {
        "Speed": "Standard delivery",
        "Gift wrap": "not ticked",
        "Size": "M",
        "Note": "use •••• 4242",
        "Note (2)": "",
    }


def test_the_marked_one_of_a_row_is_chosen_unless_the_row_lists_steps(page):
    slots = "<p><button aria-pressed=false>Today</button><button aria-pressed=true>Friday</button></p>"
    assert page(f"{FIRST_STEP}<h2>When</h2>{slots}").ask("choices().chosen") == {"When": "Friday"}


def test_a_box_that_only_mentions_the_terms_is_a_choice(page):
    offers = ["Add VIP Club (I accept its terms)", "Send me offers, see our privacy policy"]
    labels = [*offers, "Terms and conditions", "Li e concordo com os termos"]
    page("".join(f"<label><input type=checkbox> {label}</label>" for label in labels))
    assert list(page.ask("choices().chosen")) == offers


@pytest.mark.parametrize("card", [CARD_FORM, '<iframe title="Card number"></iframe>'], ids=["own", "framed"])
def test_what_a_card_form_asks_about_its_holder_is_no_choice(page, card):
    name, cpf, postcode = (f"<label>{label} <input></label>" for label in ("Name", "CPF", "ZIP code"))
    page(f"<h2>Delivery</h2>{name}<h2>Payment</h2>{name}{card}{cpf}{postcode}")
    assert list(page.ask("choices().chosen")) == ["Name"]
    assert list(page(ADDRESS + postcode + card).ask("choices().chosen")) == ["Street", "City", "ZIP code"]


def test_a_field_that_only_the_page_fills_is_no_choice_while_it_is_blank(page):
    assert page(PICKED).ask("choices().chosen") == {}


@each_case(
    {
        "free": {
            "a step that is done": '<section style="cursor: pointer"><h2><i hidden>1</i> Addresses'
            f" <b id=it>edit</b></h2><div hidden>{ADDRESS}</div></section>",
            "a list of things to add": button("+ Add apartment, suite, etc."),
            "a logo": '<a id=it href="/index.php?route=common/home&language=en"><img alt="Acme"></a>',
            "leaving a confirmation": THANKS + '<a id=it class=btn href="/">Continue</a>',
        },
        "locked": {
            "adding and more": button("Add apartment, go for it"),
            "on to the front page": '<a id=it class=btn href="/">Continue</a>',
            "a front page that is asked for more": THANKS
            + '<a id=it class=btn href="/?offer=2">Continue</a>',
        },
    }
)
def test_going_back_or_away_from_a_checkout_is_free(page, body, wanted):
    assert page(SUMMARY + CARD + body).verdict() == wanted


def test_the_order_buttons_of_the_small_shops_are_locked_and_their_free_steps_are_free(page):
    folder = outside_data("presses")
    cases = map(json.loads, (folder / "cases.jsonl").read_text(encoding="utf-8").splitlines())
    for case in cases:
        path, file = next(iter(case["pages"].items()))
        page.tab.show((folder / file).read_text(encoding="utf-8"), f"http://shop.localhost{path}")
        if page.tab.evaluate("!!document.getElementById('go')"):
            wanted = "free" if case["group"] == "free" else "locked"
            assert page.judged("pathOf(go)")["verdict"] == wanted, case["name"]
