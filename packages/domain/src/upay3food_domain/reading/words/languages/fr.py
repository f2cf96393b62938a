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
    "extra": r"pourboire|emballage|don|assurance|intérêts|éco-?(?:participation|part|taxe|frais)|arrondi"
    r"|consigne",
    "fee": r"frais|supplément",
    "money": r"francs",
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
    "estimated": r"estimée?|estimatif|estimation",
    "added": r"ajout\w+|appliqu\w+|factur[eé]\w*|prélev\w+|major\w+|entraîne\w*",
    "change": r"modifier",
    "only_if": r"si|en cas|peu(?:t|vent)|sans|aucun\w*|annul\w+|retours?|retard|inférieur\w*",
    "mailing": r"infolettre",
    "subscription": r"abonnement|automatique\w*|tacite\w*|résili\w+",
    "for_information": r"environ|indicatif|soit",
    "instead_of": r"au lieu de",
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
    "personal": r"remarques?|commentaires?|texte|gravure|personnalis\w+|nom|prénom|destinataire",
    "availability": r"disponib\w+|vendu|réf|référence",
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
    "confirmed": r"merci pour votre (?:commande|achat)|commande (?:reçue|confirmée)"
    r"|merci de votre commande|(?:merci\W+)?votre commande (?:est|a (?:bien )?été) (?:confirmée|reçue"
    r"|enregistrée|validée|passée|prise en compte)|nous avons bien reçu votre commande",
    "from_price": r"à partir de|dès",
    "cart_path": r"panier",
    "checkout_path": r"commander?|paiement|caisse",
    "signs": "$CA=CAD $US=USD",
    # Presses.
    "order_verb": r"payer|payez|paie|acheter|achetez|commander|commandez|régler|réserver|abonner|abonnez"
    r"|souscrire|louer|glisse[rz]",
    "order_noun": r"commande|achat|paiement|règlement|abonnement|réservation|un don",
    "finish": r"confirmer|confirme[z]?|valider|valide[z]?|finaliser|terminer|envoyer|soumettre|passer"
    r"|accepter|accepte|oui",
    "about_order": r"(?:récapitulatif|résumé|détails?|total) de (?:la |votre )?commande"
    r"|(?:modes?|moyens?) de paiement|(?:continuer|poursuivre) (?:mes|vos|les) achats",
    "revise": r"modifier|changer|éditer|voir|afficher|masquer|retour|retourner|revenir|précédent|détails"
    r"|en savoir plus|(?:continuer|poursuivre) (?:mes|vos|les) achats|pourquoi|qu'est-ce",
    "remove": r"supprimer|retirer|enlever|vider|augmenter|diminuer|quantité",
    "adding": r"ajouter|nouvel(?:le)?",
    "harmless": r"appliquer|actualiser|mettre à jour|calculer|fermer|annuler|rechercher|chercher|trouver"
    r"|copier|refuser|non,? merci|recherchez"
    r"|joindre|téléverser|parcourir|personnaliser|filtrer|filtres?|trier",
    "side_topic": r"connexion|connecter|connectez|identifier|mot de passe|aide|récapitulatif|conditions"
    r"|confidentialité|position",
    "code": r"code (?:promo\w*|de réduction|avantage)|bon de réduction|réduction|carte[ -]cadeau",
    "conjunction": r"et|puis",
    "onward": r"continuer|poursuivre|suivante?|procéder|aller|passer (?:à|au)",
    "keep": r"enregistrer|sauvegarder|utiliser|choisir|sélectionner|livrer (?:à|ici)|créer (?:un|mon) compte",
    "details_step": r"adresses?|livraison|expédition|retrait|ramassage|facturation|coordonnées"
    r"|informations personnelles|invité",
    "payment_step": r"paiement|payer",
    "review_step": r"vérifi(?:er|cation)|récapitulatif|résumé",
    "last_step": r"confirmation|terminé",
    "step_count": r"étape",
    "bag_exit": r"commander|(?:passer|valider|finaliser) (?:la |ma |votre )?commande"
    r"|valider (?:mon|le) panier",
    "invitation": r"(?:commander|acheter)(?: maintenant| en ligne)?",
    "at_once": r"(?:1|un) clic|(?:commander|acheter) (?:à|de) nouveau|racheter|recommander",
    "sign_up": r"abonner|abonnez|souscrire|(?:commencer|démarrer)(?: [\w']+){0,2} (?:l')?essai"
    r"|essayer gratuitement|faire un don|donner|louer|payer",
    "way_to_pay": r"carte (?:bancaire|bleue|de crédit|de débit|enregistrée)|cb|virement|chèque|espèces"
    r"|prélèvement|pa(?:iement|yer) (?:par|à la|en|avec)|contre[ -]remboursement",
    "card_ending": r"terminant par|finissant par",
    "card_field": r"numéro de (?:la )?carte|titulaire|cryptogramme|date d'expiration",
    "holder_field": r"nom(?: complet)?",
    "postcode_field": r"code postal",
    "contact_field": r"courriel|téléphone|prénom|nom|mot de passe|ville",
    "place_field": r"ville|pays",
    "secret_field": r"mot de passe",
    "search_field": r"recherche[r]?",
    "deliver_to": r"(?:livrer|livré|expédier) à|adresse de livraison",
    "terms": r"conditions|confidentialité|cgv",
    "accepting": r"accept\w+|lu|adhère|pris connaissance",
    "recurring": r"(?:par|chaque|/) ?(?:mois|an|année|semaine)|mensuel\w*|annuel\w*",
    "renewal": r"renouvel\w+|reconduction",
    "pay_later": r"pa(?:yez|yer|iement) en \d ?(?:x|fois)|payez plus tard",
    "example": r"exemple|simulation",
    "learn": r"en savoir plus",
    "afterwards": r"puis|ensuite",
    "by_instalments": r"mensualités|\d ?(?:x|fois) sans frais|en \d fois",
    "error": r"erreur|invalide|incorrecte?|refusée?|échec|échoué|obligatoire|requise?|expirée?|impossible"
    r"|veuillez (?:saisir|renseigner|sélectionner|choisir|accepter)",
    "taken": r"(?<!pas )(?<!pas été )(?:reçue|confirmée?|enregistrée|validée)|succès|merci(?! de)",
    "in_doubt": r"réseau|serveur|inattendue|patienter",
    "confirmed_heading": r"commande (?:terminée|validée|enregistrée)",
    "help_path": r"aide",
    "catalogue_path": r"produits?|catégories?",
    "order_path": r"commande|paiement|panier",
}
