"""When the capture script captures again. The page's timers are the test's, so no test waits for time."""

import pytest

from support.capturing import Stage, browser_context, by_id, seen_text
from upay3food_html import parse_capture

PAGE = """<style>.gone, [data-state=closed], [aria-expanded=false] {display: none}</style>
    <p id="total">Total R$ 32,98</p><input id="note">
    <input id="qty" value="1"><input id="pickup" type="radio">
    <div id="host"><template shadowrootmode="open"><b>Taxa R$ 0,99</b></template></div>"""
# `pass(ms)` fires the timers that fall due, and returns once the captures that they began have ended.
START = """async () => {
    const clock = {now: 0, timers: new Map(), ids: 0, slices: 0};
    performance.now = () => clock.now;
    window.setTimeout = (run, wait) => {
        clock.timers.set(++clock.ids, {run, at: clock.now + wait});
        return clock.ids;
    };
    window.clearTimeout = (id) => clock.timers.delete(id);
    window.pass = async (ms) => {
        await null;
        clock.now += ms;
        for (const [id, {run, at}] of [...clock.timers]) {
            if (at <= clock.now && clock.timers.delete(id)) await run();
        }
    };
    window.pending = () => clock.timers.size;
    window.sent = [];
    await new Promise((first) => {
        window.stopWatching = upay3foodCapture.watch((capture) => first(sent.push(capture)));
    });
}"""


@pytest.fixture(scope="module")
def stage(shared_chromium):
    with browser_context(shared_chromium) as context:
        yield Stage(context)


@pytest.fixture
def tab(stage):
    stage.show(PAGE).tab.evaluate(START)
    return stage.tab


def sent_after(tab, milliseconds):
    tab.evaluate("(ms) => pass(ms)", milliseconds)
    return [parse_capture(capture) for capture in tab.evaluate("sent.splice(0)")]


def test_each_change_of_a_price_is_told_at_once_even_while_a_capture_is_due(tab):
    told = []
    tab.evaluate("window.repriced = 0; void upay3foodCapture.watch(() => {}, () => repriced++)")
    for change in ("total.id = 'total'", *(f"total.textContent = 'R$ {n},00'" for n in (40, 50))):
        tab.evaluate(change)
        told.append(tab.evaluate("repriced"))
    assert told == [0, 1, 2]


def test_an_idle_page_is_sent_once_and_leaves_no_timer_running(tab):
    (first,) = sent_after(tab, 0)
    assert seen_text(first.root) == "Total R$ 32,98 Taxa R$ 0,99"
    assert tab.evaluate("pending()") == 0
    assert sent_after(tab, 60_000) == []


@pytest.mark.parametrize(
    ("change", "then_seen"),
    [
        ("total.firstChild.data = 'Total R$ 40,00'", "Total R$ 40,00 Taxa R$ 0,99"),
        ("total.remove()", "Taxa R$ 0,99"),
        ("total.className = 'gone'", "Taxa R$ 0,99"),
        ("total.style.opacity = 0", "Taxa R$ 0,99"),
        ("total.hidden = true", "Taxa R$ 0,99"),
        ("total.ariaExpanded = false", "Taxa R$ 0,99"),
        ("total.dataset.state = 'closed'", "Taxa R$ 0,99"),
        ("host.shadowRoot.firstChild.textContent = 'Taxa R$ 1,99'", "Total R$ 32,98 Taxa R$ 1,99"),
    ],
)
def test_a_change_is_sent_after_400_quiet_milliseconds(tab, change, then_seen):
    sent_after(tab, 0)
    tab.evaluate(change)
    assert sent_after(tab, 399) == []
    assert [seen_text(page.root) for page in sent_after(tab, 1)] == [then_seen]


def test_a_page_that_keeps_changing_is_sent_within_two_seconds(tab):
    sent_after(tab, 0)
    counts = []
    for tick in range(8):
        tab.evaluate(f"total.textContent = 'Total {tick}'")
        counts.append(len(sent_after(tab, 250)))
    assert counts == [0, 0, 0, 0, 0, 0, 0, 1]


def test_a_new_route_is_sent_although_nothing_else_changed(tab):
    sent_after(tab, 0)
    tab.evaluate("history.pushState(null, '', '/pedido/finalizar')")
    assert [page.url.rpartition("/")[2] for page in sent_after(tab, 400)] == ["finalizar"]


