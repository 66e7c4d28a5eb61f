//! The rows above the details, which say what is being edited: the node or one of its styles, and in which state.

use proscenium::{
    TextOverflow,
    markup::{EditTarget, Editor, Node},
    prelude::*,
};

use super::{
    command::{Command, ValueChange},
    fields::{label, line, opener},
    icons::Glyph,
    selection::{STATES, Selection},
    skin::{ACCENT, KEYING, MUTED, icon_button, soft_button},
};

/// The states that a part usually asks its control about.
const OF_CONTROL: usize = 6;

/// What the rows show, by which it is known whether they must be built again.
#[derive(PartialEq)]
pub struct Scope {
    worn: Vec<String>,
    style: Option<String>,
    state: Option<String>,
    /// Each state that can be chosen, and whether it has lines.
    states: Vec<(String, bool)>,
    timeline: Option<String>,
    class_file: Option<String>,
    count: usize,
}

impl Scope {
    pub fn of(editor: &Editor, selection: &Selection, node: &Node) -> Self {
        let own = STATES.iter().map(|(word, _)| (*word).to_owned());
        let of_control = STATES[..OF_CONTROL].iter().map(|(word, _)| format!("Control:{word}"));
        let mut states: Vec<_> = own.chain(of_control).map(|state| (state, false)).collect();
        let plain =
            selection.style.iter().fold(EditTarget::from(node.id), |target, style| target.in_style(style));
        for detail in editor.details(plain).into_iter().filter(|detail| !detail.section.starts_with('+')) {
            let Some((when, _)) = detail.name.split_once('.') else { continue };
            let last_word = when.rsplit([':', '&']).next().unwrap_or_default();
            match states.iter_mut().find(|(known, _)| known == when) {
                Some((_, has_lines)) => *has_lines = true,
                None if STATES.iter().any(|(word, _)| *word == last_word) => states.push((when.into(), true)),
                None => {}
            }
        }
        Self {
            worn: node.styles.clone(),
            style: selection.style.clone(),
            state: selection.state.clone(),
            states,
            timeline: selection.playhead.as_ref().map(|playhead| playhead.timeline.clone()),
            class_file: node.class_file.clone(),
            count: selection.nodes.len(),
        }
    }

    pub fn rows(&self, node: &Node) -> Element<Panel> {
        let several = (self.count > 1).then(|| {
            text(format!("{} nodes are selected, and a value goes to each", self.count)).color(MUTED)
        });
        let class = self.class_file.as_ref().map(|file| {
            let open = soft_button(file)
                .name("Open class")
                .tooltip("Edit its class (Ctrl+Enter, or a double click)");
            line().children((label("Class").color(MUTED), open.on_click(Command::Enter)))
        });
        let rows = column().gap(3.0).children((several, class));
        match &self.timeline {
            _ if !node.role.is_widget() => rows,
            Some(timeline) => rows.child(
                text(format!("Each change is a key of {timeline}"))
                    .color(KEYING)
                    .text_overflow(TextOverflow::Ellipsis),
            ),
            None => rows.children((self.style_row(node), self.state_row())),
        }
    }

    fn style_row(&self, node: &Node) -> Element<Panel> {
        let chip = |words: &str, style: Option<&String>| {
            let mut chip =
                soft_button(words).name(format!("Edit.{words}")).on_click(Command::EditStyle(style.cloned()));
            if self.style.as_ref() == style {
                chip = chip.background(ACCENT.with_alpha(0.4));
            }
            chip
        };
        let worn = self.worn.iter().map(|style| {
            let take_off = Command::Change(node.id, ValueChange::TakeOff(style.clone()));
            let cross =
                icon_button(Glyph::Cross, &format!("Take off {style}"), "Take the style off", take_off)
                    .width(18.0)
                    .color(MUTED);
            row().children((chip(style, Some(style)).tooltip("Edit the style, for all that wear it"), cross))
        });
        let add =
            opener(Glyph::Plus, "Add style".into(), Command::OpenStyles).tooltip("Wear a style, or make one");
        let chips = row()
            .grow(1.0)
            .width(0.0)
            .wrap(true)
            .gap(3.0)
            .child(chip("Node", None).tooltip("Edit the node's own lines"));
        line().children((label("Edit").color(MUTED), chips.extend(worn).child(add)))
    }

    fn state_row(&self) -> Element<Panel> {
        let words = |(state, has_lines): &(String, bool)| {
            format!(
                "{}{}",
                state.replace(':', ".").replace("&&", " && "),
                if *has_lines { "  •" } else { "" }
            )
        };
        let options = ["Normal".to_owned()].into_iter().chain(self.states.iter().map(words));
        let chosen = self
            .states
            .iter()
            .position(|(state, _)| Some(state) == self.state.as_ref())
            .map_or(0, |index| index + 1);
        let states: Vec<_> =
            [None].into_iter().chain(self.states.iter().map(|(state, _)| Some(state.clone()))).collect();
        let chooser = dropdown(options, chosen)
            .visible_options(14)
            .name("State")
            .accessible_name("State")
            .grow(1.0)
            .width(0.0);
        line().children((
            label("State").color(MUTED),
            chooser.on_change(move |index| Command::EditState(states[index].clone())),
        ))
    }
}
