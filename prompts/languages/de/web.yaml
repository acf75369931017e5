# The chat page and the widget, in German. It is model-written, and no native speaker has checked it.
errors:
  '403': Ihr Konto ist dazu nicht berechtigt.
  '0': Der Server ist nicht erreichbar.
  '404': Nicht gefunden. Vielleicht wurde es gelöscht.
  '413': Das ist zu lang.
  '429': Zu viele Anfragen. Bitte warten Sie kurz.
  '500': Bei uns ist etwas schiefgegangen.
chat:
  new: Neues Gespräch
  untitled: Neues Gespräch
  threads: Gespräche
  no_threads: Ihre Gespräche erscheinen hier.
  welcome: Wie kann ich helfen?
  hints: Vorschläge
  transcript: Nachrichten
  message: Nachricht schreiben
  latest: Neue Nachrichten
  earlier: Frühere Nachrichten anzeigen
  choices: Antworten
  confirm: Bitte bestätigen
  confirmation: Bestätigung
  urgent: Holen Sie jetzt Hilfe
  delete: Dieses Gespräch löschen
  delete_help: Die Nachrichten werden endgültig gelöscht. Was schon bestellt, gebucht oder gesendet wurde, bleibt bestehen.
  deleted: Das Gespräch wurde gelöscht.
  staff_wrote: Unser Team hat in „{title}“ geschrieben.
  unread: Neu vom Team
  gone: Dieses Gespräch gibt es nicht mehr.
  ticket:
    open: Vorgang {id} wartet auf unser Team. Sie können diesen Chat weiter nutzen.
    claimed: Sie sprechen mit jemandem aus unserem Team.
pages:
  chat: Chat
  desk: Schalter
  replay: Wiedergabe
common:
  pages: Seiten
  theme: Zwischen hell und dunkel wechseln
  sign_out: Abmelden
  loading: Wird geladen
  reconnecting: Die Verbindung wurde getrennt. Neuer Versuch…
  now: gerade eben
  cancel: Abbrechen
  close: Schließen
  delete: Löschen
  more: Mehr anzeigen
  retry: Erneut versuchen
  send: Senden
  too_long: 'Das ist zu lang zum Senden. Zeichen zu viel: {count}.'
sign_in:
  title: Anmelden
  help: Öffnen Sie Ihren Anmeldelink, oder fügen Sie ihn oder ein Token hier ein.
  token: Token oder Link
  expired: Ihre Anmeldung ist abgelaufen oder ungültig.
  role: Diese Seite erfordert die Rolle {role}.
send:
  sending: Wird gesendet…
  retrying: Noch keine Antwort. Neuer Versuch…
  failed: Das ist vielleicht nicht angekommen.
  again: Erneut senden
  edit: Bearbeiten
  emergency: Wählen Sie im Notfall jetzt Ihre örtliche Notrufnummer.
roles:
  you: Sie
  customer: Kunde
  assistant: Assistent
  staff: Team
outcomes:
  ok: Erledigt
  partial: Teilweise erledigt
  unknown: Ergebnis unbekannt
  failed: Fehlgeschlagen
  refused: Nicht ausgeführt
  awaiting: Wartet auf Genehmigung
  running: In Arbeit
widget:
  open: Chat öffnen
  unread: 'Chat öffnen. Neue Nachrichten: {count}'
  close: Chat schließen
  signed_out: Bitte melden Sie sich auf dieser Website an, um zu chatten.