def test_a_counter_and_a_radio_option_are_sent_although_they_mutate_nothing(tab):
    sent_after(tab, 0)
    tab.fill("#qty", "3")
    assert [by_id(page, "qty").attrs["value"] for page in sent_after(tab, 400)] == ["3"]
    tab.check("#pickup")
    assert ["checked" in by_id(page, "pickup").attrs for page in sent_after(tab, 400)] == [True]


def test_a_slow_drawer_is_sent_again_when_its_transition_ends(tab):
    tab.evaluate("total.style.cssText = 'position:fixed; transition:translate 1000s'; total.offsetLeft")
    tab.evaluate("total.style.translate = '200vw'")
    assert "Total" in seen_text(sent_after(tab, 400)[-1].root)
    tab.evaluate(
        "new Promise((ended) => { total.ontransitionend = ended; total.getAnimations()[0].finish() })"
    )
    assert [seen_text(page.root) for page in sent_after(tab, 400)] == ["Taxa R$ 0,99"]


def test_a_change_that_alters_nothing_reported_sends_nothing(tab):
    sent_after(tab, 0)
    tab.fill("#note", "sem")
    assert len(sent_after(tab, 400)) == 1
    tab.fill("#note", "sem cebola")
    tab.evaluate("total.style.marginLeft = '50px'")
    tab.evaluate("total.style.color = 'red'; total.dataset.tick = 1; total.textContent = total.textContent")
    assert tab.evaluate("pending()") == 1
    assert sent_after(tab, 400) == []


def test_the_badge_is_neither_captured_nor_a_change(stage, tab):
    tab.evaluate("""() => {
        const badge = document.documentElement.appendChild(document.createElement('upay3food-agent-badge'));
        badge.attachShadow({mode: 'open'}).append('Total validado');
        badge.hidden = false;
        badge.style.top = 0;
    }""")
    assert tab.evaluate("pending()") == 0
    assert "validado" not in stage.capture()


def test_nothing_is_sent_after_stopping(tab):
    sent_after(tab, 0)
    tab.evaluate("total.remove()")
    tab.evaluate("window.stopWatching(); host.remove(); history.pushState(null, '', '/depois')")
    assert sent_after(tab, 2000) == []


# Every look at the clock finds the slice spent, and the page does something in each of its own turns.
IN_SLICES = """async (eachTurn) => {
    let [now, turns, done] = [0, 0, false];
    performance.now = () => (now += 100);
    const {port1, port2} = new MessageChannel();
    port1.onmessage = () => {
        if (done) return;
        new Function('turn', eachTurn)(++turns);
        port2.postMessage(null);
    };
    port2.postMessage(null);
    const capture = await upay3foodCapture.inSlices();
    done = true;
    return {capture, turns};
}"""
PRICES = "<p><i>R$</i><b>0</b></p>" * 300
REPRICE = "for (const price of document.querySelectorAll('b')) price.firstChild.data = turn"


@pytest.mark.parametrize("each_turn", ["", "scrollBy(0, 300); pane.scrollBy(0, 300)"])
def test_a_capture_in_slices_lets_the_page_run_and_equals_one_taken_at_once(stage, each_turn):
    stage.show(f'{PRICES}<div id="pane" style="height:200px;overflow:auto">{PRICES}</div>{PRICES}')
    taken = stage.tab.evaluate(IN_SLICES, each_turn)
    assert taken["turns"] > 20
    assert taken["capture"].partition('"url"')[2] == stage.capture().partition('"url"')[2]


def test_a_countdown_does_not_force_a_capture_into_one_long_task(stage):
    stage.show(f'<time id="clock"></time>{PRICES}')
    assert stage.tab.evaluate(IN_SLICES, "clock.textContent = `09:${turn}`")["turns"] > 20


@pytest.mark.parametrize("each_turn", [f"if (turn === 5) {REPRICE}", REPRICE])
def test_a_capture_in_slices_never_mixes_old_prices_with_new(stage, each_turn):
    taken = stage.show(PRICES).tab.evaluate(IN_SLICES, each_turn)
    prices = seen_text(parse_capture(taken["capture"]).root).split()[1::2]
    assert len(prices) == 300
    assert len(set(prices)) == 1
    assert prices[0] != "0"
