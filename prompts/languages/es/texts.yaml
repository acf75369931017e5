# What customers read, in Spanish. It is model-written, and no native speaker has checked it.
urgent:
  abroad: '{{ number }} en {{ country }}'
  medical: Esto podría ser una emergencia. Llame ahora {{ 'urgent.number' | text }} o acuda al servicio de urgencias más cercano. Si alguien le amenaza, llame a la policía{{ ' al ' ~ emergency.police if emergency.police }}. No espere una respuesta aquí.
  self_harm: Su seguridad importa, y no tiene que afrontar esto a solas. Si está en peligro ahora, llame {{ 'urgent.number' | text }}. Puede hablar con alguien en {{ 'urgent.crisis_line' | text }}. Si puede, quédese con alguien de confianza.
  unspecified: Esto podría ser una emergencia. Si la vida o la salud de alguien está en peligro, llame ahora {{ 'urgent.number' | text }}. Si piensa en hacerse daño, puede hablar con alguien en {{ 'urgent.crisis_line' | text }}.
  number: '{{ ''al '' ~ emergency.medical ~ '' (o a su número local de emergencias)'' if emergency.medical else ''a su número local de emergencias'' }}'
  crisis_line: '{{ ''el '' ~ emergency.crisis ~ '' o en '' if emergency.crisis }}una línea de crisis de su zona'
  doubt:
    medical: Si alguien está en peligro, muy enfermo o empeora rápidamente, llame ahora {{ 'urgent.number' | text }}.
    self_harm: Si alguna vez no se siente a salvo o piensa en hacerse daño, busque ayuda en {{ 'urgent.crisis_line' | text }} o llame {{ 'urgent.number' | text }}.
ticket:
  opened: He pasado esto a nuestro personal (caso {{ ticket }}). Nadie lo ha atendido todavía, y mientras tanto puede seguir usando este chat.
  urgent: También he enviado un aviso urgente a nuestro personal (caso {{ ticket }}), pero puede que no lo vean de inmediato.
  delayed: Aún no he podido avisar a nuestro personal, y seguiré intentándolo.
  because:
    budget: Lo siento, es más de lo que puedo terminar de una vez.
    no_plan: Lo siento, no he encontrado una forma segura de hacerlo.
    unclear: Lo siento, sigo sin entenderle.
    fault: Lo siento, algo ha fallado por nuestra parte y no he podido terminar. Nuestro personal comprobará qué se hizo y qué no. En una emergencia, llame ahora {{ 'urgent.number' | text }}.
outcomes:
  ok: 'Hecho: {{ tool }}.'
  found: Esto es lo que he encontrado.
  empty: No he encontrado nada que coincida.
  refused: 'No puedo hacerlo: {{ tool }}.'
  refused_because: 'No puedo hacerlo: {{ tool }} ({{ reason }}).'
  failed: 'Lo siento, esto no se ha realizado: {{ tool }}.'
  partial: 'Solo se ha realizado una parte: {{ tool }}.'
  unknown: 'No he podido saber si esto se realizó: {{ tool }}. No lo intentaré de nuevo, para que no ocurra dos veces.'
