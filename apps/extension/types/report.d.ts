// The domain's results as the host sends them: only the keys that the extension shows.

export type Merchant = { id: string; name: string | null; city: string | null };
export type ItemLine = { title: string; quantity: number; line_total_cents: number };
export type Size = { text: string; approximate: boolean };
export type Per = "litre" | "kilogram" | "slice" | "piece" | "area" | "marmita";

/** Which figures a reason has depends on its code. */
export type Reason = {
  code: string;
  field: string;
  label?: string;
  computed_cents: number;
  total_cents: number;
  items_cents: number;
  subtotal_cents: number;
  totals_cents: number[];
  amounts_cents: number[];
  currencies: string[];
  amount_cents: number;
  language: string;
};

export type Quote = {
  valid: boolean;
  proof: "itemised" | "summed" | "stated" | "none";
  reason_details: Reason[];
  currency: string;
  subtotal_cents: number | null;
  delivery_fee_cents: number | null;
  service_fee_cents: number | null;
  other_fees: { label: string; cents: number | null }[];
  discount_cents: number | null;
  total_cents: number | null;
  assumed: string[];
  recurring?: string;
  items: ItemLine[];
};

export type Observation = {
  id: string;
  merchant: Merchant | null;
  observed_at: string;
  ordered_at: string | null;
  currency: string;
  total_cents: number;
  items: ItemLine[];
};

export type SeenTotal = {
  merchant: Merchant | null;
  total_cents: number;
  currency: string;
  observed_at: string;
  used_coupon: boolean;
  other_options: boolean;
};

export type Breakdown = {
  currency: string;
  total_cents: number;
  food_cents: number;
  fees_cents: number;
  discount_cents: number;
  fees_percent: number;
  fees_discount_cents: number;
  is_food: boolean;
};

export type Spending = Breakdown & {
  orders: number;
  delivery_cents: number;
  service_cents: number;
  other_fees_cents: number;
  unsplit_orders: number;
};

export type MonthlySpending = Spending & { month: string };
export type ShopSpending = Spending & { merchant: Merchant | null; shops: number };
export type PastOrder = Omit<Observation, "observed_at"> & { ordered_at: string };
export type Recorded = Observation & { cancelled: boolean };
export type Records = { count: number; records: Recorded[] };

export type LineComparison = {
  title: string;
  currency: string;
  price_cents: number;
  other_title: string;
  other_price_cents: number;
  from_price: boolean;
  difference_cents: number;
  merchant: Merchant | null;
  seen_at: string;
  approximate: boolean;
};

export type PricePoint = { seen_at: string; price_cents: number };

export type ItemHistory = {
  merchant: Merchant;
  title: string;
  currency: string;
  price_cents: number;
  original_price_cents: number | null;
  original_seen: boolean;
  earlier: PricePoint | null;
  points: PricePoint[];
};

export type Comparison = {
  verdict: "cheapest" | "above_cheapest" | "no_comparables" | "not_comparable" | "under_minimum";
  top_up_cents: number;
  count: number;
  difference_cents: number | null;
  median_total_cents: number | null;
  cheapest_used_coupon: boolean;
  cheapest_other: SeenTotal | null;
  others: SeenTotal[];
  approximate: boolean;
  days: number;
  tied: boolean;
  saving_cents: number;
  may_differ: string[];
};

export type BasketHistory = {
  merchant: Merchant | null;
  items: ItemLine[];
  currency: string;
  count: number;
  lowest_cents: number;
  median_cents: number;
  latest_cents: number;
  new_low: boolean;
  previous: SeenTotal | null;
  points: SeenTotal[];
};

export type EstimatedOrder = {
  merchant: Merchant;
  currency: string;
  items_cents: number;
  top_up_cents: number;
  delivery_fee_cents: number | null;
  service_fee_cents: number | null;
  estimated_total_cents: number;
  unknown: string[];
  delivery_minutes: number[] | null;
  seen_at: string;
};

export type EstimatedLine = {
  title: string;
  quantity: number;
  price_cents: number;
  from_price: boolean;
  by_weight: boolean;
  url: string | null;
};
export type Estimate = EstimatedOrder & { lines: EstimatedLine[] };

export type Offer = Estimate &
  EstimatedLine & {
    approximate: boolean;
    size: Size | null;
    unit_price_cents: number | null;
    per: Per | null;
    why: string[];
  };

export type BestBuy = {
  outcome: "found" | "nearest_size" | "over_budget" | "no_match" | "no_single_shop" | "no_menus";
  wish: { per: Per | null; budget_cents: number | null };
  city_name: string | null;
  other_city_names: string[];
  closed: number;
  menus_seen: number;
  offers: Offer[];
  best_per_unit: Offer | null;
  over_budget: Offer | null;
};

export type RankedItem = {
  place: number;
  title: string;
  price_cents: number;
  from_price: boolean;
  by_weight: boolean;
  size: Size;
  unit_price_cents: number;
  url: string | null;
};

export type RankedKind = {
  label: string;
  form: "single" | "tub" | "combo";
  per: Per;
  approximate: boolean;
  items: RankedItem[];
};

export type MenuRanking = {
  currency: string;
  groups: RankedKind[];
  unsized: number;
  sold_out: number;
  closed: boolean;
  delivery_minutes: number[] | null;
  delivery_fee_cents: number | null;
  minimum_order_cents: number | null;
};

export type DishPlace = {
  title: string;
  currency: string;
  price_cents: number | null;
  from_price: boolean;
  by_weight: boolean;
  size: Size | null;
  unit_price_cents: number | null;
  place: number | null;
  of: number | null;
  group: RankedKind | null;
};

export type PixCheck = {
  valid: boolean;
  reason: string | null;
  kind: string | null;
  recurring: boolean;
  payee: string | null;
  city: string | null;
  amount_cents: number | null;
  verdict: "same" | "different" | "not_stated" | "no_checkout" | "invalid";
  expected_cents: number | null;
  checkout: SeenTotal | null;
  no_checkout_because: string | null;
};

export type Report = {
  context: string;
  signals: string[];
  merchant: Merchant | null;
  quote: Quote | null;
  recorded: boolean;
  superseded: boolean;
  new_low: boolean;
  observation: Observation | null;
  breakdown: Breakdown | null;
  comparison: Comparison | null;
  history: BasketHistory | null;
  estimates: Estimate[];
  may_be_cheaper: Estimate | null;
  ranking: MenuRanking | null;
  dish: DishPlace | null;
  pix: PixCheck | null;
  ordered: SeenTotal | null;
  effect: string | null;
  menu_remembered: boolean;
  menu_forgotten: boolean;
  not_ordered_because: string | null;
  past_order: PastOrder | null;
  lines: LineComparison[];
  item_prices: ItemHistory[];
  targets: TargetMet[];
};

export type Target = {
  id: string;
  text: string;
  price_cents: number;
  currency: string;
  merchant: Merchant | null;
};
export type TargetMet = { target: Target; price_cents: number; per: Per | null; offer: Offer };

export type History = {
  baskets: BasketHistory[];
  spending: MonthlySpending[];
  shops: ShopSpending[];
  item_prices: ItemHistory[];
  damaged: number;
};

export type Explanation = {
  summaries: { element: string; total_cents: number | null; kept: boolean; why: string }[];
  evidence: { field: string; element: string; text: string }[];
};
