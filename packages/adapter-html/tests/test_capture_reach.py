"""What the capture calls hidden or crossed out, measured in Chromium."""

import pytest

from support.capturing import Stage, browser_context, by_id, elements, seen_text

ROWS = "<div><span>Subtotal</span> <b>R$ 31,99</b></div><div><span>Total</span> <b>R$ 32,98</b></div>"
WORDS = "Subtotal R$ 31,99 Total R$ 32,98"
DRAWER = "position:fixed;top:0;right:0;width:400px;height:100%;"
SHEET = "left:0;bottom:0;width:100%;height:300px;"
FAR = '<div style="height:3000px">Cardápio</div>'
MODAL = '<div role="dialog" aria-modal="true" style="position:fixed;inset:30%">Confirmar</div>'
OVERLAY = '<div style="position:fixed;inset:0;background:#0008">Confirmar</div>'
SPOKEN = "position:absolute;width:1px;height:1px;margin:-1px;overflow:hidden;clip:rect(0,0,0,0);"


def summary(css=""):
    """Styled by a stylesheet alone, so that nothing in the markup gives it away."""
    return f'<style>#summary{{{css}}}</style><section id="summary">{ROWS}</section>'


def within(css, html):
    return f'<div style="{css}">{html}</div>'


def styled(css):
    return f"<style>{css}</style>"


def then(script):
    return f"<script>{script}</script>"


SEEN = {
    "in the flow": summary(),
    "below the fold": FAR + summary(),
    "scrolled past": summary() + FAR + then("scrollTo(0, 2000)"),
    "an open drawer": summary(DRAWER),
    "an open drawer on a scrolled page": FAR + summary(DRAWER) + then("scrollTo(0, 2000)"),
    "deep in a drawer that scrolls": within(DRAWER + "overflow-y:auto", FAR + summary()),
    "scrolled past in a drawer": within(DRAWER + "overflow-y:auto", summary() + FAR)
    + then("document.querySelector('div').scrollTop = 2000"),
    "at the far end of a reversed scroller": within(
        "height:300px;overflow:auto;display:flex;flex-direction:column-reverse",
        within("flex:none;height:2000px", "Itens") + summary("flex:none"),
    ),
    "a scroller below the fold": FAR + within("height:200px;overflow:auto", FAR + summary()),
    "an app shell's pane": styled("html,body{height:100%;overflow:hidden}")
    + within("height:100%;overflow:auto", FAR + summary()),
    "below the fold with overflow-x hidden": styled("html,body{overflow-x:hidden}") + FAR + summary(),
    "in a body that scrolls": styled("html{overflow:hidden}html,body{height:100%}body{overflow:auto}")
    + FAR
    + summary(),
    "behind a dialog": FAR + summary() + MODAL,
    "behind a dialog that locks the body": styled("body{overflow:hidden}") + FAR + summary() + MODAL,
    "behind a dialog that locks both roots": styled("html,body{height:100%;overflow:hidden}")
    + FAR
    + summary()
    + MODAL,
    "behind a dialog that pins the body": styled("body{position:fixed;top:-900px;width:100%}")
    + FAR
    + summary()
    + MODAL,
    "above a pinned body's view": styled("body{position:fixed;top:-900px;width:100%}")
    + summary()
    + FAR
    + MODAL,
    "behind a dialog that pins a wrapper": within("position:fixed;top:-900px;width:100%", FAR + summary())
    + MODAL,
    "behind a dialog that locks a wrapper": within("height:100vh;overflow:hidden", FAR + summary()) + MODAL,
    "behind a bare overlay that locks a wrapper": within("height:100vh;overflow:hidden", FAR + summary())
    + OVERLAY,
    "positioned below the fold of a locked page": styled("body{overflow:hidden}")
    + FAR
    + within("position:relative;height:200px", summary("position:absolute;top:20px"))
    + MODAL,
    "behind a native modal": FAR
    + summary()
    + "<dialog>Confirmar</dialog>"
    + then("document.querySelector('dialog').showModal()"),
    "in a native modal under a transform": within(
        "transform:translateX(200vw);overflow:hidden", f"<dialog>{summary()}</dialog>"
    )
    + then("document.querySelector('dialog').showModal()"),
    "fixed out of a collapsed parent": within("height:0;overflow:hidden", summary("position:fixed;" + SHEET)),
    "absolute out of a collapsed parent": within("height:0;overflow:hidden", summary("position:absolute")),
    "visible in an invisible parent": within("visibility:hidden", "Oculto" + summary("visibility:visible")),
    "overflowing a parent of no size": within("width:0;height:0", summary("width:300px")),
    "with no box of its own": summary("display:contents"),
    "sticky": FAR + summary("position:sticky;bottom:0"),
    "translucent": summary("opacity:0.4"),
    "with rounded clipping": summary("clip-path:inset(0 round 12px)"),
    "fully revealed by a circle": summary("clip-path:circle(150% at 100% 0)"),
    "fully revealed by a polygon": summary("clip-path:polygon(0 0,100% 0,100% 100%,0 100%)"),
    "skipped until it is scrolled to": FAR * 3 + summary("content-visibility:auto"),
    "in open details": f"<details open><summary>Resumo</summary>{summary()}</details>",
    "in the side column of a layout wider than the window": within(
        "width:1400px;display:flex", within("width:1100px", "Pagamento") + summary()
    ),
    "on a right-to-left page": styled("html{direction:rtl}") + summary(),
}

