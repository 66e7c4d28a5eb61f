use proscenium::{
    Extension, ExtensionContext, ExtensionPoint, Feature, ScreenClass, prelude::*, testing::Harness,
};

use crate::{common::*, diary::Diary};

fn label(words: &'static str) -> Class {
    Class::new(words, move || text(words))
}

/// An extension that shows its own tag.
fn tagged(tag: &'static str) -> Extension {
    Extension::widget(tag, &label(tag))
}

fn shown(game: &mut Harness) -> String {
    game.settle();
    game.labels().join(" ")
}

#[test]
fn exact_and_partial_points_get_the_same_whichever_registers_first() {
    for (partial, expected) in [(false, "A.B"), (true, "A.B A.B.C")] {
        for point_first in [false, true] {
            let mut game = Harness::new(400, 300);
            let point = ExtensionPoint::new("A.B");
            let mut point = Some(extension_point(if partial { point.partial() } else { point }));
            point.take_if(|_| point_first).map(|point| game.open(Layer::GAME, point));
            let _held = ["A", "A.B", "A.BC", "A.B.C"].map(|tag| game.ui.add_extension(tagged(tag)));
            point.map(|point| game.open(Layer::GAME, point));
            assert_eq!(shown(&mut game), expected);
        }
    }
}

#[test]
fn extensions_outlive_points_and_go_with_their_handles() {
    let mut game = Harness::new(400, 300);
    let handle = game.ui.add_extension(tagged("Top"));
    game.open(Layer::GAME, extension_point("Top"));
    game.ui.end_level();
    game.open(Layer::GAME, column().name("Hud"));
    game.edit("Hud").append(extension_point("Top")).unwrap();
    assert_eq!(shown(&mut game), "Top");
    drop(handle);
    assert!(game.ui.needs_frame());
    assert_eq!(shown(&mut game), "");
}

#[test]
fn higher_priority_comes_first_and_then_arrival() {
    let mut game = Harness::new(400, 300);
    game.open(Layer::GAME, extension_point("Top").child("own"));
    let _held = [("a", 0), ("b", -1), ("c", 5), ("d", 0), ("e", 5)].map(|(words, priority)| {
        game.ui.add_extension(Extension::widget("Top", &label(words)).priority(priority))
    });
    assert_eq!(shown(&mut game), "own c e a d b");
}

#[test]
fn a_point_takes_the_global_extensions_and_its_own_contexts() {
    let (mut game, tank) = (Harness::new(400, 300), ExtensionContext::Key(7));
    let top = |words| Extension::widget("Top", &label(words));
    let _held =
        [top("all"), top("two").context(TWO), top("tank").context(tank)].map(|it| game.ui.add_extension(it));
    game.open(Layer::GAME, extension_point("Top").child("1:"));
    game.ui.player(TWO).open(Layer::GAME, extension_point("Top").child("2:"));
    game.open(Layer::GAME, extension_point(ExtensionPoint::new("Top").context(tank)).child("T:"));
    assert_eq!(shown(&mut game), "1: all 2: all two T: all tank");
}

#[test]
fn a_point_maps_the_data_that_it_allows_or_declines() {
    let mut game = Harness::new(400, 300);
    let point = ExtensionPoint::new("Buffs").map(|level: &u32| (*level > 0).then(|| text(level.to_string())));
    game.open(Layer::GAME, extension_point(point));
    let data = [3_u32, 0, 8].map(|level| Extension::data("Buffs", level));
    let _held = (
        data.map(|it| game.ui.add_extension(it)),
        game.ui.add_extension(Extension::data("Buffs", "not allowed")),
    );
    assert_eq!(shown(&mut game), "3 8");
}

#[test]
fn code_hears_what_is_added_and_removed_and_may_unregister_in_its_callback() {
    let (mut ui, diary) = (Ui::new(), Diary::default());
    let (writer, mut first) = (diary.clone(), Some(ui.add_extension(Extension::data("Quest", 1_u32))));
    let listener = ui.listen(ExtensionPoint::new("Quest").allow::<u32>(), move |event, _| {
        let quest = event.extension.get::<u32>().unwrap();
        writer.write(format!("{:?} {quest}", event.change));
        first.take_if(|_| *quest == 2);
    });
    let second = ui.add_extension(Extension::data("Quest", 2_u32));
    assert_eq!(diary.take(), "Added 1, Added 2, Removed 1");
    drop((listener, second));
    ui.update(Frame::new(0.0));
    assert_eq!(diary.take(), "");
}

#[test]
fn an_extension_may_bring_points_but_cannot_hold_itself() {
    let mut game = Harness::new(400, 300);
    let nest =
        Class::new("Nest", || column().children(("nest", extension_point("Top"), extension_point("In"))));
    let _held = [Extension::widget("Top", &nest), tagged("In")].map(|it| game.ui.add_extension(it));
    game.open(Layer::GAME, extension_point("Top"));
    assert_eq!(shown(&mut game), "nest In");
}

#[test]
fn a_feature_reaches_later_players_and_leaves_with_its_covered_screens() {
    let mut game = Harness::new(400, 300);
    let layout = ScreenClass::new("Race", || extension_point("Top"));
    let race = game.ui.enable(&Feature::new().layout(&layout, Layer::GAME_MENU).widget(&label("lap"), "Top"));
    game.ui.join(TWO);
    assert_eq!(shown(&mut game), "lap lap");
    let cover = game.open(Layer::GAME_MENU, extension_point("Top").child("cover"));
    drop(race);
    assert_eq!(shown(&mut game), "cover");
    game.ui.close(cover);
    game.ui.join(PlayerId::THREE);
    assert!(game.ui.inspect().screens.is_empty());
}

#[test]
fn a_control_that_an_extension_brings_can_take_focus() {
    let mut game = showing(extension_point("Menu"));
    let mods = game.ui.add_extension(Extension::widget("Menu", &Class::new("Mods", || item("Mods"))));
    assert_eq!(game.focused(), Some("Mods"));
    drop(mods);
    assert_eq!(game.focused(), None);
}
