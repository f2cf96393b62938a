"""What card forms call their fields, by language and then by meaning.

Commas separate the phrases, which match in any case, with or without accents and spaces. A phrase of seven
letters or more also matches inside a longer word.

- `number`, `expiry`, `cvc` and `name` are enough by themselves.
- `month`, `year`, `person`, `cpf` and `postcode` count only beside a card's number.
- `credit` and `billing` tell the card's own fields from a store card's, and from a delivery address.
- `other` is a number that is no payment card's, a date that is no expiry, or half of a name.
"""

PHRASES = {
    "markup": {
        "number": "cc number, cc num, cc no, ccn, card num, card no, card nr, card pan, pan, credit card "
        "no, num card, num cartao, cc card",
        "expiry": "exp, cc exp, card exp, exp date, exp month, exp year, exp mm, exp yy, mm yy, mm yyyy, "
        "mm aa, mm aaaa, mm jj, mm rr, mm åå",
        "cvc": "cvc, cvv, csc, cvn, cid, ccv, cvd, card cvc, card cvv, card code, sec code, cc csc, "
        "verification value",
        "name": "cc name, cc owner, card owner, holder name, account holder",
        "month": "mm",
        "year": "yy, yyyy, aa, aaaa, jj, jjjj, rr, rrrr",
        "cpf": "cpf",
        "credit": "cc, credit, credit card, crédito, kreditkarte",
        "billing": "billing, card, avs, cobrança, fatura, cartão, facturación, facturation, rechnung",
        "other": "iban, pin, sms, otp, dob, bday, tel, email, e mail",
    },
    "en": {
        "number": "card number",
        "expiry": "expiry, expiration, expires, expire, valid thru, valid until",
        "cvc": "security code, card verification, security number, card identification",
        "name": "name on card, name on the card, name on credit card, card holder, card name, appears on "
        "card, appears on your card, name on your card",
        "month": "month",
        "year": "year",
        "person": "name, full name",
        "postcode": "zip, zip code, postal code, postcode",
        "other": "gift, gift card, loyalty, reward, member, club, coupon, voucher, promo, phone, birth, "
        "identity, id card, nickname, routing, start date, issue, first name, last name, surname",
    },
    "pt": {
        "number": "número do cartão, número de cartão, número cartão, nº do cartão, número do seu cartão",
        "expiry": "validade, vencimento, expiração",
        "cvc": "código de segurança, cód segurança, cód de segurança, código de verificação",
        "name": "titular, nome impresso, nome no cartão, nome do cartão, nome cartão, como está no cartão",
        "month": "mês",
        "year": "ano",
        "person": "nome, nome completo",
        "postcode": "cep, código postal",
        "other": "presente, vale, fidelidade, cupom, telefone, celular, nascimento, cidadão, apelido, "
        "sobrenome",
    },
    "es": {
        "number": "número de tarjeta, número de la tarjeta, número tarjeta, nº de tarjeta, número de tu "
        "tarjeta",
        "expiry": "vencimiento, caducidad, expiración",
        "cvc": "código de seguridad, cód de seguridad",
        "name": "nombre en la tarjeta, en la tarjeta",
        "person": "nombre, nombre y apellido",
        "other": "regalo, cupón, teléfono, nacimiento, documento, dni, socio, apellido",
    },
    "fr": {
        "number": "numéro de carte, numéro de la carte, n° de carte, numéro de votre carte",
        "expiry": "date de validité, expire fin",
        "cvc": "cryptogramme, code de sécurité, code de vérification",
        "name": "titulaire, nom sur la carte, figurant sur la carte",
        "month": "mois",
        "year": "année",
        "person": "nom",
        "postcode": "code postal",
        "other": "cadeau, fidélité, naissance, prénom",
    },
    "de": {
        "number": "kartennummer, karten nr",
        "expiry": "ablaufdatum, gültig bis, gültigkeit",
        "cvc": "prüfnummer, prüfziffer, sicherheitscode, prüfcode",
        "name": "karteninhaber, name auf der karte",
        "month": "monat",
        "year": "jahr",
        "postcode": "plz, postleitzahl",
        "other": "geschenk, gutschein, kundenkarte, geburtsdatum, telefon, vorname, nachname",
    },
    "it": {
        "number": "numero della carta, numero di carta, numero carta",
        "expiry": "scadenza",
        "cvc": "codice di sicurezza",
        "name": "titolare, intestatario, nome sulla carta",
        "month": "mese",
        "year": "anno",
        "other": "fedeltà, nascita",
    },
    "nl": {
        "number": "kaartnummer",
        "expiry": "vervaldatum, geldig tot",
        "cvc": "beveiligingscode",
        "name": "kaarthouder, naam op kaart, naam op de kaart",
        "month": "maand",
        "year": "jaar",
        "other": "cadeaukaart, klantenkaart, geboortedatum",
    },
    "da": {
        "number": "kortnummer",
        "expiry": "udløbsdato",
        "cvc": "kontrolcifre, sikkerhedskode",
        "name": "kortholder, navn på kort",
        "month": "måned",
        "year": "år",
        "other": "gavekort",
    },
    "nb": {
        "expiry": "utløpsdato",
        "cvc": "sikkerhetskode",
    },
    "sv": {
        "expiry": "utgångsdatum, giltigt till",
        "cvc": "säkerhetskod",
        "name": "kortinnehavare, namn på kort",
        "month": "månad",
        "other": "presentkort",
    },
    "fi": {
        "number": "kortin numero, korttinumero",
        "expiry": "voimassaolo",
        "cvc": "turvakoodi",
        "name": "kortinhaltija",
        "month": "kuukausi, kk",
        "year": "vuosi, vv",
        "other": "lahjakortti, lahjakortin",
    },
    "pl": {
        "number": "numer karty",
        "expiry": "data ważności",
        "cvc": "kod zabezpieczający, kod bezpieczeństwa",
        "name": "posiadacz, nazwisko na karcie",
        "month": "miesiąc",
        "year": "rok",
        "other": "podarunkow",
    },
    "cs": {
        "number": "číslo karty, číslo platební karty",
        "expiry": "platnost",
        "cvc": "bezpečnostní kód",
        "name": "držitel, jméno na kartě",
        "month": "měsíc",
        "other": "dárkové, věrnostní",
    },
    "sk": {
        "cvc": "bezpečnostný kód",
        "name": "meno na karte",
        "month": "mesiac",
        "other": "darčekov, vernostn",
    },
    "hu": {
        "number": "kártyaszám",
        "expiry": "lejárat",
        "cvc": "biztonsági kód",
        "name": "kártyabirtokos, kártyán szereplő név",
        "month": "hónap",
        "year": "év",
        "other": "ajándék",
    },
    "ro": {
        "number": "număr card, numărul cardului, număr de card",
        "expiry": "data expirării",
        "cvc": "cod de securitate",
        "name": "numele de pe card",
        "month": "luna",
        "year": "anul",
        "other": "cadou",
    },
    "bg": {
        "number": "номер на карта",
        "expiry": "валидност, валидна до",
        "cvc": "код за сигурност",
        "name": "картодържател",
        "month": "месец",
        "year": "година",
        "other": "подаръчна, клиентска",
    },
    "el": {
        "number": "αριθμός κάρτας",
        "expiry": "λήξης",
        "cvc": "κωδικός ασφαλείας",
        "name": "κατόχου",
        "month": "μήνας",
        "year": "έτος",
        "other": "δωροκάρτα",
    },
    "ar": {
        "number": "رقم البطاقة",
        "expiry": "تاريخ الانتهاء, انتهاء الصلاحية",
        "cvc": "رمز الأمان, رمز التحقق",
        "name": "حامل البطاقة, الاسم على البطاقة",
        "month": "شهر",
        "year": "سنة",
        "other": "هدية",
    },
    "ja": {
        "number": "カード番号",
        "expiry": "有効期限",
        "cvc": "セキュリティコード",
        "name": "名義",
        "month": "月",
        "year": "年",
        "other": "ギフト, ポイント, 会員, 生年月日",
    },
    "zh": {
        "number": "卡号, 卡號",
        "expiry": "有效期, 到期日",
        "cvc": "安全码, 安全碼",
        "name": "持卡人",
        "other": "礼品, 禮品, 会员, 會員",
    },
}
