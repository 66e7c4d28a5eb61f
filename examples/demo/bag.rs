//! The inventory. Items are dragged between slots, onto the hero's two, or into the bin.

use proscenium::{Edit, Result, Timeline, prelude::*};

use crate::{art::Item, controls::BAG, world::World};

const POCKETS: usize = 15;
const WEAPON: usize = POCKETS;
const CHARM: usize = POCKETS + 1;

/// What is dragged.
#[derive(Clone, Copy)]
struct Lifted {
    item: Item,
    from: usize,
}

enum Change {
    Move(Lifted, usize),
    Discard(Lifted),
}

pub struct Bag {
    pub slots: [Option<Item>; POCKETS + 2],
    screen: Option<ScreenId>,
}

fn fits(item: Item, slot: usize) -> bool {
    match slot {
        WEAPON => matches!(item, Item::Sword | Item::Bomb),
        CHARM => matches!(item, Item::Herb | Item::Gem | Item::Potion),
        _ => true,
    }
}

fn slot(index: usize) -> Element<Button> {
    let icon = image(Item::Sword.icon()).name("Icon").size(56.0, 56.0);
    let slot = button(icon).name(format!("Slot {index}")).look(Look::SLOT).size(80.0, 80.0);
    slot.on_drop_if(move |it: &Lifted| fits(it.item, index), move |it| Change::Move(it, index))
}

fn fill(slot: &mut Edit<Button>, from: usize, item: Option<Item>) -> Result<()> {
    let mut icon = slot.find::<Picture>("Icon")?;
    icon.set_shown(item.is_some());
    item.into_iter().for_each(|item| _ = icon.set_source(item.icon()));
    slot.set_accessible_name(item.map_or(tr("bag-empty"), Item::name));
    slot.set_draggable(item.map(|item| Draggable::new(Lifted { item, from })));
    match item {
        Some(item) => slot.set_tooltip_with(move || item.card()),
        None => slot.remove_tooltip(),
    };
    Ok(())
}

impl Bag {
    pub fn new() -> Self {
        Self { slots: std::array::from_fn(|slot| Item::ALL.get(slot).copied()), screen: None }
    }

    pub fn open(&mut self, ui: &mut Ui) -> Result<()> {
        let worn = |slot: Element<Button>, key: &'static str| {
            let (name, effect) = (tr(key), tr(format!("{key}.effect")));
            let words = column()
                .children((text(name).font_weight(FontWeight::SEMIBOLD), text(effect).look(Look::CAPTION)));
            row().gap(14.0).align(Align::Center).children((slot, words))
        };
        let cross =
            Path::builder().lines([(0.0, 0.0), (18.0, 18.0)]).lines([(18.0, 0.0), (0.0, 18.0)]).build();
        let bin = button(path(cross).pen(3.0).color(ui.theme().palette().danger))
            .name("Bin")
            .accessible_name(tr("bag-bin"))
            .look(Look::SLOT)
            .size(80.0, 80.0);
        let hero = column().gap(10.0).children((
            worn(slot(WEAPON), "bag-weapon"),
            worn(slot(CHARM), "bag-charm"),
            worn(bin.on_drop(Change::Discard), "bag-bin"),
        ));
        let pockets = grid([Track::Auto; 5])
            .gap(10.0)
            .extend((0..POCKETS).map(slot))
            .stagger(&Timeline::slide_in((0.0, 10.0), 0.2), 0.012);
        let card = panel().gap(20.0).children((
            text(tr("action-bag")).look(Look::HEADING),
            row().gap(36.0).children((pockets, hero)),
        ));
        let screen = Screen::new(card)
            .bind(ActionBinding::new(Action::CONFIRM, tr("bag-move")))
            .bind(ActionBinding::unlisted(BAG).send(CloseScreen))
            .action_bar();
        self.screen = Some(ui.player(PlayerId::ONE).open(Layer::GAME_MENU, screen));
        self.show(ui)
    }

    fn show(&self, ui: &mut Ui) -> Result<()> {
        let Some(Ok(mut screen)) = self.screen.map(|screen| ui.edit(screen)) else { return Ok(()) };
        (self.slots.iter().enumerate())
            .try_for_each(|(index, &item)| fill(&mut screen.find(&format!("Slot {index}"))?, index, item))
    }

    pub fn update(&mut self, ui: &mut Ui, world: &mut World) -> Result<()> {
        for change in ui.drain() {
            match change {
                Change::Move(Lifted { from, .. }, to) => {
                    match self.slots[to].filter(|&other| !fits(other, from)) {
                        Some(other) => {
                            ui.player(PlayerId::ONE).toast(tr("bag-misfit").arg("item", other.name()))
                        }
                        None => self.slots.swap(from, to),
                    }
                }
                Change::Discard(Lifted { item, from }) => {
                    self.slots[from] = None;
                    let icon = image(item.icon()).size(28.0, 28.0);
                    ui.player(PlayerId::ONE)
                        .toast(Toast::new((icon, tr("bag-discarded").arg("item", item.name()))));
                }
            }
            self.show(ui)?;
        }
        (world.is_armed, world.is_charmed) = (self.slots[WEAPON].is_some(), self.slots[CHARM].is_some());
        Ok(())
    }
}