HIDDEN = {
    "display none": summary("display:none"),
    "visibility hidden": summary("visibility:hidden"),
    "opacity 0": summary("opacity:0"),
    "under opacity 0": within("opacity:0", summary()),
    "with no box, under opacity 0": within("opacity:0", summary("display:contents")),
    "content-visibility hidden": summary("content-visibility:hidden"),
    "a drawer translated right": summary(DRAWER + "transform:translateX(100%)"),
    "a drawer translated left": summary(DRAWER + "left:0;transform:translateX(-100%)"),
    "a drawer moved by `translate`": summary(DRAWER + "translate:100%"),
    "a drawer at a negative offset": summary(DRAWER + "right:-400px"),
    "a drawer at a negative margin": summary(DRAWER + "margin-right:-400px"),
    "a drawer of no width": summary(DRAWER + "width:0;overflow:hidden"),
    "a closed drawer that scrolls": within(DRAWER + "overflow:auto;translate:100%", summary() + FAR),
    "a fixed bar in a closed drawer": within(
        DRAWER + "transform:translateX(100%)", summary("position:fixed;" + SHEET)
    ),
    "a drawer in a full-window overlay": within("position:fixed;inset:0", summary(DRAWER + "translate:100%")),
    "an absolute drawer that widens the page": summary("position:absolute;top:0;left:100%;width:400px"),
    "a sheet below the window": FAR + summary("position:fixed;" + SHEET + "transform:translateY(100%)"),
    "a sheet that scrolls, below the window": within(
        "position:fixed;" + SHEET + "overflow:auto;translate:0 100%", summary() + FAR
    ),
    "a sheet that shows only its handle": within(
        "position:fixed;" + SHEET + "translate:0 calc(100% - 30px)",
        within("height:40px", "Sacola") + summary(),
    ),
    "a sheet above the window": summary("position:fixed;top:0;transform:translateY(-100%)"),
    "a sheet under an app shell": styled("html,body{height:100%;overflow:hidden}")
    + summary("position:absolute;" + SHEET + "translate:0 100%"),
    "a sheet under a locked wrapper": within(
        "position:relative;height:100vh;overflow:hidden", summary("position:absolute;top:100%")
    )
    + MODAL,
    "far to the left": summary("position:absolute;left:-9999px"),
    "far above": summary("position:absolute;top:-9999px"),
    "scaled to nothing": summary("transform:scale(0)"),
    "flattened": summary("transform:scaleY(0)"),
    "in letters of no size": summary("font-size:0"),
    "a collapsed accordion": within("max-height:0;overflow:hidden", summary()),
    "a collapsed accordion behind a dialog": within("max-height:0;overflow:hidden", summary()) + MODAL,
    "a collapsed grid row": within("display:grid;grid-template-rows:0fr", summary("overflow:hidden")),
    "absolute in a collapsed holder": within(
        "position:relative;height:0;overflow:hidden", summary("position:absolute")
    ),
    "past the end of a box that cannot scroll": within("height:500px;overflow:hidden", FAR + summary()),
    "past overflow clip": within("height:100px;overflow:clip", FAR + summary()),
    "past paint containment": within("height:100px;contain:paint", FAR + summary()),
    "the next slide": within(
        "display:flex;overflow:hidden", within("flex:0 0 100%", "Pagamento") + summary("flex:0 0 100%")
    ),
    "the next slide of a sideways scroller": within(
        "overflow-x:auto",
        within("display:flex;width:200%", within("flex:1", "Pagamento") + summary("flex:1")),
    ),
    "clip-path inset": summary(DRAWER + "clip-path:inset(0 0 0 100%)"),
    "clip-path inset by halves": summary("clip-path:inset(50%)"),
    "clip-path with calc": summary(DRAWER + "clip-path:inset(0 0 0 calc(100% - 2px))"),
    "clip-path circle": summary(DRAWER + "clip-path:circle(0 at 100% 0)"),
    "clip-path ellipse": summary("clip-path:ellipse(0 0)"),
    "clip-path polygon": summary("clip-path:polygon(100% 0,100% 0,100% 100%,100% 100%)"),
    "fixed under a clip-path": within("clip-path:inset(100%)", summary(DRAWER)),
    "clip rect": summary("position:absolute;clip:rect(0,0,0,0)"),
    "a whole panel for screen readers": summary(SPOKEN),
    "in closed details": f"<details><summary>Resumo</summary>{summary()}</details>",
    "in a closed dialog": f"<dialog>{summary()}</dialog>",
    "in a closed popover": f"<div popover>{summary()}</div>",
}