reasons:
  declined: "De acuerdo, no lo haré: {{ tool }}."
  skipped: 'No se ha hecho: {{ tool }}.'
  condition: 'No se ha hecho: {{ tool }}. Lo quería solo si {{ field }} es {{ {''lt'': ''menos de '', ''lte'': ''como máximo '', ''gt'': ''más de '', ''gte'': ''como mínimo '', ''eq'': '''', ''ne'': ''distinto de ''}[op] }}{{ value }}, y {{ ''es '' ~ actual if actual else ''no he podido averiguarlo'' }}.'
  withdrawn: 'Usted lo retiró, así que no se ha hecho: {{ tool }}.'
  not_approved: 'Nuestro personal no lo ha aprobado, así que no se ha hecho: {{ tool }}.'
  under_way: 'Esto ya se ha iniciado, y aún no tengo el resultado: {{ tool }}.'
  not_found: No he encontrado nada que coincida ({{ noun }}).
  not_allowed: Su cuenta no tiene permiso para eso.
  unavailable: 'Lo siento, ese servicio no está disponible ahora, así que no se ha hecho: {{ tool }}.'
  changed: 'Los datos han cambiado desde que lo pidió, así que no se ha hecho: {{ tool }}. Vuelva a pedirlo, por favor.'
  misread: Lo siento, no he entendido bien los detalles. ¿Puede decirlo de otra forma?
  no_such_time: 'Esa hora no existe por el cambio de horario, así que no se ha hecho: {{ tool }}. Elija otra hora, por favor.'
  out_of_range: Lo siento, {{ name }} debe ser {% if low is not none and high is not none %}de {{ low }} a {{ high }}{% elif high is not none %}como máximo {{ high }}{% else %}como mínimo {{ low }}{% endif %}{{ ' caracteres' if length }}.
  erased: 'Esto ya se trató en una conversación que se ha borrado, así que no lo he repetido: {{ tool }}.'
  needs_person: Esto requiere a una persona de nuestro equipo.
  needs_approval: 'Aún no se ha hecho, porque nuestro personal debe aprobarlo antes: {{ tool }}. Le avisaré aquí cuando decidan.'
  already_awaiting: Esa misma solicitud ya espera la aprobación de nuestro personal.
  in_progress: Esa misma solicitud se está tramitando en otra de sus conversaciones, así que no la he repetido.
  just_done: Esa misma solicitud acaba de realizarse en otra de sus conversaciones, así que no la he repetido.
  unsettled: Aún no sabemos si su solicitud anterior se realizó, así que no puedo repetirla hasta que nuestro personal lo compruebe.
  rehearsal: 'Esto es una repetición de un momento anterior, así que no se ha hecho: {{ tool }}.'
  more_pages: Solo he podido leer parte de la lista, así que puede faltar lo que busca.
  bad_arguments: Los argumentos son incorrectos. {{ problem }}.
  other_version: El servidor ejecuta otro asistente u otra versión de esta herramienta.
desk:
  declined: 'Nuestro personal no lo ha aprobado, así que no se ha hecho: {{ tool }}.'
  claimed: Se ha unido una persona de nuestro equipo (caso {{ ticket }}). El asistente no intervendrá mientras hablan.
  released: Su solicitud (caso {{ ticket }}) ha vuelto a la cola de nuestro personal. Mientras tanto puede seguir usando este chat.
  transferred: Su solicitud (caso {{ ticket }}) ha pasado a otra persona del equipo, que aún no la ha atendido. Mientras tanto puede seguir usando este chat.
  handed_back: Nuestro personal ha terminado con el caso {{ ticket }} y le devuelve al asistente. ¿Qué desea hacer ahora?
  closed: Nuestro personal ha cerrado esta solicitud (caso {{ ticket }}). Escriba aquí cuando necesite algo más.
  reopened: Una persona de nuestro equipo ha reabierto el caso {{ ticket }} y se ha unido. El asistente no intervendrá mientras hablan.
  colleague_stays: La persona que llevaba el caso {{ ticket }} ha salido de la conversación. Otra sigue con usted.
  still_waiting: El caso {{ ticket }} sigue esperando a nuestro personal.
  happened: 'Nuestro personal lo ha comprobado, y sí se realizó: {{ tool }}.'
  partly_happened: 'Nuestro personal lo ha comprobado, y se realizó una parte: {{ tool }}. Hecho: {{ done }}. Sin hacer: {{ not_done }}.'
  did_not_happen: 'Nuestro personal lo ha comprobado, y no se realizó: {{ tool }}. Puede volver a pedirlo.'
  approved: 'Nuestro personal ha aprobado su solicitud: {{ tool }}.'
  repeating:
    rest: 'Nuestro personal ha visto que parte de su solicitud anterior sí se realizó: {{ tool }}. Esta parte no se repetirá: {{ done }}.'
    ok: 'Nuestro personal ha visto que su solicitud anterior sí se realizó: {{ tool }}. Si dice que sí, se hará por segunda vez.'
    partial: 'Nuestro personal ha visto que parte de su solicitud anterior sí se realizó: {{ tool }}. Si dice que sí, esa parte se hará por segunda vez.'
questions:
  choice: ¿A cuál se refiere ({{ noun }})?
  value: 'Indíqueme este dato, por favor: {{ name }}.'
  flag: '{{ name | capitalize }}: ¿sí o no?'
  types:
    datetime: ¿Qué día y a qué hora?
    date: ¿Qué día?
    time: ¿A qué hora?
    people: ¿Para cuántas personas?
    phone: ¿Cuál es su número de teléfono?
    email: ¿Cuál es su correo electrónico?
  more: Hay {{ count }} más. Deme más detalles para acotar la lista.
  all: ¿Sigo adelante con las {{ count }} operaciones?
  leave_out: Quitar {{ letter }}
  whose: 'Para {{ known or name ~ '' n.º '' ~ number }}:'
  'yes': Sí
  'no': 'No'
values:
  'True': sí
  'False': 'no'
params:
  amount: importe
notes:
  country_code: Si su número es de otro país, empiece por + y el prefijo del país.
  currency: Necesito un importe exacto, en {{ currency }}.
  changed: Algo ha cambiado, así que revíselo de nuevo, por favor.
  expired: Esa pregunta había caducado, así que aún no he hecho nada.
  later: Esto va primero, y después sigue el resto de su solicitud.
  once: Lo he contado una sola vez. Si lo quería dos veces, pídalo de nuevo después.
  say_yes: Por seguridad, necesito un «sí» claro antes de continuar.
  nothing_changed: "{{ 'Todavía no' if yet else 'No' }} he cambiado nada{{ ' más' if further }}."
  remembered: Estos datos son de antes en la conversación y pueden haber cambiado.
  masked: Por su seguridad oculto los correos y los números que parecen de tarjeta o de identidad. Omítalo o, si es lo que necesito, envíelo por separado.
  stale: Esa respuesta era para una pregunta que ya no está abierta, así que no he hecho nada.
  nothing_open: No hay nada pendiente de su respuesta. ¿Qué desea hacer?
  thanked: De nada. ¿Puedo ayudarle en algo más?
  farewell: De acuerdo. Si necesita algo más, escriba aquí.
  anything_else: De acuerdo. ¿Puedo ayudarle en algo más?
  go_on: '¿Desea continuar con esto: {{ title }}?'
  still_need: Todavía necesito un dato.
  take_your_time: Tómese su tiempo.
  left_alone: De acuerdo, lo dejo como está.
  unread: 'No he podido tener en cuenta esto: «{{ phrases | join(''», «'') }}».'
  unsure: 'No he entendido del todo «{{ phrases | join(''», «'') }}». Compruebe que esto es lo que quiere.'
  doubt: 'No sé si lo he entendido todo bien. Compruebe que esto es lo que quiere.'
  taken_as: 'Lo he entendido como «{{ title }}».'
  no_others: Esos son todos los resultados. Dígame qué cambiar y buscaré de nuevo.
  not_recorded: Eso no consta.
  not_understood: Lo siento, no le he entendido.
  set_aside: 'He dejado esto a un lado sin hacerlo: {{ title }}.'
  waiting: 'Sigue pendiente: {{ title }}.'
  menu: 'No sé bien qué necesita. Puedo ayudarle con esto:'
  help: 'Puedo ayudarle con esto:'
  greeting: '¡Hola! Puedo ayudarle con esto:'
  ask: ¿Puede contarme un poco más sobre lo que necesita?
  refusal: Lo siento, no puedo ayudar con ese mensaje.
  withheld: Lo siento, no puedo responder a eso aquí.
  no_model: (Funciono sin modelo de lenguaje, así que lo mejor son peticiones breves y sencillas.)
  not_urgent: No es una emergencia
  continue: 'Continuar: {{ title }}'
rejected:
  empty: Su mensaje está vacío. Escriba lo que necesita, por favor.
  too_long: Ese mensaje es demasiado largo. Use menos de {{ limit | replace(',', '') }} caracteres. En una emergencia, llame ahora {{ 'urgent.number' | text }}.
words:
  except:
  - excepto
  - menos
  - salvo
  - quita
  - sin
formats:
  your_time: '{{ time }} en su zona'
  am: a. m.
  pm: p. m.
  won: '{{ amount }} ₩'
mounted:
  queued: 'Su solicitud fue aceptada y aún se está procesando: {{ tool }}.'
  confirm:
  - '¿Sigo adelante con esto: {{ tool }}?'
  - '{{ ''mounted.arguments'' | text(arguments=arguments) }}'
  blank: (vacío)
  said:
  - 'De {{ server }}:'
  - '{{ result | plain }}'
intents:
  person:
    title: Hablar con una persona
    examples:
    - Quiero hablar con una persona
    - Páseme con un agente
    - ¿Hay alguien de verdad ahí?
    - Atención al cliente, por favor
  did_it_go_through:
    title: Consultar mi última solicitud
    examples:
    - ¿Se ha realizado?
    - ¿Ha funcionado?
    - ¿Ya está hecho?
    - ¿Lo han aprobado ya?
    - ¿Qué pasó con mi solicitud?
    frames:
    - ¿Se completó … ?
    - ¿Ya se hizo lo de …?
  take_it_back:
    title: Retirar mi solicitud
    examples:
    - Retiro lo dicho
    - Al final no lo haga
    - Retire mi solicitud
    - Deshaga eso
    - Ya no lo necesito
    frames:
    - Retire la solicitud de …
    - Detenga lo de …
  from_documents:
    title: Hacer una pregunta
    ask: No he encontrado eso en nuestros documentos.
tools:
  read_documents:
    empty: No he encontrado eso en nuestros documentos.
    title: buscar en nuestros documentos
  quote_documents:
    empty: No he encontrado eso en nuestros documentos.
    title: buscar en nuestros documentos
  list_past_writes:
    title: consultar su última solicitud
    empty: No he realizado ninguna solicitud para usted.
    receipt:
    - La última que confirmó fue el {{ result[-1].at }}.
    - '{% for past in result %}'
    - '{{ past.receipt }}'
    - '{% endfor %}'
  withdraw_past_write:
    title: retirar su solicitud
    confirm:
    - ¿Retiro esta solicitud, que espera aprobación?
    - «{{ past }}»
    receipt: La he retirado. No se realizará.
    too_late: Ya no está en espera, así que no puedo retirarla. Así terminó esa solicitud anterior. {{ receipt }}
    not_found: No tiene nada pendiente de realizarse.
records:
  past_write:
    noun: solicitud
  passage:
    noun: pasaje
built_in:
  not_yet: Todavía no. Está esperando su respuesta.
progress:
  classify_intent: Leyendo su mensaje…
  select_tools: Preparando…
  plan: Decidiendo qué hacer…
  execute: En ello…
  ask_user: Un momento…
  verify: Comprobando el resultado…
  escalate: Contactando con nuestro personal…
  respond: Escribiendo la respuesta…
terminal:
  no_model: sin modelo
  try: 'Pruebe:'
  keys: Responda a una opción con su número. /new empieza de nuevo; /quit o Ctrl-C sale.
  new: Nueva conversación
  goodbye: 'Para continuar: {{ command }}'
