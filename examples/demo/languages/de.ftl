### Machine-made, and not checked by a translator.

## The title and the menus

tagline = Sechs Splitter liegen in den Ruinen. Bring sie heim.
new-game = Neues Spiel
continue = Fortsetzen
settings = Einstellungen
quit = Beenden
paused = Pause
resume = Weiterspielen
to-title = Zum Titelbild
quit-title = Shardkeeper beenden?
quit-body = Dein Fortschritt wird gespeichert.
quit-stay = Bleiben
quit-confirm = Spiel beenden
victory-title = Die Ruinen sind wieder ganz
victory-body = Du hast alle Splitter in { $seconds } Sekunden gesammelt.
play-again = Noch einmal

## Saves, loading and the second player

start-game = Spiel starten
choose-slot = Wähle einen Spielstand
erase = Löschen
erase-title = Spielstand { $number } löschen?
erase-body = Das Spiel darin geht für immer verloren.
erase-keep = Behalten
damaged = Dieser Spielstand ist unlesbar
    .kept = Er bleibt, bis du ihn löschst
slot = Spielstand { $number }
    .summary = { $shards } Splitter · { $time }
unsaved = Das Spiel wurde nicht gespeichert
    .leave = Trotzdem gehen
saved = Spiel gespeichert
loading = Lädt
tip = Trage eine Waffe aus deiner Tasche, <prompt=Bag/>, und deine Schläge treffen härter.
    .saving = Mit jedem Splitter wird gespeichert.
player = Spieler { $number }
joined = Spieler 2 ist dabei
drop-out = Spieler 2 steigt aus
join-hint = Mit Start auf einem weiteren Pad steigt jemand ein.
pad-lost = Das Pad ist getrennt

## The guide

guide = Die Hüterin
guide-next = Weiter
guide-skip = Überspringen
guide-welcome = Endlich bist du da. { $shards ->
    [one] Ein <treasure>Splitter</treasure> <img=shard/> liegt
   *[other] { $shards } <treasure>Splitter</treasure> <img=shard/> liegen
    } in diesen Ruinen, und die Burg erwacht erst, wenn alle daheim sind.
guide-controls = Halte <prompt=Run/> zum Rennen, und stelle dich mit <prompt=Target/> einer <color=#FF8A97>Wache</color>. Wenn du dich verirrst, öffnet <prompt=Map/> die Karte.

## The HUD, the map and the enemies

stamina = Ausdauer
metres = { $metres } m
action-forward = Vorwärts gehen
action-back = Rückwärts gehen
action-step-left = Schritt nach links
action-step-right = Schritt nach rechts
action-look-up = Nach oben sehen
action-look-down = Nach unten sehen
action-look-left = Nach links sehen
action-look-right = Nach rechts sehen
action-run = Rennen
action-jump = Springen
action-target = Zielen
action-map = Karte
action-bag = Tasche
action-pause = Pause
attack = Angreifen
use = Benutzen
gate-is-open = Das Tor steht offen.
gate-hint = Zieh das Gegengewicht hoch und lass es fallen.
counterweight = Gegengewicht
open-gate = Tor öffnen
travel = Reisen
courtyard = Burghof
north-gate = Nordtor
east-steps = Osttreppe
south-well = Südbrunnen
west-arch = Westbogen
warden = Aufseher
sentry = Wachposten
watcher = Späher
lurker = Schleicher

## The bag, skills and the feed

bag-empty = Leer
bag-worn = Angelegt
bag-equip = Anlegen
bag-discard = Wegwerfen
bag-sort = Tasche sortieren
weapon = Waffe
    .figure = Schaden
charm = Talisman
    .figure = Ausdauer
curio = Fundstück
    .figure = Wert
rarity =
    .common = Gewöhnlich
    .fine = Fein
    .rare = Selten
    .relic = Reliquie
skills = Fähigkeiten
skill-learn = Lernen
skill-points = Punkte: { $points }
skill =
    .known = Gelernt
    .open = Kostet einen Punkt
    .locked = Lerne erst die Fähigkeit davor
    .no-points = Ein Splitter bringt neue Punkte
might = Kraft { $rank }
    .effect = Schläge machen { $amount } mehr Schaden.
haste = Eile { $rank }
    .effect = Du bist { $amount } % schneller.
breath = Atem { $rank }
    .effect = Rennen ermüdet dich { $amount } % weniger.
news =
    .shard = Splitter gefunden: zwei Punkte
    .defeated = { $name } besiegt
    .equipped = { $name } angelegt
    .discarded = { $name } weggeworfen
    .learnt = { $name } gelernt
item-sword = Schwert
    .description = Schlichter Stahl, gut gepflegt.
item-shield = Schild
    .description = Er hat mehr Schläge abgewehrt, als man ihm ansieht.
item-potion = Trank
    .description = Schmeckt nach Kirschen und Reue.
