# The words that give a question its shape, by the kind of mark that they make.

count: quantos, quantas, qtos, qtas, qts, qntos, qntas, número de, numero total de, n de, num de,
  nro de, contagem, conte, contar, quantas vezes, mais vezes, how many, number of, count
how_much: quanto, quanta, qto, qnto, qt, how much
which: qual, quais, which, lista, liste, listar, listagem, relação de, relação dos, relação das, list
who: quem, who
where: onde, aonde, where
when: quando, when
sum: total, totais, soma, some, somar, somam, somou, somaram, somando, somado, somados, somadas,
  somatório, somatória, totaliza, totalizam, totalizou, totalizando, ao todo, juntos, juntas, sum
mean: média, médio, médias, médios, average, avg, mean
median: mediana, mediano, median
max: máximo, máxima, max, maximum, pico, recorde
min: mínimo, mínima, minimum
distinct: diferentes, distintos, distintas, únicos, únicas, distinct, unique, different
more: mais, most, more
less: menos, least, less, fewest
top: maior, maiores, melhor, melhores, top, principal, principais, campeão, campeã, campeões, líder,
  líderes, lidera, liderou, lideram, primeiros, primeiras, mais alto, mais alta, mais altos,
  mais altas, segundo maior, segunda maior, segundo melhor, segunda melhor, terceiro maior,
  terceira maior, terceiro melhor, terceira melhor, mais forte, mais fortes, mais bem, highest, largest, biggest, best, greatest
bottom: segundo menor, segunda menor, segundo pior, segunda pior,
  menor, menores, pior, piores, últimos, últimas, mais baixo, mais baixa, mais baixos,
  mais baixas, mais fraco, mais fraca, mais fracos, lanterna, lowest, smallest, worst, bottom
descending: ranking, rank, ranqueia, ranqueie, ordena, ordene, ordenar, ordenado, ordenados,
  ordenadas, classifica, classifique, decrescente, ordem decrescente, do maior para o menor,
  do maior pro menor, do maior ao menor, da maior para a menor, da maior pra menor, sort, sorted
ascending: crescente, ordem crescente, do menor para o maior, do menor pro maior, do menor ao maior,
  da menor para a maior, da menor pra maior
alphabetical: ordem alfabética, alfabeticamente
latest: último, última, mais recente, latest, last
earliest: primeiro, primeira, mais antigo, mais antiga, earliest, first
by: por, cada, por cada, by, per, each, conforme, segundo o, segundo a, de acordo com, agrupado por,
  agrupados por, agrupadas por, agrupa por, agrupe por, agrupando por, separado por, separados por,
  separadas por, separada por, separando por, divididos por, divididas por, quebrado por,
  distribuídos por, distribuídas por
split: abre por, abra por, abrir por, quebra por, quebre por, quebrar por, detalha por, detalhe por,
  detalhar por, detalhado por, separa por, separe por, separar por, divide por, também por
series: evolução, evoluiu, evoluíram, evolui, tendência, ao longo do tempo, ao longo dos meses,
  ao longo, no tempo, linha do tempo, série histórica, sazonalidade, over time, trend
daily: diário, diária, diários, diariamente, dia a dia, dia por dia, ao dia, daily
weekly: semanal, semanais, semanalmente, semana a semana, weekly
monthly: mensal, mensais, mensalmente, mês a mês, mês por mês, ao mês, todo mês, monthly
quarterly: trimestral, trimestrais, trimestralmente, trimestre a trimestre, quarterly
half_yearly: semestral, semestrais, semestralmente
yearly: anual, anuais, anualmente, ano a ano, ano por ano, ao ano, ao longo dos anos, yearly, annual
not: não, sem, s/, exceto, excluindo, exclui, exclua, tirando, tira, tire, tirar, retira, retirando, fora,
  sem contar, sem considerar, sem incluir, desconsiderando, desconsidera, desconsidere, ignorando,
  ignora, ignore, remove, remova, removendo, descontando, salvo, com exceção, nem, diferente de,
  não contando, "!=", except, excluding, without, not
