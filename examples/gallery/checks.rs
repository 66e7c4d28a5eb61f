//! Plays the gallery.

use proscenium::{
    prelude::*,
    testing::{Audit, Harness},
};

use crate::{Gallery, PAGES, art::Item};

#[test]
fn a_pad_gets_to_every_page_and_moves_an_item() {
    let (mut gallery, ui) = Gallery::new().unwrap();
    let mut player = Harness::with_ui(ui);
    let pages = player.ui.find::<Tabs>(gallery.screen, "Pages").unwrap();
    for page in (1..PAGES.len()).chain(0..=3) {
        player.press(PadButton::RightShoulder);
        player.wait(0.2);
        assert_eq!(player.ui.get(pages).unwrap().selected(), page);
    }
    for button in [PadButton::South, PadButton::DPadDown, PadButton::DPadDown, PadButton::South] {
        player.press(button);
    }
    gallery.obey(&mut player.ui).unwrap();
    assert_eq!(
        (gallery.bag.0[0], gallery.bag.0[12], player.focused()),
        (None, Some(Item::Sword), Some("Slot 12"))
    );
}

#[test]
fn each_theme_dresses_the_controls() {
    let (_, ui) = Gallery::new().unwrap();
    let mut player = Harness::with_ui(ui);
    player.wait(0.7);
    for (index, name) in ["dark", "light", "high_contrast", "skin", "heist", "orbit"].into_iter().enumerate()
    {
        player.ui.set_theme(crate::themes::theme(index).unwrap());
        player.assert_snapshot(&format!("gallery_{name}"));
    }
}

#[test]
fn a_pad_equips_an_item_reads_a_locked_skill_and_chats() {
    let (mut gallery, ui) = Gallery::new().unwrap();
    let mut player = Harness::with_ui(ui);
    let press = |player: &mut Harness, buttons: &[PadButton]| {
        for &button in buttons {
            player.press(button);
        }
        player.wait(0.6);
    };
    let (down, right, next_page) = (PadButton::DPadDown, PadButton::DPadRight, PadButton::RightShoulder);
    press(&mut player, &[next_page; 4]);
    press(&mut player, &[PadButton::South, down, PadButton::West, down, down, PadButton::West]);
    press(&mut player, &[PadButton::North, down, right]);
    player.assert_snapshot("gallery_table");
    press(&mut player, &[PadButton::East, PadButton::DPadUp, PadButton::South]);
    assert!(!player.labels().contains(&"Worn: Elven Sword of Embers"));

    player.click("View");
    player.click("Worn Sword of Ash");
    press(&mut player, &[right, down]);
    player.assert_snapshot("gallery_tiles");

    press(&mut player, &[next_page, right, right, right]);
    player.assert_snapshot("gallery_skills");

    press(&mut player, &[next_page, PadButton::Select]);
    player.type_text("On my way");
    player.press(Key::Enter);
    gallery.obey(&mut player.ui).unwrap();
    player.wait(0.6);
    assert!(player.labels().contains(&"On my way"));
    player.assert_snapshot("gallery_journal");
    player.assert_no_diagnostics();
}

#[test]
fn one_title_screen_wears_each_skin() {
    for skin in ["heist", "orbit"] {
        let (mut library, mut player) = (crate::skins::library(), Harness::new(1280, 720));
        player.ui.set_theme(library.load_theme(&format!("{skin}.dui")).unwrap());
        player.ui.set_reduced_motion(true);
        player.open(Layer::MENU, &library.load("title.dui").unwrap());
        player.press(PadButton::DPadDown);
        player.assert_snapshot(&format!("title_{skin}"));
        player.assert_no_diagnostics();
        assert!(library.warnings().is_empty(), "{}", library.warnings()[0]);
    }
}

#[test]
fn every_page_passes_the_audit_at_each_size() {
    let (_, mut ui) = Gallery::new().unwrap();
    Audit::new().sizes([(1280, 720), (1280, 800), (3440, 1440), (3840, 2160)]).run(&mut ui).assert_clean();
}
