# The chat page and the widget, in Portuguese. It is model-written, and no native speaker has checked it.
errors:
  '403': A sua conta não tem permissão para isso.
  '0': Não foi possível conectar ao servidor.
  '404': Não foi encontrado. Pode ter sido excluído.
  '413': É longo demais.
  '429': Pedidos demais. Aguarde um momento.
  '500': Algo falhou do nosso lado.
chat:
  new: Nova conversa
  untitled: Nova conversa
  threads: Conversas
  no_threads: As suas conversas aparecerão aqui.
  welcome: Como posso ajudar?
  hints: Sugestões
  transcript: Mensagens
  message: Escreva uma mensagem
  latest: Novas mensagens
  earlier: Mostrar mensagens anteriores
  choices: Respostas
  confirm: Confirme, por favor
  confirmation: Confirmação
  urgent: Procure ajuda agora
  delete: Excluir esta conversa
  delete_help: As mensagens são apagadas para sempre. O que já foi pedido, reservado ou enviado fica como está.
  deleted: A conversa foi excluída.
  staff_wrote: A nossa equipe escreveu em “{title}”.
  unread: Novo da equipe
  gone: Essa conversa já não existe.
  ticket:
    open: O protocolo {id} aguarda a nossa equipe. Você pode continuar usando este chat.
    claimed: Você está falando com alguém da nossa equipe.
pages:
  chat: Chat
  desk: Atendimento
  replay: Reprodução
common:
  pages: Páginas
  theme: Alternar entre claro e escuro
  sign_out: Sair
  loading: Carregando
  reconnecting: A conexão caiu. Reconectando…
  now: agora mesmo
  cancel: Cancelar
  close: Fechar
  delete: Excluir
  more: Mostrar mais
  retry: Tentar de novo
  send: Enviar
  too_long: 'É longo demais para enviar. Caracteres a mais: {count}.'
sign_in:
  title: Entrar
  help: Abra o seu link de acesso, ou cole aqui o link ou um token.
  token: Token ou link
  expired: A sua sessão expirou ou não é válida.
  role: Esta página exige o papel {role}.
send:
  sending: Enviando…
  retrying: Ainda sem resposta. Tentando de novo…
  failed: Isto pode não ter chegado.
  again: Enviar de novo
  edit: Editar
  emergency: Numa emergência, ligue agora para o número de emergência local.
roles:
  you: Você
  customer: Cliente
  assistant: Assistente
  staff: Equipe
outcomes:
  ok: Feito
  partial: Feito em parte
  unknown: Resultado desconhecido
  failed: Falhou
  refused: Não feito
  awaiting: Aguardando aprovação
  running: Em andamento
widget:
  open: Abrir o chat
  unread: 'Abrir o chat. Novas mensagens: {count}'
  close: Fechar o chat
  signed_out: Entre neste site para conversar.
