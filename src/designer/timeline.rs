//! The panel of a timeline's tracks and keys.

use proscenium::{
    Children, Ease, Flow, Looping, Result, TextOverflow, Value, ValueKind, Visibility,
    markup::{Editor, KeyId, TimelineDetail},
    prelude::*,
    widget::{Level, PropertyValue},
};

use super::{
    command::{Animation, Command},
    icons::Glyph,
    lanes::{Lane, LaneTrack, TimeView},
    selection::Selection,
    skin::{MUTED, QUIET, ROW_HEIGHT, SURFACE, caption, icon_button, rule, soft_button},
};

const LABEL_WIDTH: f32 = 170.0;
const LOOPINGS: [(&str, Looping); 3] =
    [("Once", Looping::Once), ("Loop", Looping::Loop), ("Ping-pong", Looping::PingPong)];
/// The properties by which a node plays a timeline, each with its button's name and what that says.
const ROLES: [(&str, &str, &str); 2] = [
    ("EnterAnimation", "Entrance", "Play it when its node appears"),
    ("ExitAnimation", "Exit", "Play it when its node is hidden or leaves its loop"),
];

#[derive(Default)]
pub struct TimelinePanel {
    pub is_open: bool,
    pub is_playing: bool,
    /// The seconds since the time 0, while it plays.
    pub played: f32,
    /// The open timeline's length in seconds.
    pub length: f32,
    pub key: Option<KeyId>,
    looping: Looping,
    /// What the panel was built for: the names of the timelines, which is open, and the targets of its tracks.
    built: Option<(Vec<String>, Option<String>, Vec<String>)>,
}

pub fn panel() -> Element<Panel> {
    column().name("Timeline panel").height(196.0).background(SURFACE).visibility(Visibility::Collapsed)
}

/// Whether a timeline's node plays it through a property.
pub fn has_role(editor: &Editor, timeline: &TimelineDetail, property: &str) -> bool {
    let details = timeline.host.map(|host| editor.details(host)).unwrap_or_default();
    details.iter().any(|detail| detail.name == property && detail.text.as_ref() == Some(&timeline.name))
}

fn eases() -> Vec<(&'static str, Ease)> {
    let ValueKind::Word(words) = Ease::KIND else { return Vec::new() };
    words.iter().filter_map(|&word| Some((word, Ease::from_value(Value::Word(word))?))).collect()
}

fn ask(animation: Animation) -> Command {
    Command::Animate(animation)
}

fn bar() -> Element<Panel> {
    row().height(36.0).shrink(0.0).align(Align::Center).gap(6.0).padding((10.0, 0.0))
}

fn new_timeline_field() -> Element<TextField> {
    let field = text_field("")
        .name("New timeline")
        .accessible_name("New timeline")
        .placeholder("New timeline")
        .width(104.0);
    field.tooltip("Type a name and press Enter").on_submit(|name| ask(Animation::Add(name)))
}

fn header(names: &[String], open: usize) -> Element<Panel> {
    let all = names.to_vec();
    let chooser = dropdown(names.to_vec(), open)
        .name("Timelines")
        .accessible_name("Timeline")
        .width(LABEL_WIDTH - 46.0);
    let duration = text_field("")
        .name("Duration")
        .accessible_name("Duration")
        .width(52.0)
        .tooltip("Its length in seconds");
    let looping =
        dropdown(LOOPINGS.map(|(word, _)| word), 0).name("Looping").accessible_name("Looping").width(92.0);
    let role = |(property, name, about): (&'static str, &'static str, &'static str)| {
        soft_button(name).name(name).tooltip(about).on_click(ask(Animation::ToggleRole(property)))
    };
    bar().children((
        chooser.on_change(move |index| ask(Animation::Open(all[index].clone()))),
        icon_button(Glyph::Bin, "Remove timeline", "Remove the timeline", ask(Animation::Remove)),
        caption("Length").margin([6.0, 0.0, 0.0, 0.0]),
        duration.on_commit(|typed| ask(Animation::SetDuration(typed))),
        looping.on_change(|index| ask(Animation::SetLooping(LOOPINGS[index].1))),
        row().gap(3.0).extend(ROLES.map(role)),
        spacer(),
        new_timeline_field(),
    ))
}

