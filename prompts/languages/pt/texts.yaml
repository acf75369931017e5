# What customers read, in Portuguese. It is model-written, and no native speaker has checked it.
urgent:
  abroad: '{{ number }} ({{ country }})'
  medical: Isto pode ser uma emergência. Ligue agora para {{ 'urgent.number' | text }} ou vá ao serviço de urgência mais próximo. Se alguém o ameaça, ligue para a polícia{{ ' (' ~ emergency.police ~ ')' if emergency.police }}. Não espere por uma resposta aqui.
  self_harm: A sua segurança importa, e você não precisa enfrentar isto sem ajuda. Se está em perigo agora, ligue para {{ 'urgent.number' | text }}. Pode falar com alguém ligando para {{ 'urgent.crisis_line' | text }}. Se puder, fique com alguém de confiança.
  unspecified: Isto pode ser uma emergência. Se a vida ou a saúde de alguém está em perigo, ligue agora para {{ 'urgent.number' | text }}. Se pensa em se ferir, pode ligar para {{ 'urgent.crisis_line' | text }}.
  number: '{{ ''o '' ~ emergency.medical ~ '' (ou o número de emergência local)'' if emergency.medical else ''o número de emergência local'' }}'
  crisis_line: '{{ ''o '' ~ emergency.crisis ~ '' ou '' if emergency.crisis }}uma linha de apoio da sua região'
  doubt:
    medical: Se alguém está em perigo, muito doente ou piorando depressa, ligue agora para {{ 'urgent.number' | text }}.
    self_harm: Se alguma vez se sentir em perigo ou pensar em se ferir, ligue para {{ 'urgent.crisis_line' | text }} ou para {{ 'urgent.number' | text }}.
ticket:
  opened: Encaminhei isto à nossa equipe (protocolo {{ ticket }}). Ninguém o assumiu ainda, e você pode continuar usando este chat.
  urgent: Também enviei um aviso urgente à nossa equipe (protocolo {{ ticket }}), mas talvez não o vejam de imediato.
  delayed: Ainda não consegui avisar a nossa equipe, e vou continuar tentando.
  because:
    budget: Desculpe, é mais do que consigo concluir de uma vez.
    no_plan: Desculpe, não encontrei uma forma segura de fazer isso.
    unclear: Desculpe, continuo sem entender.
    fault: Desculpe, algo falhou do nosso lado e não consegui terminar. A nossa equipe vai verificar o que foi feito e o que não foi. Numa emergência, ligue agora para {{ 'urgent.number' | text }}.
outcomes:
  ok: 'Feito: {{ tool }}.'
  found: Isto é o que encontrei.
  empty: Não encontrei nada que corresponda.
  refused: 'Não posso fazer isso: {{ tool }}.'
  refused_because: 'Não posso fazer isso: {{ tool }} ({{ reason }}).'
  failed: 'Desculpe, isto não foi concluído: {{ tool }}.'
  partial: 'Só uma parte foi concluída: {{ tool }}.'
  unknown: 'Não consegui saber se isto foi concluído: {{ tool }}. Não vou tentar de novo, para que não aconteça duas vezes.'
