use proscenium::{
    BindingSlot,
    PadButton::*,
    PadFamily, State,
    options::{self, Options},
    prelude::*,
    testing::Audit,
};

use super::{click, example::*, press, visit};
use crate::common::*;

const JUMP: Action = Action::gameplay("Jump");

#[test]
fn a_change_is_tried_at_once_and_revert_undoes_it() {
    let mut game = visit(declare, None);
    assert!(game.widget("Apply").state().contains(State::DISABLED));
    press(&mut game, [DPadDown, DPadDown, DPadDown, DPadRight]);
    assert_eq!(game.game.options.get(FIELD_OF_VIEW), 85.0);
    click(&mut game, &["Revert"]);
    assert_eq!(game.game.options.get(FIELD_OF_VIEW), 80.0);
    assert_eq!(game.widget("field_of_view").description().value, "80");
    game.assert_no_diagnostics();
}

#[test]
fn an_option_that_waits_for_apply_reaches_the_game_once() {
    let mut game = visit(declare, None);
    press(&mut game, [DPadDown, DPadDown, DPadDown, DPadDown, DPadLeft, DPadLeft]);
    assert_eq!((game.game.options.get(SHADOWS), game.game.shadow_changes), (Quality::High, 1));
    assert!(game.widget("soft_shadows").state().contains(State::DISABLED));
    press(&mut game, [West]);
    assert_eq!((game.game.options.get(SHADOWS), game.game.shadow_changes), (Quality::Off, 2));
}

#[test]
fn a_disabled_option_takes_focus_says_why_and_does_not_change() {
    let mut game = visit(declare, None);
    assert!(game.labels().contains(&"Fills the display."));
    press(&mut game, [DPadDown, DPadDown, DPadLeft]);
    assert!(game.labels().contains(&"V-sync sets the pace.") && !game.labels().contains(&"Change"));
    assert_eq!(game.game.options.get(FRAME_LIMIT), None);
    press(&mut game, [DPadUp, South, DPadDown, DPadLeft]);
    assert!(!game.labels().contains(&"V-sync sets the pace."));
    assert_eq!(game.game.options.get(FRAME_LIMIT), Some(60));
}

#[test]
fn leaving_asks_only_about_changes() {
    for (answer, is_open, vsync) in
        [("Cancel", true, false), ("Discard", false, true), ("Apply", false, false)]
    {
        let mut game = visit(declare, None);
        press(&mut game, [DPadDown, South, East]);
        game.wait(0.3);
        assert!(game.labels().contains(&"Apply your changes?"));
        click(&mut game, &[answer]);
        assert_eq!((game.game.options.screen().is_some(), game.game.options.get(VSYNC)), (is_open, vsync));
    }
    let mut game = visit(declare, None);
    press(&mut game, [DPadDown, South, South, East]);
    game.wait(0.3);
    assert_eq!(game.game.options.screen(), None);
}

#[test]
fn a_trial_undoes_itself_and_is_not_saved_meanwhile() {
    let folder = tempfile::tempdir().unwrap();
    let saved = || std::fs::read_to_string(folder.path().join("options.toml")).unwrap_or_default();
    let mut game = visit(declare, Some(folder.path()));
    press(&mut game, [South, DPadDown, South]);
    assert!(!game.game.options.get(FULLSCREEN));
    press(&mut game, [West]);
    game.wait(10.0);
    assert!(game.game.options.get(FULLSCREEN) && !saved().contains("fullscreen"));
    assert!(game.labels().contains(&"They will be undone in 5 s."), "{:?}", game.labels());
    game.wait(5.5);
    assert!(!game.game.options.get(FULLSCREEN));
    assert_eq!(saved(), "version = 1\n\nvsync = false\n");

    click(&mut game, &["fullscreen", "Apply", "Keep"]);
    game.wait(20.0);
    assert!(game.game.options.get(FULLSCREEN) && saved().contains("fullscreen = true"));
}

