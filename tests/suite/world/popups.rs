//! Popups: their motion, hiding, limits and pools.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use proscenium::{
    Clock, Error, PadFamily, Popup, PopupClass, PopupId, Tween, WorldAnchor, glam::Vec3, prelude::*,
};

use crate::{common::*, stage::*};

const AHEAD: Vec3 = Vec3::new(0.0, 0.0, -10.0);

fn show(stage: &mut Stage, class: &PopupClass, anchor: impl Into<WorldAnchor>, words: &str) -> PopupId {
    stage.game.ui.show_popup(ONE, Popup::new(class, anchor).text(words))
}

/// A class, and how many trees it has built.
fn counted(id: &str) -> (PopupClass, impl Fn() -> usize + use<>) {
    let built = Arc::new(AtomicUsize::new(0));
    let counter = built.clone();
    let class = PopupClass::new(id, move || {
        counter.fetch_add(1, Ordering::Relaxed);
        row().color(Color::BLACK).child(text("Miss").name("Words"))
    });
    (class, move || built.load(Ordering::Relaxed))
}

#[test]
fn it_keeps_still_under_reduced_motion() {
    let mut stage = Stage::new();
    stage.game.ui.set_reduced_motion(true);
    let popup = show(&mut stage, &PopupClass::text("Damage"), behind_pixel(200.0, 400.0), "12");
    (0..40).for_each(|_| stage.frame());
    assert_near(stage.foot(popup).unwrap(), (200.0, 400.0));
}

#[test]
fn it_is_placed_in_its_first_frame_rises_and_ends_at_its_lifetime() {
    let mut stage = Stage::new();
    let popup = show(&mut stage, &PopupClass::text("Damage"), behind_pixel(200.0, 400.0), "12");
    assert_eq!(stage.foot(popup), None);
    stage.step(5.0);
    assert_near(stage.foot(popup).unwrap(), (200.0, 400.0));
    (0..60).for_each(|_| stage.frame());
    assert_near(stage.foot(popup).unwrap(), (200.0, 400.0 - 0.45 * 30.0));
    (0..11).for_each(|_| stage.frame());
    assert!(stage.is_there(popup) && stage.game.ui.needs_frame());
    stage.frame();
    assert!(!stage.is_there(popup) && !stage.game.ui.needs_frame());
}

#[test]
fn it_pops_with_a_quadratic_ease_about_its_point() {
    let mut stage = Stage::new();
    let class = PopupClass::new("Box", || block("Box", 40.0, 20.0)).pop_scale(3.0).rise_speed(0.0);
    let popup = show(&mut stage, &class, AHEAD, "");
    for width in [120.0, 60.0, 40.0, 40.0] {
        stage.step(0.1);
        assert_near(stage.game.rect("Box").size(), (width, width / 2.0));
        assert_near(stage.foot(popup).unwrap(), (400.0, 300.0));
    }
}

#[test]
fn it_follows_its_entity_at_an_offset_and_ends_with_it() {
    let mut stage = Stage::new();
    let (orc, class) = (stage.put(1, 100.0, 300.0), PopupClass::text("Damage").rise_speed(0.0));
    let popup = show(&mut stage, &class, WorldAnchor::entity(orc, Vec3::Y * 2.0), "12");
    stage.frame();
    stage.put(1, 500.0, 200.0);
    stage.frame();
    assert_near(stage.foot(popup).unwrap(), (500.0, 140.0));
    stage.things.entities.clear();
    stage.frame();
    assert!(!stage.is_there(popup));
}

#[test]
fn it_rises_along_the_cameras_up() {
    let mut stage = Stage::new();
    let matrix = view_projection(Vec3::ZERO, Vec3::NEG_Z, 800.0 / 600.0);
    stage.cameras[0].1 = proscenium::Camera::new(matrix, Vec3::ZERO, Vec3::X * 7.0);
    let popup = show(&mut stage, &PopupClass::text("Damage").rise_speed(2.0), AHEAD, "12");
    [0.0, 0.5].into_iter().for_each(|seconds| stage.step(seconds));
    assert_near(stage.foot(popup).unwrap(), (430.0, 300.0));
}

