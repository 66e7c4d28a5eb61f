//! Two players choose heroes on one shared screen, and then each has a shop in their own half of the window.
//!
//! | | Move | Confirm | Back, or open the shop |
//! |---|---|---|---|
//! | Player 1 | W A S D | Space | Escape |
//! | Player 2 | Arrows | Enter | Backspace |
//!
//! With `--features gamepad`, the first two pads work too.

use proscenium::{GameCx, Gradient, Inspector, Message, Result, Sharing, prelude::*};

const HEROES: [&str; 6] = ["Archer", "Bard", "Cleric", "Druid", "Knight", "Rogue"];
const WARES: [Ware; 3] = [Ware("Rope", 5), Ware("Lantern", 15), Ware("Silver key", 40)];
const PLAYERS: [PlayerId; 2] = [PlayerId::ONE, PlayerId::TWO];

/// A name and a price.
#[derive(Clone, Copy)]
struct Ware(&'static str, u32);

#[derive(Clone, Copy)]
enum Choice {
    Hero(&'static str),
    Consider(Ware),
    Buy(Ware, Answer),
    PauseForBoth,
    Quit,
}

struct Adventurer {
    hero: Option<&'static str>,
    coins: u32,
    purse: Option<Handle<Text>>,
}

fn hint(player: PlayerId, action: Action, words: &str) -> Element<Panel> {
    row()
        .gap(8.0)
        .align(Align::Center)
        .children((prompt(action).player(player), text(words).look(Look::BODY)))
}

fn hero_select(colors: [Color; 4]) -> Screen {
    let heroes = HEROES.map(|hero| button(hero).size(180.0, 88.0).on_click(Choice::Hero(hero)));
    let seats = PLAYERS.map(|player| {
        let name = text(format!("Player {}", player.0 + 1)).name(format!("Seat {}", player.0));
        let name = name.font_weight(FontWeight::SEMIBOLD).color(colors[player.index()]);
        let moves = row().gap(4.0).children(Direction::ALL.map(|way| prompt(way.into()).player(player)));
        column().gap(10.0).align(Align::Center).children((
            name,
            moves,
            hint(player, Action::CONFIRM, "Choose"),
        ))
    });
    let card = panel().padding((56.0, 36.0)).gap(32.0).children((
        text("Choose your heroes").look(Look::TITLE).text_align(TextAlign::Center),
        grid(3).gap(40.0).line_gap(20.0).children(heroes),
        grid(2).children(seats),
    ));
    Screen::new(card).sharing(Sharing::Everyone).closes_on_cancel(false)
}

fn camp(player: PlayerId, hero: &str, color: Color) -> Element<Panel> {
    let night = Color::hex(0x0B0E16);
    let name = text(hero).look(Look::HEADING).color(color);
    stack().background(Gradient::vertical(night.mix(color, 0.28), night)).border(1.0, night).children((
        column().anchor(Anchor::TOP_LEFT).margin(32.0).children((name, text("").name("Purse"))),
        hint(player, Action::MENU, "Shop").anchor(Anchor::CENTER),
    ))
}

fn shop() -> Screen {
    let wares =
        WARES.map(|ware| button((ware.0, spacer(), ware.1.to_string())).on_click(Choice::Consider(ware)));
    let card = panel().width(380.0).children((
        text("Shop").look(Look::HEADING),
        wares,
        button("Pause for both").margin([0.0, 12.0, 0.0, 0.0]).on_click(Choice::PauseForBoth),
    ));
    Screen::new(card)
        .layer(Layer::GAME_MENU)
        .backdrop(false)
        .transition(Transition::slide(Direction::Up, 0.18))
        .action_bar()
}

fn pause(player: PlayerId) -> Screen {
    let card = panel().width(400.0).children((
        text(format!("Player {} paused", player.0 + 1)).look(Look::HEADING),
        button("Resume").on_click(CloseScreen),
        button("Quit").on_click(Choice::Quit),
    ));
    Screen::new(card).sharing(Sharing::Driver).action_bar()
}

fn share_the_keyboard(ui: &mut Ui) {
    for (direction, key) in Direction::ALL.into_iter().zip([Key::KeyW, Key::KeyS, Key::KeyA, Key::KeyD]) {
        ui.player(PlayerId::ONE).bindings_mut().bind(direction.into(), key);
    }
    let mut second = ui.join(PlayerId::TWO);
    second.take_keys([Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight]);
    second.take_keys([Key::Enter, Key::NumpadEnter, Key::Backspace]);
    second.bindings_mut().bind(Action::CANCEL, Key::Backspace).bind(Action::MENU, Key::Backspace);
}

struct Party {
    members: [Adventurer; 2],
    select: ScreenId,
}

impl Party {
    fn frame(&mut self, ui: &mut Ui, cx: &mut GameCx) -> Result<()> {
        for Message { value, player, .. } in ui.drain_messages::<Notice>() {
            if value == Notice::Menu {
                ui.player(player).open(None, shop());
            }
        }
        for Message { value, player, .. } in ui.drain_messages::<Choice>() {
            let coins = &mut self.members[player.index()].coins;
            match value {
                Choice::Hero(hero) => self.choose(ui, player, hero)?,
                Choice::Consider(Ware(_, price)) if price > *coins => {
                    ui.player(player)
                        .open(None, Dialog::ok("Too dear", format!("You have only {coins} coins.")));
                }
                Choice::Consider(ware @ Ware(name, price)) => {
                    let dialog = Dialog::yes_no(format!("{name}?"), format!("It costs {price} coins."));
                    ui.player(player).open(None, dialog.map(|answer| Choice::Buy(ware, answer)));
                }
                Choice::Buy(Ware(name, price), Answer::Yes) => {
                    println!("Player {} bought {name}", player.0 + 1);
                    *coins -= price;
                }
                Choice::Buy(..) => {}
                // Over any dialog that the other player has open.
                Choice::PauseForBoth => _ = ui.player(player).open(Layer::MODAL, pause(player)),
                Choice::Quit => cx.exit(),
            }
        }
        for Adventurer { coins, purse, .. } in &self.members {
            if let Some(purse) = *purse {
                ui.edit(purse)?.set_text(format!("{coins} coins"));
            }
        }
        Ok(())
    }

    fn choose(&mut self, ui: &mut Ui, player: PlayerId, hero: &'static str) -> Result<()> {
        println!("Player {} chose {hero}", player.0 + 1);
        self.members[player.index()].hero = Some(hero);
        let Ok(seat) = ui.find::<Text>(self.select, &format!("Seat {}", player.0)) else { return Ok(()) };
        ui.edit(seat)?.set_text(format!("Player {}: {hero}", player.0 + 1));
        if self.members.iter().all(|member| member.hero.is_some()) {
            ui.close(self.select);
            for (player, member) in PLAYERS.into_iter().zip(&mut self.members) {
                let color = ui.theme().palette().player(player);
                let camp =
                    ui.player(player).open(Layer::GAME, camp(player, member.hero.unwrap_or_default(), color));
                member.purse = Some(ui.find(camp, "Purse")?);
                ui.player(player).open(None, shop());
            }
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let mut ui = Ui::new();
    ui.set_scaling(Scaling::Height(720.0));
    share_the_keyboard(&mut ui);
    let select = hero_select(ui.theme().palette().players);
    let select = ui.player(PlayerId::ONE).open(Layer::MENU, select);

    let mut party =
        Party { members: PLAYERS.map(|_| Adventurer { hero: None, coins: 50, purse: None }), select };
    let mut inspector = Inspector::new();
    proscenium::run("Split screen", ui, |ui, cx| {
        party.frame(ui, cx)?;
        inspector.update(ui);
        Ok(())
    })
}