including: incluindo, inclui, inclua, inclusive, contando, including
either: ou não
compare: compara, compare, comparar, comparando, comparado, comparada, comparados, comparadas,
  comparação, comparativo, versus, vs, x, contra, frente a, frente ao, ante, diferença, compared
over: sobre, em relação, com relação, over
change: variação, variou, variaram, varia, mudou, mudaram, oscilou, change
rise: cresceu, cresceram, cresce, crescem, crescemos, crescendo, crescimento, aumentou, aumentaram,
  aumenta, aumentando, aumento, subiu, subiram, subindo, melhorou, melhoraram, grew, growth, increase
fall: caiu, caíram, cai, caindo, caímos, queda, quedas, diminuiu, diminuíram, diminuindo, diminuição,
  reduziu, reduziram, redução, recuou, piorou, pioraram, encolheu, despencou,
  perdeu vendas, perderam vendas, perdeu faturamento, perderam faturamento, fell, drop, dropped
share: participação, participações, representa, representam, representou, representaram,
  representatividade, fatia, parte, share, mix, responde por, respondem por, corresponde,
  correspondem, equivale, composição
rate: "%, percentual, percentuais, percentualmente, porcentagem, percentagem, por cento, porcento,
  pct, taxa, índice, proporção, proporcionalmente, fração, quantos %, quanto %, qtos %,
  quantos por cento, quanto por cento, quantos porcento, percent, percentage, rate"
project: projeta, projete, projetar, projeção, projetado, previsão, prevê, preveja, prever,
  estimativa, estima, estime, forecast
above: acima de, acima, mais de, mais que, mais do que, maior que, maiores que, maior do que,
  maiores do que, maior de, maiores de, superior a, superiores a, passou de, passaram de, passa de,
  passam de, ultrapassou, ultrapassaram, ultrapassa, ultrapassam, superou, superaram, excedeu,
  excederam, estourou, estouraram, >, above, more than, greater than
below: abaixo de, abaixo, menos de, menos que, menos do que, menor que, menores que, menor do que,
  menores do que, menor de, menores de, inferior a, inferiores a, <, below, under, less than
at_least: bateu a, bateram a, atingiu a, atingiram a, pelo menos, ao menos, no mínimo, a partir de, a partir, desde, maior ou igual a,
  maior ou igual, igual ou maior que, igual ou superior a, igual ou acima de, >=, at least, since
at_most: até, no máximo, menor ou igual a, menor ou igual, igual ou menor que, igual ou inferior a,
  <=, at most, up to, until
or_more: ou mais, para cima, pra cima, em diante, pra cá, para cá, or more
or_less: ou menos, para baixo, pra baixo, or less
equal: igual a, iguais a, igual, exatamente, =, equal to
between: entre, between
after: depois de, depois, após, after
before: antes de, antes, before
zero: zerado, zerada, zerados, zeradas, esgotado, esgotados, esgotadas
negative: negativo, negativa, negativos, negativas, negative
positive: positivo, positiva, positivos, positivas, positive
blank: em branco, vazio, vazia, vazios, vazias, não preenchido, não informado, blank, empty
times: "*, ×, vezes, multiplicado por, multiplicado, times"
minus: "-, −, minus"
plus: +, plus
divided: /, ÷, dividido por, dividida por, dividido, dividida, divided by
clear: tira o filtro, tire o filtro, tirar o filtro, tira os filtros, tire os filtros, tira esse filtro,
  remove o filtro, remova o filtro, remove os filtros, limpa o filtro, limpa os filtros, sem filtro,
  sem filtros, sem o filtro, sem os filtros
chart: gráfico, gráficos, gráfico de barras, gráfico de linha, gráfico de linhas, gráfico de pizza,
  gráfico de colunas, plota, plote, plotar, tabela dinâmica, chart, plot, graph
why: por que, porque, por quê, pq, why
# What no query can do, so that it is never read as something near to it.
beyond: desvio padrão, correlação, variância, percentil, quartil, moda, histograma, acumulado mês a mês,
  média móvel, nunca, duplicados, duplicadas, repetidos, repetidas, faixa, faixas, ponderada, ponderado

