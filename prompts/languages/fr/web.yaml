# The chat page and the widget, in French. It is model-written, and no native speaker has checked it.
errors:
  '403': Votre compte n'y est pas autorisé.
  '0': Le serveur est injoignable.
  '404': Introuvable. Cela a peut-être été supprimé.
  '413': C'est trop long.
  '429': Trop de demandes. Patientez un instant.
  '500': Un problème est survenu de notre côté.
chat:
  new: Nouvelle conversation
  untitled: Nouvelle conversation
  threads: Conversations
  no_threads: Vos conversations apparaîtront ici.
  welcome: Comment puis-je vous aider ?
  hints: Suggestions
  transcript: Messages
  message: Écrivez un message
  latest: Nouveaux messages
  earlier: Afficher les messages précédents
  choices: Réponses
  confirm: Merci de confirmer
  confirmation: Confirmation
  urgent: Demandez de l'aide maintenant
  delete: Supprimer cette conversation
  delete_help: Ses messages sont effacés définitivement. Ce qui a déjà été commandé, réservé ou envoyé reste inchangé.
  deleted: La conversation a été supprimée.
  staff_wrote: Notre équipe a écrit dans « {title} ».
  unread: Nouveau de l'équipe
  gone: Cette conversation n'existe plus.
  ticket:
    open: Le dossier {id} attend notre équipe. Vous pouvez continuer à utiliser ce chat.
    claimed: Vous parlez avec un membre de notre équipe.
pages:
  chat: Chat
  desk: Guichet
  replay: Relecture
common:
  pages: Pages
  theme: Basculer entre clair et sombre
  sign_out: Se déconnecter
  loading: Chargement
  reconnecting: La connexion a été perdue. Reconnexion…
  now: à l'instant
  cancel: Annuler
  close: Fermer
  delete: Supprimer
  more: Afficher plus
  retry: Réessayer
  send: Envoyer
  too_long: 'C''est trop long à envoyer. Caractères en trop : {count}.'
sign_in:
  title: Se connecter
  help: Ouvrez votre lien de connexion, ou collez ici ce lien ou un jeton.
  token: Jeton ou lien
  expired: Votre connexion a expiré ou n'est pas valide.
  role: Cette page nécessite le rôle {role}.
send:
  sending: Envoi…
  retrying: Pas encore de réponse. Nouvel essai…
  failed: Ce message n'est peut-être pas arrivé.
  again: Renvoyer
  edit: Modifier
  emergency: En cas d'urgence, appelez maintenant votre numéro d'urgence local.
roles:
  you: Vous
  customer: Client
  assistant: Assistant
  staff: Équipe
outcomes:
  ok: Fait
  partial: Fait en partie
  unknown: Résultat inconnu
  failed: Échec
  refused: Non effectué
  awaiting: En attente d'approbation
  running: En cours
widget:
  open: Ouvrir le chat
  unread: 'Ouvrir le chat. Nouveaux messages : {count}'
  close: Fermer le chat
  signed_out: Connectez-vous à ce site pour discuter.
