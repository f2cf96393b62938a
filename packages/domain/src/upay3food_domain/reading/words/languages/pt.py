"""Portuguese, of Brazil and of Portugal."""

WORDS = {
    "subtotal": r"sub[ -]?total|total parcial",
    "total": r"total|soma",
    "final_total": r"total (?:cobrado|geral|final)|valor (?:final|cobrado)|a (?:pagar|ser (?:pago|cobrado))"
    r"|você (?:pagará|paga)|será cobrado",
    "goods": r"produtos?|produto\(s\)|itens|item|artigos?|valor d[oa] (?:pedido|compra)",
    "plain": r"pedido|compra|carrinho|sacola|cesta|encomenda|valor|preço|estimado|pago|seu|sua|d[aeo]s?|em"
    r"|no|[ao]"
    r"|hoje|agora|restante|novo|atualizado|cartão",
    "conditional": r"pix|boleto|à vista|a prazo|no cartão|parcel\w*|original|anterior|mensal|pontos|saldo"
    r"|peso",
    "with": r"com|após|depois d[eo]s?",
    "included": r"(?<!não )inclu(?:i|indo|s[oa]s?|íd[oa]s?)|embutid[oa]s?|aproximados?",
    "without": r"sem|antes(?: d[eo]s?)?|não inclu(?:i|s[oa]|íd[oa])|à parte|a cobrar|excluindo|^mais",
    "delivery": r"entregas?|frete|envio|remessa|portes|retirada|retirar|sedex|pac|correios|motoboy"
    r"|transportadora"
    r"|transporte|jadlog|loggi|^(?:padrão|express[ao]|econômic[ao]|rápida)(?=\W*$| \()",
    "pickup": r"retirada|retirar|retire|levantamento",
    "service": r"serviços?",
    "tax": r"impostos?|tributos?|taxas(?=\W*$)|icms|ipi|iva",
    "extra": r"gorjeta|caixinha|embalage[mn]s?|doação|seguro|proteção|juros|arredondamento|couvert|embrulho",
    "fee": r"taxas?|tx|tarifa|acréscimo|sobretaxas?",
    "discount": r"descontos?|promoç(?:ão|ões)",
    "coupon": r"cupom|cupons|cupão|voucher|vale[ -]desconto",
    "credit": r"vale[ -](?:presente|compras?)|cartão[ -](?:presente|oferta)|carteira",
    "saving": r"economia|economiz\w+|poupança|poupou|cashback",
    "payment": r"cartão de (?:crédito|débito)|pix|boleto|pagamento(?: na entrega)?|dinheiro|saldo"
    r"|(?:crédito|débito)$",
    "free": r"grátis|gratuit[oa]s?|isent[oa]|sem custo|cortesia",
    "nothing": r"nenhum[a]?",
    "pending": r"calcul\w+|a (?:combinar|definir|confirmar)|ser(?:á|ão) (?:adicionad|apresentad|somad)\w+"
    r"|(?:informe|insira|digite|introduza|selecione) (?:o |a |seu |sua |um |uma )+(?:cep|endereço|morada)"
    r"|indisponível|não (?:disponível|informado|selecionado)|sob consulta|carregando|pendente"
    r"|n[oa] (?:próxim[oa] (?:passo|etapa)|finalização|checkout)",
    "undecided": r"selecion(?:e|ar)|escolh(?:a|er)",
    "revised": r"(?:será|pode(?:rá)?(?: ser)?) (?:atualizad[oa]|recalculad[oa]|alterad[oa]|mudar|variar)",
    "not_delivery": r"endereço|morada|política|prazo|previs\w+|entrega (?:estimada|para|em|até|hoje)|dados"
    r"|dias?|min",
    "estimated": r"estimad[oa]|estimativa|previsto|aproximado",
    "added": r"acrescentad\w+|acrescid\w+|adicionad\w+|cobra\w+|aplica\w*|somad\w+|acréscimo|acresce|incide"
    r"|sujeit\w+|pag[ao] (?:ao|na|no|à parte|diretamente)",
    "change": r"alterar|trocar|editar",
    "will_be_added": r"ser(?:á|ão) (?:acrescentad|acrescid|adicionad|somad)\w+",
    "only_if": r"caso|se (?:você|o|a|houver)|pode\w*|não|sem|cancel\w+|devoluç\w+|atraso"
    r"|abaixo de|inferior\w*|sugerid\w+",
    "mailing": r"novidades|primeir[oa] (?:pedido|compra)|receber (?:ofertas|e-?mails)",
    "subscription": r"assinatura|subscrição|automátic[oa]|automaticamente|cobrad[oa]s?|cancel\w+",
    "for_information": r"equivalente|cerca de|aproximadamente|informativo",
    "limit": r"limite|máximo|saldo|disponível",
    "for_later": r"cashback|de volta|pontos|próxim[oa]|até",
    "money": r"rea(?:l|is)",
    "small_money": r"centavos|cêntimos",
    "instead_of": r"em vez de|ao invés de",
    "spending": r"usar|use|utilizar|resgatar|aplicar",
    "delivery_step": r"(?:(?:forma|método|modo|opção|opções|tipo)s? de )?(?:entrega|envio|frete)",
    "estimator": r"(?:calcul(?:ar|e)|estimar|simul(?:ar|e)) (?:o |a |seu )?(?:frete|entrega|envio|portes)",
    "address_field": r"endereço|rua|logradouro|cep|morada",
    "notice": r"(?<!taxa de )(?<!taxa por )(?:pedido|valor|compra) mínim[oa]|mínimo d[eo]|falta(?:m|ndo)?"
    r"|ganh[ea]\w*|acima de|parcel\w+|sem juros|em até|economize|troco|saldo disponível|aproveite|assine"
    r"|adicione mais|(?:grátis|gratuit[oa]) (?:a partir|em|nas|para (?:compras|pedidos))|de volta"
    r"|próxim[oa] (?:compra|pedido)|pontos",
    "picker": r"disponíve(?:l|is)|para usar|escolh\w+|selecion[ea]r?|adicion[ea]r?|apli(?:car|que)|inserir"
    r"|insira|digite|use|usar|válido|ver|tem um|possui",
    "before_aside": r"ou|até|^de|era|inclui|incluindo|economiz[ea]|\d+ ?x(?: de)?|acima de|sem juros de"
    r"|preço anterior",
    "after_aside": r"off|de desconto|em (?:cupons|descontos?|cashback|impostos)"
    r"|de (?:impostos?|cashback|economia)|(?:/|por|o) ?(?:kg|g|100 ?g|l|litro|quilo|mês)",
    "after_terms": r"no pix|via pix|com pix|à vista|no boleto",
    "members": r"sócios?|clube|assinantes?",
    "connective": r"de|por|ou|apenas|preço com desconto",
    "instalments": r"(?:x|parcelas|vezes|prestações)(?: (?:com|sem) juros)?(?: de)?",
    "prices_in": r"(?:preços?|valores|cobrad[oa]s?|pagamentos?)(?: \w+){0,4} em",
    "each": r"cada|/ ?(?:un|und|unid|unidade)|(?:por|a) unidade|un|unit",
    "unit_price": r"(?:preço |valor )?(?:unitário|unit)|cada|preço por unidade",
    "column": r"produtos?|itens|item|descrição|nome(?: do produto)?|imagem|preço(?: \w+)?"
    r"|valor(?: total)?|(?:sub ?)?total(?: do (?:item|produto))?|a partir de",
    "quantity": r"quantidade|qtde?|quant|qte|qt",
    "units": r"un|und|unid|unidades?(?:\(s\))?",
    "personal": r"obs|observaç\w+|notas?|recado|comentários?|mensagem|texto|gravação|personaliza\w+|nome"
    r"|destinatário|^(?:de|para)$",
    "availability": r"estoque|disponí\w+|disponibilidade|restam|últimas?|chega\w*|vendido|vendedor|ref|cód"
    r"|código",
    "variant": r"tamanho|tam|cor|número|numeração|modelo|sabor|voltagem|ref|cód|código|sku|marca",
    "note": r"obs|observaç(?:ão|ões)|nota|recado|comentário|adiciona(?:l|is)|complementos?",
    "line_action": r"(?:remover|excluir|editar|alterar|apagar|aumentar|diminuir|atualizar)"
    r"(?: (?:este |o )?(?:item|produto|quantidade))?|salvar para depois",
    "badge": r"item promocional|promoção|oferta|novo|novidade|mais (?:pedido|vendido)|em estoque|esgotado"
    r"|serve (?:até )?\d+ pessoas?|(?:vendido|entregue) (?:e entregue )?por.*|(?:frete|entrega) grátis",
    "add": r"adicionar(?: (?:a|ao|na|no) (?:sacola|carrinho|pedido))?|comprar(?: agora)?|eu quero",
    "suggestions": r"peça também|(?:você )?(?:também )?pode(?:rá)? (?:gostar|(?:se )?interessar"
    r"|estar interessad[oa])|compre junto|(?:aproveite e )?leve (?:também|junto)|aproveite também"
    r"|sugest(?:ão|ões)|recomend\w+|que tal|quem (?:viu|comprou)"
    r"|produtos (?:relacionados|recomendados|similares)|vistos recentemente|complete (?:o )?seu pedido"
    r"|salvos para depois|(?:adicione|veja|compre) também",
    "place_order": r"(?:confirmar e )?(?:fazer|finalizar|confirmar|enviar|concluir|realizar) (?:o |a |meu )?"
    r"(?:pedido|encomenda)|(?:confirmar|concluir) (?:a )?compra|pagar(?: agora)?"
    r"|(?:efetuar|confirmar|finalizar) (?:o )?pagamento|(?:finalizar|confirmar) e pagar",
    "buy": r"(?:finalizar|fechar) (?:(?:a |minha )?compra|(?:o )?pedido)|finalizar|(?:comprar|pedir) agora"
    r"|gerar (?:o )?(?:pix|boleto)",
    "next_step": r"(?:finalizar|fechar) (?:a )?compra|fechar (?:o )?pedido"
    r"|(?:prosseguir|continuar|ir|seguir|avançar) (?:para|com) (?:o |a )?(?:pagamento|entrega|frete)",
    "leave_bag": r"escolher (?:a )?forma de pagamento|prosseguir com (?:o )?pedido"
    r"|(?:ir|continuar) para (?:o checkout|(?:a )?finalização(?: d[ae] compra)?)",
    "bag_heading": r"(?:meu |seu )?carrinho(?: de compras)?|(?:minha |sua )?sacola(?: de compras)?",
    "empty_bag": r"(?:sua sacola|seu carrinho) está vazi[oa]",
    "checkout_heading": r"resumo d[oa] (?:pedido|compra|encomenda)|finalize (?:o )?seu pedido"
    r"|(?:seu|revise o seu|revise seu) pedido",
    "order_at": r"(?:seu )?pedido (?:em|na loja)",
    "shop_link": r"ver (?:o )?(?:cardápio|loja|catálogo|mais)|adicionar mais itens|voltar.*"
    r"|continuar comprando",
    "pix": r"pix copia e cola|copiar (?:o )?código(?: do)? pix|(?:pedido )?aguardando (?:o )?pagamento"
    r"|(?:escaneie|leia) o (?:qr|código)|copie o código",
    "confirmed": r"(?:seu |o )?pedido (?:n?[o#.]* ?#?\d+ )?(?:foi |está )?"
    r"(?:confirmado|realizado|recebido|efetuado|feito|sendo preparado|em preparo|a caminho|saiu para entrega)"
    r"|acompanhe (?:o )?seu pedido|obrigad[oa] (?:pel[oa]|por) (?:seu |sua )?(?:pedido|compra)"
    r"|compra realizada"
    r"|obrigado\. seu pedido foi recebido|pagamento (?:aprovado|confirmado)"
    r"|(?:a )?(?:sua )?(?:encomenda|compra) (?:foi |está )?(?:confirmada|recebida|efetuada|realizada"
    r"|registada)|(?:o )?seu pedido foi (?:enviado|concluído|finalizado|cadastrado|registrado)"
    r"|pedido (?:enviado|concluído|finalizado) com sucesso|recebemos (?:o |a )?(?:seu pedido|sua encomenda)"
    r"|obrigad[oa] pela (?:sua )?encomenda"
    r"|obrigad[oa]\W+(?:o )?seu pedido foi (?:recebido|realizado|confirmado)",
    "search": r"(?:\d+ )?resultados? (?:para|d[ae] (?:busca|pesquisa))|buscando por"
    r"|você (?:buscou|pesquisou) por",
    "menu": r"pedido mínimo|destaques|buscar no cardápio|cardápio",
    "highlights": r"destaques|(?:os )?mais (?:pedidos|vendidos)",
    "minimum": r"pedido mínimo",
    "per": r"por|o|do|a cada|cada",
    "kilogram": r"kgs?|quilo|kilo",
    "gram": r"gr?|gramas",
    "litre": r"lt?|litro",
    "from_price": r"a partir de",
    "portion": r"mei[ao]|inteir[ao]|\d pessoas?|pequen[ao]|médi[ao]|grande",
    "minutes": r"min|minutos",
    "closed": r"(?:loja |restaurante |estamos )?fechad[ao]s?(?: agora| no momento)?",
    "cancelled": r"(?:seu |o )?pedido (?:foi )?cancelado|cancelado",
    "sold_out": r"esgotado|(?:item |produto )?indisponível",
    "confirmation_path": r"pedido-recebido|obrigado",
    "cart_path": r"carrinho|sacola",
    "checkout_path": r"finalizar(?:-compra|-pedido)?|pagamento",
    "search_path": r"busca|pesquisa",
    "product_path": r"produtos?(?=/[^/])",
    "menu_path": r"cardápio",
    "signs": "r$=BRL",
    # Presses.
    "order_verb": r"pagar|pague|pago|comprar|compre|pedir|peça|encomendar|reservar|agendar|assinar|assine"
    r"|subscrever|doar|contratar|alugar|renovar|recarregar|autorizar|gerar|desliz\w+|arraste"
    r"|fechar (?:a )?conta|adicionar (?:saldo|créditos?)",
    "order_noun": r"pedido|compra|encomenda|pagamento|assinatura|reserva|plano|doação|finalização"
    r"|agendamento|marcação",
    "finish": r"confirmar|confirm[oe]|concluir|finalizar|finalize|enviar|efetuar|realizar|fazer|terminar"
    r"|pronto|aceitar|aceito|concordo|sim|quero|validar",
    "about_order": r"(?:resumo|detalhes|total|observaç\w+|número) d[oa] (?:pedido|compra|encomenda)"
    r"|(?:formas?|métodos?|meios?|opções) de pagamento|continuar (?:comprando|a comprar)|fazer login",
    "revise": r"editar|alterar|trocar|mudar|modificar|ver|mostrar|exibir|ocultar|voltar|anterior|detalhes"
    r"|acompanhar|imprimir|saiba mais|mais|menos|continuar (?:comprando|a comprar)|por que|o que é",
    "remove": r"remover|excluir|apagar|eliminar|limpar|esvaziar|aumentar|diminuir|quantidade",
    "adding": r"adicionar|acrescentar|incluir|inserir|nov[oa]",
    "harmless": r"aplicar|resgatar|atualizar|calcular|fechar|cancelar|buscar|pesquisar|procurar|copiar"
    r"|rejeitar|recusar|entrar|sair|não,? obrigad[oa]|não sei (?:o )?meu cep"
    r"|anexar|escolher (?:arquivo|ficheiro)|personalizar|filtrar|filtros?|ordenar por",
    "side_topic": r"iniciar sessão|senha|palavra-passe|preferências|ajuda|resumo|termos|condições"
    r"|privacidade|localização|observaç(?:ão|ões)",
    "code": r"cupom|cupons|cupão|descontos?|código promocional|vale[ -]presente",
    "conjunction": r"e|depois",
    "onward": r"continuar|prosseguir|avançar|seguir|seguinte|próxim[oa]|ir",
    "keep": r"salvar|guardar|gravar|usar|escolher|selecionar|entregar (?:aqui|neste)|cadastrar|criar conta",
    "details_step": r"endereço|morada|entrega|entregar|frete|envio|retirada|identificação|dados pessoais"
    r"|seus dados|convidado|visitante",
    "payment_step": r"pagamento|pagar",
    "review_step": r"revisão|revisar|revise|rever|conferir|resumo",
    "last_step": r"confirmação|conclusão|concluído",
    "step_count": r"passo|etapa",
    "bag_exit": r"(?:finalizar|fechar|concluir) (?:a |o )?(?:compra|pedido|encomenda)|finalizar",
    "invitation": r"(?:comprar|pedir|peça|encomendar)(?: agora| já)?",
    "at_once": r"(?:1|um) (?:clique|toque)|(?:pedir|peça|comprar|compre) (?:de novo|novamente|outra vez)"
    r"|(?:repetir|refazer) (?:o |a )?(?:pedido|compra|encomenda)|dar lance",
    "sign_up": r"assinar|assine|subscrever"
    r"|(?:começar|iniciar|ativar)(?: \w+){0,3} (?:teste|período|assinatura|plano)"
    r"|(?:testar|teste|experimentar|experimente)(?: \w+){0,3} grátis|doar|doe|fazer (?:uma )?doação"
    r"|contribuir|apoiar|contratar|renovar|alugar|recarregar|pagar",
    "way_to_pay": r"cartão(?![ -](?:presente|oferta))|pix|boleto|dinheiro|transferência"
    r"|pag(?:amento|ar|ue) (?:na|no|com|por|pelo|ao)|vale[ -](?:refeição|alimentação)|saldo",
    "card_ending": r"final|terminado em",
    "card_field": r"número do cartão|nome (?:impresso )?no cartão|titular|código de segurança|validade",
    "holder_field": r"nome(?: completo)?|documento|cnpj|nif",
    "postcode_field": r"cep|código postal",
    "contact_field": r"telefone|celular|telemóvel|nome|sobrenome|senha|cidade|bairro|cpf",
    "place_field": r"número|complemento|bairro|cidade|localidade|estado|país",
    "secret_field": r"senha|palavra-passe",
    "search_field": r"buscar?|pesquisar?",
    "deliver_to": r"entregar (?:em|para)|entrega (?:em|para)|enviar para"
    r"|(?:endereço|morada) (?:de|para) (?:entrega|envio)",
    "terms": r"termos|condições|privacidade",
    "accepting": r"aceit[oa]r?|concord[oa]r?|li|ciente",
    "recurring": r"(?:por|ao|a cada|todo|/) ?(?:\d+ )?(?:mês|meses|ano|semana)|mensa(?:l|is|lmente|lidade)"
    r"|anua(?:l|is|lmente)|semana(?:l|is)",
    "renewal": r"renova\w*|recorrente|até (?:você )?cancelar|após o (?:período de )?teste",
    "pay_later": r"pague depois|crediário",
    "example": r"exemplo|simulação",
    "learn": r"saiba mais|simul(?:e|ar)",
    "afterwards": r"depois|em seguida",
    "by_instalments": r"parcel\w+|juros|prestações|\d+ ?x de",
    "error": r"erros?|inválid[oa]|incorret[oa]|recusad[oa]|negad[oa]|rejeitad[oa]|falh(?:a|ou)"
    r"|obrigatóri[oa]|expirad[oa]|insuficiente|esgotad[oa]|preencha|informe|selecione"
    r"|não (?:foi possível|(?:foi )?(?:autorizad|aprovad)[oa])",
    "taken": r"(?<!não )(?<!não foi )(?:recebid|confirmad|realizad|aprovad|efetuad|registrad|criad)[oa]"
    r"|pedido (?:foi )?enviado|recebemos|sucesso|obrigad[oa]|pedido n[o.]|já foi",
    "in_doubt": r"conexão|rede|servidor|tempo (?:esgotado|limite)|inesperado|desconhecido|processando"
    r"|aguarde|enviar (?:o )?e-?mail",
    "confirmed_heading": r"(?:pedido|compra|encomenda) (?:concluíd|finalizad|enviad|complet)[oa]",
    "help_path": r"ajuda|suporte|sobre|termos|contato",
    "catalogue_path": r"categorias?|catálogo|departamentos?",
    "order_path": r"pedido|encomenda",
}
