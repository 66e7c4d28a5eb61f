//! The pages of controls and of text fields.

use proscenium::{TextKind, prelude::*};

use crate::{Say, section};

const JUMP: Action = Action::gameplay("Jump");
const CROUCH: Action = Action::gameplay("Crouch");

pub fn bind_actions(ui: &mut Ui) {
    ui.bind(JUMP, Key::Space)
        .bind(JUMP, PadButton::South)
        .bind(CROUCH, Key::KeyC)
        .bind(CROUCH, PadButton::East);
}

fn say(words: &str) -> Say {
    Say(words.into())
}

pub fn page() -> Element<Panel> {
    let resolutions = [
        "1280 × 720",
        "1366 × 768",
        "1600 × 900",
        "1920 × 1080",
        "2560 × 1440",
        "3440 × 1440",
        "3840 × 2160",
        "5120 × 2880",
    ];
    let values = section(
        "Values",
        (
            labelled("Resolution", dropdown(resolutions, 3).name("Resolution")),
            labelled("Shadows", picker(["Off", "Low", "Medium", "High"], 2)),
            labelled("Music", slider(0.0..=100.0, 70.0).step(5.0).format(|it| format!("{it}%"))),
            labelled("Field of view", spin_box(60.0..=120.0, 90.0).step(5.0).format(|it| format!("{it}°"))),
            labelled(
                "V-Sync",
                toggle(true).tooltip("Waits for the display, so that the picture never tears."),
            ),
            labelled("Ray tracing", toggle(false)).enabled(false),
        ),
    );
    let bindings = section("Key bindings", (key_binding("Jump", JUMP), key_binding("Crouch", CROUCH)));

    let ticks = column().gap(2.0).children((
        checkbox("Subtitles", true),
        checkbox("Screen shake", false),
        checkbox("All hints", false).mixed(true),
    ));
    let choices =
        grid(2).margin((14.0, 0.0)).children((radio_group(["Story", "Adventurer", "Veteran"], 1), ticks));
    let buttons = grid(3).gap(12.0).margin((14.0, 4.0)).children((
        button("Toast").on_click(say("Progress saved")),
        hold_button("Hold to erase").padding((0.0, 12.0)).on_confirm(say("Nothing was really erased")),
        button("Locked").enabled(false),
    ));
    let bars = column().grow(1.0).gap(18.0).children((
        progress_bar(0.65),
        progress_bar(0.4).height(14.0).color(Color::hex(0xEE4B5F)),
        progress_bar(0.0).marquee(true),
    ));
    let rings = (progress_ring(0.72).size(76.0, 76.0).child("72"), progress_ring(0.0).marquee(true));
    let gauges = row().gap(28.0).align(Align::Center).margin((14.0, 4.0)).children((bars, rings));

    grid(2).gap(36.0).children((
        column().gap(18.0).children((values, bindings)),
        column().gap(52.0).children((
            section("Choices", choices),
            section("Buttons", buttons),
            section("Progress", gauges),
        )),
    ))
}

pub fn text_page() -> Element<Panel> {
    let field = |text: &str, hint: &str| text_field(text).placeholder(hint).width(300.0);
    let lines = section(
        "One line",
        (
            labelled("Name", field("Wren of the Marsh", "Up to 24 letters").max_length(24).name("Name")),
            labelled("E-mail", field("", "you@example.com").kind(TextKind::Email)),
            labelled("Password", field("open sesame", "Password").kind(TextKind::Password)),
            labelled("World seed", field("20481", "Digits").kind(TextKind::Integer)),
            labelled(
                "Clan tag",
                field("", "Four letters or digits").kind(TextKind::Alphanumeric).max_length(4),
            ),
            labelled("Invite code", field("KITE-4417", "").read_only(true)),
            labelled("Chat", field("", "Enter sends it").name("Chat").on_submit(Say)),
        ),
    );
    let entry = "Day 12\nThe north gate gave way at last. Behind it the stairs go down much further than the map admits.\n\n\
                 Found a key. It fits nothing yet.";
    let hint = "Select with the mouse or Shift, and move by words with Ctrl. Ctrl+Z undoes. Escape puts the old text back.";
    let journal = column()
        .gap(12.0)
        .margin((14.0, 6.0))
        .children((text_field(entry).lines(13).accessible_name("Journal"), text(hint).look(Look::CAPTION)));
    grid(2).gap(36.0).children((lines, section("Several lines", journal)))
}
