//! Themes as files, templates, and rules that reach ancestors and a widget's own properties.

use proscenium::{Brush, Code, Error, Value, widgets::Vector};

use super::*;

const RED: Color = Color::hex(0xFF0000);
const GREEN: Color = Color::hex(0x00FF00);
const BLUE: Color = Color::hex(0x0000FF);

/// Shows `main` under the theme in `theme.dui`.
fn themed(main: &str, theme: &str, others: &[(&str, &str)]) -> Stage {
    let mut stage = stage_with(main, &[&[("theme.dui", theme)], others].concat(), |library| {
        library.load_theme("theme.dui").unwrap_or_else(|error| panic!("{error}"));
    });
    stage.game.ui.set_theme(stage.library.load_theme("theme.dui").unwrap());
    stage.game.frame();
    stage
}

fn fill(game: &mut Harness, name: &str) -> Option<Value> {
    game.settle();
    game.widget(name).property("fill")
}

fn brush(color: Color) -> Option<Value> {
    Some(Brush::from(color).into())
}

/// The first diagnostic of a theme's file, as its code and message.
fn complaint(theme: &str) -> String {
    let mut library = Disk::with(&[("theme.dui", theme), ("plain.dui", "Row {}")]).library();
    library
        .check("theme.dui")
        .first()
        .map_or_else(String::new, |first| format!("{:?}: {}", first.code, first.message))
}

#[test]
fn tokens_reach_the_built_in_looks_and_those_of_a_base_file() {
    let base =
        "theme { BaseTheme = Light  Accent = #F00 }  look Badge { Color = @Theme.Accent  Padding = 3 }";
    let theme =
        "theme { BaseTheme = /base  Accent = #0F0  Danger = alpha(@Theme.Accent, 0.5)  FontSize = 36 }
        look Badge { Padding = 5 }
        look Plain { BaseLook = None }
        look Loud { BaseLook = Button  Gap = 7 }";
    let main = "Column { Text A { Look = Badge }  Button B { Look = Loud }  Button C { Look = Plain }  Text D { Look = Title } }";
    let stage = themed(main, theme, &[("base.dui", base)]);
    let (palette, style) = (*stage.game.ui.theme().palette(), |name| stage.game.widget(name).style());
    assert_eq!(
        (palette.surface, palette.danger.to_string()),
        (Theme::light().palette().surface, "#00FF0080".into())
    );
    assert_eq!((style("A").color, style("A").padding), (GREEN, 5.0.into()));
    assert_eq!((style("B").gap, style("B").padding), (7.0, (24.0, 12.0).into()));
    assert_eq!((style("C").padding, style("D").font_size), (0.0.into(), 72.0));
}

#[test]
fn a_saved_theme_shows_wherever_it_is_worn_and_keeps_what_the_game_added() {
    let main = "Column { Text Whole { Look = Body }  Column { Theme = /other  Text Part { Look = Body } }  Text Given { Look = Body } }";
    let mut stage =
        themed(main, "look Body { Color = #F00 }", &[("other.dui", "look Body { Color = #0F0 }")]);
    let mut theme = stage.game.ui.theme().clone();
    theme.extend(Look::BODY, &Style::new().font_size(40.0));
    stage.game.ui.set_theme(theme);
    let other = stage.library.load_theme("other.dui").unwrap();
    stage.game.edit("Given").set_theme(other);
    let colors = |stage: &mut Stage| {
        stage.game.frame();
        ["Whole", "Part", "Given"].map(|name| stage.game.widget(name).style().color)
    };
    assert_eq!(colors(&mut stage), [RED, GREEN, GREEN]);

    stage.disk.replace("theme.dui", "#F00", "#00F");
    stage.disk.replace("other.dui", "#0F0", "#F00");
    assert!(stage.game.ui.reload(&mut stage.library).unwrap());
    assert_eq!(colors(&mut stage), [BLUE, RED, RED]);
    assert_eq!(stage.game.widget("Whole").style().font_size, 40.0);

    stage.disk.replace("theme.dui", "Color", "Colr");
    assert!(matches!(stage.game.ui.reload(&mut stage.library), Err(Error::Markup(_))));
    assert_eq!(colors(&mut stage), [BLUE, RED, RED]);
}

#[test]
fn a_theme_brings_its_fonts() {
    let fonts = Assets::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fonts/bars"));
    let mut library = Library::new(
        Assets::embedded([("theme.dui", "look Screen { Font = /black  FontSize = 100 }")]).or(fonts),
    );
    let theme = library.load_theme("theme.dui").unwrap();
    let line = || row().child(text("A").name("A"));
    let (mut whole, mut part) = (showing(line()), showing(line().theme(theme.clone())));
    whole.ui.set_theme(theme);
    for game in [&mut whole, &mut part] {
        assert!((90.0..=91.0).contains(&game.rect("A").width()));
        game.assert_no_diagnostics();
    }
}

