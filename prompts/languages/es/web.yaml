# The chat page and the widget, in Spanish. It is model-written, and no native speaker has checked it.
errors:
  '403': Su cuenta no tiene permiso para eso.
  '0': No se pudo conectar con el servidor.
  '404': No se ha encontrado. Puede que se haya eliminado.
  '413': Es demasiado largo.
  '429': Demasiadas solicitudes. Espere un momento.
  '500': Algo ha fallado por nuestra parte.
chat:
  new: Nueva conversación
  untitled: Nueva conversación
  threads: Conversaciones
  no_threads: Sus conversaciones aparecerán aquí.
  welcome: ¿En qué puedo ayudarle?
  hints: Sugerencias
  transcript: Mensajes
  message: Escriba un mensaje
  latest: Mensajes nuevos
  earlier: Mostrar mensajes anteriores
  choices: Respuestas
  confirm: Confirme, por favor
  confirmation: Confirmación
  urgent: Pida ayuda ahora
  delete: Eliminar esta conversación
  delete_help: Sus mensajes se borran para siempre. Lo que ya se pidió, reservó o envió queda como está.
  deleted: La conversación se ha eliminado.
  staff_wrote: Nuestro personal ha escrito en «{title}».
  unread: Nuevo del personal
  gone: Esa conversación ya no existe.
  ticket:
    open: El caso {id} espera a nuestro personal. Puede seguir usando este chat.
    claimed: Está hablando con una persona de nuestro equipo.
pages:
  chat: Chat
  desk: Mostrador
  replay: Repetición
common:
  pages: Páginas
  theme: Cambiar entre claro y oscuro
  sign_out: Cerrar sesión
  loading: Cargando
  reconnecting: Se perdió la conexión. Reconectando…
  now: ahora mismo
  cancel: Cancelar
  close: Cerrar
  delete: Eliminar
  more: Mostrar más
  retry: Reintentar
  send: Enviar
  too_long: 'Es demasiado largo para enviarlo. Caracteres de más: {count}.'
sign_in:
  title: Iniciar sesión
  help: Abra su enlace de acceso, o pegue aquí el enlace o un token.
  token: Token o enlace
  expired: Su sesión ha caducado o no es válida.
  role: Esta página requiere el rol {role}.
send:
  sending: Enviando…
  retrying: Aún no hay respuesta. Reintentando…
  failed: Puede que esto no haya llegado.
  again: Enviar de nuevo
  edit: Editar
  emergency: En una emergencia, llame ahora a su número local de emergencias.
roles:
  you: Usted
  customer: Cliente
  assistant: Asistente
  staff: Personal
outcomes:
  ok: Hecho
  partial: Hecho en parte
  unknown: Resultado desconocido
  failed: Fallido
  refused: No realizado
  awaiting: Pendiente de aprobación
  running: En curso
widget:
  open: Abrir el chat
  unread: 'Abrir el chat. Mensajes nuevos: {count}'
  close: Cerrar el chat
  signed_out: Inicie sesión en este sitio para chatear.
