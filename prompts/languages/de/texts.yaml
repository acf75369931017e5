# What customers read, in German. It is model-written, and no native speaker has checked it.
urgent:
  abroad: '{{ number }} ({{ country }})'
  medical: Das könnte ein Notfall sein. Wählen Sie jetzt {{ 'urgent.number' | text }} oder gehen Sie in die nächste Notaufnahme. Wenn Sie bedroht werden, rufen Sie die Polizei{{ ' unter ' ~ emergency.police if emergency.police }}. Warten Sie hier nicht auf eine Antwort.
  self_harm: Ihre Sicherheit ist wichtig, und Sie müssen das nicht allein durchstehen. Wenn Sie jetzt in Gefahr sind, wählen Sie {{ 'urgent.number' | text }}. Jemanden zum Reden erreichen Sie über {{ 'urgent.crisis_line' | text }}. Bleiben Sie, wenn möglich, bei einem Menschen, dem Sie vertrauen.
  unspecified: Das könnte ein Notfall sein. Wenn Leben oder Gesundheit in Gefahr sind, wählen Sie jetzt {{ 'urgent.number' | text }}. Wenn Sie daran denken, sich etwas anzutun, erreichen Sie jemanden über {{ 'urgent.crisis_line' | text }}.
  number: '{{ ''die '' ~ emergency.medical ~ '' (oder Ihre örtliche Notrufnummer)'' if emergency.medical else ''Ihre örtliche Notrufnummer'' }}'
  crisis_line: '{{ ''die '' ~ emergency.crisis ~ '' oder '' if emergency.crisis }}ein Krisentelefon in Ihrer Nähe'
  doubt:
    medical: Wenn jemand in Gefahr oder schwer krank ist oder es rasch schlimmer wird, wählen Sie jetzt {{ 'urgent.number' | text }}.
    self_harm: Wenn Sie sich nicht sicher fühlen oder daran denken, sich etwas anzutun, wählen Sie bitte {{ 'urgent.crisis_line' | text }} oder {{ 'urgent.number' | text }}.
ticket:
  opened: Ich habe das an unser Team weitergegeben (Vorgang {{ ticket }}). Noch hat es niemand übernommen, und Sie können diesen Chat weiter nutzen.
  urgent: Ich habe auch unser Team dringend benachrichtigt (Vorgang {{ ticket }}), es sieht das aber vielleicht nicht sofort.
  delayed: Ich konnte unser Team noch nicht benachrichtigen und versuche es weiter.
  because:
    budget: Das ist leider mehr, als ich auf einmal erledigen kann.
    no_plan: Ich habe leider keinen sicheren Weg dafür gefunden.
    unclear: Ich habe Sie leider immer noch nicht verstanden.
    fault: Bei uns ist leider etwas schiefgegangen, und ich konnte das nicht abschließen. Unser Team prüft, was erledigt wurde und was nicht. Wählen Sie im Notfall jetzt {{ 'urgent.number' | text }}.
outcomes:
  ok: 'Erledigt: {{ tool }}.'
  found: Das habe ich gefunden.
  empty: Ich habe nichts Passendes gefunden.
  refused: 'Das kann ich nicht tun: {{ tool }}.'
  refused_because: 'Das kann ich nicht tun: {{ tool }} ({{ reason }}).'
  failed: 'Das hat leider nicht geklappt: {{ tool }}.'
  partial: 'Nur ein Teil wurde ausgeführt: {{ tool }}.'
  unknown: 'Ich konnte nicht feststellen, ob das ausgeführt wurde: {{ tool }}. Ich versuche es nicht erneut, damit es nicht zweimal geschieht.'