#[test]
fn each_mistake_in_a_theme_is_named() {
    for (theme, expected) in [
        ("theme { Acent = #F00 }", "UnknownProperty: a theme has no token `Acent`"),
        ("theme { Accent = 3 }", "WrongValue: `Accent` takes a colour"),
        ("theme { BaseTheme = /plain }", "WrongValue: `/plain` is no theme"),
        ("theme { BaseTheme = /theme }", "Import: the imports are cyclic"),
        ("theme { Row {} }", "Misplaced: `theme` holds tokens"),
        ("theme {}  theme {}", "Repeated"),
        ("theme {}  Row {}", "Misplaced: a theme's file has no root"),
        ("look Buton { Gap = 1 }", "UnknownName: no widget wears the look `Buton`"),
        ("look Button { Text = \"A\" }", "UnknownProperty: a look sets the properties that every widget has"),
        ("look Button { BaseLook = Later }  look Later {}", "UnknownName: there is no look `Later`"),
        ("look Button { OnClick -> Buy }", "Misplaced: a theme only sets properties"),
        ("props { Number N }  look Button { Gap <- N }", "UnknownName: `N` is not declared"),
        ("look Button { Background = \"coin\" }", "WrongValue: `Background` takes a colour"),
        ("look Button { Row {}  Row {} }", "Misplaced: a template has one root"),
        ("look Button { Row { Gapp = 1 } }", "UnknownProperty: `Row` has no property `Gapp`"),
        ("look Button { Template = /theme }", "Import: the imports are cyclic"),
        ("look Button { Template = /gone }", "Import: there is no file `/gone`"),
    ] {
        assert!(complaint(theme).contains(expected), "{theme}: {}", complaint(theme));
    }
    let mut library = Disk::with(&[("theme.dui", "theme {}"), ("plain.dui", "Row {}")]).library();
    assert!(library.load("theme.dui").unwrap_err().to_string().contains("holds a theme"));
    assert!(library.load_theme("plain.dui").unwrap_err().to_string().contains("is no theme"));
}

#[test]
fn a_template_is_no_child_and_the_control_behaves_as_ever() {
    let theme = "look Button { Column Inner { Button Trap { Text = \"Trap\"  Anchor = Fill } } }";
    let mut stage = themed(
        "Column { Button A { Text = \"A\"  OnClick -> A }  Button B { Text = \"B\"  OnClick -> B } }",
        theme,
        &[],
    );
    assert_eq!((stage.labels().as_str(), stage.game.widget("A").children().count()), ("A B", 1));
    assert!(stage.game.try_widget("Trap").is_none());
    assert_eq!(stage.game.walk(&[DOWN, DOWN, UP]), "B B A");
    stage.game.click("B");
    assert_eq!(stage.routes(), "B[]");
    stage.game.finish_animations();
    stage.game.frame();
    assert_eq!((stage.game.ui.needs_frame(), stage.game.ui.counts().restyles), (false, 0));
    stage.game.assert_no_diagnostics();
}

