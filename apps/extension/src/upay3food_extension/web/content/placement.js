// Where the badge may stand: never over the order button, and over no other button if that can be helped.

globalThis.upay3foodPlacement = (() => {
  const MARGIN = 16;
  const BELOW_HEADER = 96;
  const ORDER_WORDS = /pedido|pagamento|pagar|finalizar|confirmar|adicionar|copiar|order|pay|checkout/i;
  const CONTROLS = "button, a, [role=button], input[type=submit], input[type=button]";

  /** @typedef {{left: number, top: number}} Spot */

  /**
   * The first free spot for a box of this size, or null where every spot would cover an order button.
   * @param {number} width
   * @param {number} height
   * @returns {Spot | null}
   */
  return (width, height) => {
    const { orderButtons, otherButtons } = buttonsOnScreen();
    /** @type {(spot: Spot, boxes: DOMRect[]) => boolean} */
    const isClear = ({ left, top }, boxes) =>
      boxes.every(
        (box) =>
          box.right <= left || box.left >= left + width || box.bottom <= top || box.top >= top + height,
      );
    const allowed = spots(width, height).filter((spot) => isClear(spot, orderButtons));
    return allowed.find((spot) => isClear(spot, otherButtons)) ?? allowed[0] ?? null;
  };

  /**
   * The left edge comes first, as iFood's bag opens on the right.
   * @param {number} width
   * @param {number} height
   */
  function spots(width, height) {
    const bottom = innerHeight - height - MARGIN;
    const right = Math.max(MARGIN, innerWidth - width - 2 * MARGIN);
    const tops = [bottom, BELOW_HEADER, Math.round(bottom / 2), MARGIN];
    return [MARGIN, right].flatMap((left) => tops.map((top) => ({ left, top })));
  }

  function buttonsOnScreen() {
    const [orderButtons, otherButtons] = /** @type {[DOMRect[], DOMRect[]]} */ ([[], []]);
    for (const control of document.querySelectorAll(CONTROLS)) {
      const label = control instanceof HTMLInputElement ? control.value : control.textContent;
      const orders = label.length < 80 && ORDER_WORDS.test(label);
      if (orders) orderButtons.push(control.getBoundingClientRect());
      else if (control.localName !== "a") otherButtons.push(control.getBoundingClientRect());
    }
    return { orderButtons, otherButtons };
  }
})();
