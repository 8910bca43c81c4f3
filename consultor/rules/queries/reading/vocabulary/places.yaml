# Each line is one place under all its names.
same:
  - AC, Acre
  - AL, Alagoas
  - AP, Amapá
  - AM, Amazonas
  - BA, Bahia
  - CE, Ceará
  - DF, Distrito Federal
  - ES, Espírito Santo
  - GO, Goiás
  - MA, Maranhão
  - MT, Mato Grosso
  - MS, Mato Grosso do Sul
  - MG, Minas Gerais, Minas
  - PA, Pará
  - PB, Paraíba
  - PR, Paraná
  - PE, Pernambuco
  - PI, Piauí
  - RJ, Rio de Janeiro, Rio
  - RN, Rio Grande do Norte
  - RS, Rio Grande do Sul
  - RO, Rondônia
  - RR, Roraima
  - SC, Santa Catarina
  - SP, São Paulo, Sampa
  - SE, Sergipe
  - TO, Tocantins
  - Belo Horizonte, BH
  - Porto Alegre, POA
  - Florianópolis, Floripa
  - Brasil, Brazil
  - Estados Unidos, EUA, USA, US, United States
  - Reino Unido, Inglaterra, UK, United Kingdom, England
  - Alemanha, Germany
  - França, France
  - Espanha, Spain
  - Itália, Italy
  - Suíça, Switzerland
  - Suécia, Sweden
  - Noruega, Norway
  - Dinamarca, Denmark
  - Finlândia, Finland
  - Bélgica, Belgium
  - Holanda, Países Baixos, Netherlands
  - Irlanda, Ireland
  - Polônia, Poland
  - Grécia, Greece
  - Turquia, Turkey
  - Japão, Japan
  - Coreia do Sul, Coreia, South Korea
  - Singapura, Singapore
  - Nova Zelândia, New Zealand
  - África do Sul, South Africa
  - Egito, Egypt
  - Uruguai, Uruguay
  - Paraguai, Paraguay
  - Equador, Ecuador
  - Londres, London
  - Nova York, Nova Iorque, New York
  - Lisboa, Lisbon
  - Berlim, Berlin
  - Madri, Madrid
  - Munique, München, Munich
  - Roma, Rome
  - Europa, Europe
  - Norte, North
  - Sul, South
  - Leste, East
  - Oeste, West

regions:
  Norte: AC, AP, AM, PA, RO, RR, TO
  Nordeste: AL, BA, CE, MA, PB, PE, PI, RN, SE
  Centro-Oeste: DF, GO, MT, MS
  Sudeste: ES, MG, RJ, SP
  Sul: PR, RS, SC
