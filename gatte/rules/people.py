"""The words for whoever may answer a customer: people, roles, departments and the bot."""

from gatte.rules.phrasing import any_of

HUMAN = any_of("""
    (?:ser_|seres_|atendimento_|suporte_|atendente_|ajuda_|pessoa_|contato_)?human[oa]s? human
    atendimento_(?:humanizado|pessoal|ao_vivo|personalizado) carne_e_osso quem_e_gente
    pessoinha ser_(?:vivo|pensante) alma_viva viva_alma vivente cristao filho_de_deus real_person
    (?:pessoas?|gente|alguem|atendimento|atendente|tecnico)_(?:de_verdade|real|reais|viv[ao])
""")
ATTENDANT = rf"(?:{HUMAN}|atendentes?)"
# "a gente" means "we".
SOMEBODY = rf"(?:{ATTENDANT}|alguem|(?<!\ba )pessoas?|(?<!\ba )(?<!\bpara )gente)"
# Standard spelling drops doubled letters other than "rr" and "ss": "cordenador".
ROLE = any_of("""
    operadora? gerente gerencia supervisora? supervisao responsavel funcionari[oa]s? agente chefe
    colaborador(?:a|es)? superior cordenadora? analista especialista diretora? encarregad[oa]
    gestora? programadora? preposto cordenacao patrao profissional secretaria recepcionista
""")
INDIVIDUAL = rf"(?:{SOMEBODY}|pessoas?|{ROLE})"
DEPARTMENT = any_of("""
    (?:setor|departamento|area|time|equipe|central)(?:_d[eoa])?(?:_\\w+)? financeiro cobranca
    administrativo administracao diretoria sac recepcao implantacao pos_vendas? faturamento
    suporte(?:_tecnico)? atendimento
""")
# A word that stands for an employee's name: a common first name, or one with a name's ending.
NAME = any_of("""
    (?:dona|sra?|senhora?|dra?)_(?!d[aeo]\\b)[a-z]{3,} (?:seu_)?(?:ana maria joao jose ze pedro
    paul[oa] carl[oa]s? lucas luci[oa] lui[sz]a? marc(?:os?|i[oa]|el[oa]) fernand[oa] rodrigo
    brun[oa] camila diego diogo juli[oa] rafa(?:ela?)? gabi gabriela? daniela? dani felipe th?iago
    math?eus gustavo eduard[oa] ricardo renat[oa] robert[oa] andre(?:i?a)? alex(?:andre)?
    leo(?:nardo)? vinicius vic?tor(?:ia)? guilherme henrique fabi[oa] flavi[oa] claudi[oa] sergio
    antoni[oa] francisc[oa] jorge caio igor amanda aline patricia leticia larissa vanessa jessica
    beatriz bia bianca carol(?:ina)? priscila natalia sandra simone th?ais debora raquel sabrina
    monica kely karina michele joana helena davi samuel murilo douglas wesley wilia[mn] renan hugo
    otavio rogerio mauricio cesar junior sueli katia marta lucia regina rosa cristina sonia vera
    tania elaine luana isabela? yasmin ivan alan ala[io]r paty josue leandro sandro adriano edu beto
    nando vitoria manoel manuela? miguel arthur wanderle[iy]
    [a-z]{2,}(?:son|[ilery]ton|ian[eoa]|aldo|ilene|elen|iele|berto|mara|eide|[ru]icio|uan|ilda|ival|ismar|[ea][bg]ner|eber))
""")
STAFF = any_of("""
    tecnic[oa]s? consultora? pessoal moc[oa] menin[oa]s? rapaz don[oa] representante povo galera
    guria? cabra cara senhora? (?<=um_de_)voces ninguem
""")
ANYONE = rf"(?:{INDIVIDUAL}|{DEPARTMENT}|{NAME}|{STAFF})"
ROBOT = any_of("""
    robos? maquinas? ia inteligencia_artificial (?:assistente|atendente)_virtual gravacao chatgpt
    (?<=do_)automatico autoatendimento ura secretaria_eletronica
    (?:atendimento|respostas?|mensagem|mensagens|textos?)_(?:automati\\w+|pront[oa]s?|eletronico|virtual)
""")
