//! The pages of animation and of containers.

use proscenium::{Ease, Keyframes, Looping, Result, Spring, Timeline, Tween, prelude::*};

use crate::{Say, art::Item, captioned, section};

const TRAVEL: f32 = 330.0;
const LANES: [(&str, Option<Ease>); 6] = [
    ("Linear", Some(Ease::Linear)),
    ("InOutCubic", Some(Ease::InOutCubic)),
    ("OutBack", Some(Ease::OutBack)),
    ("OutBounce", Some(Ease::OutBounce)),
    ("OutElastic", Some(Ease::OutElastic)),
    ("Spring", None),
];

#[derive(Clone)]
enum Play {
    Race(bool),
    Entrance,
    Stamp,
}

fn entrance() -> Timeline {
    Timeline::slide_in((0.0, 24.0), 0.35)
}

fn stamp() -> Timeline {
    Timeline::new()
        .track(Keyframes::of("Seal", "scale").eased_key(0.0, 3.0, Ease::InQuad).key(0.3, 1.0))
        .track(Keyframes::of("Seal", "opacity").key(0.0, 0.0).key(0.2, 1.0))
        .track(
            Keyframes::new("translation")
                .key(0.3, Vec2::ZERO)
                .eased_key(0.34, Vec2::Y * 8.0, Ease::OutElastic)
                .key(0.9, Vec2::ZERO),
        )
        .cue(0.3, Say("The cue at 0.3 s".into()))
}

pub fn page() -> Element<Panel> {
    let lane = |(name, _)| {
        let runner = image(Item::Gem.icon()).name(name).size(36.0, 36.0).anchor(Anchor::LEFT);
        let track = stack()
            .size(TRAVEL + 36.0, 52.0)
            .children((progress_bar(0.0).height(2.0).align_self(Align::Center), runner));
        row()
            .align(Align::Center)
            .margin((14.0, 0.0))
            .children((text(name).look(Look::CAPTION).width(110.0), track))
    };
    let race =
        (labelled("Send them across, and back midway", toggle(false).on_change(Play::Race)), LANES.map(lane));

    let grows = Style::new().scale(1.18).z_order(1);
    let slot = |item: Item| {
        let slot = button(image(item.icon()).size(40.0, 40.0))
            .look(Look::SLOT)
            .size(56.0, 56.0)
            .accessible_name(item.name())
            .on_click(Play::Entrance);
        slot.state_transition(0.25).state_ease(Ease::OutBack).when(State::FOCUSED, grows.clone())
    };
    let loot =
        row().name("Loot").justify(Justify::SpaceBetween).margin((14.0, 10.0)).extend(Item::ALL.map(slot));

    let green = Color::hex(0x3FB866);
    let seal =
        column().name("Seal").padding((22.0, 8.0)).border(4.0, green).corner_radius(10.0).rotation(-8.0);
    let seal = seal.child(text("CLEARED").look(Look::HEADING).letter_spacing(0.1).color(green));
    let bobbing =
        Keyframes::new("translation").eased_key(0.0, Vec2::Y * 8.0, Ease::InOutSine).key(1.1, Vec2::Y * -8.0);
    let prize = image(Item::Key.icon())
        .size(88.0, 88.0)
        .play(&Timeline::new().track(bobbing).looping(Looping::PingPong));
    let stage = row()
        .name("Stage")
        .height(200.0)
        .align(Align::Center)
        .justify(Justify::SpaceEvenly)
        .children((seal, prize));
    let buttons = grid(2).gap(12.0).margin((14.0, 0.0));
    let buttons =
        buttons.children((button("Stagger").on_click(Play::Entrance), button("Stamp").on_click(Play::Stamp)));

    grid(2).gap(36.0).children((
        section("Tweens and springs", race),
        column().gap(24.0).children((
            section("State transitions and entrances", loot),
            section("Timelines", (stage, buttons)),
        )),
    ))
}

pub fn obey(ui: &mut Ui, screen: ScreenId) -> Result<()> {
    for play in ui.drain() {
        let mut page = ui.edit(screen)?;
        match play {
            Play::Race(across) => {
                let to = Vec2::X * if across { TRAVEL } else { 0.0 };
                for (name, ease) in LANES {
                    page.find::<Picture>(name)?.animate(match ease {
                        Some(ease) => Tween::new("translation", to, 1.2).ease(ease),
                        None => Tween::spring("translation", to, Spring::new(0.9, 0.35)),
                    })?;
                }
            }
            Play::Entrance => _ = page.find::<Panel>("Loot")?.stagger(&entrance(), 0.05)?,
            Play::Stamp => _ = page.find::<Panel>("Stage")?.play(&stamp())?,
        }
    }
    Ok(())
}

pub fn layout_page() -> Element<Panel> {
    let chip = |words: &str| {
        let chip =
            column().padding((12.0, 6.0)).corner_radius(6.0).align(Align::Center).justify(Justify::Center);
        chip.background(Color::hex(0x3D6BD9)).color(Color::WHITE).font_size(15.0).child(words)
    };
    let frame = |caption, content: Element| {
        captioned(
            caption,
            stack().look(Look::SLOT).size(250.0, 190.0).padding(10.0).align(Align::Stretch).child(content),
        )
    };
    let corners = [Anchor::TOP_LEFT, Anchor::TOP_RIGHT, Anchor::CENTER, Anchor::BOTTOM.stretch_x()];
    let words = ["Fire", "Frost", "Lightning", "Poison", "Holy", "Shadow", "Earth", "Wind"];
    let card = |item: Item, z_order| {
        let card = chip("")
            .size(90.0, 120.0)
            .border(2.0, Color::WHITE)
            .align_self(Align::Center)
            .justify_self(Align::Center);
        card.child(image(item.icon()))
            .z_order(z_order)
            .translation(Vec2::X * (item as i32 - 1) as f32 * 56.0)
            .rotation((item as i32 - 1) as f32 * 10.0)
    };
    let cells =
        [chip("2 × 1").grid_column(0..2), chip("1 × 2").grid_row(0..2).grid_column(2), chip("1"), chip("1")];
    grid(4).gap(16.0).line_gap(32.0).margin((0.0, 20.0)).children((
        frame("Anchors", stack().extend(corners.map(|anchor| chip("Tied").anchor(anchor))).erase()),
        frame("Grid with spans", grid(3).gap(6.0).equal_rows(true).extend(cells).erase()),
        frame("Wrapping row", row().wrap(true).gap(6.0).extend(words.map(chip)).erase()),
        frame(
            "Stack with z-order",
            stack().children([card(Item::Sword, 0), card(Item::Shield, 1), card(Item::Potion, 0)]).erase(),
        ),
        frame("Scale box", scale_box(chip("Level up!")).erase()),
        frame("Aspect box", aspect_box(21.0 / 9.0, chip("21 : 9")).erase()),
        frame("Safe zone", safe_zone(chip("Inset by 10%")).share(0.1).erase()),
        frame(
            "Switcher",
            tabs()
                .page("One", chip("The first").grow(1.0))
                .page("Two", chip("The second").grow(1.0))
                .turned_by(None)
                .gap(8.0)
                .erase(),
        ),
    ))
}
