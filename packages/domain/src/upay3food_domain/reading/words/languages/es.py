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
    "confirmed": r"gracias por tu (?:pedido|compra)|pedido (?:recibido|confirmado)",
    "from_price": r"desde|a partir de",
    "cart_path": r"carrito|cesta|carro",
    "checkout_path": r"pago|caja|finalizar-compra",
    "signs": "U$S=USD U$D=USD",
}
