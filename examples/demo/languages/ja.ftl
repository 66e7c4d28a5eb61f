### Machine-made, and not checked by a translator.

## The title and the menus

tagline = 六つのかけらが遺跡に眠っている。持ち帰ろう。
new-game = はじめから
continue = つづきから
settings = 設定
quit = 終了
paused = 一時停止
resume = 再開
to-title = タイトルに戻る
quit-title = Shardkeeperを終了しますか？
quit-body = 進行状況はセーブされます。
quit-stay = 続ける
quit-confirm = 終了する
victory-title = 遺跡はよみがえった
victory-body = { $seconds }秒ですべてのかけらを集めました。
play-again = もう一度

## Saves, loading and the second player

start-game = ゲーム開始
choose-slot = スロットを選択
erase = 消去
erase-title = スロット{ $number }を消去しますか？
erase-body = このデータは元に戻せません。
erase-keep = やめる
damaged = データを読み込めません
    .kept = 消去するまで残ります
slot = スロット{ $number }
    .summary = かけら{ $shards }個 · { $time }
unsaved = セーブできませんでした
    .leave = そのまま終了
saved = セーブしました
loading = 読み込み中
tip = <prompt=Bag/>で持ち物を開いて武器を装備すると、攻撃が強くなります。
    .saving = かけらを拾うたびにセーブされます。
player = プレイヤー{ $number }
joined = プレイヤー2が参加しました
drop-out = プレイヤー2が抜ける
join-hint = 別のパッドのStartで参加できます。
pad-lost = パッドの接続が切れました

## The guide

guide = 守り人
guide-next = 次へ
guide-skip = スキップ
guide-welcome = やっと来てくれましたね。この遺跡には{ $shards }つの<treasure>かけら</treasure><img=shard/>が眠っています。すべて持ち帰るまで、城は目覚めません。
guide-controls = <prompt=Run/>を押している間は走れます。<color=#FF8A97>番人</color>を狙うには<prompt=Target/>、道に迷ったら<prompt=Map/>で地図を開いてください。

## The HUD, the map and the enemies

stamina = スタミナ
metres = { $metres } m
action-forward = 前進
action-back = 後退
action-step-left = 左へ移動
action-step-right = 右へ移動
action-look-up = 上を見る
action-look-down = 下を見る
action-look-left = 左を見る
action-look-right = 右を見る
action-run = 走る
action-jump = ジャンプ
action-target = 狙う
action-map = 地図
action-bag = かばん
action-pause = ポーズ
attack = 攻撃
use = 使う
gate-is-open = 門は開いている。
gate-hint = おもりを巻き上げてから落とそう。
counterweight = おもり
open-gate = 門を開ける
travel = 移動
courtyard = 中庭
north-gate = 北の門
east-steps = 東の階段
south-well = 南の井戸
west-arch = 西のアーチ
warden = 看守
sentry = 歩哨
watcher = 見張り
lurker = 潜む者

## The bag, skills and the feed

bag-empty = 空き
bag-worn = 装備中
bag-equip = 装備する
bag-discard = 捨てる
bag-sort = 並べ替える
weapon = 武器
    .figure = ダメージ
charm = お守り
    .figure = 持久力
curio = 骨董品
    .figure = 価値
rarity =
    .common = 普通
    .fine = 上質
    .rare = 希少
    .relic = 遺物
skills = スキル
skill-learn = 習得する
skill-points = スキルポイント：{ $points }
skill =
    .known = 習得済み
    .open = 1ポイントで習得できる
    .locked = 先に前のスキルを習得しよう
    .no-points = かけらを見つけるとポイントが増える
might = 剛力 { $rank }
    .effect = ダメージが{ $amount }増える。
haste = 俊足 { $rank }
    .effect = 移動が{ $amount }%速くなる。
breath = 呼吸 { $rank }
    .effect = 走る疲れが{ $amount }%減る。
news =
    .shard = かけらを発見：2ポイント獲得
    .defeated = { $name }を倒した
    .equipped = { $name }を装備した
    .discarded = { $name }を捨てた
    .learnt = { $name }を習得した
item-sword = 剣
    .description = 飾りのない鋼。よく手入れされている。
item-shield = 盾
    .description = 見た目より多くの攻撃を防いできた。
item-potion = 薬
    .description = さくらんぼと後悔の味がする。
item-key = 鍵
    .description = この鍵で開く扉は、とうに朽ちた。
