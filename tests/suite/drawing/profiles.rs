//! The platforms' rules of the audit, which judge contrast from pictures, and pictures of what those rules ask for.

use proscenium::{
    Check, Gradient,
    PadButton::*,
    PadFamily, Subtitle,
    prelude::*,
    testing::{Audit, Harness, Profile},
};

use crate::{
    common::*,
    options::{Visit, click, example, press, visit},
};

/// The widgets that fail a check of a profile.
fn failing<W: ?Sized>(profile: Profile, check: Check, tree: Element<W>) -> Vec<String> {
    let mut game = showing(tree);
    let report = Audit::new().profile(profile).run(&mut game.ui);
    let of_check = report.findings().iter().filter(|finding| finding.check == check);
    of_check.map(|finding| game.ui.get(finding.widget).unwrap().name().unwrap_or("?").to_owned()).collect()
}

#[test]
fn text_is_measured_as_it_shows() {
    let words = |name: &str, size| text("Words").name(name).font_size(size);
    let tree = || {
        column().children((
            words("10", 10.0),
            words("16", 16.0),
            words("Shrunk", 40.0).scale(0.25),
            words("30", 30.0),
        ))
    };
    assert_eq!(failing(Profile::Deck, Check::TextTooSmall, tree()), ["10", "Shrunk"]);
    assert_eq!(failing(Profile::Console, Check::TextTooSmall, tree()), ["10", "16", "Shrunk"]);
    Audit::new().run(&mut showing(tree()).ui).assert_clean();
}

#[test]
fn contrast_is_judged_against_what_is_drawn() {
    let words = |name: &str| text("Some words").name(name).color(Color::WHITE);
    let on = |ground: u32| column().background(Color::hex(ground));
    let snow = picture(4, 4, |_, _| [250; 4]);
    let tree = column().children((
        // White has 4.54:1 on the first grey and 4.48:1 on the second.
        on(0x767676).child(words("Enough")),
        on(0x777777).children((words("Grey"), words("Large").font_size(40.0))),
        on(0x000000).child(words("Faded").opacity(0.3)),
        column()
            .background(snow)
            .children((words("Picture"), words("Outlined").text_outline(2.0, Color::BLACK))),
        column()
            .background(Gradient::linear(90.0, [(0.0, Color::BLACK), (1.0, Color::WHITE)]))
            .width(100.0)
            .child(words("Gradient")),
        stack().children((on(0xFFFFFF).anchor(Anchor::FILL), words("Sibling"))),
    ));
    assert_eq!(
        failing(Profile::Deck, Check::LowContrast, tree),
        ["Grey", "Faded", "Picture", "Gradient", "Sibling"]
    );
}

#[test]
fn what_only_a_pointer_can_do_is_found() {
    let story = || text("A long story. ".repeat(80));
    let tree = column().width(400.0).children((
        item("Fine").tooltip("Also by focus"),
        item("Unfocusable").focusable(false),
        text("Hint").name("Hint").tooltip("Only under a pointer"),
        column().name("Keys only").bind_action(ActionBinding::new(Action::menu("Sort"), "Sort").send(())),
        scroller().name("Readable").height(60.0).child(story()),
    ));
    assert_eq!(failing(Profile::Deck, Check::NeedsPointer, tree), ["Unfocusable", "Hint", "Keys only"]);

    let mut game = Harness::new(1280, 800);
    game.open(Layer::GAME, scroller().size(300.0, 60.0).child(story()));
    let report = Audit::new().profile(Profile::Deck).run(&mut game.ui);
    assert!(report.findings().iter().any(|finding| finding.check == Check::NeedsPointer), "{report}");
}

#[test]
fn our_themes_pass_every_profile() {
    for theme in [Theme::dark(), Theme::light(), Theme::high_contrast()] {
        let mut game = visit(example::declare, None);
        game.ui.set_scaling(Scaling::Fit(Vec2::new(1280.0, 720.0)));
        game.pad(0).connect(PadFamily::SteamDeck).press(DPadDown);
        let mut metrics = *theme.metrics();
        metrics.smallest_font_size = 17.5;
        let for_television = Theme::with_metrics(*theme.palette(), metrics);
        let passes = |game: &mut Visit| {
            for (profile, theme) in
                [(Profile::Deck, &theme), (Profile::Pc, &theme), (Profile::Console, &for_television)]
            {
                game.ui.set_theme(theme.clone());
                Audit::new().profile(profile).run(&mut game.ui).assert_clean();
            }
        };
        passes(&mut game);
        press(&mut game, [LeftShoulder, South]);
        game.ui.show_subtitle(Subtitle::new("Halt.").speaker("Warden"));
        game.wait(0.3);
        passes(&mut game);
    }
}

#[test]
fn the_options_screen() {
    let mut game = visit(example::declare, None);
    game.pad(0).connect(PadFamily::SteamDeck);
    press(&mut game, [South, DPadDown, DPadDown]);
    game.assert_snapshot("options");
    click(&mut game, &["Keys", "Jump SecondaryKey"]);
    game.assert_snapshot("options_keys");
    press(&mut game, [Key::Escape]);
    press(&mut game, [RightShoulder, South]);
    game.wait(0.2);
    press(&mut game, [DPadDown, DPadRight, LeftTrigger]);
    game.assert_snapshot("screen_keyboard");
}

#[test]
fn subtitles_over_a_bright_scene() {
    let mut game = Harness::new(960, 300);
    game.open(Layer::GAME, column().anchor(Anchor::FILL).background(Color::hex(0x9DB8D0)));
    game.ui.set_scaling(Scaling::Fixed(1.0));
    game.ui.show_subtitle(Subtitle::sound("Footsteps").direction(-90.0));
    game.ui.show_subtitle(
        Subtitle::new(
            "The gate has stood open since the last of the keepers left, and nobody has dared to close it.",
        )
        .speaker("Warden"),
    );
    game.frame();
    game.assert_snapshot("subtitles");
}

#[test]
fn turned_text_is_judged_by_what_lies_behind_its_letters_and_a_hidden_face_not_at_all() {
    let title = text("A long title on a card").name("Title").color(Color::BLACK);
    let front = column()
        .rotation(10.0)
        .background(Color::WHITE)
        .padding(4.0)
        .children((title, column().height(60.0).background(Color::BLACK)));
    let back = text("Back")
        .name("Back")
        .color(Color::BLACK)
        .rotation_y(180.0)
        .backface_visibility(proscenium::Visibility::Hidden);
    let cards = column().anchor(Anchor::CENTER).children((front, back));
    assert_eq!(failing(Profile::Deck, Check::LowContrast, cards), [""; 0]);
}
