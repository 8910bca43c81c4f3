# What the words of questions, headers and cells mean. A word may have several meanings.
# Nouns are in the singular and verbs in the infinitive; a form that is listed overrides those.
#
# kind   what a column under this word holds, or else what the word does in a question
# near   whose columns stand in when the sheet has none of its own
# rows   headers that show that the sheet's rows are of this sort; "any" for every sheet
# never  headers that show that they are not
# who    the columns that "quem" means beside this word
# ratio  the columns of a quotient, where "amount" is the row's own
# is     money: with no other measure, it asks for the amount and not for a count
#        aside: an amount that is not the row's own; bad: less is better;
#        reversed: "mais" is less; percent: the ratio is shown as one;
#        list: its words are of one sort, and no synonyms;
#        generic: with no column of its own, it only repeats the measure that is named

# Words that only say what sort of column it is.
amount:
  kind: tag
  words: valor, vlr, vl, val, vr, amount, amt, value, montante, r$, reais, dinheiro, grana, brl,
    usd, quantia, financeiro, movimentar
total: {kind: tag, words: "total, tot, subtotal, geral, soma"}
quantity:
  kind: tag
  words: quantidade, qtd, qtde, qt, qte, qde, quant, qnt, qntd, qty, quantity, unidades, unid, und,
    un, units, peças, itens, items, caixas, volume, qcom
name: {kind: tag, words: "nome, nm, name, denom, denominação, razão social, fantasia"}
code: {kind: tag, words: "código, cod, cd, id, code, sku, chave, key, identificador, cpf, cnpj, cep"}
number: {kind: tag, words: "número, num, nr, nro, n, no, number"}
date: {kind: tag, words: "data, dt, date, dh, dat, timestamp, at"}
percent: {kind: tag, words: "%, percentual, perc, pct, percent, porcentagem, taxa, tx, rate, alíquota, aliq, índice"}
flag: {kind: tag, words: "flag, fl, flg, ind, is, has, possui, tem, foi, s"}
each: {kind: tag, words: "unitário, unit, unitary"}

# Money
revenue:
  kind: money
  words: faturamento, faturar, fat, receita, revenue, arrecadação, arrecadar, render, rendimento,
    ganho, ganhar, income, turnover, gmv, volume de vendas, volume financeiro, earn, cobrar, charge, billed
  near: sale, fee, rent, donation
  rows: customer, seller, patient, student, sale, order, product, guest
  never: supplier, cost_centre, salary, expense
  who: seller, doctor, agent, employee, customer
expense:
  kind: money
  words: despesa, desp, gasto, gastar, expense, spend, spent, spending, desembolso, desembolsar,
    investimento, investir
  near: cost, freight, salary, purchase
  rows: supplier, cost_centre, due, vehicle
  never: seller, customer, revenue, sale
  who: customer, patient, guest, employee, driver, supplier
  is: bad
cost:
  kind: money
  words: custo, cost, cmv, cpv, cogs, custar
  near: expense, freight, salary, purchase, price
  rows: supplier, cost_centre, due, vehicle
  never: seller, customer, revenue, sale, patient
  is: aside, bad
price: {kind: level, words: "preço, prc, price, pvp, tarifa, vuncom", near: "each, fee"}
fee: {kind: money, words: "mensalidade, honorário, anuidade, fee, mrr, assinatura"}
rent: {kind: money, words: "aluguel, rent"}
charges: {kind: money, words: "condomínio, iptu, seguro, pedágio, encargos, acréscimo, troco", is: "aside, list"}
salary:
  kind: money
  words: salário, sal, salary, remuneração, folha, folha de pagamento, folha salarial, salarial,
    massa salarial, wage, pay, payroll, ordenado, ganhar, ganha, ganham
  who: employee
