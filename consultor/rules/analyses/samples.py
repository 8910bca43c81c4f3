"""An invented sheet for each method, to download and fill in."""

from consultor.rules.analyses import catalog

_ECONOMICS = """
    Produto;Preço unitário;Custo variável;Quantidade;Custos fixos
    Marmita;25,00;14,00;1200;18.000,00
    Prato executivo;38,00;19,50;450;
    Suco;9,00;3,00;800;
"""
_SHEETS = {
    "pareto": """
        Data;Motivo;Valor
        13/01/2026;Embalagem rasgada;420,00
        14/01/2026;Produto trocado;1.180,00
        19/01/2026;Atraso;260,50
        22/01/2026;Produto trocado;940,00
        27/01/2026;Outros;310,00
        29/01/2026;Embalagem rasgada;385,90
    """,
    "abc": """
        Produto;Valor
        Cimento 50 kg;48.200,00
        Tijolo;21.750,00
        Areia;9.300,00
        Tinta 18 L;6.480,00
        Cimento 50 kg;-1.200,00
        Prego;1.150,00
        Lixa;420,00
    """,
    "aging": """
        Cliente;Emissão;Vencimento;Valor;Data de pagamento;Valor pago
        Padaria Aurora;15/09/2025;15/10/2025;2.400,00;;
        Mercado Ipê;20/10/2025;19/11/2025;5.150,00;25/11/2025;2.000,00
        Bar do Cais;17/11/2025;17/12/2025;980,50;17/12/2025;980,50
        Padaria Aurora;15/12/2025;14/01/2026;1.730,00;;
        Hotel Mirante;20/01/2026;19/02/2026;3.600,00;;
    """,
    "otif": """
        Pedido;Data prometida;Data de entrega;Quantidade pedida;Quantidade entregue
        P-101;13/01/2026;13/01/2026;40;40
        P-102;15/01/2026;19/01/2026;25;25
        P-103;16/01/2026;15/01/2026;60;48
        P-104;20/01/2026;20/01/2026;10;10
        P-105;23/01/2026;;30;
    """,
    "lead_time": """
        Ordem;Início;Fim
        OS-1;13/01/2026;16/01/2026
        OS-2;14/01/2026;19/01/2026
        OS-3;15/01/2026;29/01/2026
        OS-4;19/01/2026;23/01/2026
        OS-5;26/01/2026;
    """,
    "funnel": """
        Empresa;Etapa;Canal;Data de entrada
        Ótica Sol;Lead;Instagram;14/01/2026
        Auto Peças Real;Contato;Instagram;19/01/2026
        Clínica Vida;Proposta;Indicação;22/01/2026
        Escola Horizonte;Ganho;Indicação;27/01/2026
        Pet Feliz;Lead;Instagram;13/02/2026
        Gráfica Norte;Proposta;Instagram;18/02/2026
    """,
    "aarrr": """
        Usuário;Canal;Aquisição;Ativação;Retenção;Receita;Indicação
        U-1;Busca;13/01/2026;14/01/2026;21/01/2026;28/01/2026;16/02/2026
        U-2;Busca;15/01/2026;16/01/2026;26/01/2026;29/01/2026;
        U-3;Anúncio;20/01/2026;22/01/2026;30/01/2026;;
        U-4;Anúncio;13/02/2026;17/02/2026;;;
        U-5;Anúncio;19/02/2026;;;;
    """,
    "cac_ltv": """
        Canal;Gasto;Clientes novos;Ticket;Margem;Churn
        Anúncios;9.000,00;30;180,00;45%;6%
        Indicação;1.500,00;15;210,00;45%;3%
    """,
    "dre": """
        Competência;Conta;Valor
        31/01/2026;Vendas de mercadorias;82.000,00
        31/01/2026;Simples Nacional;6.560,00
        31/01/2026;CMV;41.300,00
        31/01/2026;Salários;16.800,00
        31/01/2026;Aluguel;5.200,00
        31/01/2026;Empréstimo recebido;30.000,00
        28/02/2026;Vendas de mercadorias;74.500,00
        28/02/2026;Simples Nacional;5.960,00
        28/02/2026;CMV;38.900,00
        28/02/2026;Salários;16.800,00
        28/02/2026;Aluguel;5.200,00
        28/02/2026;Juros do empréstimo;870,00
    """,
    "cash_flow": """
        Data;Histórico;Entrada;Saída
        02/01/2026;Saldo inicial;8.000,00;
        05/01/2026;Folha;;12.500,00
        13/01/2026;Recebimento de cartões;15.300,00;
        15/01/2026;Transferência entre contas;;3.000,00
        20/01/2026;Impostos;;4.100,00
    """,
    "break_even": _ECONOMICS,
    "what_if": _ECONOMICS,
    "driver_tree": """
        Produto;Período;Quantidade;Preço unitário;Custo unitário
        Camiseta;2024;900;49,00;22,00
        Calça;2024;400;129,00;61,00
        Camiseta;2025;1250;52,00;25,00
        Calça;2025;330;135,00;63,00
    """,
    "turnover": """
        Matrícula;Admissão;Desligamento
        001;15/03/2021;
        002;18/07/2023;30/04/2025
        003;22/01/2024;
        004;19/05/2025;31/07/2025
        005;18/08/2025;
    """,
    "absenteeism": """
        Setor;Horas perdidas;Horas programadas
        Produção;212;3520
        Expedição;96;1056
        Escritório;14;704
    """,
    "nine_box": """
        Pessoa;Desempenho;Potencial
        Ana;4,6;4,2
        Bruno;4,4;2
        Carla;3;3,3
        Davi;1,8;4
        Elisa;2;1,5
    """,
    "gut": """
        Problema;Gravidade;Urgência;Tendência
        Falta de caixa no dia 5;5;5;4
        Estoque sem contagem;3;2;4
        Site desatualizado;2;1;2
    """,
    "learning_curve": """
        Unidade;Tempo
        1;120
        2;101
        3;93
        4;86
        6;79
        8;73
    """,
    "load_balance": """
        Recurso;Carga;Capacidade
        Corte;132;176
        Costura;395;352
        Acabamento;150;176
    """,
    "waste": """
        Etapa;Tempo;Agrega valor;Tipo de desperdício
        Separar material;15;Não;Movimentação
        Aguardar máquina;90;Não;Espera
        Usinar;35;Sim;
        Refazer furo;20;Não;Defeito
        Montar;25;Sim;
    """,
    "channels": """
        Canal;Receita;Custo
        Marketplace;64.000,00;57.600,00
        Loja;41.000,00;28.300,00
        WhatsApp;17.500,00;10.900,00
    """,
}


def sheet(method: str) -> bytes:
    """A CSV file that Excel opens correctly in pt-BR: semicolons, CRLF and a byte order mark."""
    lines = _SHEETS[catalog.method(method).name].strip().splitlines()
    return "".join(f"{line.strip()}\r\n" for line in lines).encode("utf-8-sig")
