/** What the relay answers. Only the type checker reads this. */

/**
 * @typedef {object} Receipt
 * @property {"accepted" | "rejected" | "not_seen"} verdict
 * @property {string | null} order_number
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
 * @typedef {Currency & {cents: number}} Amount
 *
 * @typedef {object} Pix
 * @property {string | null} payee
 * @property {number | null} amount_cents
 * @property {boolean} recurring
 * @property {string} until
 * @property {string | null} code
 * @property {string | null} qr
 *
 * @typedef {"asked" | "approved" | "denied" | "expired" | "cancelled" | "ordered" | "unknown"} State
 * @typedef {"unapproved" | "sending" | "bank_waiting" | "card_sent" | "declined" | "unconfirmed"} OrderStanding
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
 * @property {State} state
 * @property {State | OrderStanding | "pix_to_pay" | "pix_unconfirmed" | "paid"} standing
 * @property {string} shop_name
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
 * @property {Amount | null} confirmed
 * @property {Amount | null} spent
 * @property {boolean | null} said_paid
 * @property {boolean} is_withdrawn
 * @property {boolean} is_replaced
 * @property {boolean} can_withdraw
 * @property {boolean} can_undo
 * @property {string} order_sent
 * @property {string} card_sent
 * @property {number | null} card_status
 * @property {boolean} has_picture
 * @property {boolean} has_pix
 * @property {Pix | null} pix
 * @property {string} asked_at
 * @property {string} expires_at
 * @typedef {PurchaseFacts & Currency} Purchase
 *
 * @typedef {Currency & {shops: string[], utc_offset_minutes: number} & Record<`${"up_to" | "day" | "month"}_cents`, number | null>} Rules
 *
 * @typedef {object} Overview
 * @property {number} revision
 * @property {boolean} paused
 * @property {Purchase[]} purchases
 * @property {Purchase[]} earlier
 * @property {boolean} has_more
 * @property {Rules} rules
 * @property {{day_cents: number, month_cents: number}} spent
 */

export {};