reasons:
  declined: "In Ordnung, dann lasse ich das: {{ tool }}."
  skipped: 'Nicht ausgeführt: {{ tool }}.'
  condition: 'Nicht ausgeführt: {{ tool }}. Sie wollten es nur, wenn {{ field }} {{ {''lt'': ''unter '', ''lte'': ''höchstens '', ''gt'': ''über '', ''gte'': ''mindestens '', ''eq'': '''', ''ne'': ''nicht ''}[op] }}{{ value }} ist, und {{ ''der Wert ist '' ~ actual if actual else ''das konnte ich nicht herausfinden'' }}.'
  withdrawn: 'Sie haben das zurückgezogen, daher wurde es nicht ausgeführt: {{ tool }}.'
  not_approved: 'Unser Team hat das nicht genehmigt, daher wurde es nicht ausgeführt: {{ tool }}.'
  under_way: 'Das wurde begonnen, und ich habe noch kein Ergebnis: {{ tool }}.'
  not_found: Ich habe nichts Passendes gefunden ({{ noun }}).
  not_allowed: Ihr Konto ist dazu nicht berechtigt.
  unavailable: 'Der Dienst ist gerade leider nicht verfügbar, daher wurde das nicht ausgeführt: {{ tool }}.'
  changed: 'Die Angaben haben sich inzwischen geändert, daher wurde das nicht ausgeführt: {{ tool }}. Bitte fragen Sie erneut.'
  misread: Ich habe die Einzelheiten leider nicht richtig erfasst. Können Sie es anders sagen?
  no_such_time: 'Diese Uhrzeit gibt es wegen der Zeitumstellung nicht, daher wurde dies nicht erledigt: {{ tool }}. Bitte wählen Sie eine andere Uhrzeit.'
  out_of_range: 'Für {{ name }} gilt leider: {% if low is not none and high is not none %}{{ low }} bis {{ high }}{% elif high is not none %}höchstens {{ high }}{% else %}mindestens {{ low }}{% endif %}{{ '' Zeichen'' if length }}.'
  erased: 'Das wurde bereits in einem inzwischen gelöschten Gespräch behandelt, daher habe ich es nicht wiederholt: {{ tool }}.'
  needs_person: Dafür braucht es jemanden aus unserem Team.
  needs_approval: 'Das ist noch nicht erledigt, weil unser Team es erst genehmigen muss: {{ tool }}. Ich melde mich hier, sobald entschieden ist.'
  already_awaiting: Dieselbe Anfrage wartet bereits auf die Genehmigung unseres Teams.
  in_progress: Dieselbe Anfrage wird gerade in einem anderen Ihrer Gespräche ausgeführt, daher habe ich sie nicht wiederholt.
  just_done: Dieselbe Anfrage wurde eben in einem anderen Ihrer Gespräche ausgeführt, daher habe ich sie nicht wiederholt.
  unsettled: Wir wissen noch nicht, ob Ihre frühere Anfrage ausgeführt wurde. Ich kann sie erst wiederholen, wenn unser Team das geprüft hat.
  rehearsal: 'Dies ist die Wiedergabe eines früheren Zeitpunkts, daher wurde das nicht ausgeführt: {{ tool }}.'
  more_pages: Ich konnte nur einen Teil der Liste lesen, das Gesuchte fehlt also vielleicht.
  bad_arguments: Die Argumente sind falsch. {{ problem }}.
  other_version: Auf dem Server läuft ein anderer Assistent oder eine andere Version dieses Werkzeugs.
desk:
  declined: 'Unser Team hat das nicht genehmigt, daher wurde es nicht ausgeführt: {{ tool }}.'
  claimed: Jemand aus unserem Team ist dazugekommen (Vorgang {{ ticket }}). Der Assistent schweigt, solange Sie sprechen.
  released: Ihre Anfrage (Vorgang {{ ticket }}) ist wieder in der Warteschlange. Sie können diesen Chat weiter nutzen.
  transferred: Ihre Anfrage (Vorgang {{ ticket }}) wurde im Team weitergegeben und noch nicht übernommen. Sie können diesen Chat weiter nutzen.
  handed_back: Unser Team hat Vorgang {{ ticket }} abgeschlossen und Sie an den Assistenten zurückgegeben. Was möchten Sie als Nächstes tun?
  closed: Unser Team hat diese Anfrage geschlossen (Vorgang {{ ticket }}). Schreiben Sie hier, wenn Sie noch etwas brauchen.
  reopened: Jemand aus unserem Team hat Vorgang {{ ticket }} wieder geöffnet und ist dazugekommen. Der Assistent schweigt, solange Sie sprechen.
  colleague_stays: Wer Vorgang {{ ticket }} betreut hat, hat das Gespräch verlassen. Jemand anderes ist weiter für Sie da.
  still_waiting: Vorgang {{ ticket }} wartet noch auf unser Team.
  happened: 'Unser Team hat nachgesehen, und das wurde ausgeführt: {{ tool }}.'
  partly_happened: 'Unser Team hat nachgesehen, und ein Teil wurde ausgeführt: {{ tool }}. Erledigt: {{ done }}. Nicht erledigt: {{ not_done }}.'
  did_not_happen: 'Unser Team hat nachgesehen, und das wurde nicht ausgeführt: {{ tool }}. Sie können es erneut anfragen.'
  approved: 'Unser Team hat Ihre Anfrage genehmigt: {{ tool }}.'
  repeating:
    rest: 'Unser Team hat festgestellt, dass ein Teil Ihrer früheren Anfrage ausgeführt wurde: {{ tool }}. Dieser Teil wird nicht wiederholt: {{ done }}.'
    ok: 'Unser Team hat festgestellt, dass Ihre frühere Anfrage ausgeführt wurde: {{ tool }}. Wenn Sie Ja sagen, geschieht es ein zweites Mal.'
    partial: 'Unser Team hat festgestellt, dass ein Teil Ihrer früheren Anfrage ausgeführt wurde: {{ tool }}. Wenn Sie Ja sagen, geschieht dieser Teil ein zweites Mal.'
questions:
  choice: Was davon meinen Sie ({{ noun }})?
  value: 'Bitte nennen Sie mir noch: {{ name }}.'
  flag: '{{ name | capitalize }}: ja oder nein?'
  types:
    datetime: An welchem Tag und um wie viel Uhr?
    date: An welchem Tag?
    time: Um wie viel Uhr?
    people: Für wie viele Personen?
    phone: Wie lautet Ihre Telefonnummer?
    email: Wie lautet Ihre E-Mail-Adresse?
  more: Es gibt noch {{ count }} mehr. Sagen Sie mir Genaueres, um die Auswahl einzugrenzen.
  all: Soll ich alle {{ count }} Vorgänge ausführen?
  leave_out: '{{ letter }} weglassen'
  whose: 'Für {{ known or name ~ '' Nr. '' ~ number }}:'
  'yes': Ja
  'no': Nein
values:
  'True': ja
  'False': nein
params:
  amount: Betrag
notes:
  country_code: Wenn Ihre Nummer aus einem anderen Land ist, beginnen Sie mit + und der Ländervorwahl.
  currency: Ich brauche einen genauen Betrag in {{ currency }}.
  changed: Etwas hat sich geändert, bitte prüfen Sie es noch einmal.
  expired: Die Frage war abgelaufen, daher habe ich noch nichts getan.
  later: Das kommt zuerst, der Rest Ihrer Anfrage folgt danach.
  once: Ich habe das einmal gezählt. Falls Sie es zweimal meinten, fragen Sie danach bitte noch einmal.
  say_yes: Zur Sicherheit brauche ich ein klares „Ja“, bevor ich fortfahre.
  nothing_changed: "Ich habe {{ 'noch ' if yet }}nichts {{ 'weiter ' if further }}geändert."
  remembered: Diese Angaben stammen von früher im Gespräch und können sich geändert haben.
  masked: Zu Ihrer Sicherheit verberge ich E-Mail-Adressen und Zahlen, die wie Karten- oder Ausweisnummern aussehen. Lassen Sie das bitte weg, oder senden Sie es einzeln, falls ich es brauche.
  stale: Diese Antwort galt einer Frage, die nicht mehr offen ist, daher habe ich nichts getan.
  nothing_open: Es wartet nichts auf Ihre Antwort. Was möchten Sie tun?
  thanked: Gern geschehen. Kann ich sonst noch helfen?
  farewell: In Ordnung. Wenn Sie noch etwas brauchen, schreiben Sie einfach hier.
  anything_else: In Ordnung. Kann ich sonst noch helfen?
  go_on: 'Möchten Sie damit fortfahren: {{ title }}?'
  still_need: Eine Angabe brauche ich noch.
  take_your_time: Lassen Sie sich Zeit.
  left_alone: In Ordnung, ich lasse es, wie es ist.
  unread: 'Das konnte ich nicht berücksichtigen: „{{ phrases | join(''“, „'') }}“.'
  unsure: 'Ich habe „{{ phrases | join(''“, „'') }}“ nicht ganz verstanden. Bitte prüfen Sie, ob Sie das so möchten.'
  doubt: 'Ich bin nicht sicher, ob ich alles richtig verstanden habe. Bitte prüfen Sie, ob Sie das so möchten.'
  taken_as: 'Ich habe das so verstanden: „{{ title }}“.'
  no_others: Das sind alle Ergebnisse. Sagen Sie mir, was ich ändern soll, dann suche ich erneut.
  not_recorded: Das ist nicht erfasst.
  not_understood: Das habe ich leider nicht verstanden.
  set_aside: 'Das habe ich unerledigt zurückgestellt: {{ title }}.'
  waiting: 'Noch offen: {{ title }}.'
  menu: 'Ich bin nicht sicher, was Sie brauchen. Hierbei kann ich helfen:'
  help: 'Hierbei kann ich helfen:'
  greeting: 'Hallo! Hierbei kann ich helfen:'
  ask: Können Sie mir etwas genauer sagen, was Sie brauchen?
  refusal: Bei dieser Nachricht kann ich leider nicht helfen.
  withheld: Das kann ich hier leider nicht beantworten.
  no_model: (Ich arbeite ohne Sprachmodell, daher eignen sich kurze, einfache Anfragen am besten.)
  not_urgent: Das ist kein Notfall
  continue: 'Weiter: {{ title }}'
rejected:
  empty: Ihre Nachricht ist leer. Bitte schreiben Sie, was Sie brauchen.
  too_long: Die Nachricht ist zu lang. Bitte bleiben Sie unter {{ limit | replace(',', '') }} Zeichen. Wählen Sie im Notfall jetzt {{ 'urgent.number' | text }}.
words:
  except:
  - außer
  - ohne
  - weglassen
  - nicht
formats:
  your_time: '{{ time }} Ihrer Zeit'
  am: AM
  pm: PM
  won: '{{ amount }} ₩'
mounted:
  queued: 'Ihre Anfrage wurde angenommen und wird noch bearbeitet: {{ tool }}.'
  confirm:
  - 'Soll ich das ausführen: {{ tool }}?'
  - '{{ ''mounted.arguments'' | text(arguments=arguments) }}'
  blank: (leer)
  said:
  - 'Von {{ server }}:'
  - '{{ result | plain }}'
intents:
  person:
    title: Mit einem Menschen sprechen
    examples:
    - Ich möchte mit einem Menschen sprechen
    - Verbinden Sie mich mit einem Mitarbeiter
    - Ist da eine echte Person?
    - Kundendienst, bitte
  did_it_go_through:
    title: Letzte Anfrage prüfen
    examples:
    - Ist das durchgegangen?
    - Hat das geklappt?
    - Ist es erledigt?
    - Wurde es schon genehmigt?
    - Was ist aus meiner Anfrage geworden?
    frames:
    - Hat … geklappt?
    - Ist … schon durch?
  take_it_back:
    title: Anfrage zurückziehen
    examples:
    - Ich nehme das zurück
    - Machen Sie es doch nicht
    - Ziehen Sie meine Anfrage zurück
    - Machen Sie das rückgängig
    - Ich brauche es nicht mehr
    frames:
    - Ziehen Sie die Anfrage … zurück
    - Stoppen Sie … doch
  from_documents:
    title: Eine Frage stellen
    ask: Das habe ich in unseren Unterlagen nicht gefunden.
tools:
  read_documents:
    empty: Das habe ich in unseren Unterlagen nicht gefunden.
    title: unsere Unterlagen durchsuchen
  quote_documents:
    empty: Das habe ich in unseren Unterlagen nicht gefunden.
    title: unsere Unterlagen durchsuchen
  list_past_writes:
    title: Ihre letzte Anfrage prüfen
    empty: Ich habe keine Anfrage für Sie ausgeführt.
    receipt:
    - Zuletzt haben Sie am {{ result[-1].at }} etwas bestätigt.
    - '{% for past in result %}'
    - '{{ past.receipt }}'
    - '{% endfor %}'
  withdraw_past_write:
    title: Ihre Anfrage zurückziehen
    confirm:
    - Diese Anfrage, die auf Genehmigung wartet, zurückziehen?
    - „{{ past }}“
    receipt: Ich habe sie zurückgezogen. Sie wird nicht ausgeführt.
    too_late: Sie wartet nicht mehr, daher kann ich sie nicht zurückziehen. So ist diese frühere Anfrage ausgegangen. {{ receipt }}
    not_found: Keine Ihrer Anfragen wartet auf Ausführung.
records:
  past_write:
    noun: Anfrage
  passage:
    noun: Abschnitt
built_in:
  not_yet: Noch nicht. Es wartet auf Ihre Antwort.
progress:
  classify_intent: Nachricht wird gelesen…
  select_tools: Wird vorbereitet…
  plan: Vorgehen wird geplant…
  execute: Wird bearbeitet…
  ask_user: Einen Moment…
  verify: Ergebnis wird geprüft…
  escalate: Unser Team wird kontaktiert…
  respond: Antwort wird geschrieben…
terminal:
  no_model: kein Modell
  try: 'Versuchen Sie:'
  keys: Wählen Sie mit der Nummer. /new beginnt neu; /quit oder Strg-C beendet.
  new: Neues Gespräch
  goodbye: 'Zum Fortsetzen: {{ command }}'
