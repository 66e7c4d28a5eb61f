//! What each part of the language builds.

use proscenium::{Error, Missing, Popup, PopupClass};

use super::*;

pub const CARD: &str = r#"
props { Text Title = "Untitled" }
events { Dismissed(Number Code) }
Column Root {
    Text Heading { Text <- Title }
    slot Badge { Text { Text = "Plain" } }
    slot Body default
    Button Close { Text = "Close"  OnClicked -> emit Dismissed(4) }
}"#;

#[test]
fn a_root_fills_its_screen_unless_it_sizes_itself() {
    assert_eq!(stage("Column Root {}").rect("Root"), [0.0, 0.0, 800.0, 600.0]);
    assert_eq!(stage("Column Root { Width = 50%; Height = 100 }").rect("Root"), [200.0, 250.0, 400.0, 100.0]);
}

#[test]
fn bases_count_first_then_each_style_then_the_node() {
    let mut it = stage(
        "Row { Align = Start
            Column A : Wide : Tall {}
            Column B : tall : WIDE { Height = 5 }
        }
        style Base { Width = 10  Height = 10 }
        style Wide : Base { Width = @Span }
        style Tall { Height = 70  Width = 20 }
        resources { Number Span = 90 }",
    );
    assert_eq!([it.rect("A"), it.rect("B")], [[0.0, 0.0, 20.0, 70.0], [20.0, 0.0, 90.0, 5.0]]);
}

#[test]
fn libraries_merge_nest_and_are_shadowed() {
    let files = [
        ("lib/all.dui", "use \"sizes.dui\"  use \"sizes.dui\" as Inner  use \"card.dui\" as Card"),
        ("lib/sizes.dui", "resources { Number Big = 40  Number Small = 4 }  style Box { Width = @Small }"),
        ("card.dui", &format!("use \"lib/all.dui\"\n{CARD}")),
    ];
    let main = "use \"lib/all.dui\"  use /lib/all as Lib
        resources { Number Small = 9  Asset Kind = /card }
        Column { Align = Start
            Column A : Box { Height = @Small }
            Column B : Lib.Inner.Box { Height = @Lib.Big }
            Card { Title = \"1\" }  Lib.Card { Title = \"2\" }  @Kind { Title = \"3\" }  /Game/card { Title = \"4\" }
        }";
    let mut it = stage_with(main, &files, |_| {});
    assert_eq!([it.rect("A"), it.rect("B")], [[0.0, 0.0, 4.0, 9.0], [0.0, 9.0, 4.0, 40.0]]);
    assert_eq!(it.labels().replace(" Plain Close", ""), "1 2 3 4");
}

#[test]
fn slot_content_and_emitted_events_belong_to_the_host() {
    let main = r#"use "card.dui" as Card
        props { Text Title = "Mine" }
        Column {
            Card Audio {
                Title = "Audio"
                Dismissed -> Forget("audio", Value)
                slot Badge { Text Heading { Text <- Title } }
                Button Mute { Text = "Mute"  OnClick -> Silence }
            }
            Card Video
        }"#;
    let mut it = stage_with(main, &[("card.dui", CARD)], |_| {});
    assert_eq!(it.labels(), "Audio Mine Mute Close Untitled Plain Close");
    ["Mute", "Audio.Close", "Video.Close"].into_iter().for_each(|name| _ = it.game.click(name));
    assert_eq!(it.routes(), "Silence[] Forget[\"audio\", 4] Dismissed[4]");
}

#[test]
fn a_file_extends_another_or_a_class_in_rust() {
    let main = r#"extends /card
        props { Text Title = "Warning" }
        with Heading { FontSize = 40 }
        with Close { OnClick += Log }"#;
    let mut it = stage_with(main, &[("card.dui", CARD)], |_| {});
    it.game.click("Close");
    assert_eq!((it.routes().as_str(), it.labels().as_str()), ("Dismissed[4] Log[]", "Warning Plain Close"));
    assert_eq!(it.game.widget("Heading").style().font_size, 40.0);

    let base = Class::new("Base", || text("")).prop("Count", 3).bind_data("Shown", "text", "Count");
    let it = stage_with("extends Base\nRow { Text Shown }", &[], |it| _ = it.add_class(&base));
    assert_eq!(it.labels(), "3");
}

#[test]
fn rows_expand_to_nodes() {
    let mut it = stage(
        r#"Column { rows Button (Id, Text, OnClick) {
            Play, "Play", Start
            Stop, "Stop", End { Enabled = false }
        } }"#,
    );
    ["Play", "Stop"].into_iter().for_each(|name| _ = it.game.click(name));
    assert_eq!((it.labels().as_str(), it.routes().as_str()), ("Play Stop", "Start[]"));
}

