"""German."""

WORDS = {
    "subtotal": r"zwischensumme|zwischentotal|teilsumme|zwischenbetrag",
    "total": r"gesamt\w*|summe|total\w*|(?:bestell|rechnungs)(?:summe|betrag)|betrag|insgesamt",
    "final_total": r"end(?:summe|betrag|preis)|zu (?:be)?zahlen\w*|zahlbetrag|fällig\w*",
    "goods": r"artikel(?:n|summe|wert)?|produkte?|waren(?:wert|korbwert)?|bestellwert",
    "plain": r"bestellung|warenkorb|preis|wert|geschätzte?r?|voraussichtliche?r?|ihrer?|deiner?|der|des"
    r"|brutto|neuer?",
    "conditional": r"monatlich\w*|raten?\w*|ursprünglich\w*|bisherig\w*|punkte|guthaben|gesamtgewicht"
    r"|verbleibend\w*",
    "with": r"mit|nach",
    "included": r"inkl|inklusive|einschließlich|enthalten\w*|enthält|davon|darin",
    "without": r"zzgl|zuzüglich|exkl|exklusive|ohne|vor|netto",
    "delivery": r"(?:standard|express|festpreis|paket)?-?(?:versand\w*|liefer(?:ung|kosten|gebühr\w*"
    r"|pauschale))"
    r"|porto|zustellung|abholung|spedition\w*|handlingpauschale",
    "pickup": r"abholung|abholen|selbstabholung",
    "service": r"service\w*",
    "tax": r"mwst|ust|mehrwertsteuer|umsatzsteuer|steuern?",
    "extra": r"trinkgeld|verpackung\w*|pfand|spende|versicherung|zinsen|rundung\w*",
    "fee": r"\w*gebühr(?:en)?|\w*zuschlag|aufpreis",
    "discount": r"\w*rabatte?|nachlass|aktion|abzug",
    "coupon": r"gutschein\w*|aktionscode|rabattcode",
    "credit": r"geschenk(?:karte|gutschein)",
    "saving": r"\w*ersparnis|sparen|sparst|gespart",
    "payment": r"kreditkarte|nachnahme|vorkasse|zahlungsart|zahlart|lastschrift",
    "free": r"kostenlos\w*|kostenfrei\w*|versandkostenfrei|gratis",
    "pending": r"berechne\w+|ermittelt|(?:liefer|versand)?adresse eingeben|nächsten schritt|noch nicht"
    r"|nicht verfügbar|ausstehend|an der kasse|beim checkout",
    "undecided": r"(?:aus)?wählen?|wähle",
    "not_delivery": r"\w*adresse|versand(?:datum|informationen|details|bedingungen)|\w*tage?n?|rückgabe"
    r"|voraussichtliche lieferung",
    "delivery_step": r"versand(?:art|arten|methode|optionen)?|liefer(?:ung|art|optionen|methode)"
    r"|(?:adresse|zahlung) (?:&|und) versand",
    "estimator": r"versand(?:kosten)? (?:berechnen|schätzen)",
    "address_field": r"straße|strasse|plz|postleitzahl|adresse",
    "notice": r"mindestbestellwert|nur noch|fehlen|sammel\w+"
    r"|(?:kostenlos\w*|gratis|versandkostenfrei)(?: \w+)? ab|pro monat|finanzier\w+|punkte",
    "picker": r"einlösen|eingeben|hinzufügen|anwenden|verfügbar",
    "before_aside": r"oder|bis zu|statt|uvp|inkl|einschließlich|enthält",
    "instalments": r"(?:raten|monatsraten)(?: (?:à|zu|von))?",
    "prices_in": r"preise(?: \w+){0,4} in",
    "unit_price": r"einzelpreis|stückpreis",
    "column": r"artikel|produkte?|preis|beschreibung|wert|gesamt|summe",
    "quantity": r"menge|anzahl|anz|mng",
    "units": r"stück|stk",
    "variant": r"größe|farbe|art\.?-?nr|artikelnummer",
    "line_action": r"entfernen|löschen|bearbeiten|ändern",
    "add": r"in den warenkorb|hinzufügen",
    "suggestions": r"das könnte (?:dir|ihnen) auch gefallen|kunden kauften auch|empfehlungen",
    "place_order": r"(?:jetzt )?(?:zahlungs|kosten)pflichtig bestellen"
    r"|jetzt (?:kaufen|bestellen|(?:be)?zahlen)|kaufen"
    r"|bestellung (?:abschicken|absenden|aufgeben|abschließen|bestätigen)|kauf abschließen|bezahlen",
    "next_step": r"weiter zu[rm]? \w+|bestellung (?:über)?prüfen",
    "leave_bag": r"(?:weiter )?zur kasse(?: gehen)?",
    "bag_heading": r"(?:dein |ihr |mein )?(?:warenkorb|einkaufswagen)",
    "checkout_heading": r"bestellübersicht|zusammenfassung|(?:deine|ihre) bestellung",
    "confirmed": r"vielen dank für (?:deine|ihre) bestellung",
    "from_price": r"ab",
    "cart_path": r"warenkorb",
    "checkout_path": r"kasse|bestellung|bestellen",
    "signs": "Fr.=CHF SFr.=CHF",
}