/// The bar under the tracks, about the selected key.
fn footer() -> Element<Panel> {
    let ease = dropdown(eases().into_iter().map(|(word, _)| word), None)
        .visible_options(12)
        .name("Ease")
        .accessible_name("Ease")
        .width(124.0);
    bar().height(32.0).children((
        text("").name("Key").color(MUTED).grow(1.0).text_overflow(TextOverflow::Ellipsis),
        row().name("Key tools").gap(6.0).align(Align::Center).children((
            caption("Ease"),
            ease.on_change(|index| ask(Animation::SetEase(eases()[index].1))),
            icon_button(Glyph::Bin, "Remove key", "Remove the key (Del)", ask(Animation::RemoveKey)),
        )),
    ))
}

fn lane(name: String) -> Element<Lane> {
    Element::new(Lane::default()).name(name).grow(1.0).height(ROW_HEIGHT).font_size(10.0).clip(true)
}

fn body(timeline: &TimelineDetail) -> impl Children {
    let transport = row().width(LABEL_WIDTH).align(Align::Center).gap(4.0).padding((8.0, 0.0)).children((
        icon_button(Glyph::Play, "Play timeline", "Play the timeline", ask(Animation::TogglePlay)),
        icon_button(Glyph::Pause, "Pause timeline", "Pause", ask(Animation::TogglePlay)),
        text("").name("Time").color(MUTED),
    ));
    let tracks = timeline.tracks.iter().map(|track| {
        let label =
            button(track.target.clone()).look(QUIET).width(LABEL_WIDTH).padding((14.0, 0.0)).focusable(false);
        let label = match track.node {
            Some(node) => label.on_click(Command::Select(node)),
            None => label,
        };
        row().shrink(0.0).children((label, lane(format!("Track.{}", track.target))))
    });
    let list = scroller().grow(1.0).height(0.0).padding(0.0).gap(0.0).extend(tracks);
    (row().shrink(0.0).children((transport, lane("Ruler".into()))), list, rule(Flow::Row), footer())
}

impl TimelinePanel {
    pub fn close(&mut self) {
        *self = Self::default();
    }

    /// The panel's widgets are gone, and must be built again.
    pub fn forget_widgets(&mut self) {
        self.built = None;
    }