#[test]
fn routes_add_replace_and_act_by_themselves() {
    let mut it = stage(
        "style Logged { OnClick -> Log }
        Column {
            + Screen { Focus = B  ClosesOnCancel = false }
            Button A : Logged { OnClick -> C.Focus  OnFocused -> Preview }
            Button B : Logged { OnClick = Only }
            Button C { OnClick -> Screen.Close }
        }",
    );
    assert_eq!(it.game.walk(&[Key::Escape, Key::Enter, UP, Key::Enter]), "B B A C");
    assert_eq!(it.routes(), "Only[] Preview[] Log[]");
    it.game.press(Key::Enter);
    assert!(!it.game.ui.is_open(it.screen));
}

#[test]
fn states_and_theme_tokens_are_followed() {
    let mut it =
        stage("Column { Button A {}  Button B { when Focused { Color = @Theme.Text  FontSize = 33 } } }");
    it.game.ui.set_theme(Theme::light());
    it.game.press(DOWN);
    it.game.wait(0.5);
    let style = it.game.widget("B").style();
    assert_eq!((style.color, style.font_size), (Theme::light().palette().text, 33.0));
}

#[test]
fn a_timeline_eases_the_segment_that_leaves_a_key_and_raises_its_cues() {
    let mut it = stage(
        "timeline Show { Bar.Opacity: 0 = 0 ease InQuad, 1 = 1, 2 = 0.5\n @1.2 -> Peaked }
        Column { Button Go { OnClick -> Show.Play }  Column Bar { Height = 5 } }",
    );
    it.game.press(Key::Enter);
    for (seconds, opacity, routes) in [(0.5, 0.25, ""), (1.0, 0.75, "Peaked[]"), (1.0, 0.5, "")] {
        it.game.wait(seconds);
        let now = it.game.widget("Bar").style().opacity;
        assert!((now - opacity).abs() < 0.03, "{now}, not {opacity}");
        assert_eq!(it.routes(), routes);
    }
    assert!(matches!(it.game.ui.edit(it.screen).unwrap().play_named("Hide"), Err(Error::NotInClass { .. })));
}

#[test]
fn strings_are_localised_under_their_ids() {
    let mut it = stage(
        r#"class /Game/Shop
        Column {
            Text A { Text = "Buy {now}" }
            Button B { Text = "Sell" @key("sell") }
            Text C { Text = "Acme" @noloc }
            Text { Text = "Thank you" }
        }"#,
    );
    assert_eq!(it.labels(), "Buy {now} Sell Acme Thank you");
    assert_eq!(it.game.drain::<Missing>(), []);
    let german = "Shop-A =\n .Text = Kaufen\nsell = Verkaufen\nShop-C =\n .Text = No\nShop-thank-you = Danke";
    it.game.ui.add_translations("de".parse().unwrap(), german).unwrap();
    it.game.ui.set_language("de".parse().unwrap());
    it.game.frame();
    assert_eq!(it.labels(), "Kaufen Verkaufen Acme Danke");
}

