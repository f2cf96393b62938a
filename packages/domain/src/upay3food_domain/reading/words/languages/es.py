"""Spanish."""

WORDS = {
    "subtotal": r"sub[ -]?total|total parcial|base imponible",
    "total": r"total|importe|monto|suma",
    "final_total": r"a pagar|por pagar|total (?:final|general)|precio final|pagas|se cobrará",
    "goods": r"productos?|producto\(s\)|artículos?|artículo\(s\)|valor del pedido",
    "plain": r"pedido|compra|carrito|cesta|bolsa|orden|precio|coste|costo|valor|estimado|tu|su|del?|la|el"
    r"|los|nuevo",
    "conditional": r"mensual|semanal(?:es)?|cuotas?|plazos?|financiado|original|anterior|puntos|saldo",
    "with": r"con|después de",
    "included": r"(?<!no )inclu(?:ye|yendo|id[oa]s?)",
    "without": r"sin|antes de|no inclu(?:ye|id[oa]s?)|excluid[oa]s?|más",
    "delivery": r"envíos?|entrega|transporte|portes|despacho|flete|recogida|retiro|mensajería",
    "pickup": r"recogida|recoger|retiro|retirar",
    "service": r"servicio",
    "tax": r"impuestos?|iva|igic|igv",
    "extra": r"propina|embalaje|seguro|donación|intereses|gestión|redondeo",
    "fee": r"tasas?|cargos?|recargo|comisión|tarifa|suplemento",
    "money": r"pesos",
    "discount": r"descuentos?|promoci(?:ón|ones)|rebajas?|dto",
    "coupon": r"cupón|cupones|código promocional|vale",
    "credit": r"tarjeta (?:de )?regalo|monedero",
    "saving": r"ahorros?|ahorras(?:te)?|ahorrado",
    "payment": r"tarjeta de (?:crédito|débito)|contra ?reembolso|efectivo|transferencia"
    r"|(?:forma|método) de pago",
    "free": r"gratis|gratuit[oa]s?|sin (?:coste|costo|cargo)",
    "pending": r"calcul\w+|(?:por|a) (?:definir|confirmar|determinar|convenir)|pendiente|no disponible"
    r"|siguiente paso"
    r"|(?:introduc\w+|ingres\w+|indica|añade) (?:la |tu |su |una |el )?(?:dirección|código postal)"
    r"|se (?:añadir|agregar|sumar)án?",
    "undecided": r"selecciona(?:r)?|seleccione|elige|elegir|elija|definir",
    "not_delivery": r"dirección|política|fecha|plazo|datos|detalles|días?|devoluciones"
    r"|entrega (?:estimada|prevista)",
    "estimated": r"estimad[oa]|aproximado",
    "added": r"añad\w+|agreg\w+|aplica\w*|cobra\w*|suma\w+|recargo|conlleva",
    "change": r"cambiar",
    "only_if": r"si|pued\w+|podr\w+|sin|cancel\w+|devoluci\w+|inferior\w*",
    "mailing": r"boletín|novedades",
    "subscription": r"suscripción|automátic\w+|cancel\w+",
    "for_information": r"equivalente|aprox\w*|informativo",
    "delivery_step": r"(?:(?:forma|método|modo|opción|opciones|tipo)s? de )?(?:envío|entrega)",
    "estimator": r"(?:calcula(?:r)?|estimar) (?:el |tu |los )?(?:envío|gastos de envío)",
    "address_field": r"dirección|calle|código postal",
    "notice": r"(?:pedido|compra) mínim[oa]|te faltan?|gana(?:s|rás)?|superiores? a|sin intere(?:s|ses)"
    r"|cuotas|mensualidades|gratis (?:a partir|en|desde|por)|puntos|financia\w+",
    "picker": r"disponibles?|añadir|agregar|aplicar|introduce|ingresa|tienes",
    "before_aside": r"o|hasta|antes|incluye|incluyendo|pvpr?|ahorra",
    "instalments": r"(?:cuotas|pagos|meses|mensualidades)(?: (?:con|sin) intere(?:s|ses))?(?: de)?",
    "prices_in": r"(?:precios?|importes?|montos?)(?: \w+){0,4} en",
    "other_dollar_tax": r"iva|envíos?",
    "unit_price": r"precio (?:unitario|por unidad)|unidad|c/u",
    "column": r"productos?|artículos?|descripción|precio|valor",
    "quantity": r"cantidad|cant",
    "units": r"uds?|unidad(?:es)?|piezas?|pzas?",
    "personal": r"notas?|comentarios?|observaci\w+|instrucciones|mensaje|texto|grabado|nombre|destinatario"
    r"|dedicatoria",
    "availability": r"existencias|disponib\w+|quedan|vendido|referencia",
    "variant": r"talla|color|tamaño|modelo|referencia",
    "line_action": r"eliminar|quitar|borrar|modificar",
    "add": r"(?:añadir|agregar)(?: (?:al carrito|a la (?:cesta|bolsa)))?",
    "suggestions": r"también te puede (?:gustar|interesar)|te recomendamos|productos relacionados",
    "place_order": r"(?:realizar|confirmar|finalizar|tramitar|hacer|completar) (?:el |la |mi |tu )?(?:pedido"
    r"|pago)"
    r"|confirmar (?:la )?compra|pagar(?: ahora)?|pedido con obligación de pago",
    "next_step": r"(?:continuar|ir|proceder) (?:con|al?) (?:el |la |los )?(?:pago|envíos?|entrega|resumen)"
    r"|revisar? (?:tu |el )?pedido",
    "leave_bag": r"pasar por caja|ir a (?:la )?caja",
    "bag_heading": r"(?:mi |tu )?(?:carrito|cesta|bolsa)(?: de (?:la )?compras?)?",
    "checkout_heading": r"resumen (?:del?|de la|de tu) (?:pedido|compra)|tu pedido",
    "confirmed": r"gracias por tu (?:pedido|compra)|pedido (?:recibido|confirmado)"
    r"|(?:muchas )?gracias por su (?:pedido|compra)|(?:gracias\W+)?(?:[ts]u |el )?pedido (?:ha sido |se ha "
    r"|fue |está )(?:recibido|confirmado|realizado|procesado|completado)|pedido realizado"
    r"|hemos recibido [ts]u pedido|compra realizada",
    "from_price": r"desde|a partir de",
    "cart_path": r"carrito|cesta|carro",
    "checkout_path": r"pago|caja|finalizar-compra",
    "signs": "U$S=USD U$D=USD",
    # Presses.
    "order_verb": r"pagar|paga|comprar|cerrar (?:la )?cuenta|pedir|reservar|suscrib\w+|donar|contratar"
    r"|alquilar|tramitar|desliza\w*",
    "order_noun": r"pedido|compra|pago|orden|suscripción|reserva",
    "finish": r"confirmar|confirma|finalizar|enviar|realizar|completar|terminar|haz|hacer|aceptar|acepto"
    r"|listo",
    "about_order": r"(?:resumen|detalles?|total) del? (?:pedido|la compra)"
    r"|(?:formas?|métodos?|medios?) de pago|(?:seguir|continuar) comprando|para agilizar el pago"
    r"|para pagar más rápido",
    "revise": r"editar|modificar|cambiar|ver|mostrar|ocultar|volver|regresar|atrás|anterior|detalles|más"
    r"|(?:seguir|continuar) comprando|por qué|qué es",
    "remove": r"eliminar|quitar|borrar|vaciar|aumentar|disminuir|reducir|cantidad",
    "adding": r"añadir|agregar|nuev[oa]",
    "harmless": r"aplicar|canjear|actualizar|calcular|cerrar|cancelar|buscar|copiar|rechazar|ingresar"
    r"|acceder|no,? gracias|adjuntar|subir|personalizar|filtrar|filtros?|ordenar por",
    "side_topic": r"inicia[r]? sesión|contraseña|ayuda|resumen|términos|condiciones|privacidad|ubicación"
    r"|(?:más )?información",
    "code": r"cupón|cupones|descuentos?|código (?:promocional|postal)|tarjeta (?:de )?regalo",
    "conjunction": r"y",
    "onward": r"continuar|continúa|siguiente|seguir|proceder|ir",
    "keep": r"guardar|usar|utilizar|elegir|seleccionar|enviar a|crear (?:una )?cuenta",
    "details_step": r"dirección|envío|entrega|recogida|datos personales|tus datos|invitado",
    "payment_step": r"pago|pagar",
    "review_step": r"revisar?|revisión|resumen",
    "last_step": r"confirmación",
    "step_count": r"paso",
    "bag_exit": r"(?:finalizar|tramitar|realizar) (?:la |el )?(?:compra|pedido)"
    r"|(?:pasar por|ir a(?: la)?) caja",
    "invitation": r"(?:comprar|pedir)(?: ahora| ya)?",
    "at_once": r"(?:1|un) clic|volver a (?:pedir|comprar)|(?:pedir|comprar) (?:de nuevo|otra vez)"
    r"|repetir (?:el )?pedido",
    "sign_up": r"suscrib\w+|(?:empezar|empieza|iniciar|comenzar)(?: \w+){0,3} prueba"
    r"|(?:probar|prueba) gratis|donar|dona|contratar|alquilar|pagar",
    "way_to_pay": r"tarjeta(?! (?:de )?regalo)|efectivo|contra ?reembolso|transferencia"
    r"|pag(?:o|ar) (?:con|en|al|contra)|oxxo",
    "card_ending": r"terminada en|termina en|acabada en",
    "card_field": r"número de (?:la )?tarjeta|titular|código de seguridad|caducidad|vencimiento",
    "holder_field": r"nombre(?: completo| y apellidos?)?|documento|dni",
    "postcode_field": r"código postal",
    "contact_field": r"correo|teléfono|móvil|nombre|apellidos?|contraseña|ciudad",
    "place_field": r"número|piso|ciudad|localidad|provincia|país",
    "secret_field": r"contraseña",
    "search_field": r"buscar|búsqueda",
    "deliver_to": r"(?:enviar|entregar) (?:a|en)|dirección de (?:envío|entrega)",
    "terms": r"términos|condiciones|privacidad",
    "accepting": r"acept[oa]r?|leído|de acuerdo",
    "recurring": r"(?:al|por|cada|/) ?(?:mes|año|semana)|mensual\w*|anual\w*",
    "renewal": r"se renueva|renovará|renovación|recurrente",
    "pay_later": r"paga (?:después|más tarde|en \d)|financiación",
    "example": r"ejemplo|simulación",
    "learn": r"más información|saber más",
    "afterwards": r"después|luego",
    "by_instalments": r"cuotas|plazos|intereses",
    "error": r"no válid[oa]|incorrect[oa]|rechazad[oa]|denegad[oa]|fallid[oa]|obligatori[oa]|requerid[oa]"
    r"|caducad[oa]|no se (?:ha podido|pudo)|introduce|selecciona",
    "taken": r"(?<!no )(?:recibid|confirmad|realizad|aprobad)[oa]|éxito|gracias",
    "in_doubt": r"conexión|servidor|inesperado|procesando",
    "confirmed_heading": r"(?:pedido|compra) (?:completad|finalizad|complet)[oa]",
    "help_path": r"ayuda",
    "catalogue_path": r"productos?|categorías?",
    "order_path": r"pedido|pago|carrito|cesta|finalizar-compra",
}
