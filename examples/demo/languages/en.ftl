### The English that is not in the `.dui` files. The items' is in their code, which the gallery shares.

## The dialogs

to-title = Back to title
quit-title = Quit Shardkeeper?
quit-body = Your progress will be saved.
quit-stay = Stay
quit-confirm = Quit game
victory-title = The ruins are whole
victory-body = You gathered every shard in { $seconds } seconds.
play-again = Play again

## Saves, loading and the second player

erase = Erase
erase-title = Erase slot { $number }?
erase-body = The game in it will be gone for good.
erase-keep = Keep it
damaged = This save cannot be read
slot = Slot { $number }
    .summary = { $shards ->
        [one] 1 shard
       *[other] { $shards } shards
    } · { $time }
unsaved = The game could not be saved
    .leave = Leave anyway
saved = Game saved
player = Player { $number }
joined = Player 2 has joined
pad-lost = The pad is unplugged

## The guide

guide-welcome = You have come at last. { $shards ->
    [one] One <treasure>shard</treasure> <img=shard/> lies
   *[other] { $shards } <treasure>shards</treasure> <img=shard/> lie
    } among these ruins, and the keep cannot wake until all are home.
guide-controls = Hold <prompt=Run/> to run, and press <prompt=Target/> to face a <color=#FF8A97>guard</color>. If you lose your way, <prompt=Map/> opens the map.

## The HUD, the map and the enemies

stamina = Stamina
metres = { $metres } m
action-forward = Walk forward
action-back = Walk back
action-run = Run
action-jump = Jump
action-target = Target
action-map = Map
action-bag = Bag
action-pause = Pause
attack = Attack
use = Use
courtyard = Courtyard
north-gate = North gate
east-steps = East steps
south-well = South well
west-arch = West arch
warden = Warden
sentry = Sentry
watcher = Watcher
lurker = Lurker

## The bag

bag-empty = Empty
bag-worn = Worn
weapon = Weapon
    .figure = Damage
charm = Charm
    .figure = Endurance
curio = Curio
    .figure = Worth
rarity =
    .common = Common
    .fine = Fine
    .rare = Rare
    .relic = Relic

## Skills

skill-points = Skill points: { $points }
skill =
    .known = Learnt
    .open = Costs one point
    .locked = Learn the skill before it first
    .no-points = Find a shard for more points
might = Might { $rank }
    .effect = Blows do { $amount } more damage.
haste = Haste { $rank }
    .effect = You move { $amount }% faster.
breath = Breath { $rank }
    .effect = Running tires you { $amount }% less.

## The feed

news =
    .shard = Shard found: two skill points
    .defeated = { $name } defeated
    .equipped = { $name } equipped
    .discarded = { $name } thrown away
    .learnt = { $name } learnt

## The settings

video = Video
fullscreen = Fullscreen
    .about = Fills the whole display.
field-of-view = Field of view
    .about = How much of the world shows at once.
menu-colours =
    .dusk = Dusk
    .contrast = High contrast
audio = Audio
master = Master
music = Music
effects = Effects
mute = Mute
    .reason = The sound is muted.
controls = Controls
sensitivity = Look sensitivity
invert-look = Invert up and down
key-refused = That cannot be taken from its action.
language = Language
machine-made = The translations are machine-made. No translator has checked them.
name = Your name
    .about = Subtitles call you by it.
narration-printed = Prints what a voice would say to the terminal.

## Subtitles

guard-warns = Leave these ruins, thief!
shard-found = That is one more.
shard-chimes = A shard chimes
