use proscenium::{
    Check, Cue, FocusEdge, FocusGroup, InputEvent, Language, TextOverflow,
    prelude::*,
    testing::{Audit, Harness, Report},
};

use crate::{common::*, markup::stage};

fn found(report: &Report) -> Vec<(Check, &str)> {
    report.findings().iter().map(|it| (it.check, it.name.as_str())).collect()
}

fn german(game: &mut Harness, messages: &str) -> Audit {
    game.ui.add_translations(Language::ENGLISH, "save = Save").unwrap();
    game.ui.add_translations("de".parse().unwrap(), messages).unwrap();
    Audit::new().languages(game.ui.languages())
}

#[test]
fn a_sound_screen_has_no_findings_and_the_game_hears_nothing_of_its_audit() {
    let form = scroller().height(200.0).children((
        labelled("Volume", slider(0.0..=1.0, 0.5).name("Volume").on_change(|it| Clicked(it.to_string()))),
        labelled("Mode", picker(["A", "B", "C"], 1).name("Mode").on_change(|it| Clicked(it.to_string()))),
        labelled("Name", text_field("Wren")),
        numbered(0..8),
    ));
    let mut game = showing(tabs().name("Tabs").width(500.0).page("One", form).page("Two", item("Other")));
    game.click("6");
    game.send(InputEvent::PointerLeft);
    game.wait(1.0);
    game.ui.drain::<Cue>().count();
    let state = |game: &mut Harness| {
        let screen = game.ui.visible_screens().next().unwrap();
        (
            game.focused().map(str::to_owned),
            game.ui.size(),
            game.ui.language(),
            game.ui
                .inspect_widgets(screen)
                .filter(|it| game.ui.get(it.id).unwrap().is_shown())
                .collect::<Vec<_>>(),
        )
    };
    let before = state(&mut game);
    let report = Audit::new()
        .sizes([(1280, 800), (3840, 2160)])
        .scales([1.0, 1.5])
        .languages([Language::PSEUDO_MIRRORED])
        .run(&mut game.ui);
    report.assert_clean();
    let after = state(&mut game);
    before.3.iter().zip(&after.3).for_each(|(before, after)| assert_eq!(before, after));
    assert_eq!(before, after);
    assert_eq!((game.clicks(), game.drain::<Cue>()), (vec!["6".to_owned()], vec![]));
    assert!(report.links().any(|it| it == (game.widget("0").id(), Direction::Down, game.widget("1").id())));
}

#[test]
fn a_control_that_directions_skip_is_reported_with_its_line_unless_it_is_waived() {
    let file = "Column {\n Button A { Text = \"a\"  NeighborDown = \"C\" }\n Button B { Text = \"b\" }\n Button C { Text = \"c\"  NeighborUp = \"A\" } }";
    let report = stage(file).game.audit();
    assert_eq!(
        report.to_string(),
        "main.dui:3: DUI8001 Unreachable: B: no direction leads here (800x600 en)\n"
    );
    stage(&file.replace("\"b\"", "\"b\"  Waive = Unreachable")).game.audit().assert_clean();
    assert_eq!(stage(&file.replace("\"b\"", "\"b\"  Waive = TextCut")).game.audit().findings().len(), 1);
}

#[test]
fn a_group_that_focus_cannot_leave_is_one_trap() {
    let cage = menu(&["B", "C"]).focus_group(FocusGroup::new().vertical(FocusEdge::Wrap));
    assert_eq!(found(&showing(column().children((item("A"), cage))).audit()), [(Check::FocusTrap, "B")]);
}

