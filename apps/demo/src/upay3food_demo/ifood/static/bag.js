/** The bag belongs to its tab, so that two tabs can hold two orders. */

export const shops = await (await fetch("/api/shops")).json();
export const COUPON_CENTS = 500;

const empty = () => ({ shopId: null, lines: [], coupon: false });

/** @param {string} key */
export const recall = (key) => JSON.parse(sessionStorage.getItem(key) ?? "null");

/** @param {string} key @param {unknown} value */
export const remember = (key, value) => sessionStorage.setItem(key, JSON.stringify(value));

/** @param {(bag: ReturnType<typeof empty>) => void} change */
function update(change) {
  const bag = recall("bag") ?? empty();
  change(bag);
  remember("bag", bag.lines.length ? bag : empty());
}

/** An item from another shop starts a new bag. */
export function addLine(shop, line) {
  update((bag) => {
    if (bag.shopId !== shop.id) Object.assign(bag, empty(), { shopId: shop.id });
    bag.lines.push(line);
  });
}

/** @param {number} index @param {number} by */
export function changeQuantity(index, by) {
  update((bag) => {
    bag.lines[index].quantity += by;
    bag.lines = bag.lines.filter((line) => line.quantity > 0);
  });
}

/** @param {boolean} used */
export function useCoupon(used) {
  update((bag) => Object.assign(bag, { coupon: used }));
}

export function emptyBag() {
  remember("bag", empty());
}

/** The bag with its sums; null when it is empty. */
export function currentOrder() {
  const { shopId, lines, coupon } = recall("bag") ?? empty();
  const shop = shops.find(({ id }) => id === shopId);
  if (!shop) return null;
  const subtotal = lines.reduce((sum, line) => sum + line.cents * line.quantity, 0);
  const discount = coupon ? COUPON_CENTS : 0;
  const total = subtotal + shop.delivery_fee_cents + shop.service_fee_cents - discount;
  return { shop, lines, subtotal, discount, total };
}