freight: {kind: money, words: "frete, freight, shipping cost, shipping fee", is: "aside, bad"}
discount: {kind: money, words: "desconto, desc, discount, abatimento", is: aside}
tax: {kind: money, words: "imposto, tributo, tax", near: levy, is: "aside, bad"}
levy: {kind: money, words: "icms, ipi, iss, pis, cofins, inss, irrf, fgts", is: "aside, bad, list"}
commission: {kind: money, words: "comissão, commission", who: seller, is: aside}
interest: {kind: money, words: "juros, juro, interest", is: aside}
fine: {kind: money, words: "multa, penalty", is: aside}
tip: {kind: money, words: "gorjeta, tip, caixinha, taxa de serviço", is: aside}
bonus: {kind: money, words: "bônus, bonificação, prêmio, premiação", is: aside}
benefit: {kind: money, words: "benefício, benefit", is: aside}
budget: {kind: money, words: "orçado, orçamento, budget, planejado, previsto", is: aside}
target: {kind: money, words: "meta, target, goal, quota, objetivo", is: aside}
limit: {kind: money, words: "limite, limit", is: aside}
gross: {kind: money, words: "bruto, gross"}
net: {kind: money, words: "líquido, liq, net"}
inflow:
  kind: money
  words: entrada, entrar, entrou, crédito, creditar, cred, credit, inflow, ingresso
outflow:
  kind: money
  words: saída, sair, sai, saiu, saem, saíram, débito, debitar, deb, debit, outflow

# Figures that are worked out when the sheet has no column for them.
profit:
  kind: formula
  words: lucro, lucrar, lucrativo, profit, profitable, lucro bruto, margem de contribuição
  is: aside
margin:
  kind: formula
  words: margem, margin, margem de lucro, margem bruta, rentabilidade, rentável, lucratividade
  is: aside
ticket: {kind: formula, words: "ticket médio, tíquete médio, tkt médio, average ticket, aov, ticket, tíquete"}
balance:
  kind: formula
  words: saldo, sld, balance, sobrar, resultado, fluxo de caixa
  is: aside
attainment: {kind: formula, words: "atingimento, atingimento da meta, atingimento de meta, cumprimento da meta", ratio: "amount, target", is: percent}
ctr: {kind: formula, words: "ctr, taxa de cliques", ratio: "clicks, views", is: percent}
cpc: {kind: formula, words: cpc, ratio: "expense, clicks"}
cpl: {kind: formula, words: cpl, ratio: "expense, deal"}
roas: {kind: formula, words: roas, ratio: "revenue, expense"}
fuel_economy: {kind: formula, words: autonomia, ratio: "distance, litres"}

# Quantities that add up
downtime: {kind: count, words: "parada, parado, parar, downtime", is: bad}
stock:
  kind: count
  words: estoque, estq, est, stock, inventário, inventory, estocar, disponível, on hand, saldo
  rows: stock
weight: {kind: count, words: "peso, weight, kg, quilo, kilo, pesar"}
tonnes: {kind: count, words: "tonelada, ton, t"}
boxes: {kind: count, words: "volumes, caixas, cx, boxes, pacotes, packages"}
distance: {kind: count, words: "distância, distance, km, quilômetro, quilometragem, rodar, percorrer"}
area: {kind: count, words: "área, m2, metro quadrado, metragem, hectare, ha"}
litres: {kind: count, words: "litro, lt, litre, liter, litragem"}
overtime: {kind: count, words: "hora extra, horas extras, hr extra, hrs extras, hs extras, h extra, he, overtime"}
people: {kind: count, words: "pessoas, pax, people, guests, couverts, lugares"}
nights: {kind: count, words: "diárias, noites, pernoite, nights"}
children: {kind: count, words: "filho, son, children, dependente"}
instalments: {kind: count, words: "parcelas, parcelado, installments"}
clicks: {kind: count, words: "clique, click"}
views: {kind: count, words: "impressão, impression, visualização, view"}
conversions: {kind: count, words: "conversão, conversion, converter"}
scrap: {kind: count, words: "refugo, refugar, perda, desperdício, defeito, defeituoso, scrap, waste, defect", is: bad}
output: {kind: count, words: "produção, produzir, fabricar, produced, output, production", rows: "machine, shift", is: generic}
usage: {kind: count, words: "consumo, consumir, consome, consomem, consumption, usage", is: generic}
pets: {kind: count, words: "pet, animal, bicho"}

# Quantities that do not add up
age: {kind: level, words: "idade, age, etário"}
height: {kind: level, words: "altura, height"}
bmi: {kind: level, words: "imc, bmi, body mass index, índice de massa corporal"}
grade:
  kind: level
  words: nota, score, pontuação, avaliação, avaliar, rating, satisfação, satisfaction, csat,
    grade, estrela, desempenho, performance
