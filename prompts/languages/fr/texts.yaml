# What customers read, in French. It is model-written, and no native speaker has checked it.
urgent:
  abroad: '{{ number }} ({{ country }})'
  medical: Il pourrait s'agir d'une urgence. Appelez maintenant {{ 'urgent.number' | text }} ou rendez-vous aux urgences les plus proches. Si quelqu'un vous menace, appelez la police{{ ' au ' ~ emergency.police if emergency.police }}. N'attendez pas de réponse ici.
  self_harm: Votre sécurité compte, et vous n'avez pas à traverser cela sans aide. Si vous êtes en danger maintenant, appelez {{ 'urgent.number' | text }}. Vous pouvez parler à quelqu'un en appelant {{ 'urgent.crisis_line' | text }}. Si possible, restez avec une personne de confiance.
  unspecified: Il pourrait s'agir d'une urgence. Si la vie ou la santé de quelqu'un est en danger, appelez maintenant {{ 'urgent.number' | text }}. Si vous pensez à vous faire du mal, vous pouvez appeler {{ 'urgent.crisis_line' | text }}.
  number: '{{ ''le '' ~ emergency.medical ~ " (ou votre numéro d''urgence local)" if emergency.medical else "votre numéro d''urgence local" }}'
  crisis_line: '{{ ''le '' ~ emergency.crisis ~ '' ou '' if emergency.crisis }}une ligne d''écoute de votre région'
  doubt:
    medical: Si quelqu'un est en danger, très malade ou si son état s'aggrave vite, appelez maintenant {{ 'urgent.number' | text }}.
    self_harm: Si un jour vous vous sentez en danger ou pensez à vous faire du mal, appelez {{ 'urgent.crisis_line' | text }}, ou {{ 'urgent.number' | text }}.
ticket:
  opened: J'ai transmis votre demande à notre équipe (dossier {{ ticket }}). Personne ne l'a encore prise en charge, et vous pouvez continuer à utiliser ce chat.
  urgent: J'ai aussi alerté notre équipe (dossier urgent {{ ticket }}), mais elle ne le verra peut-être pas tout de suite.
  delayed: Je n'ai pas encore pu prévenir notre équipe, et je continue d'essayer.
  because:
    budget: Désolé, c'est plus que ce que je peux faire en une fois.
    no_plan: Désolé, je n'ai pas trouvé de moyen sûr de le faire.
    unclear: Désolé, je n'ai toujours pas compris.
    fault: Désolé, un problème de notre côté m'a empêché de terminer. Notre équipe vérifiera ce qui a été fait ou non. En cas d'urgence, appelez maintenant {{ 'urgent.number' | text }}.
outcomes:
  ok: 'C''est fait : {{ tool }}.'
  found: Voici ce que j'ai trouvé.
  empty: Je n'ai rien trouvé qui corresponde.
  refused: 'Je ne peux pas le faire : {{ tool }}.'
  refused_because: 'Je ne peux pas le faire : {{ tool }} ({{ reason }}).'
  failed: 'Désolé, cela n''a pas abouti : {{ tool }}.'
  partial: 'Seule une partie a abouti : {{ tool }}.'
  unknown: 'Je n''ai pas pu savoir si cela a abouti : {{ tool }}. Je ne réessaierai pas, afin d''éviter un doublon.'
