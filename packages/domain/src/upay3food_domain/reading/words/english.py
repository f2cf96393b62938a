"""What pages say in English. Each entry is a pattern over folded text; see `phrases`."""

WORDS = {
    "subtotal": r"(?:(?:your|cart|bag|basket|order|items?|item\(s\)|products?|merchandise"
    r"|estimated) )*sub[ -]?total(?: (?:for|of) \d+ items?| before \w+)?|price(?= ?\(\d+ items?\))"
    r"|(?:items?|item\(s\)|products?|merchandise|goods) total"
    r"|total (?:of |for )?(?:items|products|merchandise)",
    "goods": r"items?|products?|merchandise|order value",
    "payment": r"(?:credit|debit) card|payment|paypal|cash$|balance|amount|visa|mastercard",
    "total": r"(?:(?:your|order|cart|bag|basket|payment|estimated|est\.?) )*total"
    r"(?: price| cost| amount| order| payment| charge)?(?: today| in(?= [a-z]{3}\W*$))?",
    "final_total": r"(?:estimated )?(?:grand|final) total"
    r"|total (?:amount )?(?:due(?: today| now)?|to pay|payable|charged)"
    r"|(?:amount|balance|payment) (?:due(?: today| now)?|payable|to pay|charged)|you pay|due (?:today|now)"
    r"|(?:you|your card) will be charged(?: for)?",
    "not_asked": r"sav(?:ings?|ed?)|discounts?|before|without|monthly|original|retail|list|value|msrp",
    "conditional": r"sav(?:ings?|ed?)|discounts?|points|before|excl\w*|without|monthly|weight|rewards?",
    "delivery": r"(?:(?:estimated|est\.?|total|standard|express|economy|ground|flat rate|free|home|local"
    r"|store|in-store) )*"
    r"(?:shipping|delivery|postage|freight|shipment|pick ?up)|s ?& ?h|flat rate",
    "carrier": r"ups|usps|fedex|dhl|royal mail"
    r"|(?:ground|standard|express|economy|overnight|priority mail)(?=\W*$| \()",
    "not_delivery": r"address|policy|date|(?:shipping|delivery) (?:to|by|details|information)|insurance"
    r"|protection"
    r"|estimated delivery(?! fee| cost| charge)|tax",
    "pickup": r"pick ?up|collect",
    "service": r"service(?: fees?| charges?)?",
    "discount": r"(?:(?:total|order|cart|shipping|delivery|member|promo|promotional|coupon) )?discounts?"
    r"|promotions?",
    "coupon": r"coupons?|promo(?: code)?|vouchers?|gift (?:card|certificate)s?|store credit",
    "tax": r"(?:(?:estimated|est\.?|total|sales|state|local) )*(?:tax(?:es)?|vat|gst|hst|pst|duties|duty)",
    "extra": r"tip|gratuity|packaging|handling|donation|insurance|surcharge|fees?",
    "fee": r"fees?|surcharge",
    "free": r"free(?: of charge)?|complimentary|no charge",
    "included": r"(?<!not )includ(?:es|ed|ing)|inclusive|incl|inc|of which",
    "delivery_apart": r"(?:shipping|delivery|postage)(?: \w+)? (?:not included|excluded|extra)"
    r"|(?:^\+|plus|excl(?:\.|udes|uding)?|not includ(?:e|ing)|before) ?(?:shipping|delivery|postage)",
    "undecided": r"select|choose|(?:shipping|delivery|pick ?up) or",
    "pending": r"calculat\w+|tbd|tbc|n/a|not (?:yet )?(?:available|selected)|to be (?:determined|confirmed)"
    r"|pending"
    r"|enter (?:your |a |shipping |delivery )*(?:address|zip|postcode)|at (?:checkout|next step)|loading",
    "notice": r"minimum (?:order|purchase)(?! fee| surcharge)|order minimum"
    r"|you(?:'ve| have|'re| are)? sav(?:ed?|ing)"
    r"|away from|spend|earn|orders (?:over|above|of)|installments?|instalments?|interest-free|payments of"
    r"|as low as|per month|qualif(?:y|ies)|more (?:to|for)|total savings?",
    "savings": r"(?:your )?savings?|cash ?back|rewards?|points",
    "picker": r"available|choose|select|add|apply|enter|code|use|have an?|redeem|view|none",
    "before_aside": r"or|up to|was|of|over|includes|including|incl|saved?|reg|regular price|list price|msrp"
    r"|compare at",
    "after_aside": r"off|in (?:tax|taxes|savings|rewards)|tax|vat|(?:/|per) ?(?:lb|oz|kg|mo|month)",
    "after_terms": r"with code",
    "connective": r"was|now|or|only",
    "each": r"each|ea|/ ?(?:ea|each|unit|item)|per (?:unit|item)|apiece",
    "unit_price": r"(?:unit|item) price|price each|each",
    "column": r"products?(?: name| image)?|items?|description|image|(?:\w+ )?price|extended"
    r"|amount|(?:item |line )?(?:sub ?)?total|from|(?:ex|in)cl\.? tax",
    "quantity": r"quantity|qty",
    "units": r"units?|pcs?",
    "variant": r"size|colou?r|style|model|sku|code|width|length|brand|item (?:#|no|number)",
    "note": r"notes?|comments?|instructions|add-ons?|extras",
    "line_action": r"(?:remove|delete|edit|update|change|increase"
    r"|decrease)(?: (?:this )?(?:item|product|quantity))?"
    r"|save for later|move to wish ?list|(?:view|see) details",
    "badge": r"sale|new|best ?seller|in stock|sold out|(?:sold|shipped) by.*"
    r"|free (?:shipping|delivery|returns)",
    "add": r"add(?: to (?:cart|bag|basket|order))?|buy(?: it)? now|shop now|quick (?:add|view)",
    "suggestions": r"you (?:may|might) (?:also )?(?:like|need|be interested)|recommend\w+"
    r"|related (?:products|items)"
    r"|customers (?:also|who)|people also|frequently bought|recently viewed|saved for later|pairs well"
    r"|more choices"
    r"|complete (?:the look|your order)",
    "place_order": r"(?:place|submit|complete|confirm) (?:your |my |the )?(?:order|purchase)|pay(?: now)?"
    r"|confirm and pay",
    "next_step": r"(?:continue|proceed|go) to (?:shipping|payment|delivery|review|billing)(?: \w+)?"
    r"|review order",
    "leave_bag": r"(?:(?:proceed|continue|go) to |secure )?check ?out(?: now)?|choose (?:a )?payment method",
    "bag_heading": r"(?:your |my )?(?:shopping )?(?:cart|bag|basket)|cart totals?",
    "empty_bag": r"your (?:shopping )?(?:cart|bag|basket) is (?:currently )?empty",
    "checkout_heading": r"(?:order|cost) summary|(?:review )?your order",
    "order_at": r"your order (?:from|at)",
    "shop_link": r"(?:view|see) (?:the )?(?:menu|store|more)|add more items|back.*|continue shopping",
    "pix": r"copy (?:the )?pix code|(?:awaiting|waiting for) payment|scan the qr",
    "confirmed": r"(?:your )?order (?:is |was |has been )?(?:confirmed|placed|received)"
    r"|thank(?:s| you) for your (?:order|purchase)|thank you\. your order has been received",
    "search": r"(?:\d+ |search |showing )?results for|search results",
    "menu": r"minimum order|search (?:the )?menu",
    "highlights": r"highlights|featured(?: items)?|most (?:popular|ordered)",
    "minimum": r"minimum order",
    "from_price": r"from|starting at",
    "sold_out": r"sold out|unavailable|out of stock",
}