attendance: {kind: level, words: "frequência, freq, attendance, presença"}
gauge:
  kind: level
  words: nps, temperatura, umidade, velocidade, pressão, ocupação, eficiência, oee, probabilidade,
    produtividade, disponibilidade, densidade, cotação do dólar, câmbio, markup, giro, cobertura,
    temperature, speed, probability
  is: list
wait: {kind: level, words: "espera, esperar, wait, waiting, fila", is: bad}
time:
  kind: level
  words: tempo, time, duração, duration, durar, demora, demorar, demorado, levar, prazo, lead time,
    lento, permanência, take, long
  near: day, hour, minute, wait
  is: bad
tenure: {kind: level, words: "tempo de casa, anos de casa, anos de empresa, tempo de empresa, tempo de serviço, service time, tenure, years at company"}
minimum: {kind: level, words: "mínimo, min, minimum, reorder, reposição, ponto de pedido, reorder level, nível de reposição, ponto de reposição, nível mínimo"}
maximum: {kind: level, words: "máximo, max, maximum"}
mean: {kind: level, words: "média, médio, avg, average, mean"}
dear: {kind: adjective, words: "caro, expensive, valioso", near: "price, each, fee, freight, cost"}
cheap: {kind: adjective, words: "barato, cheap, em conta", near: "price, each, fee, freight, cost", is: reversed}
old: {kind: adjective, words: "velho, idoso, old", near: age}
heavy: {kind: adjective, words: "pesado, heavy", near: weight}
far: {kind: adjective, words: "longe, distante, far", near: distance}
young: {kind: adjective, words: "jovem, novo, young", near: age, is: reversed}
quick: {kind: adjective, words: "rápido, ágil, fast, quick", near: "time, wait", is: reversed}
light: {kind: adjective, words: "leve", near: weight, is: reversed}
common: {kind: adjective, words: "comum, frequente, frequência, recorrente, usado, usada, usados, usadas, utilizado, utilizada, popular, procurado, aparece, aparecem, movimento, movimentado, common, frequent"}

# Time
second: {kind: level, words: "seg, segundos, s, seconds"}
minute: {kind: level, words: "minuto, min, minute"}
hour: {kind: grain, words: "hora, h, hr, hs, hour, horário", who: "employee, seller, agent, teacher"}
day: {kind: grain, words: "dia, day"}
weekday: {kind: grain, words: "dia da semana, dias da semana, day of the week, day of week, weekday"}
week: {kind: grain, words: "semana, week"}
month: {kind: grain, words: "mês, meses, month, competência, período"}
quarter: {kind: grain, words: "trimestre, tri, trim, quarter"}
semester: {kind: grain, words: "semestre, semester"}
year: {kind: grain, words: "ano, year, exercício, exerc, safra"}
monday: {kind: state, words: "segunda, segunda feira, segundas feiras, monday, dias úteis, dia útil"}
tuesday: {kind: state, words: "terça, terça feira, terças feiras, tuesday, dias úteis, dia útil"}
wednesday: {kind: state, words: "quarta, quarta feira, quartas feiras, wednesday, dias úteis, dia útil"}
thursday: {kind: state, words: "quinta, quinta feira, quintas feiras, thursday, dias úteis, dia útil"}
friday: {kind: state, words: "sexta, sexta feira, sextas feiras, friday, dias úteis, dia útil"}
saturday: {kind: state, words: "sábado, saturday, fim de semana, fins de semana, final de semana, finais de semana, weekend"}
sunday: {kind: state, words: "domingo, sunday, fim de semana, fins de semana, final de semana, finais de semana, weekend"}

# Who
customer:
  kind: party
  words: cliente, cli, clie, customer, client, comprador, consumidor, freguês, sacado, tomador,
    destinatário, dest, buyer, devedor, pagador, tutor, doador, contratante
  near: patient, student, guest, company, requester
  rows: customer
seller:
  kind: party
  words: vendedor, vend, seller, salesperson, salesman, sales rep, rep, representante, consultor,
    corretor, executivo
  near: employee, agent
supplier:
  kind: party
  words: fornecedor, forn, fornec, supplier, vendor, credor, favorecido, beneficiário, emitente,
    emit, prestador
  near: company
employee:
  kind: party
  words: funcionário, func, colaborador, empregado, employee, staff, servidor, trabalhador,
    headcount, quadro de pessoal
  near: seller, agent, doctor, driver, teacher
  rows: salary, job, hired, department, employee, absence