#[test]
fn a_file_serves_as_an_extension_and_a_popup() {
    let mut it = stage_with(
        "Column { ExtensionPoint { Tag = \"Top\" } }",
        &[("tip.dui", "Text { Text = \"Tip\" }")],
        |_| {},
    );
    let tip = it.library.load("tip.dui").unwrap();
    let _feature = it.game.ui.enable(&proscenium::Feature::new().widget(&tip, "Top"));
    it.game.frame();
    assert_eq!(it.labels(), "Tip");

    let mut world = crate::stage::Stage::new();
    world.game.ui.show_popup(
        ONE,
        Popup::new(&PopupClass::from(tip), crate::stage::behind_pixel(400.0, 300.0)).text("12"),
    );
    world.step(0.2);
    assert_eq!(world.game.labels(), ["12"]);
}

#[test]
fn every_type_builds_and_the_reference_is_current() {
    let reference = Disk::default().library().reference();
    let types = reference.lines().filter_map(|it| it.strip_prefix("### ")).filter(|it| !it.starts_with('+'));
    let nodes: Vec<_> = types.map(|it| format!("{it} My{it} {{}}")).collect();
    assert!(
        nodes.len() > 40
            && stage(&format!("Column {{ {} }}", nodes.join("\n"))).game.try_widget("MyTabs").is_some()
    );

    crate::project::assert_current("docs/dui-reference.md", &reference);
}

#[test]
fn braces_in_a_string_show_as_they_are() {
    let words = "} {a} { $b".repeat(200);
    assert_eq!(stage(&format!("Text A {{ Text = \"{words}\" }}")).labels(), words);
    assert_eq!(Ui::new().translate(&tr("a").or(r#"{"}"} {"{"} {"\""} }"#)), "} { \" }");
}

#[test]
fn a_base_that_two_styles_share_counts_once() {
    let styles =
        "style Base { Width = 10 }  style Wide : Base { Width = 200 }  style Tall : Base { Height = 30 }";
    assert_eq!(
        stage(&format!("{styles} Row {{ Column X : Wide : Tall }}")).rect("X"),
        [0.0, 0.0, 200.0, 30.0]
    );
}

#[test]
fn what_fills_a_box_of_a_written_size_stays_inside_it() {
    let mut stage = stage(
        "VerticalBox { SizeBox { bOverrideHeight = true  HeightOverride = 20  RectBlock R }  Overlay { Height = 30  RectBlock Q } }",
    );
    assert_eq!((stage.rect("R")[3], stage.rect("Q")[3]), (20.0, 30.0));
}

#[test]
fn near_misses_are_named_for_what_they_are() {
    for (file, said) in [
        ("Row { Background = { Image: /gone, Slice: 3 } }", "warning[DUI4008]"),
        ("Row { Background = /card }", "warning[DUI4008]"),
        ("RectBlock { BodyTexture = /card }", "warning[DUI4008]"),
        ("Text { OnClick -> Go }", "cannot be clicked"),
        ("Button { OnClick -> Screen.Clos }", "`Screen.Close`?"),
        ("Button { when Focused { Tooltip = \"a\" } }", "cannot depend on a state"),
        ("timeline T { C.Title: 0 = \"a\" }  Row { /card C }", "cannot be animated"),
    ] {
        let found = Disk::with(&[("main.dui", file), ("card.dui", CARD)]).library().check("main.dui");
        assert!(matches!(&found[..], [only] if only.to_string().contains(said)), "{file}: {found:#?}");
    }
}

#[test]
fn only_animations_that_end_are_waited_for() {
    let file = "timeline Spin { loop = Loop  Rotation: 0 = 0, 1 = 9\n @0.5 -> Half }  timeline Slow { Opacity: 0 = 0, 90 = 1\n @90 -> Done }";
    for (timeline, heard) in [("Spin", ""), ("Slow", "Done[]")] {
        let mut stage = stage(&format!("{file} Row {{ + Animation {{ Timeline = {timeline} }} }}"));
        stage.game.finish_animations();
        assert_eq!(stage.routes(), heard);
    }
}
