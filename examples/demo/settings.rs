//! The settings screen, and what it sets.

use proscenium::{Cue, GameCx, Rebinding, Result, Timeline, prelude::*, winit::window::Fullscreen};

use crate::{controls::*, dialogue::TREASURE, languages};

const SCALES: [f32; 4] = [0.8, 0.9, 1.0, 1.1];
const REBINDABLE: [(Action, &str); 9] = [
    (FORWARD, "action-forward"),
    (BACK, "action-back"),
    (STEP_LEFT, "action-left"),
    (STEP_RIGHT, "action-right"),
    (RUN, "action-run"),
    (JUMP, "action-jump"),
    (TARGET, "action-target"),
    (MAP, "action-map"),
    (BAG, "action-bag"),
];

#[derive(Clone, Copy)]
enum Change {
    Fullscreen(bool),
    FieldOfView(f32),
    Theme(usize),
    Scale(usize),
    ReducedMotion(bool),
    Master(f32),
    Music(f32),
    Effects(f32),
    Muted(bool),
    Sensitivity(f32),
    InvertsLook(bool),
    ResetBindings,
    Language(usize),
    Narrates(bool),
}

pub struct Options {
    is_fullscreen: bool,
    /// From top to bottom, in degrees.
    pub field_of_view: f32,
    theme: usize,
    scale: usize,
    /// Master, music and effects, in hundredths.
    volumes: [f32; 3],
    is_muted: bool,
    sensitivity: f32,
    inverts_look: bool,
    screen: Option<ScreenId>,
    /// How loud the last cue's sound would still be, and how far the music would have come.
    ringing: f32,
    beat: f32,
}

pub fn theme(index: usize) -> Theme {
    let mut theme = [Theme::dark, Theme::high_contrast][index]();
    theme.extend(Look::WORLD_CURSOR, &Style::new().size(68.0, 68.0));
    let gold = Gradient::vertical(Color::hex(0xFFE9A8), Color::hex(0xFFAE33));
    theme.set(TREASURE, Style::new().font_weight(FontWeight::SEMIBOLD).text_fill(gold));
    theme
}

impl Options {
    pub fn new() -> Self {
        Self {
            is_fullscreen: false,
            field_of_view: 54.0,
            theme: 0,
            scale: 2,
            volumes: [80.0, 60.0, 100.0],
            is_muted: false,
            sensitivity: 1.0,
            inverts_look: false,
            screen: None,
            ringing: 0.0,
            beat: 0.0,
        }
    }

    /// What the mouse's and the stick's turning is multiplied by.
    pub fn look_factor(&self) -> Vec2 {
        Vec2::new(1.0, if self.inverts_look { -1.0 } else { 1.0 }) * self.sensitivity
    }

    /// What a mixer would multiply the music and the effects by.
    pub fn gains(&self) -> [f32; 2] {
        let [master, music, effects] = self.volumes.map(|volume| volume / 100.0);
        [music, effects].map(|gain| gain * master * f32::from(!self.is_muted))
    }

    pub fn open(&mut self, ui: &mut Ui) {
        let page = |rows: Element<Panel>| scroller().grow(1.0).child(rows.gap(2.0));
        let pages = (tabs().grow(1.0).gap(12.0).entrance(&Timeline::fade_in(0.15)))
            .page(tr("video"), page(self.video(ui.reduced_motion())))
            .page(tr("audio"), page(self.audio()))
            .page(tr("controls"), page(self.controls()))
            .page(tr("language"), page(language(ui)));
        let card = panel().size(720.0, 540.0).padding([28.0, 24.0, 18.0, 24.0]).child(pages);
        self.screen = Some(
            ui.player(PlayerId::ONE).open(Layer::MENU, Screen::new(card).wrap_navigation(true).action_bar()),
        );
    }

    fn video(&self, reduced_motion: bool) -> Element<Panel> {
        let degrees = slider(40.0..=90.0, self.field_of_view).step(2.0).format(|it| format!("{it}°"));
        let scales = SCALES.map(|scale| format!("{:.0}%", scale * 100.0));
        let calm = toggle(reduced_motion).on_change(Change::ReducedMotion).tooltip(tr("reduced-motion.hint"));
        column().children((
            labelled(tr("fullscreen"), toggle(self.is_fullscreen).on_change(Change::Fullscreen)),
            labelled(tr("field-of-view"), degrees.on_change(Change::FieldOfView)),
            labelled(
                tr("menu-colours"),
                dropdown([tr("menu-colours.dusk"), tr("menu-colours.contrast")], self.theme)
                    .on_change(Change::Theme),
            ),
            labelled(tr("menu-size"), picker(scales, self.scale).on_change(Change::Scale)),
            labelled(tr("reduced-motion"), calm),
        ))
    }

