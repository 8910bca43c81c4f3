"""The trade's vocabulary, grouped by meaning.

The classifier learns from concepts as well as words, so an example about a printer that
"travou" also teaches it about a scale that "pifou".
"""

import re
from functools import lru_cache

from balcao.core.rules.classifier import Reading
from gatte.rules.spelling import standardise

# Each entry is a pattern for one standardised word, or for up to three joined by `_`.
# `*` stands for any ending.
_LEXICON = {
    "mine": "meus? minhas? nossos? nossas? comigo eu_tenho que_tenho temos possuo a_gente_tem",
    "you": "voces gate seus? suas?",
    "want": "quero queria gostaria preciso precisando precisamos queremos desejo querendo",
    "how": "como onde_(eu_)?(fica|vejo|acho|encontro|clico|mudo|altero|baixo|pego|cadastro)",
    "how_to": """
        como_(eu_|que_|se_)?(faco|faz|fazer|posso) passo_a_passo tutoria* ensina* manual
        procedimento caminho duvida
    """,
    "which": "qual quais quantos quantas",
    "what_is": "o_que_e que_serve significa diferenca* explica* sobre informac* saber_mais",
    "when": "quando prazo data que_dia quanto_tempo quantos_dias",
    "able": """
        tem_como da_para possivel aceita* suporta* permite* serve atende funciona_(para|em|no|sem)
        roda possui oferece* faz controla emite
    """,
    "not": "nao nem nada ninguem sem nenhum*",
    "fault": """
        erros? falh* trav* bug* pau defeito* problema* parou pararam parad[oa]s? caiu caindo cai
        lent[oa]s? lentidao lerdo pif* quebr* sumi* rejei* errad[oa]s? duplic* congel* corromp*
        fora_do_ar inoperante invalid[oa] negad[oa] recus* tela_(azul|preta|branca) sozinh[oa]
        deu_ruim zerad[oa] diverg* incorret* instavel timeout desconect* bloquead[oa] perdi
    """,
    "fails": """
        nao_(esta_|estou_|estao_|quer_)?(abr|func|imprim|emit|carreg|conect|entr|liga|consig|conseg|sai|salv|pass|le$|lend|reconhec|sincron|ger|fech|aparec|bat|atualiz|baix|finaliz|comunic|autoriz|pux|pes|inici|log|envi|transmit|grav|calcul)*
    """,
    "ticket": "chamados? tickets? tiquetes? protocolos? solicitac* ocorrencias? ordem_de_servico",
    "tickets": """
        chamados tickets tiquetes protocolos solicitacoes ocorrencias atendimentos pendencias
    """,
    "open": "abrir abre abra abro registrar registra criar abertura novo_chamado",
    "opened": """
        abri abriu abrimos abert[oa]s? registrei reportei relatei pedi solicitei mandei passei
        informei pendentes?
    """,
    "progress": """
        status andamento situacao novidades? retorno previsao posicao acompanh* resolvid[oa]
        resolveram como_(esta|anda|ficou) que_pe resposta parecer noticias? ainda ate_agora
    """,
    "list": "lista* todos todas historico relacao algum alguma quantos ultimos",
    "look_up": "consult(a|ar|e) verific* ver checa* confer* olha olhar mostra*",
    "certificate": """
        certificados? certificacao a1 a3 e_cnpj e_cpf ecnpj ecpf token assinatura_digital icp
    """,
    "expiry": "venc* validade valid[oa] expir* ate_quando vigen* valendo caduc* em_dia",
    "renew": "renov* tirar emissao documentos? documentacao videoconferencia validacao",
    "price": """
        precos? valor valores custa* custo* mensalidades? quanto_(e|fica|sai|esta|pago|cobram) cobra
        cobram barat* caro taxa investimento descontos? promoc* mensal anual por_mes
    """,
    "plan": """
        planos? obrigado_a_(ficar|pagar|assinar) [0-9]+_meses pacotes? fidelidade carencia multa
        adesao basico premium assinatura licencas? inclus* inclui
    """,
    "holding": """
        contratad[oa]s? contratei contratamos ativ[oa]s? habilitad[oa]s? liberad[oa]s? assinei
        pagando adquiri* comprei meu_(plano|contrato|pacote) minha_(conta|assinatura|licenca) atual
    """,
    "services": "servicos? modulos? contratos?",
    "software": """
        sistemas? software* programa erp pdv lc lcweb lcpdv aplicativo ap solucao solucoes
    """,
    "feature": """
        funcionalidades? recursos? funcoes funcao vantage* nuvem ofline internet net segmentos?
        ramos?
    """,
    "operation": """
        estoque cadastr* relatorios? sangria suprimento inventario caixa etiquetas? comiss*
        crediario fiado vendas? usuarios? senha comandas? fornecedor* devolucao produtos?
        mercadorias? financeiro contas_a_(pagar|receber) faturamento lucro despesas? estorn*
        imposto* icms aliquota tribut* contador* contabil* fechamento lanca* importa(r|cao)?
        exporta* planilha configur* login logar permiss* codigo_de_barras grade filia(l|is)
        retaguarda
    """,
    "fiscal": """
        notas? nf nfe nfce nfse cupom sped sat xml sefaz danfe ncm cfop fiscal fiscais sintegra
    """,
    "device": "impressoras? leitor gaveta computador pc servidor tela terminal",
    "shop": """
        loja* mercad(o|inho|os) supermercado* padaria* farmacia* restaurante* acougue* bar
        lanchonete* pizzaria* pet petshop otica papelaria oficina autopecas distribuidora adega
        conveniencia hortifruti boutique comercio negocio varejo atacado sorveteria mercearia
    """,
    "integrate": """
        integr* compative* compatib* conect(a|ar|am) conversa_com comunica vincul* plug*
        liga(r)?_(com|n[oa]) sincroniza funciona_com
    """,
    "partner": """
        tef pix maquininhas? maquinetas? maquinas?_de_cartao pinpad pin_pad ifood rapi stone cielo
        getnet pagseguro pagbank sitef sumup mercado_(livre|pago) shope shopify nuvemshop tray
        wocomerce vtex magalu amazon marketplaces? e_comerce ecomerce loja_virtual balancas? toledo
        filizola api webhoks? adquirentes? delivery power_bi bling qr_code qrcode maquina_da cartao
    """,
    "buy": """
        contratar comprar adquirir assinar aderir fecha(r)?_para_mim fechado
        fechar_(negocio|contrato|com) (ser|virar|tornar)_cliente interess* implantar
        trocar_de_sistema migrar
    """,
    "sales": """
        orcamentos? propostas? cotac* cotar vendedora? comercial consultora? representante de_vendas
    """,
    "call_me": "me_lig* me_contat* em_contato me_cham* meu_contato",
    "demo": """
        demonstr* apresent* na_pratica funcionando em_acao test_drive testar tour ao_vivo reuniao
        cal visita
    """,
    "schedule": "agend* marcar marca marcad[oa] marquei remarc* reagend* desmarc* adiar antecipar",
    "day": "amanha segunda terca quarta quinta sexta semana [0-9]+h*",
    "company": """
        empresa companhia firma regiao criada surgiu gate sede endereco localiza* fundad* fundacao
        historia cidade escritorio missao ficam quem_sao no_mercado site instagram donos?
    """,
    "billing": "boletos? faturas? (segunda|2a?)_via cobranca pagar comprovante recibo",
    "hours": "horarios? que_horas expediente plantao sabados? domingos? feriados? fim_de_semana",
    "upkeep": "treinamentos? backup bkp capacitac* atualizar instalar instalo remoto anydesk",
    "person": """
        atendentes? human[oa]s? pessoas? alguem gerente supervisora? responsavel de_verdade osso
        colaborador* analista especialista vivente cristao setor departamento ninguem
    """,
    "shop_staff": """
        (o|a|os|as|cada|meus?|minhas?|noss[oa]s?|por|quant[oa]s)_(atendentes?|operador*|funcionari*)
        atendentes?_(nov[oa]|nao) atendente_d[oa]_(caixa|loja|balcao) garco* balconista*
    """,
    "talk": "falar conversar falo transfer* me_passa encaminh* atendid[oa] me_atend*",
    "there": "ai dai online disponive* se_encontra outro_lado na_linha",
    "phone_call": "me_lig* ligacao ligada telefonema por_telefone liga(r)?_para_mim",
    "robot": "robos? ia inteligencia_artificial automatic[oa]s? assistente",
    "grievance": """
        reclamac* reclamar queixa denunci* procon ouvidoria reclame processar justica advogad*
        judicia* juridico tribunal juiz* processo indeniz* formal* intimacao
    """,
    "anger": """
        absurdo descaso pessim* vergonha palhacada insatisf* indign* revolt* desrespeito lixo
        horrivel
    """,
    "menu": "menu opcoes inicio comeco recomecar",
    "greeting": "oi oie ola opa bom_dia boa_tarde boa_noite eai e_ai salve alo",
    "pleasantry": """
        obrigado valeu agradec* grat[oa] tchau ate_(mais|logo|breve|amanha) abracos? flw falou kkk
        (rs)+ ha(ha)+ he(he)+ beleza show top otimo perfeito legal joia ok entendi combinado
        tudo_(bem|bom|certo|joia) tranquil* suave maravilha excelente parabens abenco* amem gratidao
        bjs beijos? desculp* foi_mal de_nada fechou firmeza bacana massa simpatic* gentil
        bom_(descanso|trabalho|fim|final) boa_semana feliz ajudou era_so so_isso como_vai
    """,
    "elsewhere": """
        futebol jogo* time campeonato flamengo corinthians palmeiras receita_de bolo chov* chuva
        clima filmes? series? novela musica* presidente eleic* politica dolar bitcoin loteria
        mega_sena horoscopo signo viage* passage(m|ns) hotel voo uber onibus medic[oa] dentista
        remedio dor namorad* emprestimo inss fgts ipva iptu cnh detran carro moto pizza almoco
        cachorro gato netflix escola faculdade capital academia dieta apartamento aluguel geladeira
        poema piada* livros? cinema ingressos? cantor* bbb famos* anime videogame copa gol selecao
        libertadores vasco gremio volei aposta* lotofacil tempo_(hoje|amanha) do_tempo temperatura
        graus frio cozinh* assar frango carne feijao arroz macarrao sobremesa torta doce lanche
        hamburguer marmita sushi cerveja vinho jantar churrasco febre gripe tosse vacina exame
        hospital saude emagrec* gravid* cabelo unha barba praia ferias pousada turismo passaporte
        gasolina pneu motor mecanico transito metro pedreiro encanador eletricista chuveiro fogao
        sofa tv iphone tenis vestido perfume flores mae pai tia tio vo filh[oa]s? irma* prima?
        casamento aniversario festa igreja missa culto biblia aula prova enem concurso redacao
        matematica ingles tradu* emprego curriculo vagas? salario aposentad* bolsa investir cripto*
        poupanca serasa financiamento governo prefeit* lula bolsonaro guerra planeta mundo pais
        habitantes tiktok youtube seguidores sorteio rifa animal planta* conta_de_(luz|agua)
    """,
}
_PATTERNS = {
    concept: re.compile("|".join(entries.split()).replace("*", "[a-z0-9]*"))
    for concept, entries in _LEXICON.items()
}
_ANY_CONCEPT = re.compile("|".join(pattern.pattern for pattern in _PATTERNS.values()))
_LONGEST_PHRASE = 3
_TRADE = re.findall(
    r"\w+",
    """ticket tickets certificate plan services software feature operation fiscal device shop
    integrate partner sales demo company billing upkeep person robot grievance menu""",
)


@lru_cache(maxsize=65_536)
def _concepts_of(phrase: str) -> tuple[str, ...]:
    if not _ANY_CONCEPT.fullmatch(phrase):
        return ()
    return tuple(concept for concept, pattern in _PATTERNS.items() if pattern.fullmatch(phrase))


def read(text: str) -> Reading:
    """A message as gatte's classifier sees it."""
    words = standardise(text).split()
    concepts = {
        concept
        for size in range(1, _LONGEST_PHRASE + 1)
        for start in range(len(words) - size + 1)
        for concept in _concepts_of("_".join(words[start : start + size]))
    }
    # Most of what is out of scope shares no word with the examples; this absence is its mark.
    if concepts.isdisjoint(_TRADE):
        concepts.add("no_trade")
    return Reading(tuple(words), tuple(sorted(concepts)))