    /// Plays on, and returns the time on the timeline. One that does not loop stops at its end.
    pub fn advance(&mut self, seconds: f32) -> f32 {
        self.played += seconds;
        let (played, length) = (self.played, self.length);
        match self.looping {
            Looping::Loop if length > 0.0 => played % length,
            Looping::PingPong if length > 0.0 => length - (played % (2.0 * length) - length).abs(),
            _ => {
                self.is_playing = played < length;
                played.min(length)
            }
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        screen: ScreenId,
        editor: &Editor,
        selection: &Selection,
    ) -> Result<()> {
        let mut screen = ui.edit(screen)?;
        screen.find::<Button>("Animate")?.mark_selected(self.is_open);
        let mut panel = screen.find::<Panel>("Timeline panel")?;
        panel.set_shown(self.is_open);
        if !self.is_open {
            return Ok(());
        }
        let timelines = editor.timelines();
        let open = timelines.iter().position(|timeline| {
            selection.playhead.as_ref().is_some_and(|playhead| playhead.timeline == timeline.name)
        });
        self.build(&mut panel, &timelines, open)?;
        let Some(timeline) = open.map(|index| &timelines[index]) else { return Ok(()) };

        let times = timeline.tracks.iter().flat_map(|track| &track.keys).map(|key| key.seconds);
        let last = times.chain(timeline.cues.iter().map(|(seconds, _)| *seconds)).fold(0.0, f32::max);
        self.length = timeline.duration.unwrap_or(last);
        self.looping = timeline.looping;
        let key = self.key.as_ref().and_then(|key| {
            timeline.tracks.get(key.track)?.keys.iter().find(|known| known.seconds == key.seconds)
        });
        self.key.take_if(|_| key.is_none());

        let mut duration = panel.find::<TextField>("Duration")?;
        if !duration.view().is_editing() {
            duration
                .set_text(timeline.duration.map(|seconds| seconds.to_string()).unwrap_or_default())
                .set_placeholder(last.to_string());
        }
        panel
            .find::<Dropdown>("Looping")?
            .set_selected(LOOPINGS.iter().position(|(_, looping)| *looping == timeline.looping));
        for (property, name, _) in ROLES {
            panel.find::<Button>(name)?.mark_selected(has_role(editor, timeline, property));
        }
        panel.find::<Panel>("Key tools")?.set_shown(key.is_some());
        panel
            .find::<Dropdown>("Ease")?
            .set_selected(key.and_then(|key| eases().iter().position(|(_, ease)| *ease == key.ease)));
        panel.find::<Text>("Key")?.set_text(match key {
            Some(key) => format!("The key at {} s is {}", key.seconds, key.value),
            None => "Move the playhead and change a node: each change becomes a key".into(),
        });

        // There is room to drag a key past the end.
        let view = TimeView {
            span: ((self.length.max(last) * 1.25 * 2.0).ceil() / 2.0).max(1.0),
            length: self.length,
            playhead: 0.0,
        };
        let cues = timeline.cues.iter().map(|(seconds, _)| *seconds).collect();
        panel.find::<Lane>("Ruler")?.update(Level::Paint, |ruler| {
            ruler.view = view;
            ruler.cues = cues;
        });
        let lanes: Vec<_> = panel
            .view()
            .subtree()
            .filter(|view| view.downcast::<Lane>().is_some())
            .map(|view| view.id())
            .skip(1)
            .collect();
        for ((index, track), lane) in timeline.tracks.iter().enumerate().zip(lanes) {
            let selected = self.key.as_ref().filter(|key| key.track == index).map(|key| key.seconds);
            let track =
                LaneTrack { timeline: timeline.name.clone(), index, keys: track.keys.clone(), selected };
            if let Some(mut lane) = panel.other(lane)?.downcast::<Lane>() {
                lane.update(Level::Paint, |lane| {
                    lane.view = view;
                    lane.track = Some(track);
                });
            }
        }
        Ok(())
    }

    /// Shows where the playhead is, which changes in each frame while it plays.
    pub fn show_playhead(&self, ui: &mut Ui, screen: ScreenId, selection: &Selection) -> Result<()> {
        let Some(seconds) =
            selection.playhead.as_ref().map(|playhead| playhead.seconds).filter(|_| self.is_open)
        else {
            return Ok(());
        };
        let mut panel = ui.edit(ui.find::<Panel>(screen, "Timeline panel")?)?;
        panel.find::<Text>("Time")?.set_text(format!("{seconds:.2} s"));
        panel.find::<Button>("Play timeline")?.set_shown(!self.is_playing);
        panel.find::<Button>("Pause timeline")?.set_shown(self.is_playing);
        let behind = panel
            .view()
            .subtree()
            .filter(|view| view.downcast::<Lane>().is_some_and(|lane| lane.view.playhead != seconds));
        for lane in behind.map(|view| view.id()).collect::<Vec<_>>() {
            if let Some(mut lane) = panel.other(lane)?.downcast::<Lane>() {
                lane.update(Level::Paint, |lane| lane.view.playhead = seconds);
            }
        }
        Ok(())
    }

    fn build(
        &mut self,
        panel: &mut Edit<Panel>,
        timelines: &[TimelineDetail],
        open: Option<usize>,
    ) -> Result<()> {
        let names: Vec<_> = timelines.iter().map(|timeline| timeline.name.clone()).collect();
        let targets = open
            .iter()
            .flat_map(|&index| &timelines[index].tracks)
            .map(|track| track.target.clone())
            .collect();
        let wanted = (names.clone(), open.map(|index| names[index].clone()), targets);
        if self.built.replace(wanted) == self.built {
            return Ok(());
        }
        let content = match open {
            Some(index) => column().child(header(&names, index)).children(body(&timelines[index])),
            None => column().align(Align::Center).justify(Justify::Center).gap(10.0).children((
                text("Name a timeline to start animating").color(MUTED),
                new_timeline_field().width(180.0),
            )),
        };
        panel.clear().append(rule(Flow::Row))?;
        panel.append(content.grow(1.0).height(0.0))?;
        if open.is_none() {
            panel.find::<TextField>("New timeline")?.start_replacing();
        }
        Ok(())
    }
}