filler: >-
  o, a, os, as, um, uma, uns, umas, de, do, da, dos, das, d, em, no, na, nos, nas, num, numa, ao,
  aos, p/, c/, para, pra, pro, pras, pros, p, pelo, pela, pelos, pelas, com, c, via, e, ou, que, q, se, é, eh,
  são, foi, foram, era, eram, ser, sendo, sido, será, seria, seja, sejam, está, estão, tá, tão, estava,
  estavam, estou, estamos, tem, têm, temos, tenho, teve, tive, tivemos, tiveram, tinha, tinham, ter,
  há, houve, vai, vão, vou, vamos, eu, me, mim, meu, minha, meus, minhas, nós, nosso, nossa, nossos,
  nossas, a gente, gente, você, vc, ele, ela, eles, elas, dele, dela, deles, delas, seu, sua, seus,
  suas, isso, isto, disso, esse, essa, esses, essas, este, esta, estes, estas, desse, dessa, desses,
  dessas, deste, desta, nesse, nessa, neste, nesta, aqui, aí, lá, já, ainda, agora, então, também,
  só, somente, apenas, mesmo, mesma, todo, toda, todos, todas, tudo, geral, inteiro, inteira, completo,
  completa, algum, alguma, cujo, cuja, como, mas, bem, tipo assim, afinal, mesma coisa, coisa, exatamente, realmente,
  efetivamente, aproximadamente, mais ou menos, normalmente, geralmente, basicamente, sempre, né, tipo o,
  por acaso, pra mim, para mim, hein, cara, olha, escuta, seguinte, é que, será que, tem como, dá pra,
  sabe, ajuda, ajude, checar, conferir, verificar, entender, enxergar, visualizar, analisar, olhar,
  levantar, puxar, trazer, apresenta, apresente, retorna, retorne, indica, indique, aponta, busca, busque,
  acha, ache, achar, fica, ficou, ficaram, ficaria, anda, andam, esteve, estiveram, houveram, havia,
  existe, existem, tô, to, tava, eles todos, lo, la, los, las, lhe, nela, nele, neles, nelas, aquele,
  aquela, aqueles, aquelas, daquele, daquela, nesses, nessas, destes, destas, cujos, cujas, junto,
  período todo, todo o período, todos os tempos, desde o início, desde sempre, de modo geral, por enquanto,
  separadamente, respectivamente, detalhe, detalhes, comportamento, números, informação, informações, durante, dentro, dentre,
  referente, referentes, relativo, em termos, considerando, considera, considere, olhando, até agora,
  até hoje, até o momento, no momento, mostra, mostre, mostrar, mostrando, exibe, exiba, exibir, ver,
  veja, vê, saber, diz, diga, dizer, fala, fale, falar, informa, informe, informar, dá, dê, passa,
  manda, traga, quero, queria, gostaria, preciso, precisava, pode, poderia, podia, consegue,
  conseguiria, faça, monta, monte, montar, gera, gere, cria, crie, calcula, calcule, calcular, puxa,
  levanta, levante, descobre, descobrir, confere, verifica, analisa, analise, análise, filtra, filtre,
  filtrar, filtrando, cruza, cruze, cruzando, refaz, repete, volta, resumo, relatório, visão, panorama,
  distribuição, divisão, acumulado, acumulada, por favor, por gentileza, pf, pfv, pfvr, favor,
  obrigado, obrigada, valeu, oi, olá, opa, bom dia, boa tarde, boa noite, tudo bem, ok, beleza, blz,
  certo, legal, ótimo, perfeito, show, rapidinho, dúvida, pergunta, planilha, planilhas, tabela, arquivo,
  base, dados, extrato, coluna, campo, anexo, segue, the, of, in, on, for, to, from, at, and, or, an,
  is, are, was, were, be, been, did, does, has, have, had, we, our, my, i, it, there, what, s, that,
  with, all, only, just, show me, give, tell, please, now, about, how about, overall