#[test]
fn those_on_one_entity_stack_and_those_on_a_point_do_not() {
    let mut stage = Stage::new();
    let (orc, elf) = (stage.put(1, 400.0, 300.0), stage.put(2, 400.0, 300.0));
    let (damage, heal) =
        (PopupClass::text("Damage").max_active(9), PopupClass::text("Heal").stack_height(1.0));
    let height = |stage: &mut Stage, class, anchor: WorldAnchor| {
        let popup = show(stage, class, anchor, "1");
        stage.step(0.0);
        (popup, (300.0 - stage.foot(popup).unwrap().y).round())
    };
    let all = [(&damage, orc.into()), (&damage, orc.into()), (&heal, orc.into()), (&damage, elf.into())];
    let all = all.map(|(class, anchor)| height(&mut stage, class, anchor));
    assert_eq!(all.map(|(_, height)| height), [0.0, 9.0, 60.0, 0.0]);
    assert_eq!([(); 2].map(|()| height(&mut stage, &damage, AHEAD.into()).1), [0.0; 2]);

    all[..2].iter().for_each(|&(popup, _)| stage.game.ui.end_popup(popup));
    assert_eq!(height(&mut stage, &damage, orc.into()).1, 9.0);
}

#[test]
fn it_hides_and_keeps_ageing_behind_the_camera_far_off_or_when_blocked() {
    let hide: [fn(&mut Stage); 3] = [
        |stage| stage.cameras[0].1 = camera(Vec3::ZERO, Vec3::Z),
        |stage| stage.cameras[0].1 = camera(Vec3::Z * 20.1, Vec3::NEG_Z),
        |stage| stage.things.is_blocked = true,
    ];
    for hide in hide {
        let mut stage = Stage::new();
        let popup = show(&mut stage, &PopupClass::text("Damage"), AHEAD, "12");
        hide(&mut stage);
        [0.0, 1.0].into_iter().for_each(|seconds| stage.step(seconds));
        assert!(stage.is_there(popup) && stage.foot(popup).is_none() && stage.game.labels().is_empty());
        (stage.cameras, stage.things) = (Stage::new().cameras, Things::default());
        stage.step(0.0);
        assert_near(stage.foot(popup).unwrap(), (400.0, 286.5));
    }
}

#[test]
fn the_line_of_sight_names_the_eye_the_entity_and_the_player() {
    let mut stage = Stage::new();
    stage.game.ui.join(TWO);
    stage.cameras = vec![(TWO, camera(Vec3::X, Vec3::NEG_Z))];
    stage.things.is_blocked = true;
    let orc = stage.put(1, 400.0, 300.0);
    stage.game.ui.show_popup(TWO, Popup::new(&PopupClass::text("Damage"), orc).text("Hidden"));
    stage
        .game
        .ui
        .show_popup(TWO, Popup::new(&PopupClass::text("Ping").hide_when_blocked(false), orc).text("Seen"));
    stage.frame();
    let sights: Vec<_> =
        stage.things.sights.take().iter().map(|it| (it.from, it.to, it.entity, it.player)).collect();
    assert_eq!((sights, stage.game.labels()), (vec![(Vec3::X, AHEAD, Some(orc), TWO)], vec!["Seen"]));
}

#[test]
fn a_pause_freezes_those_on_the_games_clock() {
    let mut stage = Stage::new();
    show(&mut stage, &PopupClass::text("Damage"), AHEAD, "Game");
    show(&mut stage, &PopupClass::text("Hint").clock(Clock::Ui), AHEAD, "Ui");
    (0..72).for_each(|_| stage.step(0.0));
    assert!(stage.game.labels() == ["Game", "Ui"] && stage.game.ui.needs_frame());
    (0..2).for_each(|_| stage.step(0.0));
    assert!(stage.game.labels() == ["Game"] && !stage.game.ui.needs_frame());
}

#[test]
fn the_oldest_gives_way_in_each_class_for_each_player() {
    let (mut stage, (damage, built)) = (Stage::new(), counted("Damage"));
    stage.game.ui.join(TWO);
    stage.cameras.push((TWO, stage.cameras[0].1));
    stage.game.ui.show_popup(TWO, Popup::new(&damage, AHEAD).text("Other"));
    show(&mut stage, &PopupClass::text("Heal"), AHEAD, "Heal");
    (1..=6).for_each(|number| _ = show(&mut stage, &damage, AHEAD, &number.to_string()));
    stage.frame();
    assert_eq!((stage.game.labels(), built()), (vec!["Heal", "3", "4", "5", "6", "Other"], 5));

    stage.step(2.0);
    (0..4).for_each(|_| _ = show(&mut stage, &damage, AHEAD, "Again"));
    assert_eq!(built(), 5);
}