#[test]
fn a_screen_that_the_game_closes_leaves_nothing_half_done() {
    let mut game = visit(declare, None);
    press(&mut game, [South, West]);
    assert!(game.game.options.get(FULLSCREEN));
    game.ui.end_level();
    game.wait(0.3);
    let (host, ui) = game.parts();
    host.options.open(ui, ONE);
    press(&mut game, [DPadDown, South]);
    game.ui.end_level();
    game.wait(0.3);
    assert!(!game.game.options.get(FULLSCREEN) && game.game.options.get(VSYNC));
    assert_eq!(game.labels(), [""; 0]);
}

#[test]
fn reset_covers_its_page_and_revert_the_bindings_too() {
    let mut game = visit(declare, None);
    click(&mut game, &["vsync", "Audio", "mute", "Reset"]);
    assert!(!game.game.options.get(MUTE) && !game.game.options.get(VSYNC));
    for undo in ["Reset", "Revert"] {
        click(&mut game, &["Keys", "Jump SecondaryKey"]);
        press(&mut game, [Key::KeyJ]);
        assert_eq!(
            game.ui.player(ONE).bindings().chord_in(JUMP, BindingSlot::SecondaryKey),
            Some(Key::KeyJ.into())
        );
        click(&mut game, &[undo]);
        assert_eq!(game.ui.player(ONE).bindings().chord_in(JUMP, BindingSlot::SecondaryKey), None);
    }
}

#[test]
fn the_ready_made_options_take_effect() {
    let mut game = visit(declare, None);
    game.pad(0).connect(PadFamily::Xbox);
    press(&mut game, [RightShoulder; 2]);
    press(&mut game, [DPadDown, DPadDown, DPadRight, DPadRight, DPadDown, DPadDown, DPadLeft, DPadUp, South]);
    assert_eq!(game.ui.player(ONE).input_method(), proscenium::InputMethod::Pad(PadFamily::PlayStation));
    assert_eq!(game.ui.settings().hold_scale, 0.5);
    // East confirms now.
    press(&mut game, [East]);
    assert!(!game.game.options.get(options::CONFIRM_ON_EAST));

    let (saved, ui) = game.parts();
    let text =
        "ui_scale = 1.25\ntheme = \"contrast\"\nreduced_motion = true\nsubtitles = false\nsubtitle_size = 2";
    saved.options.read_toml(ui, text).unwrap();
    let subtitles = ui.subtitle_settings();
    assert_eq!((ui.ui_scale(), subtitles.shows_speech, subtitles.scale), (1.25, false, 2.0));
    assert!(ui.reduced_motion() && ui.theme().palette() == Theme::high_contrast().palette());
}

#[test]
fn a_name_is_typed_by_pad_and_applied() {
    let mut game = visit(declare, None);
    game.pad(0).connect(PadFamily::Xbox);
    press(&mut game, [LeftShoulder, South]);
    game.wait(0.2);
    press(&mut game, [West, West, West, West, South, Start]);
    game.wait(0.2);
    assert_eq!((game.game.options.get(NAME).as_str(), game.focused()), ("1", Some("name")));
}

#[test]
fn the_second_player_changes_and_saves_their_own_keys() {
    let folder = tempfile::tempdir().unwrap();
    let slot = |game: &mut super::Visit, player| {
        game.ui.player(player).bindings().chord_in(JUMP, BindingSlot::PrimaryButton).unwrap()
    };
    let mut game = visit(declare, Some(folder.path()));
    press(&mut game, [Key::Escape]);
    game.ui.join(TWO);
    game.pad(0).connect(PadFamily::Xbox);
    game.pad(1).connect(PadFamily::Xbox);
    game.wait(0.3);
    let (host, ui) = game.parts();
    host.options.open(ui, TWO);
    for button in [LeftShoulder, LeftShoulder, DPadRight, DPadRight, South, North, West] {
        game.wait(0.3);
        game.pad(1).press(button);
    }
    game.frame();

    let mut again = visit(declare, Some(folder.path()));
    again.ui.join(TWO);
    again.frame();
    assert_eq!([ONE, TWO].map(|player| slot(&mut again, player)), [South.into(), North.into()]);
}

