"""German."""

WORDS = {
    "subtotal": r"zwischensumme|zwischentotal|teilsumme|zwischenbetrag",
    "total": r"gesamt\w*|summe|total\w*|(?:bestell|rechnungs)(?:summe|betrag)|betrag|insgesamt",
    "net_total": r"(?:gesamt)?netto(?:summe|betrag|gesamt\w*)",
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
    "money": r"franken",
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
    "estimated": r"geschätzt\w*|voraussichtlich\w*|vorläufig\w*",
    "added": r"berechne\w+|erh[oe]ben|fällt|fallen|hinzu\w*|aufgeschlagen|zuzüglich|zzgl",
    "change": r"ändern",
    "only_if": r"wenn|falls|kann|können|kein\w*|ohne|storn\w+|rück\w+|unter|verzug",
    "subscription": r"abo(?:nnement)?|mitgliedschaft|automatisch\w*|kündb?\w+",
    "for_information": r"ca|etwa|entspricht|zur information",
    "instead_of": r"statt",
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
    "personal": r"\w*(?:anmerkung|bemerkung|hinweis|notiz|nachricht|kommentar|gravur|text|name)(?:en)?"
    r"|empfänger",
    "availability": r"lager|verfügbar\w*|liefer\w+|art\.?-?nr|artikelnummer",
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
    "confirmed": r"vielen dank für (?:deine|ihre) bestellung"
    r"|danke für (?:deine|ihre) bestellung|(?:vielen dank|danke) für (?:deinen|ihren) einkauf"
    r"|(?:vielen dank\W+)?(?:deine|ihre) bestellung (?:ist|wurde|war) (?:erfolgreich|bestätigt"
    r"|(?:bei uns )?eingegangen|aufgegeben|abgeschlossen)|bestellung (?:bestätigt|eingegangen|erhalten)"
    r"|wir haben (?:deine|ihre) bestellung erhalten",
    "from_price": r"ab",
    "cart_path": r"warenkorb",
    "checkout_path": r"kasse|bestellung|bestellen",
    "signs": "Fr.=CHF SFr.=CHF",
    # Presses.
    "order_verb": r"(?:be)?zahlen|(?:be)?zahle|kaufen|kaufe|bestellen|bestelle|buchen|reservieren|abonnieren"
    r"|spenden|mieten|\w*pflichtig\w*|verbindlich\w*|wischen",
    "order_noun": r"bestellung|kauf|einkauf|(?:be)?zahlung|buchung|abo|abonnement|auftrag|kasse|reservierung",
    "finish": r"bestätigen|abschlie(?:ß|ss)en|(?:ab)?senden|abschicken|aufgeben|abgeben|fertig\w*"
    r"|akzeptieren|zustimmen",
    "about_order": r"weiter (?:einkaufen|shoppen)|einkauf fortsetzen",
    "revise": r"bearbeiten|ändern|anzeigen|ansehen|einblenden|ausblenden|zurück|mehr|weniger|drucken"
    r"|weiter (?:einkaufen|shoppen)|einkauf fortsetzen|warum|was ist",
    "remove": r"entfernen|löschen|leeren|erhöhen|verringern|menge|anzahl",
    "adding": r"hinzufügen|neue|in den warenkorb",
    "harmless": r"anwenden|einlösen|aktualisieren|berechnen|schlie(?:ß|ss)en|abbrechen|suchen|finden"
    r"|eingeben|kopieren|ablehnen|nein,? danke|hochladen|anhängen|durchsuchen|anpassen|filtern?|sortieren",
    "side_topic": r"anmelden|einloggen|abmelden|passwort|einstellungen|hilfe|\w*übersicht|zusammenfassung"
    r"|agb|datenschutz\w*|informationen|standort",
    "code": r"gutschein\w*|rabatt\w*|aktionscode|geschenkkarte",
    "conjunction": r"und",
    "onward": r"weiter|fortfahren|fortsetzen|nächste[rn]?",
    "keep": r"speichern|übernehmen|verwenden|(?:aus)?wählen|konto (?:erstellen|anlegen)",
    "details_step": r"\w*adresse|\w*anschrift|versand\w*|liefer\w+|abholung"
    r"|(?:persönliche|ihre|deine) (?:daten|angaben)|gast",
    "payment_step": r"(?:be)?zahlung|(?:be)?zahlen|zahl(?:ungs)?(?:art|methode|weise)\w*",
    "review_step": r"(?:über)?prüf\w+|\w*übersicht|zusammenfassung",
    "last_step": r"\w*bestätigung|fertig|abschluss",
    "step_count": r"schritt",
    "bag_exit": r"kasse",
    "invitation": r"(?:jetzt |online )?(?:kaufen|bestellen)",
    "at_once": r"(?:1|einem)[ -]klick|(?:erneut|nochmals?|wieder|noch einmal) (?:bestellen|kaufen)"
    r"|sofort[ -]?kaufen",
    "sign_up": r"abonnieren|abo (?:starten|abschlie(?:ß|ss)en)|(?:kostenlos|gratis) testen"
    r"|(?:test|probe)\w* starten|spenden|mieten|bezahlen",
    "way_to_pay": r"(?:kredit|debit|ec-)karte|(?:auf|per) rechnung|^rechnung$|rechnungskauf|nachnahme"
    r"|vorkasse|\w*lastschrift|bankeinzug|\w*überweisung|barzahlung",
    "card_ending": r"endet auf|endend auf|endziffern",
    "card_field": r"\w*kartennummer|karteninhaber\w*|prüf(?:nummer|ziffer)|sicherheitscode|ablaufdatum"
    r"|gültig bis",
    "holder_field": r"(?:vollständiger )?name",
    "postcode_field": r"plz|postleitzahl",
    "contact_field": r"telefon\w*|vorname|nachname|passwort|stadt|ort",
    "place_field": r"hausnummer|stadt|ort|land",
    "secret_field": r"passwort|kennwort",
    "search_field": r"suchen?",
    "deliver_to": r"(?:liefer|versand)(?:adresse|anschrift)|(?:lieferung|liefern|versand) an",
    "terms": r"agb|\w*bedingungen|datenschutz\w*|widerruf\w*",
    "accepting": r"akzeptier\w+|stimme|gelesen|einverstanden|kenntnis",
    "recurring": r"(?:pro|im|je|jeden|/) ?(?:monat|jahr|woche)|monatlich\w*|jährlich\w*|wöchentlich\w*",
    "renewal": r"verlängert sich|wiederkehrend\w*",
    "pay_later": r"ratenkauf|ratenzahlung|später (?:be)?zahlen|finanzierung",
    "example": r"\w*beispiel\w*",
    "learn": r"mehr erfahren",
    "afterwards": r"danach|anschließend",
    "by_instalments": r"\w*raten|ratenzahlung|finanzier\w+",
    "error": r"fehler\w*|ungültig\w*|abgelehnt|fehlgeschlagen|erforderlich|pflichtfeld|abgelaufen"
    r"|bitte (?:geben|gib|wählen|wähle|akzeptieren)|konnte nicht",
    "taken": r"(?<!nicht )(?:eingegangen|erhalten|bestätigt|erfolgreich|aufgegeben)|danke?",
    "in_doubt": r"verbindung\w*|netzwerk\w*|zeitüberschreitung|unerwartet\w*|unbekannt\w*",
    "confirmed_heading": r"bestellung (?:abgeschlossen|erfolgreich)",
    "help_path": r"hilfe",
    "catalogue_path": r"produkte?|kategorien?|suche|speisekarte",
}