#[test]
fn a_reused_widget_has_the_classs_own_text_and_colour_and_no_old_handle_reaches_it() {
    let (mut stage, (damage, built)) = (Stage::new(), counted("Damage"));
    let old = stage.game.ui.show_popup(ONE, Popup::new(&damage, AHEAD).text("<b>9</b>").color(Color::WHITE));
    let words = stage.game.ui.find::<Text>(old, "Words").unwrap();
    stage.game.ui.edit(words).unwrap().animate(Tween::new("text", "Late", 0.1)).unwrap();
    stage.frame();
    assert_eq!(stage.game.widget("<b>9</b>").style().color, Color::WHITE);
    stage.game.ui.edit(old).unwrap().set_look(Look::TITLE);
    stage.game.ui.end_popup(old);

    let new = stage.game.ui.show_popup(ONE, Popup::new(&damage, AHEAD));
    stage.game.ui.end_popup(old);
    assert!(matches!(stage.game.ui.edit(words), Err(Error::StaleHandle)) && !stage.is_there(old));
    (0..20).for_each(|_| stage.frame());
    assert_eq!((stage.game.widget("Miss").style().color, built()), (Color::BLACK, 1));
    assert_eq!(stage.game.widget("Miss").style().font_size, 18.0);
    assert_near(stage.foot(new).unwrap().with_y(0.0), (400.0, 0.0));
}

#[test]
fn the_started_hook_fills_in_any_tree() {
    let tree =
        || row().children((text("Found"), text("").name("Item"), prompt(Action::CONFIRM).name("Take")));
    let loot = PopupClass::new("Loot", tree).max_active(1).on_start(|tree, start| {
        let item = tree.find::<Text>(start.popup, "Item")?;
        tree.edit(item)?.set_text(start.text.unwrap()).set_color(start.color.unwrap());
        Ok(())
    });
    let mut stage = Stage::new();
    for item in ["Rope", "Lamp"] {
        stage.game.ui.show_popup(ONE, Popup::new(&loot, AHEAD).text(item).color(Color::BLACK));
        stage.frame();
        assert_eq!(stage.game.labels()[..2], ["Found", item]);
        assert_eq!(stage.game.widget(item).style().color, Color::BLACK);
    }
    // The prompt of a reused tree still follows the device.
    let key = stage.game.rect("Take").width();
    stage.game.pad(0).connect(PadFamily::Xbox).press(PadButton::North);
    assert!(stage.game.rect("Take").width() < key);
}

#[test]
fn they_lie_under_every_layer_unless_their_z_order_says_otherwise_and_take_no_input() {
    let mut stage = Stage::new();
    stage.game.open(Layer::GAME, text("Hud"));
    let class = |id: &str| PopupClass::new(id, || button("").anchor(Anchor::CENTER));
    for (class, words) in
        [(class("A").z_order(301), "Top"), (class("B").z_order(300), "Middle"), (class("C"), "Low")]
    {
        show(&mut stage, &class, AHEAD, words);
    }
    [0.0, 0.1].into_iter().for_each(|seconds| stage.step(seconds));
    assert!(!stage.game.click_at((400.0, 300.0)).consumed);
    stage.game.open(Layer::MENU, item("Menu"));
    assert_eq!(stage.game.labels(), ["Low", "Hud", "Middle", "Menu", "Top"]);
}

#[test]
fn a_levels_end_or_a_players_leaving_ends_all_and_drops_the_pools() {
    let clean_ups: [fn(&mut Ui); 3] = [Ui::end_level, Ui::start_level, |ui| ui.leave(ONE)];
    for clean_up in clean_ups {
        let (mut stage, (damage, built)) = (Stage::new(), counted("Damage"));
        let orc = stage.put(1, 400.0, 300.0);
        let [spare, live] = [(); 2].map(|()| show(&mut stage, &damage, orc, "12"));
        let marker = stage.game.ui.add_marker(ONE, proscenium::Marker::new(orc, "Orc"));
        stage.game.ui.end_popup(spare);
        clean_up(&mut stage.game.ui);
        assert!(!stage.is_there(live) && !stage.is_there(marker));

        stage.game.ui.join(ONE);
        let new = show(&mut stage, &damage, orc, "12");
        stage.frame();
        assert_near(stage.foot(new).unwrap(), (400.0, 300.0));
        assert_eq!(built(), 3);
    }
}

#[test]
fn a_pooled_tree_wears_a_new_theme() {
    let (mut stage, class) =
        (Stage::new(), PopupClass::new("Damage", || row().child(text("").look(Look::POPUP))));
    show(&mut stage, &class, AHEAD, "12");
    [0.0, 2.0].into_iter().for_each(|seconds| stage.step(seconds));
    let mut theme = Theme::default();
    theme.set(Look::POPUP, Style::new().font_size(50.0));
    stage.game.ui.set_theme(theme);
    show(&mut stage, &class, AHEAD, "12");
    stage.frame();
    assert_eq!(stage.game.widget("12").style().font_size, 50.0);
}