    fn audio(&self) -> Element<Panel> {
        let volume = |key, index: usize, change: fn(f32) -> Change| {
            labelled(
                tr(key),
                slider(0.0..=100.0, self.volumes[index])
                    .step(5.0)
                    .format(|it| format!("{it}%"))
                    .on_change(change),
            )
        };
        let meter = |key| (text(tr(key)).look(Look::CAPTION), progress_bar(0.0).name(format!("{key} meter")));
        let meters =
            grid([Track::Auto, Track::Share(1.0)]).gap(14.0).children((meter("music"), meter("effects")));
        column().children((
            volume("master", 0, Change::Master),
            volume("music", 1, Change::Music),
            volume("effects", 2, Change::Effects),
            labelled(tr("mute"), toggle(self.is_muted).on_change(Change::Muted)),
            text(tr("no-sound")).look(Look::CAPTION).margin([14.0, 28.0, 14.0, 0.0]),
            meters.margin(14.0),
        ))
    }

    fn controls(&self) -> Element<Panel> {
        let sensitivity = spin_box(0.2..=3.0, self.sensitivity).step(0.1).format(|it| format!("{it:.1}×"));
        column()
            .bind(ActionBinding::new(RESET, tr("reset-keys")).send(Change::ResetBindings).hold(0.8))
            .children((
                labelled(tr("sensitivity"), sensitivity.on_change(Change::Sensitivity)),
                labelled(tr("invert-look"), toggle(self.inverts_look).on_change(Change::InvertsLook)),
                REBINDABLE.map(|(action, key)| key_binding(tr(key), action)),
            ))
    }

    pub fn update(&mut self, ui: &mut Ui, cx: &mut GameCx) -> Result<()> {
        for change in ui.drain() {
            self.apply(change, ui, cx);
        }
        self.ringing =
            if ui.drain::<Cue>().count() > 0 { 1.0 } else { (self.ringing - 2.5 * cx.dt()).max(0.0) };
        self.beat = (self.beat + 1.4 * cx.dt()).fract();
        let Some(screen) = self.screen.filter(|&screen| ui.is_open(screen)) else { return Ok(()) };
        let [music, effects] = self.gains();
        for (name, level) in
            [("music meter", music * (1.0 - 0.35 * self.beat)), ("effects meter", effects * self.ringing)]
        {
            let meter = ui.find::<Progress>(screen, name)?;
            if ui.get(meter).is_some_and(|meter| meter.is_shown()) {
                ui.edit(meter)?.set_value(level);
                cx.request_frame();
            }
        }
        Ok(())
    }

    fn apply(&mut self, change: Change, ui: &mut Ui, cx: &GameCx) {
        match change {
            Change::Fullscreen(on) => {
                self.is_fullscreen = on;
                cx.window()
                    .into_iter()
                    .for_each(|window| window.set_fullscreen(on.then_some(Fullscreen::Borderless(None))));
            }
            Change::FieldOfView(degrees) => self.field_of_view = degrees,
            Change::Theme(index) => {
                self.theme = index;
                ui.set_theme(theme(index));
            }
            Change::Scale(index) => {
                self.scale = index;
                ui.set_ui_scale(SCALES[index]);
            }
            Change::ReducedMotion(reduced) => ui.set_reduced_motion(reduced),
            Change::Master(volume) => self.volumes[0] = volume,
            Change::Music(volume) => self.volumes[1] = volume,
            Change::Effects(volume) => self.volumes[2] = volume,
            Change::Muted(is_muted) => self.is_muted = is_muted,
            Change::Sensitivity(factor) => self.sensitivity = factor,
            Change::InvertsLook(inverts) => self.inverts_look = inverts,
            Change::Language(index) => {
                let language = ui.languages().nth(index);
                ui.set_language(language.unwrap_or_default());
            }
            Change::Narrates(narrates) => ui.set_narration(narrates),
            Change::ResetBindings => {
                let mut player = ui.player(PlayerId::ONE);
                *player.bindings_mut() = default_bindings();
                player.toast(tr("reset-keys.done"));
            }
        }
    }
}

fn language(ui: &Ui) -> Element<Panel> {
    let narration = toggle(ui.narrates()).on_change(Change::Narrates).tooltip(tr("narration.hint"));
    column().children((
        labelled(tr("language"), languages::chooser(ui).on_change(Change::Language)),
        labelled(tr("narration"), narration),
        text(tr("machine-made")).look(Look::CAPTION).margin([14.0, 28.0, 14.0, 0.0]),
    ))
}

/// Says what the rows cannot show.
pub fn explain_rebinding(ui: &mut Ui, outcome: Rebinding) {
    let words = match outcome {
        Rebinding::Bound { swapped: Some(_), .. } => tr("keys-swapped"),
        Rebinding::Refused { .. } => tr("key-refused"),
        _ => return,
    };
    ui.player(PlayerId::ONE).toast(words);
}