#[test]
fn a_game_lays_the_parts_out_in_a_class_of_its_own() {
    let file =
        "Row { + Screen { ActionBar = true }  Anchor = Fill  slot Side  Column { Grow = 1  slot Body } }";
    let class = proscenium::markup::Library::new(proscenium::Assets::embedded([("a.dui", file)]))
        .load("a.dui")
        .unwrap();
    let skin = move |parts: options::Parts| {
        class.instance().with_slot("Side", parts.details).with_slot("Body", (parts.pages, parts.buttons))
    };
    let mut game = visit(|ui| declare(ui).layout(skin), None);
    assert!(game.widget("Fills the display.").pixel_rect().max.x < game.widget("vsync").pixel_rect().min.x);
    click(&mut game, &["vsync"]);
    press(&mut game, [Key::Escape]);
    game.wait(0.3);
    assert!(game.labels().contains(&"Apply your changes?"));
}

#[test]
fn it_passes_the_audit_mirrored_and_at_its_largest() {
    let mut game = visit(declare, None);
    let audit = Audit::new().sizes([(1280, 720), (1280, 800)]).scales([1.0, 1.5]);
    let report = audit.languages(["en", "ar"].map(|tag| tag.parse().unwrap())).run(&mut game.ui);
    let others: Vec<_> = report
        .findings()
        .iter()
        .filter(|it| it.check != proscenium::Check::MissingTranslation)
        .map(ToString::to_string)
        .collect();
    assert_eq!(others, [""; 0]);
}

#[test]
fn an_open_screen_that_is_left_alone_does_no_work() {
    let mut game = visit(declare, None);
    game.wait(1.0);
    assert_eq!(game.ui.next_frame_in(), None);
}

#[test]
fn a_name_that_is_taken_is_reported() {
    let twice =
        |_: &mut Ui| Options::new().option(MUTE.toggle("Mute", false)).option(MUTE.toggle("Again", true));
    let mut game = visit(twice, None);
    assert!(game.diagnostics()[0].message.contains("`mute` is taken") && !game.game.options.get(MUTE));
}

#[test]
fn an_audit_leaves_each_page_its_focus() {
    let mut game = visit(declare, None);
    Audit::new().run(&mut game.ui).assert_clean();
    press(&mut game, [LeftShoulder; 2]);
    assert_eq!(game.focused(), Some("Jump PrimaryKey"));
}

#[test]
fn a_page_turn_takes_focus_along() {
    let many = |ui: &mut Ui| {
        for index in 0..60 {
            ui.declare_action(Action::gameplay(format!("Act{index}").leak()));
        }
        Options::new().bindings()
    };
    let mut game = visit(many, None);
    press(&mut game, [DPadRight, RightTrigger, RightTrigger]);
    game.wait(0.3);
    let focused = game.focused().unwrap().to_owned();
    assert!(focused.ends_with("SecondaryKey") && !focused.starts_with("Act0 "), "{focused}");
    assert!(game.widget("Pages").pixel_rect().contains(game.widget(&focused).pixel_rect().center()));
}

#[test]
fn slots_line_up_whatever_they_show() {
    let mut game = visit(declare, None);
    game.ui.set_ui_scale(1.5);
    game.ui.bind(JUMP, proscenium::Chord::new(proscenium::Modifiers::CTRL, Key::NumpadEnter));
    click(&mut game, &["Keys"]);
    let edges = |name| [game.widget(name).pixel_rect().min.x, game.widget(name).pixel_rect().max.x];
    assert_eq!(edges("Jump SecondaryKey"), edges("PhotoMode SecondaryKey"));
    let slot = game.widget("Jump SecondaryKey");
    assert!(
        slot.subtree()
            .filter(|part| part.is_shown())
            .all(|part| part.pixel_rect().width() <= slot.pixel_rect().width())
    );
}

#[test]
fn a_pad_that_is_lost_under_the_keyboard_locks_nobody_out() {
    let mut game = visit(declare, None);
    press(&mut game, [Key::Escape]);
    game.ui.join(TWO);
    (0..2).for_each(|pad| _ = game.pad(pad).connect(PadFamily::Xbox));
    game.wait(0.3);
    let (host, ui) = game.parts();
    host.options.open(ui, TWO);
    for button in [LeftShoulder, South] {
        game.pad(1).press(button);
        game.wait(0.3);
    }
    assert!(game.labels().contains(&"Done"));
    game.pad(1).disconnect();
    game.wait(0.3);
    press(&mut game, [East]);
    assert_eq!(game.game.options.screen(), None);
}