reasons:
  declined: "D'accord, je ne le ferai pas : {{ tool }}."
  skipped: 'Non effectué : {{ tool }}.'
  condition: 'Non effectué : {{ tool }}. Vous le vouliez seulement si {{ field }} est {{ {''lt'': ''inférieur à '', ''lte'': ''au plus '', ''gt'': ''supérieur à '', ''gte'': ''au moins '', ''eq'': '''', ''ne'': ''différent de ''}[op] }}{{ value }}, et {{ ''la valeur est '' ~ actual if actual else "je n''ai pas pu le vérifier" }}.'
  withdrawn: 'Vous avez retiré cette demande, elle n''a donc pas été effectuée : {{ tool }}.'
  not_approved: 'Notre équipe ne l''a pas approuvé, cela n''a donc pas été fait : {{ tool }}.'
  under_way: 'C''est en cours, et je n''ai pas encore le résultat : {{ tool }}.'
  not_found: Je n'ai rien trouvé qui corresponde ({{ noun }}).
  not_allowed: Votre compte n'y est pas autorisé.
  unavailable: 'Désolé, ce service est indisponible pour le moment, cela n''a donc pas été fait : {{ tool }}.'
  changed: 'Les détails ont changé depuis votre demande, cela n''a donc pas été fait : {{ tool }}. Merci de redemander.'
  misread: Désolé, je n'ai pas bien saisi les détails. Pouvez-vous reformuler ?
  no_such_time: 'Cette heure n''existe pas en raison du changement d''heure, cela n''a donc pas été fait : {{ tool }}. Merci de choisir une autre heure.'
  out_of_range: Désolé, {{ name }} doit être {% if low is not none and high is not none %}de {{ low }} à {{ high }}{% elif high is not none %}au plus {{ high }}{% else %}au moins {{ low }}{% endif %}{{ ' caractères' if length }}.
  erased: 'Cela a déjà été traité dans une conversation effacée depuis, je ne l''ai donc pas refait : {{ tool }}.'
  needs_person: Cela nécessite un membre de notre équipe.
  needs_approval: 'Ce n''est pas encore fait, car notre équipe doit d''abord l''approuver : {{ tool }}. Je vous informerai ici de sa décision.'
  already_awaiting: Cette même demande attend déjà l'approbation de notre équipe.
  in_progress: Cette même demande est en cours dans une autre de vos conversations, je ne l'ai donc pas répétée.
  just_done: Cette même demande vient d'être effectuée dans une autre de vos conversations, je ne l'ai donc pas répétée.
  unsettled: Nous ne savons pas encore si votre demande précédente a abouti, je ne peux donc pas la répéter avant vérification par notre équipe.
  rehearsal: 'Ceci est la relecture d''un moment antérieur, cela n''a donc pas été fait : {{ tool }}.'
  more_pages: Je n'ai pu lire qu'une partie de la liste, ce que vous cherchez peut donc manquer.
  bad_arguments: Les arguments sont incorrects. {{ problem }}.
  other_version: Le serveur exécute un autre assistant, ou une autre version de cet outil.
desk:
  declined: 'Notre équipe ne l''a pas approuvé, cela n''a donc pas été fait : {{ tool }}.'
  claimed: Un membre de notre équipe vous a rejoint (dossier {{ ticket }}). L'assistant restera silencieux pendant votre échange.
  released: Votre demande (dossier {{ ticket }}) est de nouveau dans la file d'attente. Vous pouvez continuer à utiliser ce chat.
  transferred: Votre demande (dossier {{ ticket }}) a été transmise à un collègue, qui ne l'a pas encore prise en charge. Vous pouvez continuer à utiliser ce chat.
  handed_back: Notre équipe a terminé le dossier {{ ticket }} et vous repasse l'assistant. Que souhaitez-vous faire maintenant ?
  closed: Notre équipe a clos cette demande (dossier {{ ticket }}). Écrivez ici dès que vous avez besoin d'autre chose.
  reopened: Un membre de notre équipe a rouvert le dossier {{ ticket }} et vous a rejoint. L'assistant restera silencieux pendant votre échange.
  colleague_stays: La personne chargée du dossier {{ ticket }} a quitté la conversation. Une autre reste avec vous.
  still_waiting: Le dossier {{ ticket }} attend toujours notre équipe.
  happened: 'Notre équipe a vérifié, et cela a bien abouti : {{ tool }}.'
  partly_happened: 'Notre équipe a vérifié, et une partie a abouti : {{ tool }}. Fait : {{ done }}. Non fait : {{ not_done }}.'
  did_not_happen: 'Notre équipe a vérifié, et cela n''a pas abouti : {{ tool }}. Vous pouvez le redemander.'
  approved: 'Notre équipe a approuvé votre demande : {{ tool }}.'
  repeating:
    rest: 'Notre équipe a constaté qu''une partie de votre demande précédente a bien abouti : {{ tool }}. Cette partie ne sera pas répétée : {{ done }}.'
    ok: 'Notre équipe a constaté que votre demande précédente a abouti : {{ tool }}. Si vous dites oui, elle sera effectuée une seconde fois.'
    partial: 'Notre équipe a constaté qu''une partie de votre demande précédente a abouti : {{ tool }}. Si vous dites oui, cette partie sera effectuée une seconde fois.'
questions:
  choice: Quel est votre choix ({{ noun }}) ?
  value: 'Merci de m''indiquer ceci : {{ name }}.'
  flag: '{{ name | capitalize }} : oui ou non ?'
  types:
    datetime: Quel jour, et à quelle heure ?
    date: Quel jour ?
    time: À quelle heure ?
    people: Pour combien de personnes ?
    phone: Quel est votre numéro de téléphone ?
    email: Quelle est votre adresse e-mail ?
  more: Il y en a {{ count }} de plus. Donnez-moi des précisions pour réduire la liste.
  all: Dois-je effectuer ces {{ count }} opérations ?
  leave_out: Retirer {{ letter }}
  whose: 'Pour {{ known or name ~ '' n° '' ~ number }} :'
  'yes': Oui
  'no': Non
values:
  'True': oui
  'False': non
params:
  amount: montant
notes:
  country_code: Si votre numéro est d'un autre pays, commencez par + et l'indicatif du pays.
  currency: Il me faut un montant exact, en {{ currency }}.
  changed: Quelque chose a changé, merci de vérifier à nouveau.
  expired: Cette question avait expiré, je n'ai donc encore rien fait.
  later: Ceci vient d'abord, le reste de votre demande suivra.
  once: Je l'ai compté une seule fois. Si vous le vouliez deux fois, redemandez-le ensuite.
  say_yes: Par précaution, il me faut un « oui » clair avant de continuer.
  nothing_changed: "Je n'ai {{ 'encore ' if yet }}rien modifié{{ ' de plus' if further }}."
  remembered: Ces informations datent de plus tôt dans notre conversation et ont pu changer.
  masked: Pour votre sécurité, je masque les adresses e-mail et les numéros qui ressemblent à ceux d'une carte ou d'une pièce d'identité. Omettez-le ou, s'il m'est nécessaire, envoyez-le seul.
  stale: Cette réponse concernait une question qui n'est plus ouverte, je n'ai donc rien fait.
  nothing_open: Rien n'attend votre réponse. Que souhaitez-vous faire ?
  thanked: Je vous en prie. Puis-je vous aider pour autre chose ?
  farewell: Très bien. Si vous avez besoin d'autre chose, écrivez ici.
  anything_else: Très bien. Puis-je vous aider pour autre chose ?
  go_on: 'Souhaitez-vous continuer avec ceci : {{ title }} ?'
  still_need: Il me manque encore une information.
  take_your_time: Prenez votre temps.
  left_alone: D'accord, je laisse tel quel.
  unread: 'Je n''ai pas pu tenir compte de ceci : « {{ phrases | join('' », « '') }} ».'
  unsure: 'Je n''ai pas bien compris « {{ phrases | join('' », « '') }} ». Vérifiez que c''est bien ce que vous voulez.'
  doubt: 'Je ne suis pas sûr d''avoir tout bien compris. Vérifiez que c''est bien ce que vous voulez.'
  taken_as: 'Voici ce que j''ai compris : « {{ title }} ».'
  no_others: Ce sont tous les résultats. Dites-moi quoi changer et je chercherai à nouveau.
  not_recorded: Cette information n'est pas enregistrée.
  not_understood: Désolé, je n'ai pas compris.
  set_aside: 'J''ai mis ceci de côté sans le faire : {{ title }}.'
  waiting: 'Toujours en attente : {{ title }}.'
  menu: 'Je ne suis pas sûr de ce qu''il vous faut. Je peux vous aider pour ceci :'
  help: 'Je peux vous aider pour ceci :'
  greeting: 'Bonjour ! Je peux vous aider pour ceci :'
  ask: Pouvez-vous m'en dire un peu plus sur votre besoin ?
  refusal: Désolé, je ne peux pas donner suite à ce message.
  withheld: Désolé, je ne peux pas répondre à cela ici.
  no_model: '(Je fonctionne sans modèle de langage : les demandes courtes et simples marchent le mieux.)'
  not_urgent: Ce n'est pas une urgence
  continue: 'Continuer : {{ title }}'
rejected:
  empty: Votre message est vide. Écrivez ce dont vous avez besoin.
  too_long: Ce message est trop long. Restez sous {{ limit | replace(',', '') }} caractères. En cas d'urgence, appelez maintenant {{ 'urgent.number' | text }}.
words:
  except:
  - sauf
  - excepté
  - retire
  - sans
  - pas
formats:
  your_time: '{{ time }} chez vous'
  am: AM
  pm: PM
  won: '{{ amount }} ₩'
mounted:
  queued: 'Votre demande a été acceptée et est encore en cours de traitement : {{ tool }}.'
  confirm:
  - 'Dois-je effectuer ceci : {{ tool }} ?'
  - '{{ ''mounted.arguments'' | text(arguments=arguments) }}'
  blank: (vide)
  said:
  - 'De {{ server }} :'
  - '{{ result | plain }}'
intents:
  person:
    title: Parler à une personne
    examples:
    - Je veux parler à une personne
    - Passez-moi un conseiller
    - Y a-t-il un humain ?
    - Le service client, s'il vous plaît
  did_it_go_through:
    title: Vérifier ma dernière demande
    examples:
    - Est-ce que c'est passé ?
    - Ça a marché ?
    - C'est fait ?
    - Est-ce déjà approuvé ?
    - Où en est ma demande ?
    frames:
    - Est-ce que … a abouti ?
    - …, c'est bien passé ?
  take_it_back:
    title: Retirer ma demande
    examples:
    - Je retire ce que j'ai dit
    - Finalement, ne le faites pas
    - Retirez ma demande
    - Revenez en arrière
    - Je n'en ai plus besoin
    frames:
    - Retirez la demande de …
    - Arrêtez … finalement
  from_documents:
    title: Poser une question
    ask: Je n'ai pas trouvé cela dans nos documents.
tools:
  read_documents:
    empty: Je n'ai pas trouvé cela dans nos documents.
    title: chercher dans nos documents
  quote_documents:
    empty: Je n'ai pas trouvé cela dans nos documents.
    title: chercher dans nos documents
  list_past_writes:
    title: vérifier votre dernière demande
    empty: Je n'ai effectué aucune demande pour vous.
    receipt:
    - La dernière que vous avez confirmée date du {{ result[-1].at }}.
    - '{% for past in result %}'
    - '{{ past.receipt }}'
    - '{% endfor %}'
  withdraw_past_write:
    title: retirer votre demande
    confirm:
    - Retirer cette demande, en attente d'approbation ?
    - « {{ past }} »
    receipt: Je l'ai retirée. Elle ne sera pas effectuée.
    too_late: Elle n'est plus en attente, je ne peux donc pas la retirer. Voici le résultat de cette demande précédente. {{ receipt }}
    not_found: Aucune de vos demandes n'est en attente.
records:
  past_write:
    noun: demande
  passage:
    noun: passage
built_in:
  not_yet: Pas encore. J'attends votre réponse.
progress:
  classify_intent: Lecture de votre message…
  select_tools: Préparation…
  plan: Recherche de la marche à suivre…
  execute: Traitement en cours…
  ask_user: Un instant…
  verify: Vérification du résultat…
  escalate: Prise de contact avec notre équipe…
  respond: Rédaction de la réponse…
terminal:
  no_model: sans modèle
  try: 'Essayez :'
  keys: Répondez à un choix par son numéro. /new recommence ; /quit ou Ctrl-C quitte.
  new: Nouvelle conversation
  goodbye: 'Pour continuer : {{ command }}'