item-gem = 宝石
    .description = 真昼でも冷たい。
item-scroll = 巻物
    .description = 遺跡になる前の地図。
item-herb = 薬草
    .description = かめば足の疲れを忘れる。
item-bomb = 爆弾
    .description = ランタンに近づけないこと。

## The settings

video = 画面
fullscreen = フルスクリーン
    .about = 画面全体に表示します。
field-of-view = 視野角
    .about = 一度に見える範囲です。
menu-colours =
    .dusk = 夕暮れ
    .contrast = ハイコントラスト
audio = サウンド
master = 全体
music = 音楽
effects = 効果音
mute = ミュート
    .reason = ミュート中です。
controls = 操作
sensitivity = 視点の感度
invert-look = 上下を反転
key-refused = その割り当ては変更できません。
language = 言語
machine-made = 翻訳は機械によるもので、翻訳者の確認は受けていません。
name = 名前
    .about = 字幕に表示される名前です。
narration-printed = 読み上げる内容をターミナルに表示します。

## Subtitles

guard-warns = この遺跡から去れ、盗人め！
shard-found = また一つ見つけた。
shard-chimes = かけらが鳴る

## Proscenium's own words

proscenium-select = 決定
proscenium-back = 戻る
proscenium-press-key = キーかマウスのボタンを押してください…
proscenium-press-button = パッドのボタンを押してください…
proscenium-position = { $count }個中{ $index }個目
proscenium-on = オン
proscenium-off = オフ
proscenium-button = ボタン
proscenium-dialog = ダイアログ
proscenium-dropdown = ドロップダウン
proscenium-picker = 選択
proscenium-slider = スライダー
proscenium-spin-box = 数値入力
proscenium-switch = スイッチ
proscenium-tab = タブ
proscenium-language-name = 日本語
proscenium-accept = 確定
proscenium-apply = 適用
proscenium-cancel = キャンセル
proscenium-change = 変更
proscenium-clear = 解除
proscenium-edit = 編集
proscenium-ok = OK
proscenium-open = 開く
proscenium-rebind = 割り当て
proscenium-revert = 元に戻す
proscenium-toggle = 切り替え
proscenium-settings = 設定
proscenium-options = メニュー
proscenium-reset-page = ページを初期化
proscenium-reset-action = 初期設定に戻す
proscenium-not-saved = 設定を保存できませんでした
proscenium-unapplied = 変更を適用しますか？
    .body = 適用していない変更があります。
    .discard = 破棄
proscenium-trial = この設定のままにしますか？
    .body = { $seconds }秒後に元に戻ります。
    .keep = このまま
proscenium-conflict = 使用中です
    .body = 「{ $action }」に割り当て済みです。
    .swap = 入れ替える
    .replace = 置き換える
proscenium-primary-key = キー
proscenium-secondary-key = 予備キー
proscenium-primary-button = パッド
proscenium-unbound = 未割り当て
proscenium-keyboard = キーボード
proscenium-key-delete = 削除
proscenium-key-done = 完了
proscenium-key-left = 左へ
proscenium-key-right = 右へ
proscenium-key-more = ほかの文字
proscenium-key-shift = シフト
proscenium-key-space = スペース
proscenium-text-field = 入力欄
proscenium-subtitle-sample = このように表示
proscenium-option-theme = メニューの色
    .about = メニューの配色です。
proscenium-option-ui-scale = メニューの大きさ
    .about = メニューと表示の大きさです。
proscenium-option-reduced-motion = 動きを減らす
    .about = メニューがフェードだけで切り替わります。
proscenium-option-language = 言語
proscenium-option-narration = 読み上げ
proscenium-option-subtitles = 字幕
    .about = 話し手とせりふを表示します。
proscenium-option-sound-captions = 効果音の字幕
    .about = 重要な音とその方向を示します。
proscenium-option-subtitle-size = 字幕の大きさ
    .about = 字幕の文字の大きさです。
proscenium-option-subtitle-backing = 字幕の背景
    .about = 字幕の背景の濃さです。
proscenium-option-hold-time = 長押しの時間
    .about = 長押しに必要な時間です。
proscenium-option-prompt-family = ボタン表示
    .about = パッドのボタンの表示形式です。
    .auto = 自動
proscenium-option-confirm-on-east = 決定と戻るを入れ替える
    .about = 右のボタンで決定、下のボタンで戻ります。
