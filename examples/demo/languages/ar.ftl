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
action-step-left = خطوة لليسار
action-step-right = خطوة لليمين
action-look-up = النظر إلى الأعلى
action-look-down = النظر إلى الأسفل
action-look-left = النظر إلى اليسار
action-look-right = النظر إلى اليمين
action-run = ركض
action-jump = قفز
action-target = استهداف
action-map = الخريطة
action-bag = الحقيبة
action-pause = إيقاف
attack = هجوم
use = استخدام
gate-is-open = البوابة مفتوحة.
gate-hint = ارفع الثقل الموازن ثم دعه يسقط.
counterweight = الثقل الموازن
open-gate = افتح البوابة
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

## The bag, skills and the feed

bag-empty = فارغ
bag-worn = مُجهَّز
bag-equip = تجهيز
bag-discard = رمي
bag-sort = ترتيب الحقيبة
weapon = السلاح
    .figure = الضرر
charm = التميمة
    .figure = التحمّل
curio = تحفة
    .figure = القيمة
rarity =
    .common = عادي
    .fine = جيد
    .rare = نادر
    .relic = أثري
skills = المهارات
skill-learn = تعلّم
skill-points = نقاط المهارة: { $points }
skill =
    .known = تم تعلّمها
    .open = تكلّف نقطة واحدة
    .locked = تعلّم المهارة التي قبلها أولًا
    .no-points = اعثر على شظية لتكسب نقاطًا
might = القوة { $rank }
    .effect = يزيد ضرر الضربات { $amount }.
haste = السرعة { $rank }
    .effect = تتحرك أسرع بنسبة { $amount }٪.
breath = النَّفَس { $rank }
    .effect = يقلّ إرهاق الركض بنسبة { $amount }٪.
news =
    .shard = عُثر على شظية: نقطتا مهارة
    .defeated = هُزم { $name }
    .equipped = تم تجهيز { $name }
    .discarded = تم رمي { $name }
    .learnt = تم تعلّم { $name }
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
    .about = يملأ الشاشة كلها.
field-of-view = مجال الرؤية
    .about = مقدار ما يظهر من العالم.
menu-colours =
    .dusk = الغسق
    .contrast = تباين عالٍ
audio = الصوت
master = الصوت العام
music = الموسيقى
effects = المؤثرات
mute = كتم الصوت
    .reason = الصوت مكتوم.
controls = التحكم
sensitivity = حساسية النظر
invert-look = عكس الأعلى والأسفل
key-refused = لا يمكن نزعه من وظيفته.
language = اللغة
machine-made = الترجمات آلية ولم يراجعها مترجم.
name = اسمك
    .about = يظهر في الترجمة النصية.
narration-printed = يطبع في الطرفية ما كان سيُنطق.

## Subtitles

guard-warns = غادر هذه الأطلال أيها اللص!
shard-found = هذه واحدة أخرى.
shard-chimes = رنين شظية

## Proscenium's own words

proscenium-select = اختيار
proscenium-back = رجوع
proscenium-press-key = اضغط مفتاحًا أو زر الفأرة…
proscenium-press-button = اضغط زرًا في يد التحكم…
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
proscenium-language-name = العربية
proscenium-accept = قبول
proscenium-apply = تطبيق
proscenium-cancel = إلغاء
proscenium-change = تغيير
proscenium-clear = مسح
proscenium-edit = تحرير
proscenium-ok = حسنًا
proscenium-open = فتح
proscenium-rebind = تعيين
proscenium-revert = تراجع
proscenium-toggle = تبديل
proscenium-settings = الإعدادات
proscenium-options = خيارات
proscenium-reset-page = إعادة ضبط الصفحة
proscenium-reset-action = إعادة الضبط
proscenium-not-saved = لم تُحفظ الإعدادات
proscenium-unapplied = هل تريد تطبيق التغييرات؟
    .body = لديك تغييرات لم تُطبّق.
    .discard = تجاهل
proscenium-trial = هل تحتفظ بهذه الإعدادات؟
    .body = سيتم التراجع بعد { $seconds } ث.
    .keep = احتفاظ
proscenium-conflict = مستخدم بالفعل
    .body = هذا مستخدم في: { $action }
    .swap = تبديل
    .replace = استبدال
proscenium-primary-key = مفتاح
proscenium-secondary-key = مفتاح ثانٍ
proscenium-primary-button = يد التحكم
proscenium-unbound = غير معيّن
proscenium-keyboard = لوحة المفاتيح
proscenium-key-delete = حذف
proscenium-key-done = تم
proscenium-key-left = إلى اليسار
proscenium-key-right = إلى اليمين
proscenium-key-more = حروف أخرى
proscenium-key-shift = عالٍ
proscenium-key-space = مسافة
proscenium-text-field = حقل نص
proscenium-subtitle-sample = هكذا.
proscenium-option-theme = ألوان القوائم
    .about = الألوان التي تظهر بها القوائم.
proscenium-option-ui-scale = حجم القوائم
    .about = حجم القوائم والمؤشرات.
proscenium-option-reduced-motion = تقليل الحركة
    .about = تتلاشى القوائم دون انزلاق أو تكبير.
proscenium-option-language = اللغة
proscenium-option-narration = السرد
proscenium-option-subtitles = الترجمة النصية
    .about = يعرض ما يقال ومن يقوله.
proscenium-option-sound-captions = وصف الأصوات
    .about = يذكر الأصوات المهمة واتجاهها.
proscenium-option-subtitle-size = حجم الترجمة
    .about = حجم نص الترجمة.
proscenium-option-subtitle-backing = خلفية الترجمة
    .about = مدى عتمة الخلفية.
proscenium-option-hold-time = مدة الضغط
    .about = مدة الضغط المطول على الزر.
proscenium-option-prompt-family = رموز الأزرار
    .about = الرموز التي تظهر لأزرار يد التحكم.
    .auto = تلقائي
proscenium-option-confirm-on-east = تبديل التأكيد والرجوع
    .about = الزر الأيمن للتأكيد والسفلي للرجوع.