person:
  kind: party
  words: pessoa, pessoas, person, people
  near: patient, student, guest, employee, customer
  rows: any
agent:
  kind: party
  words: atendente, agente, agent, analista, técnico, operador, responsável, resp, assignee, owner,
    garçom, garçonete, waiter, mecânico, barbeiro, cabeleireiro, advogado
  near: doctor, employee, seller
doctor:
  kind: party
  words: médico, doutor, doctor, profissional, dentista, terapeuta, veterinário, vet, physician
  near: agent, teacher, employee
teacher: {kind: party, words: "professor, prof, instrutor, teacher, docente, personal, treinador, trainer"}
patient: {kind: party, words: "paciente, patient", near: customer}
student:
  kind: party
  words: aluno, estudante, student, matriculado, membro, member, sócio, associado, assinante,
    subscriber
  near: customer
  rows: class, course, plan, enrolment
guest: {kind: party, words: "hóspede, guest, passageiro, inquilino, locatário", near: customer}
driver: {kind: party, words: "motorista, driver, condutor, entregador, motoboy, courier"}
carrier: {kind: party, words: "transportadora, transp, carrier, shipper, ship via, transportador"}
company: {kind: party, words: "empresa, cia, companhia, company, firma, organização, razão social, fantasia", near: "customer, supplier"}
manager: {kind: party, words: "gerente, gestor, supervisor, manager, coordenador, chefe"}
requester: {kind: party, words: "solicitante, requester, usuário, user, requisitante"}

# What and where
product:
  kind: label
  words: produto, prod, product, item, itens, mercadoria, artigo, material, prato, sku, peça, insumo,
    goods, xprod, dish, remédio, medicamento, livro
  near: service, description
  rows: stock
service: {kind: label, words: "serviço, serv, service, procedimento, exame, tratamento", near: product, rows: any}
description:
  kind: label
  words: descrição, desc, descr, ds, description, histórico, hist, memo, detalhe, estabelecimento,
    observação, obs, lançamento, title, título do anúncio, anúncio, comentário
category:
  kind: label
  words: categoria, cat, categ, category, grupo, grp, família, linha de produto, classe, seção,
    classificação, rubrica, natureza, plano de contas
  near: type, segment, department
type: {kind: label, words: "tipo, tp, type, kind, espécie, modalidade", near: category}
segment: {kind: label, words: "segmento, segment, ramo, nicho, industry", near: "category, department"}
brand: {kind: label, words: "marca, brand, fabricante, manufacturer"}
model: {kind: label, words: "modelo, model"}
colour: {kind: label, words: "cor, color, colour"}
size: {kind: label, words: "tamanho, tam, size, porte"}
channel: {kind: label, words: "canal, channel, plataforma, platform, mídia, marketplace", near: origin}
coupon: {kind: label, words: "cupom, coupon, voucher", near: receipt}
campaign: {kind: label, words: "campanha, campaign"}
project: {kind: label, words: "projeto, project, obra", rows: project}
means:
  kind: label
  words: forma de pagamento, formas de pagamento, meio de pagamento, meios de pagamento, forma,
    tipo de pagamento, método de pagamento, payment method, payment type, forma pgto, forma pagto,
    meio, método, method
  near: paid
status: {kind: label, words: "status, situação, sit, st", near: stage}
stage: {kind: label, words: "etapa, fase, estágio, stage", near: status}
priority: {kind: label, words: "prioridade, priority, urgência, severidade, severity, criticidade"}
reason: {kind: label, words: "motivo, causa, razão, reason, cause, justificativa", near: "topic, incident"}
topic: {kind: label, words: "assunto, tema, topic, subject", near: "reason, category"}
incident: {kind: record, words: "ocorrência, incidente, incident, problema, sinistro", rows: reason, is: bad}
department:
  kind: label
  words: departamento, depto, dept, dpto, setor, área, department, lotação, divisão, sector
  near: cost_centre, team
team: {kind: label, words: "equipe, team, squad", near: department}
cost_centre: {kind: label, words: "centro de custo, centros de custo, cc, ccusto, cost center", near: department}
job: {kind: label, words: "cargo, função, job, role, job title, job role, ocupação, profissão, position"}
site:
  kind: label
  words: loja, filial, unidade, unidades, store, branch, shop, franquia, pdv, sede, agência
  near: place