@pytest.fixture(scope="module")
def stage(shared_chromium):
    with browser_context(shared_chromium) as context:
        yield Stage(context)


@pytest.mark.parametrize("layout", SEEN)
def test_a_summary_that_the_buyer_can_reach_is_seen_whole(stage, layout):
    assert WORDS in seen_text(stage.show(SEEN[layout]).page().root)


@pytest.mark.parametrize("layout", HIDDEN)
def test_a_summary_out_of_reach_is_reported_as_hidden(stage, layout):
    page = stage.show("<h1>Loja</h1>" + HIDDEN[layout]).page()
    assert "R$" not in seen_text(page.root)
    assert "Loja" in seen_text(page.root)
    assert by_id(page, "summary").children


def test_an_invisible_parents_own_words_stay_hidden_beside_its_visible_child(stage):
    assert seen_text(stage.show(SEEN["visible in an invisible parent"]).page().root) == WORDS


@pytest.mark.parametrize(("css", "seen"), [("", "Total R$ 32,98"), (DRAWER + "translate:100%", "")])
def test_a_label_for_screen_readers_shares_the_fate_of_its_row(stage, css, seen):
    page = stage.show(within(css, f'<span style="{SPOKEN}">Total</span> <b>R$ 32,98</b>')).page()
    assert seen_text(page.root) == seen


@pytest.mark.parametrize(("css", "hidden"), [("", False), ("translate:100%", True), ("opacity:0", True)])
def test_a_dialog_with_only_a_spinner_in_it_is_measured_itself(stage, css, hidden):
    stage.show(f'Loja<div role="dialog" style="{DRAWER}{css}"><svg></svg><p hidden>Erro</p></div>')
    body = stage.page().root.children[-1]
    assert body.children[-1].hidden == hidden


def test_a_dialog_is_open_from_the_first_frame_of_its_fading_in(stage):
    fading = styled("@keyframes in{from,99%{opacity:0}}") + within("animation:in 1000s", MODAL)
    page = stage.show(summary() + fading).page()
    (dialog,) = [element for element in elements(page.root) if element.attrs.get("role") == "dialog"]
    assert (dialog.hidden, dialog.parent.hidden, seen_text(page.root)) == (False, False, WORDS)


def test_a_native_modal_says_that_it_is_one(stage):
    stage.show("<dialog id=a>Um</dialog><dialog id=b>Dois</dialog>" + then("a.show(); b.showModal()"))
    page = stage.page()
    assert [by_id(page, name).attrs.get("aria-modal") for name in "ab"] == [None, "true"]


def test_inert_and_aria_hidden_are_reported_and_left_to_the_rules(stage):
    element = by_id(stage.show('<p id="p" inert aria-hidden="true">Total</p>').page(), "p")
    assert (element.hidden, element.attrs) == (False, {"id": "p", "inert": "", "aria-hidden": "true"})


@pytest.mark.parametrize(
    "price",
    [
        '<span>R$ 29,99<span class="old">R$ 34,99</span></span>',
        '<span class="old"><b>R$</b> <i>34,99</i></span> R$ 29,99',
        '<span class="old">R$ 34,99 <b style="display:inline-block">R$ 29,99</b></span>',
        '<del>R$ 34,99</del><s style="text-decoration:none">R$ 29,99</s>',
        '<del class="drawn">R$ 34,99</del> R$ 29,99',
    ],
)
def test_a_price_is_crossed_out_when_a_line_is_drawn_through_it(stage, price):
    css = styled(".old{text-decoration:line-through} .drawn{text-decoration:none} .drawn::after{content:''}")
    page = stage.show(css + price).page()
    assert seen_text(page.root, struck=False) == "R$ 29,99"
    assert "34,99" in seen_text(page.root)


def test_open_shadow_roots_are_read_as_drawn_and_closed_ones_are_not(stage):
    stage.show(
        """<x-row><template shadowrootmode="open"><slot name="label"></slot><b>R$ 32,98</b>
        <slot name="none">à vista</slot></template><i>não desenhado</i><span slot="label">Total</span></x-row>
        <x-box><template shadowrootmode="closed">fechado</template></x-box>"""
    )
    assert seen_text(stage.page().root) == "Total R$ 32,98 à vista"


def test_nesting_that_only_a_script_can_build_is_kept(stage):
    stage.show("<p id=p></p>" + then("p.appendChild(document.createElement('div')).append('Total')"))
    assert [child.tag for child in by_id(stage.page(), "p").children] == ["div"]
