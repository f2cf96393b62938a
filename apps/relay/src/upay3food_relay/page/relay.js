/** The relay's routes, and the login that opens them. */

/**
 * @typedef {object} Receipt
 * @property {"accepted" | "rejected" | "not_seen"} verdict
 * @property {string | null} order_number
 * @property {number | null} confirmed_total_cents
 * @property {string | null} confirmed_currency
 * @property {boolean | null} total_differs
 *
 * @typedef {object} Quote
 * @property {{title: string, quantity: number, line_total_cents: number, options?: string[]}[]} items
 * @property {{label: string, cents: number | null}[]} other_fees
 * @property {number | null} subtotal_cents
 * @property {number | null} delivery_fee_cents
 * @property {number | null} service_fee_cents
 * @property {number | null} discount_cents
 *
 * @typedef {{currency: string, minor_digits: number}} Currency
 * @typedef {{payee: string | null, amount_cents: number | null, code: string | null, qr: string | null}} Pix
 *
 * @typedef {object} Change
 * @property {"total" | "deliver_to" | "pay_with" | "recurring" | "chosen" | "options"} what
 * @property {string} name Of the field or the item, if it is of one.
 * @property {string | null} before
 * @property {string} after
 *
 * @typedef {object} PurchaseFacts Its currency is null with its total.
 * @property {"question" | "authorization" | "unapproved_order"} kind
 * @property {string} purchase_id
 * @property {"asked" | "approved" | "denied" | "expired" | "cancelled" | "ordered" | "unknown"} state
 * @property {string} merchant
 * @property {number | null} total_cents
 * @property {"itemised" | "summed" | "stated" | "none"} proof
 * @property {Quote | null} quote
 * @property {string[]} amounts
 * @property {string | null} currency_seen
 * @property {string[]} reasons
 * @property {string} caption
 * @property {Record<"deliver_to" | "pay_with" | "recurring", string | null>} terms
 * @property {Record<string, string>} chosen
 * @property {Change[]} changes
 * @property {string} note
 * @property {{count: number, cheapest_cents: number} | null} other_prices
 * @property {string[]} waits_because
 * @property {string | null} earlier_id
 * @property {"owner" | "rule" | null} approved_by
 * @property {{profile_id: string, digest: string, ending: string} | null} new_account
 * @property {Receipt | null} receipt
 * @property {number} confirmed_minor_digits
 * @property {string} order_sent
 * @property {string} card_sent
 * @property {number | null} card_status
 * @property {boolean} bank_is_waiting
 * @property {boolean} has_picture
 * @property {boolean} has_pix
 * @property {Pix | null} [pix]
 * @property {string} asked_at
 * @property {string} changed_at
 * @property {string} expires_at
 * @typedef {PurchaseFacts & Currency} Purchase
 *
 * @typedef {Currency & {shops: string[]} & Record<`${"up_to" | "day" | "month"}_cents`, number | null>} Rules
 *
 * @typedef {object} Overview
 * @property {number} revision
 * @property {string} now
 * @property {Purchase[]} purchases
 * @property {Purchase[]} earlier
 * @property {boolean} has_more
 * @property {Rules} rules
 * @property {{day_cents: number, month_cents: number}} spent
 */

export class Refusal extends Error {
  /** @param {number} status @param {{error?: string, reason?: string}} answer */
  constructor(status, answer) {
    super(answer.error);
    this.status = status;
    this.reason = answer.reason;
  }
}

export const isLoggedIn = () => localStorage.getItem("login") !== null;
export const logOut = () => localStorage.removeItem("login");

/** @param {string} key */
export async function logIn(key) {
  const answer = await call("/v1/logins", { method: "POST", headers: { "x-api-key": key } });
  localStorage.setItem("login", (await answer.json()).login);
}

/** @param {string} path @param {RequestInit} options */
export async function call(path, options = {}) {
  const headers = { "x-login": localStorage.getItem("login") ?? "" };
  const answer = await fetch(path, { headers, ...options });
  if (!answer.ok) throw new Refusal(answer.status, await answer.json());
  return answer;
}

/** @param {string} method @param {string} path @param {object} body */
export const send = (method, path, body) => call(path, { method, body: JSON.stringify(body) });