item-key = Schlüssel
    .description = Seine Tür ist längst zerfallen.
item-gem = Edelstein
    .description = Kalt, selbst am Mittag.
item-scroll = Schriftrolle
    .description = Eine Karte der Ruinen, bevor sie welche waren.
item-herb = Kraut
    .description = Kau es, und deine Füße vergessen den Weg.
item-bomb = Bombe
    .description = Halte sie von der Laterne fern.

## The settings

video = Grafik
fullscreen = Vollbild
    .about = Füllt den ganzen Bildschirm.
field-of-view = Sichtfeld
    .about = Wie viel von der Welt zu sehen ist.
menu-colours =
    .dusk = Dämmerung
    .contrast = Hoher Kontrast
audio = Ton
master = Gesamt
music = Musik
effects = Effekte
mute = Stumm
    .reason = Der Ton ist stumm.
controls = Steuerung
sensitivity = Blickempfindlichkeit
invert-look = Oben und unten tauschen
key-refused = Das kann seiner Aktion nicht genommen werden.
language = Sprache
machine-made = Die Übersetzungen sind maschinell erstellt und wurden nicht geprüft.
name = Dein Name
    .about = So nennen dich die Untertitel.
narration-printed = Schreibt ins Terminal, was eine Stimme sagen würde.

## Subtitles

guard-warns = Verlass diese Ruinen, Dieb!
shard-found = Wieder einer mehr.
shard-chimes = Ein Splitter klingt

## Proscenium's own words

proscenium-select = Auswählen
proscenium-back = Zurück
proscenium-press-key = Taste oder Maustaste drücken …
proscenium-press-button = Taste am Pad drücken …
proscenium-position = { $index } von { $count }
proscenium-on = an
proscenium-off = aus
proscenium-button = Schaltfläche
proscenium-dialog = Dialog
proscenium-dropdown = Auswahlliste
proscenium-picker = Auswahl
proscenium-slider = Regler
proscenium-spin-box = Zahlenfeld
proscenium-switch = Schalter
proscenium-tab = Reiter
proscenium-language-name = Deutsch
proscenium-accept = Annehmen
proscenium-apply = Anwenden
proscenium-cancel = Abbrechen
proscenium-change = Ändern
proscenium-clear = Leeren
proscenium-edit = Bearbeiten
proscenium-ok = OK
proscenium-open = Öffnen
proscenium-rebind = Belegen
proscenium-revert = Verwerfen
proscenium-toggle = Umschalten
proscenium-settings = Einstellungen
proscenium-options = Optionen
proscenium-reset-page = Seite zurücksetzen
proscenium-reset-action = Zurücksetzen
proscenium-not-saved = Die Einstellungen wurden nicht gespeichert
proscenium-unapplied = Änderungen anwenden?
    .body = Einige Änderungen sind noch nicht angewendet.
    .discard = Verwerfen
proscenium-trial = Einstellungen behalten?
    .body = In { $seconds } s werden sie zurückgenommen.
    .keep = Behalten
proscenium-conflict = Schon belegt
    .body = Das gehört schon zu „{ $action }“.
    .swap = Tauschen
    .replace = Ersetzen
proscenium-primary-key = Taste
proscenium-secondary-key = Zweite Taste
proscenium-primary-button = Pad
proscenium-unbound = nicht belegt
proscenium-keyboard = Tastatur
proscenium-key-delete = Löschen
proscenium-key-done = Fertig
proscenium-key-left = Nach links
proscenium-key-right = Nach rechts
proscenium-key-more = Weitere Zeichen
proscenium-key-shift = Umschalt
proscenium-key-space = Leerzeichen
proscenium-text-field = Textfeld
proscenium-subtitle-sample = Etwa so.
proscenium-option-theme = Menüfarben
    .about = Die Farben der Menüs.
proscenium-option-ui-scale = Menügröße
    .about = Wie groß Menüs und Anzeigen sind.
proscenium-option-reduced-motion = Weniger Bewegung
    .about = Menüs blenden nur ein und aus.
proscenium-option-language = Sprache
proscenium-option-narration = Vorlesen
proscenium-option-subtitles = Untertitel
    .about = Zeigt, wer was sagt.
proscenium-option-sound-captions = Geräusche als Text
    .about = Nennt wichtige Geräusche und ihre Richtung.
proscenium-option-subtitle-size = Untertitelgröße
    .about = Wie groß Untertitel sind.
proscenium-option-subtitle-backing = Untertitelhintergrund
    .about = Wie dunkel der Kasten hinter Untertiteln ist.
proscenium-option-hold-time = Haltezeit
    .about = Wie lange eine Taste zu halten ist.
proscenium-option-prompt-family = Tastensymbole
    .about = Welche Symbole für das Pad erscheinen.
    .auto = Automatisch
proscenium-option-confirm-on-east = Bestätigen und Zurück tauschen
    .about = Die rechte Taste bestätigt, die untere geht zurück.
