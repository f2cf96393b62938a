"""English, and what each entry of a table means."""

WORDS = {
    # The sums. A label is a sum by one of these words, wherever in it; its other words say which sum.
    "subtotal": r"sub[ -]?totals?|(?:interim|partial|intermediate) (?:total|sum|amount)",
    "total": r"totals?|sum|together|altogether|amount",
    "final_total": r"(?:grand|final) (?:total|amount|price|sum)"
    r"|(?:total|amount|sum|price) (?:due|payable|charged)|(?:balance|payment) (?:due|payable)|^\W*payable"
    r"|payment balance|to (?:be )?(?:pay|paid|charged)|you(?:'ll| will)? pay|due (?:today|now)"
    r"|will be charged",
    # "Net total", where a language writes it as one word.
    "net_total": r"nettotal",
    # What is bought. With a total's word, or alone, it is the subtotal.
    "goods": r"items?|item\(s\)|products?|product\(s\)|articles?|merchandise|goods"
    r"|(?:order|cart|basket|bag) value",
    # Words that leave a sum what it is.
    "plain": r"order|cart|bag|basket|shopping|purchase|payment|price|costs?|value|estimated|est|your|my|of"
    r"|the"
    r"|for|in|today|now|gross|taxable|new|updated|all",
    # A total that is asked only on some condition, or that was asked before.
    "conditional": r"monthly|per month|instal+ments?|financed|credit|original|previous|former|old|retail|list"
    r"|msrp|rrp|regular|weight|points|rewards?|recurring|renewal|trial|balance",
    "with": r"with|after",
    "included": r"(?<!not )includ(?:es?|ed|ing)|inclusive|incl|inc|of which|contains?|contained",
    "without": r"excl(?:udes|uding|uded|usive)?|ex|without|before|not includ(?:ed?|ing)|net(?: of)?|pre|plus",
    # The charges.
    "delivery": r"shipping|delivery|postage|freight|shipments?|transport(?:ation)?|courier|carriage"
    r"|pick[ -]?up"
    r"|s ?& ?h|p ?& ?p|flat rate|ups|usps|fedex|dhl|dpd|gls|royal mail|click (?:&|and) collect"
    r"|^(?:ground|standard|express|expedited|economy|overnight|priority mail)(?=\W*$| ?[(:])",
    "pickup": r"pick[ -]?up|collect(?:ion)?",
    "service": r"service",
    "tax": r"tax(?:es)?|vat|gst|hst|pst|qst|duties|duty",
    "tax_free": r"tax[ -](?:free|exempt)",
    "extra": r"tip|gratuity|packaging|handling|donation|insurance|protection|interest|rounding"
    r"|gift[ -]?wrap(?:ping)?"
    r"|warranty|deposit",
    "fee": r"fees?|surcharges?",
    "discount": r"discounts?|promotions?|markdowns?|deductions?|reductions?|rebates?",
    "coupon": r"coupons?|promo(?:tional)?(?: code)?|vouchers?",
    "credit": r"gift (?:card|certificate)s?|store credit|wallet",
    # Often only a boast about prices that are already lowered.
    "saving": r"savings?|saved?|saving|cash ?back",
    "payment": r"(?:credit|debit) card|(?:payment|pay) (?:by|with|method)|paypal|cash on delivery|cash$"
    r"|balance"
    r"|visa|mastercard",
    # What a row shows in place of an amount.
    "free": r"free(?: of charge)?|complimentary|no charge|for free|offered",
    "nothing": r"none|exempt",
    "pending": r"calculat\w+|tbd|tbc|n/a|not (?:yet )?(?:available|selected|chosen)|pending|loading|updating"
    r"|(?:to|will) be (?:determined|confirmed|added|counted|shown|displayed|applied|charged later)"
    r"|(?:enter|provide|add|select) (?:(?:your|a|an|the|shipping|delivery) )*(?:address|zip|postcode"
    r"|destination)"
    r"|(?:at|during|in) (?:the )?(?:checkout|next step)",
    "revised": r"(?:will|may|can) (?:be )?(?:updated?|changed?|recalculated|adjusted)",
    "undecided": r"select|choose",
    "estimated": r"estimated?|est|approx\w*|provisional|so far",
    # Beside an amount in a second currency.
    "for_information": r"for (?:your )?(?:information|reference)|informative|indicative|equivalent|about"
    r"|roughly",
    # In a sentence about a fee: that it is charged, and that it is so only in some event.
    "added": r"added|adds?|appl(?:y|ies|ied|icable)|charged?|incurs?|attracts?|carr(?:y|ies)|subject to"
    r"|levied|payable|collected|costs? \S+ (?:extra|more)|paid (?:to|on|at|separately)|due (?:at|on)",
    # That it is still to be added, which counts even where no amount is given.
    "will_be_added": r"will be (?:added|applied)",
    "only_if": r"if|may|might|unless|no|not|never|cancel\w*|return\w*|refund\w*|restocking|late|missed|failed"
    r"|under|below|less than|outside|international|foreign|parties|groups|suggested|can",
    # A discount for joining a mailing list is off another order.
    "mailing": r"newsletters?|mailing list|e-?mails|(?:e-?mail|text|send) me|sms|sign (?:me )?up"
    r"|first (?:order|purchase)",
    # Beside an option's figure: the most that a way to pay covers, a former price, a refund, a reward in use.
    "limit": r"limit|max(?:imum)?|balance|available|change for",
    "instead_of": r"instead of|normally|usually|worth",
    "paid_back": r"back|less \w+|recycled",
    "for_later": r"cash ?back|back|points|rewards?|next|up to|open|new",
    # Money named in words after a number, and the words that make a number a time or a date.
    "money": r"dollars?|euros?",
    "small_money": r"cents?|p|pence",
    "at_time": r"at|by|from|until|before|after|on|today|tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|size",
    "spending": r"use|redeem|apply|pay with",
    # Beside a period or a renewal, what makes it a charge that comes by itself.
    "subscription": r"subscriptions?|memberships?|automatic(?:ally)?|auto|billed|charged|trial|cancel\w*",
    # A delivery's word in a text that is about no charge.
    "not_delivery": r"address(?:es)?|policy|date|time|returns?|details|information|instructions|days?|neutral"
    r"|(?:shipping|delivery) (?:to|by|on|from)|(?:estimated|expected) delivery(?! fee| cost| charge)",
    # Signs that delivery is still to come.
    "delivery_step": r"(?:shipping|delivery|transport)(?: (?:and|&) \w+)?(?: (?:methods?|options?|slot"
    r"|type))?"
    r"|(?:payment|address) (?:and|&) (?:shipping|delivery)"
    r"|(?:method|way|mode) of (?:shipping|delivery|transport)",
    "estimator": r"(?:estimate|calculate|get|fetch|show(?: me)?|see|view) (?:\w+ )?(?:shipping|delivery)"
    r"|shipping (?:estimat\w+|calculator)",
    "address_field": r"address|street|postcode|postal|zip",
    # A text with an amount that is no charge: an offer, a threshold, a reward.
    "notice": r"minimum (?:order|purchase|instal+ment)(?! fee| surcharge)|order minimum|away from|spend"
    r"|earn(?:ed)?|orders (?:over|above|of|from)|instal+ments?|interest-free|payments of|as low as|per month"
    r"|qualif(?:y|ies)|more (?:to|for)|free (?:shipping|delivery) (?:from|over|above|on|for)"
    r"|(?:to|for) free (?:shipping|delivery)|rewards?|loyalty|financ\w+|next (?:order|purchase)s?"
    r"|(?<!round )up to|you(?:'ll| will)? (?:get|receive)",
    "picker": r"available|choose|select|add|apply|enter|use|have an?|redeem|view",
    # Words beside an amount that make it no price.
    "before_aside": r"or|(?<!round )up to|was|^of|payments of|over|above|includes|including|incl|saved?|msrp"
    r"|rrp|compare at|approx\w*",
    "after_aside": r"off|in (?:tax|taxes|savings|rewards)|(?:/|per) ?(?:lb|oz|kg|mo|month|week|serving)",
    "members": r"members?|membership|club",
    "after_terms": r"with code",
    "connective": r"was|now|or|only|(?:original|discounted|current|sale) price",
    "instalments": r"(?:x|instal+ments|(?:\w+ )?payments)(?: of)?",
    "prices_in": r"(?:prices?|amounts?|totals?|orders?|charged|billed|processed|payments?)(?: \w+){0,4} in",
    # In a summary, a sign that a bare `$` may not be the United States'.
    "other_dollar_tax": r"gst",
    # Item lines.
    "each": r"each|ea|/ ?(?:ea|each|unit|item|piece)|per (?:unit|item|piece)|apiece",
    "unit_price": r"(?:unit|item) price|price each|each",
    "column": r"products?(?: name| image)?|items?|description|image|(?:\w+ )?price|reg|extended"
    r"|amount|(?:item |line )?(?:sub ?)?total|from|(?:ex|in)cl\.? (?:tax|vat)",
    "quantity": r"quantity|qty|amount",
    "units": r"units?|pcs?|pieces?",
    "variant": r"size|colou?r|style|model|sku|code|width|length|brand|item (?:#|no|number)",
    "note": r"notes?|comments?|instructions|add-ons?|extras",
    # Labels in an item's line: of what the buyer wrote or of a person, and of what may change by itself.
    "personal": r"notes?|comments?|instructions?|requests?|remarks?|messages?|text|greeting|engraving"
    r"|monogram"
    r"|personali[sz]\w+|names?|initials|recipient|sender|attendee|guest|birth\w*|allerg\w+|^(?:to|from|for)$",
    "availability": r"stock|availab\w+|left|arriv\w+|ships?|dispatch\w*|estimated|reserved|expires?|sold"
    r"|seller"
    r"|sku|(?:item|product|article) (?:#|no|number|code|id)|code",
    "change": r"change|edit",
    "line_action": r"(?:remove|delete|edit|update|change|increase"
    r"|decrease)(?: (?:this )?(?:item|product|quantity))?"
    r"|save for later|move to wish ?list|(?:view|see) details",
    "badge": r"sale|new|best ?seller|in stock|sold out|(?:sold|shipped) by.*"
    r"|free (?:shipping|delivery|returns)",
    "add": r"add(?: to (?:cart|bag|basket|order))?|buy(?: it)? now|shop now|quick (?:add|view)",
    "suggestions": r"you (?:may|might) (?:also )?(?:like|need|be interested)|recommend\w+"
    r"|related (?:products|items)|customers (?:also|who)|people also|frequently bought|recently viewed"
    r"|saved for later|pairs well|more choices|complete (?:the look|your order)",
    # Buttons and headings, each as a whole text.
    "place_order": r"(?:place|submit|complete|confirm|finali[sz]e|finish|send|binding) (?:your |my |the )?"
    r"(?:binding )?(?:orders?|purchase|payment)(?: (?:and|&) pay| now)?|pay(?: now| securely)?"
    r"|(?:confirm|complete|order|agree) (?:and|&) pay|order (?:now|with (?:payment )?obligation(?: to pay)?)",
    # Places the order at a checkout, and elsewhere only leads to one.
    "buy": r"buy now|purchase(?: now)?|complete check ?out",
    "next_step": r"(?:continue|proceed|go) to (?:\w+ )?(?:shipping|payment|pay|delivery|review"
    r"|billing)(?: \w+)?"
    r"|review (?:your )?order",
    "leave_bag": r"(?:(?:proceed|continue|go) to |secure )?check ?out(?: now)?|choose (?:a )?payment method",
    "bag_heading": r"(?:your |my )?(?:shopping )?(?:cart|bag|basket)|cart totals?",
    "empty_bag": r"your (?:shopping )?(?:cart|bag|basket) is (?:currently )?empty",
    "checkout_heading": r"(?:order|cost) (?:summary|overview)|(?:review )?your order",
    "order_at": r"your order (?:from|at)",
    "shop_link": r"(?:view|see) (?:the )?(?:menu|store|more)|add more items|back.*|continue shopping",
    "pix": r"copy (?:the )?pix code|(?:awaiting|waiting for) payment|scan the qr",
    "confirmed": r"(?:your )?order (?:is |was |has been )?(?:confirmed|placed|received)"
    r"|thank(?:s| you) for your (?:order|purchase)|thank you\. your order has been received"
    r"|(?:thank(?:s| you)\W+(?:\w+\W+)?)?your (?:order|purchase|booking) (?:#? ?[\w-]*\d[\w-]* )?(?:is |was "
    r"|has been )(?:now |successfully )?(?:confirmed|placed|received|completed?|submitted|processed"
    r"|successful)"
    r"|order (?:#? ?[\w-]*\d[\w-]* (?:is |was |has been )?|successfully )(?:confirmed|placed|received)"
    r"|we(?:'ve| have)? (?:successfully )?received your order"
    r"|thank(?:s| you) for (?:ordering|placing (?:your|an) order)|check ?out success",
    "cancelled": r"(?:your )?order (?:was |has been )?cancell?ed",
    "search": r"(?:\d+ |search |showing )?results for|search results",
    # Menus.
    "menu": r"minimum order|search (?:the )?menu",
    "highlights": r"highlights|featured(?: items)?|most (?:popular|ordered)",
    "minimum": r"minimum order",
    # In a rate, as in "$4 per 100 g".
    "per": r"per|a",
    "kilogram": r"kilogram",
    "gram": r"grams",
    "litre": r"litre|liter",
    "from_price": r"from|starting at",
    "portion": r"half|whole|small|medium|large",
    "minutes": r"mins|minutes",
    "closed": r"(?:currently |we are )?closed(?: now)?",
    "sold_out": r"sold out|unavailable|out of stock",
    # Parts of an address's path.
    "confirmation_path": r"order-received|thank[-_]?you|orderplaced|success",
    "cart_path": r"cart|basket|bag",
    "checkout_path": r"(?:[\w-]*[-_]|my)?check-?outs?|payments?",
    "search_path": r"search",
    "product_path": r"products?(?=/[^/])",
    "menu_path": r"menu",
    # Currency signs that shops write and CLDR does not, as `sign=CODE`. Not a pattern.
    "signs": "Can$=CAD CAN$=CAD CDN$=CAD Rs.=INR,LKR,NPR,PKR Dhs=AED",
    # Taxes that only one country has, in the same form.
    "taxes": "hst=CAD pst=CAD qst=CAD",
    # Presses at a checkout. A caption with one of these could order, whatever else it says.
    "order_verb": r"pay|paying|buy|buying|place|book|reserve|rent|subscribe|donate|pledge|bid|charge"
    r"|authori[sz]e|upgrade|renew|enrol+|reorder|pre-?order|binding|obligation|top[ -]?up|funds"
    r"|add (?:money|credit)|back this|close (?:the |my )?(?:bill|check|out)|settle|(?:slide|swipe|hold) to"
    r"|slide|swipe",
    "order_noun": r"order|ordering|purchase|payment|check[ -]?out|booking|reservation|subscription"
    r"|membership|plan|trial|donation|transaction",
    # Ends something, which may be the order.
    "finish": r"confirm|submit|submission|complete|completion|finish|finali[sz]e|send|done|ok|okay|accept"
    r"|agree|yes|validate|approve|get|claim|start|join",
    # Phrases in which those words only name a thing.
    "about_order": r"order (?:summary|overview|details|total|notes?|history|status|number|comments?)"
    r"|(?:payment|purchase) (?:methods?|options?|details|information|summary)"
    r"|(?:to |for )?(?:make the |a )?(?:faster check ?out|check ?out (?:faster|more quickly))|address book"
    r"|(?:continue|keep) (?:shopping|browsing)|get (?:help|quotes?|rates?|directions)",
    # What a harmless caption begins or ends with. Only `revise` may name the order, and `remove` any product.
    "revise": r"edit|editing|change|make changes|modify|modification|view|see|show|hide|back|go back|return"
    r"|previous|details|track|print|download|read|learn more|more|less|expand|collapse|toggle"
    r"|(?:continue|keep) (?:shopping|browsing)|why|what(?: is|'s)|how (?:do|does|to)|where (?:is|to|can)",
    "remove": r"remove|delete|clear|empty|increase|decrease|increment|decrement|reduce|quantity|qty"
    r"|save for later|move to",
    "adding": r"add|insert|new",
    "harmless": r"apply|redeem|update|recalculate|calculate|estimate|close|dismiss|cancel|undo|search|find"
    r"|look ?up|locate|enter|copy|share|reject|decline|refuse|no,? thanks|menu|open menu"
    r"|get (?:quotes?|rates?|directions)|re-?send (?:the |my )?code"
    r"|upload|attach|browse|(?:choose|select) (?:a )?files?|customi[sz]e|personali[sz]e|filters?|sort",
    # A caption about one of these is harmless, wherever the word stands.
    "side_topic": r"log ?in|sign ?in|log ?out|sign ?out|password|cookies?|preferences|settings|help|tooltip"
    r"|info|more information|additional information|summary|overview|terms|conditions|privacy|policy|cvv|cvc"
    r"|security code|location|language|notes?|comments?|instructions|wish ?list"
    r"|(?:select|choose) (?:a |the |your )?(?:store|time|date|slot)",
    "code": r"coupons?|promo\w*|vouchers?|discounts?|gift ?(?:card|certificate)s?|(?:your|a|enter) code",
    "cookie_notice": r"cookies?|gdpr|onetrust|didomi",
    "conjunction": r"and|then",
    # Steps onward: going on, keeping what was entered, and the steps that a caption or a list can name.
    "onward": r"continue|continued|next|proceed|go (?:to|on)|forward",
    "keep": r"save|use|choose|select|(?:deliver|ship|send|dispatch) (?:to|here)|create (?:an |my )?account",
    "details_step": r"address(?:es)?|shipping|delivery|deliver|ship|billing|pick[ -]?up|collect(?:ion)?"
    r"|(?:customer|personal|your|contact) (?:details|information|data)|guest|account",
    "payment_step": r"payment|pay",
    "review_step": r"review|preview|(?:check|verify) (?:your |the |my )?(?:order|details|data)|summary"
    r"|overview",
    "last_step": r"confirmation|confirm|done|complete|finish|receipt",
    "step_count": r"step",
    # Leads from a bag to its checkout, and at a checkout may order.
    "bag_exit": r"check[ -]?out|(?:start|begin) check ?out",
    # On a front page or a product's, these only begin an order.
    "invitation": r"order(?: now| online)?|buy(?: it)?(?: now)?",
    # Commits with no checkout: `at_once` anywhere, and `sign_up` beside a price.
    "at_once": r"(?:1|one)[ -]?(?:click|tap)|(?:order|buy)(?: it| this)? again|re-?order"
    r"|repeat (?:this |last |my )?order|instant (?:buy|purchase)|buy instantly|place (?:a )?bid",
    "sign_up": r"subscribe"
    r"|(?:start|begin|activate|try)(?: [\w-]+){0,4} (?:trial|membership|subscription|plan)"
    r"|try(?: it| \w+)?(?: for)? free|donate|give|contribute|pledge|upgrade|renew|join|become a|rent"
    r"|top[ -]?up|add (?:funds|money)|pay|unlock|send (?:a )?tip",
    # Ways to pay. Brands are the same in every language, so they are listed here alone.
    "way_to_pay": r"(?:credit|debit|bank|saved|payment|this|by|with) cards?|^cards?$|cash"
    r"|(?:bank|wire) transfer|direct debit|(?:by|on) invoice|(?:check|cheque) payments?|(?:by )?cheque"
    r"|money order|pay(?:ment)? (?:by|with|on|at|in|later|upon)|(?:charged|billed) to|on file"
    r"|(?:wallet|account) balance|visa|master ?card|amex|american express|maestro",
    "wallet": r"pay ?pal"
    r"|(?:apple|google|g|shop|amazon|samsung|ali|we ?chat|mobile|after|clear|pay|line|pic) ?pay|klarna|venmo"
    r"|affirm|sofort|bancontact|twint|swish|vipps|blik|bizum|mb ?way|multibanco|mercado ?pago|pagseguro|payu"
    r"|przelewy24|satispay|stripe|sepa",
    "card_ending": r"ending|ends (?:in|with)",
    # Fields, by their labels and names.
    "card_field": r"card ?(?:number|no|holder|name|type)|name on card|cvv2?|cvc2?|ccv|security code|expiry"
    r"|expiration|exp (?:month|year|date)|mm ?/ ?(?:yy|aa)\w*",
    # Beside a card's fields, these ask about its holder.
    "holder_field": r"(?:full )?name|document(?: number)?|tax id",
    "postcode_field": r"post(?:al)? ?code|zip(?: ?code)?",
    # Other fields.
    "contact_field": r"e-?mail|phone|telephone|mobile|(?:first|last|full) ?name|password|user ?name|city",
    "place_field": r"city|town|state|province|county|country|apartment|apt|suite|house",
    "secret_field": r"password|passcode",
    "search_field": r"search",
    # The heading of the address that an order goes to.
    "deliver_to": r"(?:deliver|delivering|ship|shipping|ships|send|sending) to"
    r"|(?:shipping|delivery) (?:address|details)",
    # In the label of the box that accepts the terms of sale.
    "terms": r"terms|conditions|privacy|cancellation policy",
    "accepting": r"accept\w*|agree\w*|read|acknowledge|consent|understand",
    # A later charge: how often it comes, that it comes by itself, and what makes it only a way to pay.
    "recurring": r"(?:a|per|every|each|/) ?(?:\d+ )?(?:week|month|year|mo|yr|wk)s?"
    r"|every \w+ (?:days|weeks|months)|monthly|weekly|yearly|annually|quarterly",
    "renewal": r"renews?|renewal|auto-?renew\w*|recurring|until (?:you )?cancel\w*"
    r"|after (?:the|your) (?:free )?trial|trial\W+then|after (?:free )?trial|trial ends"
    r"|next (?:payment|charge|billing)",
    "afterwards": r"then|thereafter|after (?:that|which)",
    # A lender's plan, and what shows that it is only on offer.
    "pay_later": r"pay (?:later|in \d|monthly|over time)|spread the cost|monthly payments?",
    "example": r"example|representative|as low as",
    "learn": r"learn more|find out|check eligibility|see if|prequalify",
    "by_instalments": r"instal+ments?|\d+ (?:[\w-]+ ){0,2}payments|interest|apr|financ\w+|as low as"
    r"|for \d+ months|pay in \d",
    # What a page says after a press.
    "error": r"errors?|invalid|incorrect|not valid|declined|refused|rejected|denied|failed|unsuccessful"
    r"|required|missing|expired|insufficient|incomplete|out of stock|must"
    r"|please (?:enter|select|choose|accept|fill|check|correct|read and accept|provide)|(?:could|can) ?not"
    r"|(?:couldn|can)'t|unable",
    "taken": r"(?<!not )(?<!not be )(?<!not been )(?<!n't be )(?<!n't )(?:placed|received|confirmed"
    r"|submitted|approved|successful(?:ly)?|created|charged|paid)"
    r"|order (?:was |has been )?(?:sent|accepted|taken)|success|thank(?:s| you)|order (?:number|no|#)"
    r"|already|duplicate",
    # A failure that leaves open whether the order was taken.
    "in_doubt": r"timed? ?out|network|connection|server|gateway|unknown|unexpected|went wrong|processing"
    r"|please wait|(?:send|sending)(?: \w+){0,3} e-?mail|e-?mail(?: \w+){0,3} sent",
    # A step's name that alone, as the page's heading, confirms an order.
    "confirmed_heading": r"order (?:complete|completed|success(?:ful)?)"
    r"|check ?out (?:success|complete|completed)|purchase (?:complete|completed|successful)"
    r"|payment (?:successful|complete|completed|received)",
    "help_path": r"help|faqs?|support|blog|about|terms|privacy|policies|contact",
    "catalogue_path": r"catalog(?:ue)?|categor(?:y|ies)|product-category|collections?|dp|items?",
    "order_path": r"orders?|order-pay|onepage|billing|pay",
}