reasons:
  declined: "Certo, não vou fazer isto: {{ tool }}."
  skipped: 'Não foi feito: {{ tool }}.'
  condition: 'Não foi feito: {{ tool }}. Você só queria se {{ field }} fosse {{ {''lt'': ''menos de '', ''lte'': ''no máximo '', ''gt'': ''mais de '', ''gte'': ''pelo menos '', ''eq'': '''', ''ne'': ''diferente de ''}[op] }}{{ value }}, e {{ ''é '' ~ actual if actual else ''não consegui verificar'' }}.'
  withdrawn: 'Você retirou o pedido, por isso não foi feito: {{ tool }}.'
  not_approved: 'A nossa equipe não aprovou, por isso não foi feito: {{ tool }}.'
  under_way: 'Isto já foi iniciado, e ainda não tenho o resultado: {{ tool }}.'
  not_found: Não encontrei nada que corresponda ({{ noun }}).
  not_allowed: A sua conta não tem permissão para isso.
  unavailable: 'Desculpe, esse serviço está indisponível agora, por isso não foi feito: {{ tool }}.'
  changed: 'Os dados mudaram desde o seu pedido, por isso não foi feito: {{ tool }}. Peça de novo, por favor.'
  misread: Desculpe, não entendi bem os detalhes. Pode dizer de outra forma?
  no_such_time: 'Esse horário não existe por causa da mudança de hora, por isso não foi feito: {{ tool }}. Escolha outro horário, por favor.'
  out_of_range: Desculpe, {{ name }} deve ser {% if low is not none and high is not none %}de {{ low }} a {{ high }}{% elif high is not none %}no máximo {{ high }}{% else %}pelo menos {{ low }}{% endif %}{{ ' caracteres' if length }}.
  erased: 'Isto já foi tratado numa conversa que foi apagada, por isso não o repeti: {{ tool }}.'
  needs_person: Isto precisa de alguém da nossa equipe.
  needs_approval: 'Ainda não foi feito, porque a nossa equipe precisa aprovar primeiro: {{ tool }}. Avisarei aqui quando decidirem.'
  already_awaiting: Esse mesmo pedido já aguarda a aprovação da nossa equipe.
  in_progress: Esse mesmo pedido está em andamento em outra conversa sua, por isso não o repeti.
  just_done: Esse mesmo pedido acaba de ser realizado em outra conversa sua, por isso não o repeti.
  unsettled: Ainda não sabemos se o seu pedido anterior foi concluído, por isso não posso repeti-lo até a nossa equipe verificar.
  rehearsal: 'Isto é uma reprodução de um momento anterior, por isso não foi feito: {{ tool }}.'
  more_pages: Só consegui ler parte da lista, por isso pode faltar o que você procura.
  bad_arguments: Os argumentos estão errados. {{ problem }}.
  other_version: O servidor executa outro assistente ou outra versão desta ferramenta.
desk:
  declined: 'A nossa equipe não aprovou, por isso não foi feito: {{ tool }}.'
  claimed: Alguém da nossa equipe entrou na conversa (protocolo {{ ticket }}). O assistente fica em silêncio enquanto conversam.
  released: O seu pedido (protocolo {{ ticket }}) voltou para a fila da nossa equipe. Você pode continuar usando este chat.
  transferred: O seu pedido (protocolo {{ ticket }}) foi passado a um colega, que ainda não o assumiu. Você pode continuar usando este chat.
  handed_back: A nossa equipe concluiu o protocolo {{ ticket }} e devolveu a conversa ao assistente. O que deseja fazer agora?
  closed: A nossa equipe encerrou este pedido (protocolo {{ ticket }}). Escreva aqui sempre que precisar.
  reopened: Alguém da nossa equipe reabriu o protocolo {{ ticket }} e entrou na conversa. O assistente fica em silêncio enquanto conversam.
  colleague_stays: Quem cuidava do protocolo {{ ticket }} saiu da conversa. Outra pessoa continua com você.
  still_waiting: O protocolo {{ ticket }} ainda aguarda a nossa equipe.
  happened: 'A nossa equipe verificou, e isto foi concluído: {{ tool }}.'
  partly_happened: 'A nossa equipe verificou, e uma parte foi concluída: {{ tool }}. Feito: {{ done }}. Não feito: {{ not_done }}.'
  did_not_happen: 'A nossa equipe verificou, e isto não foi concluído: {{ tool }}. Você pode pedir de novo.'
  approved: 'A nossa equipe aprovou o seu pedido: {{ tool }}.'
  repeating:
    rest: 'Nossa equipe verificou que parte da sua solicitação anterior foi realizada: {{ tool }}. Esta parte não será repetida: {{ done }}.'
    ok: 'A nossa equipe viu que o seu pedido anterior foi concluído: {{ tool }}. Se disser sim, será feito uma segunda vez.'
    partial: 'A nossa equipe viu que parte do seu pedido anterior foi concluída: {{ tool }}. Se disser sim, essa parte será feita uma segunda vez.'
questions:
  choice: A qual se refere ({{ noun }})?
  value: 'Informe este dado, por favor: {{ name }}.'
  flag: '{{ name | capitalize }}: sim ou não?'
  types:
    datetime: Em que dia e a que horas?
    date: Em que dia?
    time: A que horas?
    people: Para quantas pessoas?
    phone: Qual é o seu número de telefone?
    email: Qual é o seu e-mail?
  more: Há mais {{ count }}. Dê mais detalhes para reduzir a lista.
  all: Posso prosseguir com as {{ count }} operações?
  leave_out: Tirar {{ letter }}
  whose: 'Para {{ known or name ~ '' n.º '' ~ number }}:'
  'yes': Sim
  'no': Não
values:
  'True': sim
  'False': não
params:
  amount: valor
notes:
  country_code: Se o seu número é de outro país, comece com + e o código do país.
  currency: Preciso de um valor exato, em {{ currency }}.
  changed: Algo mudou, por isso confira de novo, por favor.
  expired: Essa pergunta tinha expirado, por isso ainda não fiz nada.
  later: Isto vem primeiro, e o resto do seu pedido vem a seguir.
  once: Contei isso uma só vez. Se queria duas vezes, peça de novo depois.
  say_yes: Por segurança, preciso de um “sim” claro antes de continuar.
  nothing_changed: "{{ 'Ainda não' if yet else 'Não' }} alterei {{ 'mais ' if further }}nada."
  remembered: Estes dados são de um momento anterior da conversa e podem ter mudado.
  masked: Para sua segurança, oculto e-mails e números que parecem de cartão ou de documento. Deixe isso de fora ou, se for o que preciso, envie em separado.
  stale: Essa resposta era para uma pergunta que já não está em aberto, por isso não fiz nada.
  nothing_open: Nada está à espera da sua resposta. O que deseja fazer?
  thanked: De nada. Posso ajudar em mais alguma coisa?
  farewell: Certo. Se precisar de mais alguma coisa, escreva aqui.
  anything_else: Certo. Posso ajudar em mais alguma coisa?
  go_on: 'Deseja continuar com isto: {{ title }}?'
  still_need: Ainda preciso de um dado.
  take_your_time: Fique à vontade.
  left_alone: Certo, deixo como está.
  unread: 'Não consegui levar isto em conta: “{{ phrases | join(''”, “'') }}”.'
  unsure: 'Não entendi totalmente “{{ phrases | join(''”, “'') }}”. Confira se é isto que você quer.'
  doubt: 'Não tenho certeza de que entendi tudo. Confira se é isto que você quer.'
  taken_as: 'Entendi o pedido como “{{ title }}”.'
  no_others: Esses são todos os resultados. Diga o que mudar e procuro de novo.
  not_recorded: Isso não consta.
  not_understood: Desculpe, não entendi.
  set_aside: 'Deixei isto de lado sem fazer: {{ title }}.'
  waiting: 'Ainda pendente: {{ title }}.'
  menu: 'Não sei bem do que você precisa. Posso ajudar com isto:'
  help: 'Posso ajudar com isto:'
  greeting: 'Olá! Posso ajudar com isto:'
  ask: Pode me contar um pouco mais sobre o que precisa?
  refusal: Desculpe, não posso ajudar com essa mensagem.
  withheld: Desculpe, não posso responder a isso aqui.
  no_model: (Estou funcionando sem modelo de linguagem, por isso pedidos curtos e simples funcionam melhor.)
  not_urgent: Não é uma emergência
  continue: 'Continuar: {{ title }}'
rejected:
  empty: A sua mensagem está vazia. Escreva o que precisa, por favor.
  too_long: Essa mensagem é longa demais. Use menos de {{ limit | replace(',', '') }} caracteres. Numa emergência, ligue agora para {{ 'urgent.number' | text }}.
words:
  except:
  - exceto
  - menos
  - tira
  - sem
formats:
  your_time: '{{ time }} no seu horário'
  am: AM
  pm: PM
  won: ₩{{ amount }}
mounted:
  queued: 'O seu pedido foi aceito e ainda está em processamento: {{ tool }}.'
  confirm:
  - 'Posso prosseguir com isto: {{ tool }}?'
  - '{{ ''mounted.arguments'' | text(arguments=arguments) }}'
  blank: (vazio)
  said:
  - 'De {{ server }}:'
  - '{{ result | plain }}'
intents:
  person:
    title: Falar com uma pessoa
    examples:
    - Quero falar com uma pessoa
    - Passe para um atendente
    - Tem alguém de verdade aí?
    - Atendimento humano, por favor
  did_it_go_through:
    title: Verificar o meu último pedido
    examples:
    - Deu certo?
    - Funcionou?
    - Já está feito?
    - Já foi aprovado?
    - O que aconteceu com a minha solicitação?
    frames:
    - … foi concluído?
    - Deu certo o de …?
  take_it_back:
    title: Retirar o meu pedido
    examples:
    - Retiro o que disse
    - Afinal não faça isso
    - Retire a minha solicitação
    - Desfaça isso
    - Não preciso mais
    frames:
    - Retire a solicitação de …
    - Pare o de …
  from_documents:
    title: Fazer uma pergunta
    ask: Não encontrei isso nos nossos documentos.
tools:
  read_documents:
    empty: Não encontrei isso nos nossos documentos.
    title: procurar nos nossos documentos
  quote_documents:
    empty: Não encontrei isso nos nossos documentos.
    title: procurar nos nossos documentos
  list_past_writes:
    title: verificar o seu último pedido
    empty: Não realizei nenhum pedido para você.
    receipt:
    - O último que você confirmou foi em {{ result[-1].at }}.
    - '{% for past in result %}'
    - '{{ past.receipt }}'
    - '{% endfor %}'
  withdraw_past_write:
    title: retirar o seu pedido
    confirm:
    - Retirar este pedido, que aguarda aprovação?
    - “{{ past }}”
    receipt: Retirei o pedido. Não será realizado.
    too_late: Já não está em espera, por isso não posso retirá-lo. Foi assim que esse pedido anterior terminou. {{ receipt }}
    not_found: Você não tem nada à espera de ser realizado.
records:
  past_write:
    noun: solicitação
  passage:
    noun: trecho
built_in:
  not_yet: Ainda não. Está à espera da sua resposta.
progress:
  classify_intent: Lendo a sua mensagem…
  select_tools: Preparando…
  plan: Decidindo o que fazer…
  execute: Em andamento…
  ask_user: Um momento…
  verify: Verificando o resultado…
  escalate: Contatando a nossa equipe…
  respond: Escrevendo a resposta…
terminal:
  no_model: sem modelo
  try: 'Experimente:'
  keys: Responda a uma opção pelo número. /new recomeça; /quit ou Ctrl-C sai.
  new: Nova conversa
  goodbye: 'Para continuar: {{ command }}'