#[test]
fn a_screen_needs_cancel_a_button_or_a_binding_that_does_something() {
    let has_way_out = |screen: Screen| {
        let mut game = Harness::new(800, 600);
        let screen = game.open(Layer::MENU, screen.closes_on_cancel(false));
        let report = game.audit();
        assert!(game.ui.is_open(screen));
        report.findings().iter().all(|it| it.check != Check::NoWayOut)
    };
    assert!(!has_way_out(Screen::new(text("Stuck"))) && !has_way_out(Screen::new(button("Dead"))));
    assert!(has_way_out(Screen::new(button("Back").on_click(CloseScreen))));
    assert!(has_way_out(
        Screen::new(text("Wait")).bind_action(ActionBinding::new(Action::CANCEL, "Back").send(CloseScreen))
    ));
}

#[test]
fn german_shrinks_to_fit_a_button_and_is_reported_once_it_cannot() {
    for (words, fits) in [("Spielstand sichern", true), ("Spielstand dauerhaft abspeichern", false)] {
        let mut game = showing(
            button(tr("save"))
                .name("Save")
                .width(160.0)
                .padding((12.0, 8.0))
                .font_size(20.0)
                .shrink_to_fit(14.0),
        );
        let report = german(&mut game, &format!("save = {words}")).run(&mut game.ui);
        assert_eq!(found(&report), [(Check::TextCut, "Save")][usize::from(fits)..]);
        assert!(report.findings().iter().flat_map(|it| &it.setups).all(|it| it.language.as_str() == "de"));
    }
}

#[test]
fn text_is_checked_on_every_page_and_in_every_option() {
    let long = "Very many more words than will ever fit";
    let second = column().children((
        row().size(80.0, 30.0).child(text(long).name("Spill").text_overflow(TextOverflow::Spill)),
        text("宝").name("Tofu"),
        text(tr("save")).name("Untranslated"),
        labelled("Mode", picker(["Short", long], 0).name("Mode").width(160.0)),
    ));
    let mut game = showing(tabs().width(600.0).page("One", item("A")).page("Two", second));
    let report = german(&mut game, "other = Anderes").run(&mut game.ui);
    let expected = [
        (Check::TextOverflow, "Spill"),
        (Check::MissingGlyph, "Tofu"),
        (Check::TextCut, "Mode"),
        (Check::MissingTranslation, "Untranslated"),
    ];
    assert_eq!(found(&report), expected);
}

#[test]
fn a_control_must_be_in_view_in_the_safe_area_and_named() {
    let mut game = Harness::new(800, 600);
    let at = |x: f32, control: Element| control.anchor(Anchor::TOP_LEFT).offset((x, 300.0));
    game.open(
        Layer::MENU,
        stack().children([
            at(10.0, item("Edge").erase()),
            at(300.0, toggle(true).name("Mute").erase()),
            at(700.0, item("Far").erase()),
        ]),
    );
    let report = Audit::new().sizes([(1280, 720), (800, 600)]).safe_area(0.9).run(&mut game.ui);
    assert_eq!(
        found(&report),
        [(Check::OutsideSafeArea, "Edge"), (Check::Unnamed, "Mute"), (Check::OutsideViewport, "Far")]
    );
    assert_eq!(report.findings().iter().map(|it| it.setups.len()).collect::<Vec<_>>(), [2, 2, 1]);
}

#[test]
fn a_list_of_a_million_rows_is_passed_through() {
    let rows = list(
        (0..1_000_000).collect(),
        |it: &u32| *it,
        || button("").height(30.0),
        |row, index| _ = row.set_accessible_name(index.to_string()),
    );
    let mut game = showing(column().children((item("Before"), rows.size(200.0, 200.0), item("After"))));
    let report = game.audit();
    report.assert_clean();
    assert!(report.links().any(|it| it.2 == game.widget("After").id()));
}

#[test]
fn a_screens_action_bar_keeps_inside_the_safe_area() {
    let mut game = Harness::new(1280, 720);
    game.open(Layer::MENU, Screen::new(button("A")).action_bar());
    Audit::new().safe_area(0.8).run(&mut game.ui).assert_clean();
    game.ui.set_safe_insets(64.0);
    assert!(game.rect("Back").max.cmple(Vec2::new(1216.0, 656.0)).all());
}