const CARD: &str = r##"props { Color Tint = #F00 }
Column {
    Button Other { Text = "Other" }
    Button Card {
        Path Icon {
            Path = "M0 0 L9 0 L9 9 Z"  Fill <- Tint
            when Card.Focused { Fill = #0F0  Opacity = 0.5 }
            when Control.Pressed && Card.Focused { Fill = #00F }
        }
    }
}"##;

#[test]
fn a_rule_follows_an_ancestor_and_gives_back_the_latest_value() {
    let mut stage = stage(CARD);
    assert_eq!(fill(&mut stage.game, "Icon"), brush(RED));
    stage.game.press(DOWN);
    assert_eq!(
        (fill(&mut stage.game, "Icon"), stage.game.widget("Icon").style().opacity),
        (brush(GREEN), 0.5)
    );
    stage.game.hold(Key::Enter);
    assert_eq!(fill(&mut stage.game, "Icon"), brush(BLUE));
    stage.game.release(Key::Enter);
    stage.game.press(UP);
    assert_eq!((fill(&mut stage.game, "Icon"), stage.game.widget("Icon").style().opacity), (brush(RED), 1.0));

    for tint in [Color::WHITE, GREEN] {
        stage.game.press(DOWN);
        stage.set("Tint", tint);
        assert_eq!(fill(&mut stage.game, "Icon"), brush(GREEN));
        stage.game.press(UP);
        assert_eq!(fill(&mut stage.game, "Icon"), brush(tint));
    }
}

#[test]
fn a_rule_that_a_reload_removes_lets_go() {
    let mut stage = stage(CARD);
    stage.game.press(DOWN);
    stage.disk.replace("main.dui", "Fill = #0F0", "");
    stage.game.ui.reload(&mut stage.library).unwrap();
    assert_eq!(fill(&mut stage.game, "Icon"), brush(RED));
}

#[test]
fn an_own_property_takes_part_in_a_state_transition() {
    let full = Style::new().own(Progress::VALUE, 1.0);
    let bar = progress_bar(0.0).name("Bar").state_transition(1.0).state_ease(proscenium::Ease::Linear);
    let mut game = showing(
        column().children((item("A"), item("B").child(bar.when_ancestor("B", State::FOCUSED, full)))),
    );
    let mut value_after = |key, seconds| {
        game.press(key);
        game.wait(seconds);
        (game.widget("Bar").downcast::<Progress>().unwrap().value() * 10.0).round()
    };
    assert_eq!([value_after(DOWN, 0.6), value_after(UP, 0.5), value_after(UP, 0.6)], [6.0, 3.0, 0.0]);
    assert!(!game.ui.needs_frame());
}

#[test]
fn a_rule_follows_a_widget_that_is_moved_and_says_what_it_cannot_find() {
    let lit = || Style::new().own(Vector::FILL, Some(GREEN.into()));
    let icon = path(proscenium::Path::builder().build()).name("Icon").when_ancestor(
        "Control",
        State::FOCUSED,
        lit(),
    );
    let mut game = showing(column().children((item("A"), item("B").child(column().name("Box").child(icon)))));
    let first = game.widget("A").id();
    game.edit("Box").move_to(first, 0).unwrap();
    assert_eq!(fill(&mut game, "Icon"), brush(GREEN));

    let mut game = showing(column().child(text("A").style(&lit()).when_ancestor(
        "Gone",
        State::FOCUSED,
        Style::new().gap(1.0),
    )));
    let codes: Vec<_> = game.diagnostics().iter().map(|diagnostic| diagnostic.code).collect();
    assert_eq!(codes, [Code::UnknownName, Code::UnknownProperty]);

    let stray = "Column { Button Card {}  Text { when Card.Focused { Gap = 1 } } }";
    assert!(
        Disk::with(&[("a.dui", stray)]).library().check("a.dui")[0]
            .message
            .contains("no node around this one")
    );
}

#[test]
fn a_guest_asks_about_its_own_files_ancestor() {
    let main =
        "Column Root { Button First {}  /card { Text Guest { when Root.FocusWithin { Opacity = 0.5 } } } }";
    let stage = stage_with(main, &[("card.dui", "Column Root { slot Body default }")], |_| {});
    assert_eq!(stage.game.widget("Guest").style().opacity, 0.5);
}

#[test]
fn of_two_rules_the_later_wins_though_the_first_is_bound() {
    let mut stage = stage(
        "props { Color Tint = #F00 }  Button A { StateTransition = 0  when Focused { Color <- Tint }  when Focused && Pressed { Color = #00F } }",
    );
    stage.game.hold(Key::Enter);
    stage.set("Tint", GREEN);
    assert_eq!(stage.game.widget("A").style().color, BLUE);
    stage.game.release(Key::Enter);
    assert_eq!(stage.game.widget("A").style().color, GREEN);
}

#[test]
fn what_a_part_cannot_wear_is_reported() {
    for theme in ["look SliderThumb { Column {} }", "look ProgressFill { Skew = 10 }"] {
        assert!(complaint(theme).starts_with("NotHonoured: `"), "{theme}");
    }
}

#[test]
fn a_label_may_depend_on_the_state_of_its_control() {
    let main =
        r#"Column { Button A { Text = "a"  when Focused { Text = "> a" } }  Button B { Text = "b" } }"#;
    let mut stage = stage(main);
    assert_eq!(stage.labels(), "> a b");
    stage.game.press(Key::ArrowDown);
    assert_eq!(stage.labels(), "a b");
}

#[test]
fn a_gradient_names_resources_and_follows_the_themes_tokens() {
    let file = r#"resources { Color Gold = #FFC04D }
        Row Bar { Background = "linear-gradient(90deg, @Theme.Accent 20%, @Gold)" }"#;
    let mut library = proscenium::markup::Library::new(proscenium::Assets::embedded([("bar.dui", file)]));
    let mut game = Harness::new(400, 300);
    game.open(Layer::MENU, &library.load("bar.dui").unwrap());
    for theme in [Theme::light(), Theme::high_contrast()] {
        let stops = [(0.2, theme.palette().accent), (1.0, Color::hex(0xFFC04D))];
        game.ui.set_theme(theme);
        game.settle();
        assert_eq!(game.widget("Bar").style().background, proscenium::Gradient::linear(90.0, stops).into());
    }
    game.assert_no_diagnostics();
}

#[test]
fn a_text_fill_of_none_gives_letters_their_colour_back() {
    let base = "look Title { TextFill = \"linear-gradient(#F00, #00F)\" }";
    let theme = "theme { BaseTheme = /base }  look Heading { BaseLook = Title  TextFill = None }";
    let main = "Column { Text A { Look = Title }  Text B { Look = Heading }  Text C { Look = Title  TextFill = None } }";
    let stage = themed(main, theme, &[("base.dui", base)]);
    assert_eq!(
        ["A", "B", "C"].map(|id| stage.game.widget(id).style().text_fill.is_some()),
        [true, false, false]
    );
}
