"""French."""

WORDS = {
    "subtotal": r"sous[ -]?total|total partiel",
    "total": r"total|totaux|montant|somme",
    "final_total": r"à (?:payer|régler)|total (?:général|final|dû)|solde dû|sera débité",
    "goods": r"articles?|article\(s\)|produits?|produit\(s\)|marchandises?"
    r"|valeur (?:de la commande|du panier)",
    "plain": r"commande|panier|prix|coût|valeur|estimé|estimatif|votre|mon|de|des|du|la|le|nouveau|ttc",
    "conditional": r"mensuel\w*|mensualités?|crédit|initial|précédent|points|poids",
    "with": r"avec|après",
    "included": r"(?<!non )(?:inclu(?:se?s?|ant|t)|comprise?s?)|dont",
    "without": r"hors|sans|avant|ht|non (?:incluse?s?|comprise?s?)",
    "delivery": r"livraison|expédition|envoi|(?:frais de )port|transport|retrait|colissimo|chronopost",
    "pickup": r"retrait|ramassage|cueillette",
    "tax": r"tva|taxes?|tps|tvq|tvh|tvp",
    "extra": r"pourboire|emballage|don|assurance|intérêts|éco-?(?:participation|part|taxe|frais)|arrondi",
    "fee": r"frais|supplément",
    "discount": r"remises?|réductions?|rabais|promotions?",
    "coupon": r"code promo\w*|coupons?|bon d'achat",
    "credit": r"(?:carte|chèque)[ -]cadeau|avoir",
    "saving": r"économies?|économis\w+",
    "payment": r"carte (?:bancaire|de crédit)|paiement (?:par|à la livraison)|mode de paiement|virement",
    "free": r"gratuite?s?|offerte?s?|sans frais",
    "pending": r"calcul\w+|à (?:déterminer|définir|confirmer|venir)|étape suivante|prochaine étape"
    r"|en attente|(?:saisi\w+|entre[rz]|indique[rz]) (?:une |votre |l')?(?:adresse|code postal)|indisponible"
    r"|seront ajouté\w*",
    "undecided": r"choisi(?:r|ssez)|sélectionne[rz]",
    "not_delivery": r"adresse|politique|date|délai|jours?|retours?|informations|détails"
    r"|livraison (?:prévue|estimée)",
    "delivery_step": r"(?:(?:mode|méthode|option|choix)s? (?:de |d'))?(?:livraison|expédition)",
    "estimator": r"(?:estime[rz]|calcule[rz]) (?:la |les |vos )?(?:livraison|frais)",
    "address_field": r"adresse|rue|code postal",
    "notice": r"minimum de commande|plus que|gagne[rz]|cumule[rz]|(?:offerte|gratuite) (?:dès|à partir)"
    r"|par mois|fois sans frais|points|fidélité",
    "picker": r"ajouter|appliquer|saisir|utiliser|disponibles?|vous avez un",
    "before_aside": r"ou|jusqu'à|au lieu de|dont|soit",
    "instalments": r"(?:fois|mensualités|versements)(?: de)?",
    "prices_in": r"(?:prix|montants?)(?: \w+){0,4} en",
    "other_dollar_tax": r"sous-total",
    "taxes": "tps=CAD tvq=CAD tvh=CAD",
    "unit_price": r"prix unitaire",
    "column": r"articles?|produits?|prix|désignation|valeur",
    "quantity": r"quantité|qté",
    "units": r"pièces?|unités?",
    "variant": r"taille|couleur|réf|référence|pointure",
    "line_action": r"supprimer|retirer|modifier",
    "add": r"ajouter(?: au panier)?",
    "suggestions": r"vous aimerez aussi|vous pourriez aussi aimer|produits similaires",
    "place_order": r"(?:passer|valider|confirmer|finaliser) (?:la |ma |votre )?commande"
    r"|commander(?: et payer)?|payer(?: maintenant)?|(?:valider|confirmer) (?:et payer|le paiement)"
    r"|commande avec obligation de paiement",
    "next_step": r"(?:continuer|passer|procéder) (?:vers|au|à) (?:la |le |l')?(?:paiement|livraison"
    r"|expédition|étape suivante)"
    r"|valider ma livraison",
    "leave_bag": r"valider mon panier|passer à la caisse",
    "bag_heading": r"(?:mon |votre )?panier",
    "checkout_heading": r"(?:récapitulatif|résumé)(?: de (?:la |votre )?commande)?|votre commande",
    "confirmed": r"merci pour votre (?:commande|achat)|commande (?:reçue|confirmée)",
    "from_price": r"à partir de|dès",
    "cart_path": r"panier",
    "checkout_path": r"commander?|paiement|caisse",
    "signs": "$CA=CAD $US=USD",
}
