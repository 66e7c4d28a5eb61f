//! Every control, effect and theme, on tabbed pages. Q and E, or the shoulder buttons, turn them.
//!
//! `gallery/skin.rs` reskins them all with nine-slice art, and `gallery/skins/` has two skins as files.
//! `gallery/rpg/` has an inventory, a skill tree and a journal. With `--pictures FOLDER` it opens no window, and writes a
//! picture of each page there.

#[path = "art/mod.rs"]
mod art;
#[cfg(test)]
#[path = "gallery/checks.rs"]
mod checks;
#[path = "gallery/collections.rs"]
mod collections;
#[path = "gallery/controls.rs"]
mod controls;
#[path = "gallery/effects.rs"]
mod effects;
#[path = "gallery/motion.rs"]
mod motion;
#[path = "gallery/rpg.rs"]
mod rpg;
#[path = "gallery/skin.rs"]
mod skin;
#[path = "gallery/skins.rs"]
mod skins;
#[path = "gallery/themes.rs"]
mod themes;

use proscenium::{
    App, Canvas, Check, CursorShape, Game, GameCx, Gpu, InputEvent, Offscreen, Result, Timeline, prelude::*,
    testing::Harness,
};

const PAGES: [&str; 12] = [
    "Controls",
    "Text",
    "Lists",
    "Items",
    "Inventory",
    "Skills",
    "Journal",
    "Effects",
    "Motion",
    "Layout",
    "Themes",
    "Skins",
];

/// What a control asks to have shown as a toast.
#[derive(Clone)]
struct Say(String);

struct Gallery {
    screen: ScreenId,
    bag: collections::Bag,
    rpg: rpg::Rpg,
    radar: effects::Radar,
}

/// A card's worth of a page, under a heading.
fn section(title: &str, content: impl proscenium::Children) -> Element<Panel> {
    let heading = text(title.to_uppercase()).look(Look::CAPTION).font_size(13.0).letter_spacing(0.08);
    column()
        .gap(4.0)
        .child(heading.font_weight(FontWeight::SEMIBOLD).margin([14.0, 0.0, 0.0, 6.0]))
        .children(content)
}

/// Something with a few words under it.
fn captioned(caption: &str, content: impl IntoElement) -> Element<Panel> {
    column()
        .gap(8.0)
        .align(Align::Center)
        .children((content.into_element(), text(caption).look(Look::CAPTION)))
}

impl Gallery {
    fn new() -> Result<(Self, Ui)> {
        let mut ui = Ui::new();
        ui.set_scaling(Scaling::Fit(Vec2::new(1280.0, 720.0)));
        ui.set_cursor_image(CursorShape::Arrow, art::cursor());
        controls::bind_actions(&mut ui);

        let bag = collections::Bag::new();
        let mut rpg = rpg::Rpg::new(&mut ui);
        let pages = [
            controls::page(),
            controls::text_page(),
            collections::lists_page(),
            bag.page(),
            rpg.bag_page()?,
            rpg.skills_page()?,
            rpg.journal_page()?,
            effects::page()?,
            motion::page(),
            motion::layout_page(),
            themes::page()?,
            skins::page()?,
        ];
        // A page scrolls if the player's UI scale leaves it too little room.
        let add = |tabs: Element<Tabs>, (title, page): (&str, Element<Panel>)| {
            tabs.page(title, scroller().grow(1.0).child(page.grow(1.0)))
        };
        let tabs =
            PAGES.into_iter().zip(pages).fold(tabs().name("Pages"), add).entrance(&Timeline::fade_in(0.15));
        let card =
            panel().anchor(Anchor::FILL).margin([40.0, 24.0, 40.0, 68.0]).padding([28.0, 20.0, 18.0, 20.0]);
        // It is the only screen, and goes with its window.
        let card = card.waive(Check::NoWayOut);
        let screen =
            Screen::new(card.child(tabs.grow(1.0))).closes_on_cancel(false).backdrop(false).action_bar();
        let screen = ui.player(PlayerId::ONE).open(Layer::MENU, screen);
        Ok((Self { screen, bag, rpg, radar: effects::Radar::default() }, ui))
    }

    fn obey(&mut self, ui: &mut Ui) -> Result<()> {
        for Say(words) in ui.drain() {
            ui.player(PlayerId::ONE).toast(words);
        }
        self.bag.obey(ui, self.screen)?;
        self.rpg.obey(ui, self.screen)?;
        self.radar.show(ui, self.screen)?;
        collections::obey(ui, self.screen)?;
        motion::obey(ui, self.screen)?;
        themes::obey(ui)
    }
}

impl Game for Gallery {
    fn update(&mut self, ui: &mut Ui, cx: &mut GameCx) -> Result<()> {
        self.obey(ui)?;
        if self.radar.advance(ui, self.screen, cx.dt()) {
            cx.request_frame();
        }
        Ok(())
    }

    fn device_lost(&mut self) {
        self.radar = effects::Radar::default();
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.radar.draw(canvas);
    }
}

fn write_pictures(folder: &std::path::Path) -> Result<()> {
    let ((mut gallery, ui), mut camera) = (Gallery::new()?, Offscreen::new(&Gpu::headless()?)?);
    let mut player = Harness::with_ui(ui);
    let themes = (1..themes::NAMES.len()).map(|theme| (PAGES[0], theme));
    for (page, theme) in PAGES.into_iter().map(|page| (page, 0)).chain(themes) {
        player.ui.set_theme(themes::theme(theme)?);
        player.click(page);
        player.ui.handle(&InputEvent::PointerLeft);
        for _ in 0..2 {
            player.wait(0.9);
            gallery.update(&mut player.ui, &mut GameCx::new(std::time::Duration::from_secs_f32(0.9)))?;
            let picture = camera.render_over(&mut player.ui, |canvas| gallery.draw(canvas))?;
            picture.save(folder.join(format!("{page} {}.png", themes::NAMES[theme])))?;
        }
    }
    Ok(())
}

fn main() -> Result<()> {
    match std::env::args().skip(1).collect::<Vec<_>>().as_slice() {
        [flag, folder] if flag == "--pictures" => write_pictures(folder.as_ref()),
        _ => Gallery::new().and_then(|(gallery, ui)| App::new("Proscenium gallery").run(ui, gallery)),
    }
}
