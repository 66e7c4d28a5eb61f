### Machine-made, and not checked by a translator.

## The title and the menus

tagline = ست شظايا بين الأطلال. أعدها إلى الديار.
new-game = لعبة جديدة
continue = متابعة
settings = الإعدادات
quit = خروج
paused = إيقاف مؤقت
resume = استئناف
to-title = العودة إلى البداية
quit-title = الخروج من Shardkeeper؟
quit-body = سيُحفظ تقدمك.
quit-stay = البقاء
quit-confirm = إنهاء اللعبة
victory-title = اكتملت الأطلال
victory-body = جمعت كل الشظايا في { $seconds } ثانية.
play-again = العب مجددًا

## Saves, loading and the second player

start-game = ابدأ اللعب
choose-slot = اختر خانة
erase = مسح
erase-title = مسح الخانة { $number }؟
erase-body = ستضيع اللعبة المحفوظة فيها نهائيًا.
erase-keep = إبقاء
damaged = تعذرت قراءة هذا الحفظ
    .kept = يبقى حتى تمسحه
slot = الخانة { $number }
    .summary = الشظايا: { $shards } · { $time }
unsaved = تعذر حفظ اللعبة
    .leave = غادر على أي حال
saved = تم حفظ اللعبة
loading = جارٍ التحميل
tip = افتح حقيبتك بالزر <prompt=Bag/> واحمل سلاحًا لتشتد ضرباتك.
    .saving = تُحفظ اللعبة مع كل شظية.
player = اللاعب { $number }
joined = انضم اللاعب 2
drop-out = مغادرة اللاعب 2
join-hint = ينضم صديقك بالضغط على Start في يد تحكم أخرى.
pad-lost = يد التحكم غير متصلة

## The guide

guide = الحارسة
guide-next = التالي
guide-skip = تخطي
guide-welcome = أخيرًا وصلت. بين هذه الأطلال { $shards ->
    [one] <treasure>شظية</treasure> واحدة
    [two] <treasure>شظيتان</treasure>
    [few] { $shards } <treasure>شظايا</treasure>
   *[other] { $shards } <treasure>شظية</treasure>
    } <img=shard/>، ولن تستيقظ القلعة حتى تعود كلها.
guide-controls = اضغط مطولًا على <prompt=Run/> للركض، وعلى <prompt=Target/> لمواجهة <color=#FF8A97>حارس</color>. إن ضللت الطريق فافتح الخريطة بالزر <prompt=Map/>.

## The HUD, the map and the enemies

stamina = التحمل
metres = { $metres } م
action-forward = التقدم
action-back = التراجع
action-left = خطوة لليسار
action-right = خطوة لليمين
action-run = ركض
action-jump = قفز
action-target = استهداف
action-map = الخريطة
action-bag = الحقيبة
action-pause = إيقاف
attack = هجوم
travel = انتقال
courtyard = الفناء
north-gate = البوابة الشمالية
east-steps = الدرج الشرقي
south-well = البئر الجنوبية
west-arch = القوس الغربي
warden = السجّان
sentry = الخفير
watcher = الرقيب
lurker = المتربص

## The bag

bag-move = التقاط أو وضع
bag-empty = فارغ
bag-weapon = السلاح
    .effect = يزيد الضرر 10
bag-charm = التميمة
    .effect = الركض أقل إرهاقًا
bag-bin = رمي
    .effect = إلى الأبد
bag-misfit = لا يمكن وضع { $item } هناك.
bag-discarded = تم رمي { $item }
item-sword = السيف
    .description = فولاذ بسيط حسن الصيانة.
item-shield = الدرع
    .description = صدّ من الضربات أكثر مما يبدو عليه.
item-potion = الجرعة
    .description = طعمها كرز وندم.
item-key = المفتاح
    .description = سقط بابه منذ زمن بعيد.
item-gem = الجوهرة
    .description = باردة حتى في الظهيرة.
item-scroll = المخطوطة
    .description = خريطة للأطلال قبل أن تصير أطلالًا.
item-herb = العشبة
    .description = امضغها فتنسى قدماك الطريق.
item-bomb = القنبلة
    .description = أبعدها عن الفانوس.

## The settings

video = العرض
fullscreen = ملء الشاشة
field-of-view = مجال الرؤية
menu-colours = ألوان القوائم
    .dusk = الغسق
    .contrast = تباين عالٍ
menu-size = حجم القوائم
reduced-motion = تقليل الحركة
    .hint = تتلاشى القوائم دون انزلاق أو تكبير.
audio = الصوت
master = الصوت العام
music = الموسيقى
effects = المؤثرات
mute = كتم الصوت
no-sound = لا يصدر العرض صوتًا. تبيّن المؤشرات ما كان سيُسمع.
controls = التحكم
sensitivity = حساسية النظر
invert-look = عكس الأعلى والأسفل
reset-keys = اضغط مطولًا لإعادة الضبط
    .done = عادت المفاتيح كما كانت.
keys-swapped = كان مستخدمًا، فتم تبديل الاثنين.
key-refused = لا يمكن نزعه من وظيفته.
language = اللغة
machine-made = الترجمات آلية ولم يراجعها مترجم.
narration = السرد
    .hint = يطبع في الطرفية ما كان سيُنطق.

## Proscenium's own words

proscenium-select = اختيار
proscenium-back = رجوع
proscenium-press-a-key = اضغط مفتاحًا أو زرًا…
proscenium-position = { $index } من { $count }
proscenium-on = مفعّل
proscenium-off = معطّل
proscenium-button = زر
proscenium-dialog = مربع حوار
proscenium-dropdown = قائمة منسدلة
proscenium-picker = منتقي
proscenium-slider = شريط تمرير
proscenium-spin-box = حقل رقمي
proscenium-switch = مفتاح تبديل
proscenium-tab = علامة تبويب
