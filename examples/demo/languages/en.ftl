### The items' English is in their code, which the gallery shares.

## The title and the menus

tagline = Six shards lie among the ruins. Bring them home.
new-game = New game
continue = Continue
settings = Settings
quit = Quit
paused = Paused
resume = Resume
to-title = Back to title
quit-title = Quit Shardkeeper?
quit-body = The shards that you carry will be lost.
quit-stay = Stay
quit-confirm = Quit game
victory-title = The ruins are whole
victory-body = You gathered every shard in { $seconds } seconds.
play-again = Play again

## The guide

guide = The Keeper
guide-next = Next
guide-skip = Skip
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
action-left = Step left
action-right = Step right
action-run = Run
action-jump = Jump
action-target = Target
action-map = Map
action-bag = Bag
action-pause = Pause
attack = Attack
travel = Travel
you = You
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

bag-move = Pick up or put down
bag-empty = Empty
bag-weapon = Weapon
    .effect = Blows do 10 more
bag-charm = Charm
    .effect = Running tires less
bag-bin = Throw away
    .effect = For good
bag-misfit = The { $item } cannot be worn there.
bag-discarded = { $item } thrown away

## The settings

video = Video
fullscreen = Fullscreen
field-of-view = Field of view
menu-colours = Menu colours
    .dusk = Dusk
    .contrast = High contrast
menu-size = Menu size
reduced-motion = Reduced motion
    .hint = Menus fade, and do not slide or zoom.
audio = Audio
master = Master
music = Music
effects = Effects
mute = Mute
no-sound = The demo plays no sound. These meters show what its mixer would put out.
controls = Controls
sensitivity = Look sensitivity
invert-look = Invert up and down
reset-keys = Hold to reset keys
    .done = The keys are as they were at first.
keys-swapped = That was in use, so the two have swapped.
key-refused = That cannot be taken from its action.
language = Language
machine-made = The translations are machine-made. No translator has checked them.
narration = Narration
    .hint = Prints what a voice would say to the terminal.