place: {kind: label, words: "local, localização, location, depósito, armazém, almoxarifado, warehouse"}
city: {kind: label, words: "cidade, cid, município, mun, city, town, praça"}
state: {kind: label, words: "estado, uf, state, province"}
region: {kind: label, words: "região, regional, region, zona, território, territory"}
country: {kind: label, words: "país, países, country, countries, nação"}
district: {kind: label, words: "bairro, district, neighborhood"}
origin: {kind: label, words: "origem, orig, origin, source, fonte", near: channel}
destination: {kind: label, words: "destino, dest, destination"}
route: {kind: label, words: "rota, route, trecho, itinerário"}
vehicle: {kind: label, words: "veículo, placa, vehicle, caminhão, carro, moto, truck, car"}
machine: {kind: label, words: "máquina, maq, equipamento, machine, equipment"}
shift: {kind: label, words: "turno, shift, período"}
plan: {kind: label, words: "plano, plan, convênio, plano de saúde, planos de saúde, operadora, pacote"}
speciality: {kind: label, words: "especialidade, specialty, speciality"}
class: {kind: label, words: "turma, class, série, sala"}
course: {kind: label, words: "curso, course, disciplina, matéria, subject"}
sex: {kind: label, words: "sexo, gênero, sex, gender"}
education: {kind: label, words: "escolaridade, ensino, grau, educação, formação, instrução, education"}
season: {kind: label, words: "estação, estação do ano, estações do ano, temporada, season"}
account: {kind: label, words: "conta, cta, account"}
bank: {kind: label, words: "banco, bank"}
table: {kind: label, words: "mesa, table"}
room: {kind: label, words: "quarto, acomodação, suíte, room, apartamento, apto"}
term: {kind: label, words: "bimestre, módulo"}
level: {kind: label, words: "nível, level, senioridade"}
transport: {kind: label, words: "transporte, transportation, transport"}
discipline: {kind: label, words: "disciplinar, disciplinary"}

# What a row is
row:
  kind: record
  words: linha, registro, row, record, line, entry, caso, lançamento, lançar, lanc, lcto, transação,
    transaction, operação, movimentação, mov, evento, cadastro, cadastrar, registrar, documento, doc,
    item, itens, ocorrência, resposta, solicitação, requisição, inscrito, participante
  rows: any
sale:
  kind: record
  words: venda, vender, vda, sale, sell, sold, comercializar
  near: revenue
  rows: customer, seller, product, order, price, revenue, site, channel, invoice, service, means
  who: seller, agent, employee, site
  is: money
purchase:
  kind: record
  words: compra, comprar, purchase, buy, bought, aquisição, adquirir, consumir
  rows: customer, supplier, product, order, means, description
  who: customer, requester, supplier
  is: money
order:
  kind: record
  words: pedido, ped, order, encomenda, comanda, pedir, encomendar
  near: invoice
  rows: customer, seller, product, carrier, table, channel
  who: customer
invoice:
  kind: record
  words: nota, nf, nfe, nfs, nf e, nota fiscal, notas fiscais, invoice, fatura, nnf, cte, danfe
  rows: due, customer, supplier, carrier, issued
receipt: {kind: record, words: "cupom fiscal, cupons fiscais, nfce, receipt", near: coupon}
bill:
  kind: record
  words: conta, título, tit, boleto, duplicata, parcela, cobrança, bill, fatura, recebível,
    mensalidade
  rows: due, supplier, paid, table, description
  is: money
delivery:
  kind: record
  words: entrega, entregar, entregue, delivery, deliveries, deliver, delivered, chegada, chegar
  near: shipment
  rows: carrier, freight, shipment, driver, destination, route
  who: carrier, driver
shipment:
  kind: record
  words: envio, enviar, mandar, remessa, embarque, embarcar, despacho, despachar, expedição, expedir,
    transportar, carga, shipment, ship, shipped, shipping, sent, postagem, coleta
  rows: carrier, freight, delivery, driver, destination, route
  who: carrier, driver
