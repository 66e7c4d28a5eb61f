//! The pages of virtual lists, and of dragging and the radial menu.

use proscenium::{Edit, Flow, Result, prelude::*};

use crate::{Say, art::Item, section};

#[derive(Clone)]
struct Reverse;

fn item_of(number: u32) -> Item {
    Item::ALL[(number.wrapping_mul(2_654_435_761) >> 29) as usize]
}

fn show(row: &mut Edit<Button>, name: &str, property: &str, value: impl Into<proscenium::Value>) {
    row.find::<dyn Widget>(name)
        .and_then(|mut part| part.set_property(property, value).map(drop))
        .expect("each row has its parts");
}

pub fn lists_page() -> Element<Panel> {
    let icon = |side: f32| image(Item::Sword.icon()).name("Icon").size(side, side);
    let show_icon = |row: &mut Edit<Button>, number| {
        show(row, "Icon", "source", proscenium::Brush::from(item_of(number).icon()))
    };
    let ledger = list(
        (1..=1_000_000).collect(),
        |&number: &u32| number,
        move || {
            button((icon(32.0), text("").name("Name").grow(1.0), text("").name("Number").look(Look::CAPTION)))
                .look(Look::LIST_ROW)
        },
        move |row, &number| {
            show_icon(row, number);
            show(row, "Name", "text", item_of(number).name());
            show(row, "Number", "text", format!("No. {number}"));
        },
    );
    let ledger = ledger.name("Ledger").row_height(46.0).on_activate(|number| Say(format!("Row {number}")));
    let tiles = list(
        (0..50_000).collect(),
        |&number: &u32| number,
        move || button(icon(48.0)).look(Look::SLOT),
        move |row, &number| show_icon(row.set_accessible_name(item_of(number + 7).name()), number + 7),
    );
    let tiles =
        tiles.tiles(68.0, 74.0).gap(8.0).on_activate(|&number| Say(format!("{:?}", item_of(number + 7))));
    let log = list(
        (0..10_000).collect(),
        |&day: &u32| day,
        || {
            button((text("").name("Day").look(Look::CAPTION), text("").name("Entry").font_size(16.0)))
                .look(Look::LIST_ROW)
                .flow(Flow::Column)
                .align(Align::Stretch)
                .gap(2.0)
        },
        |row, &day| {
            let found =
                (0..=day * 7 % 3).map(|more| item_of(day * 3 + more).description().source().to_owned());
            show(row, "Day", "text", format!("Day {}", day + 1));
            show(row, "Entry", "text", found.collect::<Vec<_>>().join(" "));
        },
    );
    let reverse = button("Reverse the order").on_click(Reverse).margin([6.0, 8.0, 16.0, 0.0]).padding(8.0);
    grid(3).gap(20.0).height(510.0).rows(1).children((
        section("A million rows", (ledger.grow(1.0), reverse)),
        section("50,000 tiles", tiles.grow(1.0)),
        section("Rows of any height", log.grow(1.0)),
    ))
}

pub fn obey(ui: &mut Ui, screen: ScreenId) -> Result<()> {
    for Reverse in ui.drain() {
        ui.edit(ui.find::<List<u32>>(screen, "Ledger")?)?.update_items(|all| all.reverse());
    }
    Ok(())
}

/// What is dragged.
#[derive(Clone)]
struct FromSlot(usize);

struct Move {
    from: usize,
    to: usize,
}

pub struct Bag(pub [Option<Item>; 24]);

impl Bag {
    pub fn new() -> Self {
        Self(std::array::from_fn(|slot| {
            [0, 1, 2, 4, 6, 7, 9, 14].iter().position(|it| *it == slot).map(|it| Item::ALL[it])
        }))
    }

    fn slot(&self, to: usize) -> Element<Button> {
        let slot =
            button(self.0[to].map(|item| image(item.icon()).size(56.0, 56.0))).look(Look::SLOT).height(84.0);
        let slot = slot.name(format!("Slot {to}")).on_drop(move |FromSlot(from)| Move { from, to });
        let slot = slot.accessible_name(self.0[to].map_or("Empty".into(), Item::name));
        match self.0[to] {
            Some(item) => slot.draggable(Draggable::new(FromSlot(to))).tooltip_with(move || {
                (
                    text(item.name()).font_weight(FontWeight::SEMIBOLD),
                    text(item.description()).look(Look::CAPTION),
                )
            }),
            None => slot,
        }
    }

    pub fn page(&self) -> Element<Panel> {
        let slots = grid(6)
            .name("Bag")
            .gap(10.0)
            .margin((14.0, 6.0))
            .extend((0..self.0.len()).map(|slot| self.slot(slot)));
        let hint = text("Drag an item, or pick it up and put it down with Confirm.")
            .look(Look::CAPTION)
            .margin(14.0);
        let items = Item::ALL.map(|item| (image(item.icon()).size(44.0, 44.0), text(item.name())));
        let wheel =
            radial_menu(items).size(420.0, 420.0).hub(text("Equip").look(Look::HEADING).font_size(22.0));
        let wheel = wheel
            .align_self(Align::Center)
            .on_select(|index| Say(format!("{:?} equipped", Item::ALL[index])));
        grid(2).gap(36.0).children((section("Drag and drop", (slots, hint)), section("Radial menu", wheel)))
    }

    pub fn obey(&mut self, ui: &mut Ui, screen: ScreenId) -> Result<()> {
        for Move { from, to } in ui.drain() {
            self.0.swap(from, to);
            let mut bag = ui.edit(ui.find::<Panel>(screen, "Bag")?)?;
            for slot in [from, to] {
                bag.other(bag.children()[slot])?.remove()?;
                let new = bag.insert(slot, self.slot(slot))?;
                bag.other(new)?.focus();
            }
        }
        Ok(())
    }
}
