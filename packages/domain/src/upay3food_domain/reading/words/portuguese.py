"""What pages say in Brazilian Portuguese. Each entry is a pattern over folded text; see `phrases`."""

WORDS = {
    "subtotal": r"(?:valor (?:do )?)?sub[ -]?total(?: (?:d[aeo]s? )?(?:itens|produtos?|pedido|compra"
    r"|carrinho))?(?: de \d+ (?:itens|item|produtos?))?"
    r"|(?:valor total|total|valor|soma) (?:d[eo]s? |em )?(?:itens|item|produtos?)|total parcial",
    "goods": r"(?:produtos?|itens|item)(?: do pedido)?|valor d[oa] (?:pedido|compra)",
    "payment": r"cartao de (?:credito|debito)|pix|boleto|pagamento|dinheiro|saldo|(?:credito|debito)$",
    "total": r"(?:valor |preco )?total(?: (?:d[ao] |de )?(?:seu |sua )?(?:pedido|compra|carrinho|sacola))?"
    r"(?: estimado| pago| com (?:a |o )?(?:entrega|frete))?",
    "final_total": r"(?:valor )?total (?:a pagar|a ser (?:pago|cobrado)|cobrado|geral|final)"
    r"(?: hoje| agora| d[oa] (?:pedido|compra))?|valor (?:a pagar|final|cobrado)|voce (?:pagara|paga)"
    r"|(?:restante )?a pagar(?! [a-z])|seu cartao sera cobrado(?: em)?",
    "not_asked": r"pix|boleto|a vista|a prazo|cartao|parcel\w*|econom\w*|descontos?|sem|antes|original"
    r"|anterior|mensal",
    "conditional": r"pix|boleto|a vista|a prazo|cartao|parcel\w*|juros|econom\w*|descontos?|pontos|sem|antes",
    "delivery": r"(?:(?:taxas?|tx\.?|valor|custos?|total|subtotal|previsao) (?:d[aeo] )?)?"
    r"(?:entrega|frete|envio|remessa)|retirada|retirar|sedex|pac|correios|motoboy|transportadora",
    "carrier": r"jadlog|loggi|(?:padrao|express[ao]|economic[ao]|rapida)(?=\W*$| \()",
    "not_delivery": r"endereco|politica|prazo|previs\w+|entrega (?:estimada|para|em|ate)|dados|seguro"
    r"|protecao",
    "pickup": r"retirada|retirar|retire",
    "service": r"(?:(?:taxas?|tarifa|tx\.?) (?:de )?)?servicos?",
    "discount": r"(?:(?:total|valor) (?:d[eo]s? |em )?)?descontos?",
    "coupon": r"cupom|cupons|voucher|vale[ -](?:presente|compras?|desconto)",
    "tax": r"(?:total (?:de )?)?(?:impostos?|tributos?|taxas?|icms|ipi|iva)",
    "extra": r"gorjeta|caixinha|embalage[mn]s?|doacao|seguro|juros|acrescimo",
    "fee": r"taxa|tarifa",
    "free": r"gratis|gratuit[oa]|isent[oa]|sem custo|cortesia",
    "included": r"(?<!nao )inclu(?:i|indo|s[oa]s?|id[oa]s?)|embutid[oa]s?|aproximados?",
    "delivery_apart": r"(?:frete|entrega) (?:nao inclu(?:s|id)[oa]|a parte|a cobrar)|sem (?:o )?frete"
    r"|(?:^\+|^mais|nao inclui) ?(?:[oa] )?(?:frete|taxa de entrega)(?=\W*$)",
    "undecided": r"selecion(?:e|ar)|escolh(?:a|er)|(?:entrega|retirada) ou",
    "pending": r"calcul\w+|a (?:combinar|definir|confirmar)|(?:informe|insira|digite) (?:o |seu "
    r"|um )+(?:cep|endereco)"
    r"|indisponivel|nao (?:disponivel|informado|selecionado)|sob consulta|carregando|pendente",
    "notice": r"(?<!taxa de )(?<!taxa por )(?:pedido|valor|compra) minim[oa]|minimo d[eo]|econom(?:iz\w+)"
    r"|falta(?:m|ndo)?|ganh[ea]\w*|acima de|parcel\w+|sem juros|em ate|troco|saldo disponivel|nao inclus[oa]"
    r"|aproveite|assine|(?:gratis|gratuit[oa]) (?:a partir|em|nas|para (?:compras|pedidos))|de volta",
    "savings": r"(?:sua |total de )?economia|cashback|pontos",
    "picker": r"disponive(?:l|is)|para usar|escolh\w+|selecion[ea]r?|adicion[ea]r?|apli(?:car|que)|inserir"
    r"|insira"
    r"|digite|codigo|use|usar|valido|ver|tem um|possui|nenhum",
    "before_aside": r"ou|ate|de|era|inclui|incluindo|economiz\w+|(?:sua |(?<![a-z] ))economia"
    r"|\d+ ?x(?: de)?|acima de|sem juros de",
    "after_aside": r"off|de desconto|em (?:cupons|descontos?|cashback|impostos)"
    r"|de (?:impostos?|cashback|economia)"
    r"|(?:/|por|o) ?(?:kg|g|100 ?g|l|litro|quilo|mes)",
    "after_terms": r"no pix|via pix|com pix|a vista|no boleto",
    "connective": r"de|por|ou|apenas",
    "each": r"cada|/ ?(?:un|und|unid|unidade)|(?:por|a) unidade|un|unit",
    "unit_price": r"(?:preco |valor )?(?:unitario|unit)|cada|preco por unidade",
    "column": r"produtos?|itens|item|descricao|nome(?: do produto)?|imagem|preco(?: \w+)?"
    r"|valor(?: total)?|(?:sub ?)?total(?: do (?:item|produto))?|a partir de",
    "quantity": r"quantidade|qtde?|quant|qte|qt",
    "units": r"un|und|unid|unidades?(?:\(s\))?",
    "variant": r"tamanho|tam|cor|numero|numeracao|modelo|sabor|voltagem|ref|cod|codigo|sku|marca",
    "note": r"obs|observac(?:ao|oes)|nota|recado|comentario|adiciona(?:l|is)|complementos?",
    "line_action": r"(?:remover|excluir|editar|alterar|apagar|aumentar|diminuir)"
    r"(?: (?:este |o )?(?:item|produto|quantidade))?|salvar para depois",
    "badge": r"item promocional|promocao|oferta|novo|novidade|mais (?:pedido|vendido)|em estoque|esgotado"
    r"|serve (?:ate )?\d+ pessoas?|(?:vendido|entregue) (?:e entregue )?por.*|(?:frete|entrega) gratis",
    "add": r"adicionar(?: (?:a|ao|na|no) (?:sacola|carrinho|pedido))?|comprar(?: agora)?|eu quero",
    "suggestions": r"peca tambem|(?:voce )?(?:tambem )?pode(?:ra)? (?:gostar|(?:se )?interessar"
    r"|estar interessad[oa])|compre junto"
    r"|(?:aproveite e )?leve (?:tambem|junto)|aproveite tambem|sugest(?:ao|oes)|recomend\w+|que tal"
    r"|quem (?:viu|comprou)"
    r"|produtos (?:relacionados|recomendados|similares)|vistos recentemente|complete (?:o )?seu pedido"
    r"|salvos para depois|(?:adicione|veja|compre) tambem|voce pode gostar",
    "place_order": r"(?:confirmar e )?(?:fazer|finalizar|confirmar|enviar|concluir|realizar) (?:o "
    r"|meu )?pedido"
    r"|(?:confirmar|concluir) (?:a )?compra|pagar(?: agora)?|(?:efetuar|confirmar|finalizar) (?:o )?pagamento"
    r"|finalizar e pagar",
    "next_step": r"(?:finalizar|fechar) (?:a )?compra|fechar (?:o )?pedido"
    r"|(?:prosseguir|continuar|ir|seguir|avancar) (?:para|com) (?:o |a )?(?:pagamento|entrega|frete)",
    "leave_bag": r"escolher (?:a )?forma de pagamento|(?:ir|continuar) para (?:o checkout"
    r"|(?:a )?finalizacao(?: d[ae] compra)?)",
    "bag_heading": r"(?:meu |seu )?carrinho(?: de compras)?|(?:minha |sua )?sacola(?: de compras)?",
    "empty_bag": r"(?:sua sacola|seu carrinho) esta vazi[oa]",
    "checkout_heading": r"resumo d[oa] (?:pedido|compra)|finalize (?:o )?seu pedido"
    r"|(?:seu|revise o seu|revise seu) pedido",
    "order_at": r"(?:seu )?pedido (?:em|na loja)",
    "shop_link": r"ver (?:o )?(?:cardapio|loja|catalogo|mais)|adicionar mais itens|voltar.*"
    r"|continuar comprando",
    "pix": r"pix copia e cola|copiar (?:o )?codigo(?: do)? pix|(?:pedido )?aguardando (?:o )?pagamento"
    r"|(?:escaneie|leia) o (?:qr|codigo)|copie o codigo",
    "confirmed": r"(?:seu |o )?pedido (?:n?[o#.]* ?#?\d+ )?(?:foi |esta )?"
    r"(?:confirmado|realizado|recebido|efetuado|feito|sendo preparado|em preparo|a caminho|saiu para entrega)"
    r"|acompanhe (?:o )?seu pedido|obrigad[oa] (?:pel[oa]|por) (?:seu |sua )?(?:pedido|compra)"
    r"|compra realizada"
    r"|obrigado\. seu pedido foi recebido|pagamento (?:aprovado|confirmado)",
    "search": r"(?:\d+ )?resultados? (?:para|d[ae] (?:busca|pesquisa))|buscando por"
    r"|voce (?:buscou|pesquisou) por",
    "menu": r"pedido minimo|destaques|buscar no cardapio|cardapio",
    "highlights": r"destaques|(?:os )?mais (?:pedidos|vendidos)",
    "minimum": r"pedido minimo",
    "from_price": r"a partir de",
    "sold_out": r"esgotado|(?:item |produto )?indisponivel",
}