trip: {kind: record, words: "viagem, viajar, corrida, trip, ride", rows: "driver, vehicle, route, destination", who: driver}
refuel: {kind: record, words: "abastecimento, abastecer", rows: "litres, vehicle", who: driver}
fuel: {kind: record, words: "combustível, fuel", rows: litres}
appointment:
  kind: record
  words: consulta, atendimento, atender, agendamento, agendar, agenda, marcar, marcação, sessão,
    visita, veio, vieram, frequentar, appointment, visit, procedimento
  rows: patient, doctor, agent, service, speciality, customer, table
  who: doctor, agent, employee, seller
request:
  kind: record
  words: chamado, ticket, solicitação, protocolo, demanda, os, ordem de serviço, ordens de serviço,
    request, issue, tarefa, task, ligação, chamada, call
  rows: priority, agent, topic, requester, opened, solved, service
  who: agent, requester
booking:
  kind: record
  words: reserva, reservar, hospedagem, estadia, booking, reservation, locação, alugar, stay
  rows: guest, room, nights, checkin, vehicle
enrolment: {kind: record, words: "matrícula, matricular, inscrição, inscrever, adesão, enrollment, signup", rows: "student, course, plan"}
lesson: {kind: record, words: "aula, treino, treinar, prova, lesson, exam", rows: "student, teacher, course"}
deal:
  kind: record
  words: negócio, oportunidade, proposta, lead, deal, opportunity, negociação, orçamento, cotação
  rows: stage, origin, seller
  who: seller, agent
donation: {kind: record, words: "doação, doar, doou, doaram, doado, donation, contribuição", who: customer, is: money}
contract: {kind: record, words: "contrato, contract, apólice, empréstimo, loan", rows: "fee, plan, customer"}
batch: {kind: record, words: "lote, batch, op, ordem de produção, ordens de produção, apontamento", rows: "machine, shift, output"}
absence:
  kind: record
  words: falta, faltar, faltou, faltoso, ausência, ausente, ausentar, afastamento, afastar,
    absenteísmo, absence, absent, absenteeism, no show, noshow, não compareceu, não compareceram,
    não comparecimento, atestado
  who: employee, student, patient
  is: bad

# What happened to a row: a date, a yes or a no, or one of a column's values.
paid:
  kind: state
  words: pago, pagar, pagamento, pgto, pagto, pag, pg, quitar, quitação, liquidar, liquidação, baixa,
    baixado, paid, payment, settle, settled
  who: customer, supplier, student, patient
received: {kind: state, words: "receber, recebimento, receb, received, receive", near: paid, who: "supplier, customer, employee"}
open:
  kind: state
  words: em aberto, aberto, pendente, pendência, a pagar, a receber, dever, devo, dívida, open,
    unpaid, pending, outstanding, owe, falta pagar, falta receber
  who: supplier, customer, student
  is: bad
late:
  kind: state
  words: atraso, atrasar, vencido, vencida, vencidos, vencidas, late, overdue, delay, delayed,
    inadimplente, inadimplência, fora do prazo, estourou o prazo, estouraram o prazo
  who: carrier, driver, customer, supplier, student, employee
  is: bad
punctual: {kind: state, words: "no prazo, dentro do prazo, em dia, pontual, pontualidade, on time, adimplente"}
due:
  kind: state
  words: vencimento, vencer, venc, vcto, vencto, due, previsão, prev, prevista, previsto, prometido, prazo,
    required, promised, deadline, limite
expiry: {kind: state, words: "validade, vencer, expiry, expiration"}
issued: {kind: state, words: "emissão, emitir, emi, emis, issue, issued, invoice date, dhemi"}
opened: {kind: state, words: "abertura, abrir, aberto, criação, criar, created, opened, início, iniciar, ini, start"}
solved:
  kind: state
  words: resolução, resolver, solução, solucionar, fechamento, fechar, encerramento, encerrar,
    conclusão, concluir, finalizar, finalização, término, terminar, fim, resolved, resolution, closed,
    completed, end
  who: agent, seller
answered: {kind: state, words: "resposta, responder, respondido, response, reply"}
cancelled:
  kind: state
  words: cancelar, cancelamento, canc, cancelled, canceled, cancellation, churn, churned, desistir,
    desistência, desmarcar
  who: customer, patient, student
  is: bad
returned: {kind: state, words: "devolver, devolução, estorno, estornar, reembolso, returned, return, refund, refunded", is: bad}
done: {kind: state, words: "realizar, efetuar, comparecer, comparecimento, presente, presença, done"}
active: {kind: state, words: "ativo, active, vigente"}
inactive: {kind: state, words: "inativo, inactive"}
hired: {kind: state, words: "admissão, admitir, adm, contratação, contratar, hire, hired"}
dismissed: {kind: state, words: "demissão, demitir, desligamento, desligar, rescisão, terminated, termination, attrition"}
born: {kind: state, words: "nascimento, nascer, nasc, birth, born"}
checkin: {kind: state, words: "check in, checkin"}
checkout: {kind: state, words: "check out, checkout"}
approved: {kind: state, words: "aprovar, aprovação, approved, passed"}
failed: {kind: state, words: "reprovar, reprovação, rejeitar, rejeição, failed, rejected", is: bad}
won: {kind: state, words: "ganho, ganhar, won, conversão, converter, fechado ganho"}
lost: {kind: state, words: "perder, perdido, lost", is: bad}
disputed: {kind: state, words: "contestar, contestação, disputa, disputar, disputed, dispute", is: bad}
discontinued: {kind: state, words: "descontinuar, fora de linha, discontinued"}
reopened: {kind: state, words: "reaberto, reabrir, reabertura, reopened", is: bad}
smoker: {kind: state, words: "fumante, fumar, smoker"}
drinker: {kind: state, words: "beber, bebedor, drinker"}
female: {kind: state, words: "mulher, feminino, feminina, fem, female, woman, women, menina"}
male: {kind: state, words: "homem, masculino, masculina, masc, male, man, men, menino"}
first: {kind: state, words: "1, primeiro, primeira, first"}
high: {kind: state, words: "alta, alto, high"}
low: {kind: state, words: "baixa, baixo, low"}
urgent: {kind: state, words: "urgente, urgent"}
critical: {kind: state, words: "crítico, critical"}
paper: {kind: state, words: "papel, impresso, paper"}
electronic: {kind: state, words: "eletrônico, digital, electronic"}
upfront: {kind: state, words: "à vista, avista"}
card: {kind: state, words: "cartão, card"}
cash: {kind: state, words: "dinheiro, espécie, cash"}
whatsapp: {kind: state, words: "whatsapp, whats, zap, wpp"}
phone: {kind: state, words: "telefone, fone, phone"}
remote: {kind: state, words: "remoto, home office, remote"}

# The business itself, as in "o faturamento da clínica".
firm:
  kind: idle
  words: empresa, firma, negócio, carteira, equipe, time, quadro, rede, clínica, consultório, academia,
    escola, restaurante, hotel, pousada, oficina, fábrica, salão, farmácia, escritório, loja, frota,
    distribuidora, padaria, imobiliária

# Verbs that add nothing to a question, unless the sheet has a column or a value for them.
idle:
  kind: idle
  words: realizar, efetuar, fazer, fez, fiz, fizeram, fizemos, feito, faz, fazem, gerar, trazer,
    traz, trouxe, trouxeram, dar, deu, dei, demos, dado, deram, dão, ficar, acontecer, ocorrer, existir, constar,
    possuir, apresentar, usar, utilizar, trabalhar, passar, vir, veio, vieram, vem, vindo, ir,
    atingir, alcançar, chegar, bater, conseguir, obter, acumular, concentrar, contribuir, morar,
    estudar, andar, rolar, emitir, receber, fechar, tirou, tiraram, pegar, aplicar, conceder,
    atender, praticar, prestar, servir, fornecer, valer, custar, colocar, pesar, pesa, pesam, envolver, incluir, conter, contém, listar,
    falam, mencionar, citar, usamos, usaram, usou, usa, usam, usei, cobrir, operar, atuar, ocupar, destinar, alocar, direcionar, pertencer, classificar, computar,
    contabilizar, apurar, identificar, encontrar, localizar, situar, residir, oferecer, exigir,
    demandar, sofrer, causar, provocar, resultar, totalizar, girar, circular, seguir, continuar,
    permanecer, costumar, precisar, aparecer, figurar, destacar, destaque, liderar, performar,
    importante, relevante, real, efetivo, consolidado, global, bruto total, existente, completo,
    aparece, aparecem, usado, usada, usados, usadas, utilizado, utilizada, respectivo, individual, próprio, cair, caiu, atual,
    atualmente, final, desempenho, performance, resultado, período, histórico, parado, make, made, generate, get, got, placed
