//! What a game that speaks for itself should say.

use std::collections::BTreeMap;

use super::outline::{Outline, OutlineItem};
use crate::{
    coordinator::Coordinator,
    description::{Checked, Description, Role},
    input::PlayerId,
    locale::{Phrase, is_isolate, tr},
    style::State,
    tree::{Message, Retention},
    tree::{View, WidgetId},
};

/// Something to say to a player, from [`Ui::drain`](crate::Ui::drain) while narration is on. One that is not drained
/// expires after a second.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Narration {
    /// Why it is said.
    pub occasion: Occasion,
    /// A sentence for a speech engine, in the player's language.
    pub text: String,
    /// The description that the text was made from, for a game with its own wording.
    pub description: Description,
}

/// Why something is narrated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Occasion {
    /// Another screen or tab is now active. Its focus follows.
    Screen,
    /// Focus has moved.
    Focus,
    /// The focused control has another value or state.
    Change,
    /// A toast or other status has come or changed. It need not interrupt.
    Status,
}

#[derive(Clone, Copy, PartialEq)]
enum Activity {
    Editing,
    Carrying,
}

#[derive(Default)]
struct Heard {
    screen: Option<WidgetId>,
    tabs: Vec<WidgetId>,
    focus: Option<(WidgetId, Description)>,
    activity: Option<Activity>,
    /// The text of the field that they type into through a keyboard's screen.
    typed: Option<String>,
}

#[derive(Default)]
pub(crate) struct Narrator {
    revision: Option<u64>,
    players: BTreeMap<PlayerId, Heard>,
    statuses: BTreeMap<WidgetId, String>,
    targets: BTreeMap<PlayerId, Target>,
}

/// A selection that is no widget, such as an enemy.
#[derive(PartialEq)]
struct Target {
    /// The content of its screen.
    screen: WidgetId,
    name: Phrase,
    /// Tells two of one name apart.
    identity: Option<String>,
}

impl Target {
    fn of(coordinator: &Coordinator, player: PlayerId) -> Option<Self> {
        let mode = coordinator.selections.mode(coordinator.screens.active_id(player)?)?;
        let (screen, name) = (coordinator.active_content(player)?, mode.spoken_name(player)?);
        Some(Self { screen, name, identity: mode.describe(&coordinator.tree, player) })
    }
}

impl Narrator {
    pub fn is_behind(&self, coordinator: &Coordinator) -> bool {
        let has_moved = |player| Target::of(coordinator, player).as_ref() != self.targets.get(&player);
        self.revision != Some(coordinator.tree.dirty.revision)
            || coordinator.players.ids().into_iter().any(has_moved)
    }

    pub fn catch_up(&mut self, coordinator: &mut Coordinator, outline: &mut Outline) {
        self.tell_of_widgets(coordinator, outline);
        self.tell_of_targets(coordinator);
    }

    fn tell_of_targets(&mut self, coordinator: &mut Coordinator) {
        let before = std::mem::take(&mut self.targets);
        for player in coordinator.players.ids() {
            let Some(target) = Target::of(coordinator, player) else { continue };
            if let Some(screen) =
                coordinator.tree.get(target.screen).filter(|_| before.get(&player) != Some(&target))
            {
                let text = screen.translate(&target.name).replace(is_isolate, "");
                let description = Description { name: text.clone(), ..Description::default() };
                let narration = Narration { occasion: Occasion::Focus, text, description };
                coordinator
                    .messages
                    .send(Message::new(narration, player, Some(target.screen)), Retention::Momentary);
            }
            self.targets.insert(player, target);
        }
    }

    fn tell_of_widgets(&mut self, coordinator: &mut Coordinator, outline: &mut Outline) {
        if self.revision.replace(coordinator.tree.dirty.revision) == Some(coordinator.tree.dirty.revision) {
            return;
        }
        outline.catch_up(coordinator);
        let (outline, mut due) = (&*outline, Vec::new());
        for player in coordinator.players.ids() {
            let news = self.players.entry(player).or_default().news(coordinator, outline, player);
            due.extend(news.into_iter().map(|it| (player, it)));
        }
        self.statuses.retain(|&widget, _| coordinator.tree.is_shown(widget));
        for entry in outline.items.iter().filter(|it| it.role == Role::Status) {
            // Another device's prompts make no new text.
            let with_icons = coordinator
                .tree
                .get(entry.widget)
                .and_then(|it| it.label())
                .filter(|it| it.contains('\u{FFFC}'));
            let (words, name) = (with_icons.unwrap_or(&entry.description.name), &entry.description.name);
            if self.statuses.insert(entry.widget, words.to_owned()).is_none_or(|before| before != words) {
                due.push((entry.player, (Occasion::Status, entry, name.clone())));
            }
        }
        for (player, (occasion, entry, text)) in due.into_iter().filter(|(_, (.., text))| !text.is_empty()) {
            let narration = Narration {
                occasion,
                text: text.replace(is_isolate, ""),
                description: entry.description.clone(),
            };
            coordinator
                .messages
                .send(Message::new(narration, player, Some(entry.widget)), Retention::Momentary);
        }
    }
}

impl Heard {
    fn news<'a>(
        &mut self,
        coordinator: &Coordinator,
        outline: &'a Outline,
        player: PlayerId,
    ) -> Vec<(Occasion, &'a OutlineItem, String)> {
        let (content, mut news) = (coordinator.active_content(player), Vec::new());
        let (Some(screen), Some(focus)) =
            (content.and_then(|it| outline.index_of(it)), outline.focus(coordinator, player))
        else {
            *self = Self::default();
            return news;
        };
        let say = |entry: &OutlineItem, is_whole| {
            coordinator
                .tree
                .get(entry.widget)
                .map(|it| sentence(it, &entry.description, is_whole))
                .unwrap_or_default()
        };
        let is_on_control = coordinator.view().focused(player).is_some();
        if std::mem::replace(&mut self.screen, content) != content {
            self.focus = None;
            self.tabs = Vec::new();
            let root = &outline.items[screen];
            // Focus would never come to the texts that lead up to its controls.
            let leading = outline
                .inside(screen)
                .take_while(|it| !(is_on_control && coordinator.tree.nodes[it.widget].is_control()));
            let texts = leading.filter(|it| it.role == Role::Text);
            let parts = [say(root, true)].into_iter().chain(texts.map(|it| it.description.name.clone()));
            let text = parts.filter(|it| !it.is_empty()).collect::<Vec<_>>().join(". ");
            let is_said_apart = root.role == Role::Status || (is_on_control && root.widget == focus.widget);
            if !is_said_apart {
                news.push((Occasion::Screen, root, text));
            }
        }
        let tabs: Vec<_> = outline
            .inside(screen)
            .filter(|it| it.role == Role::Tab && it.description.is_selected == Some(true))
            .collect();
        let before = std::mem::replace(&mut self.tabs, tabs.iter().map(|it| it.widget).collect());
        let turned = tabs.into_iter().filter(|it| !before.contains(&it.widget) && it.widget != focus.widget);
        news.extend(turned.map(|tab| (Occasion::Screen, tab, say(tab, true))));

        match self.focus.replace((focus.widget, focus.description.clone())) {
            _ if !is_on_control => {}
            // A list's row may have become another item's, and a new language names it anew.
            Some((known, old)) if known == focus.widget && old.name == focus.description.name => {
                let state = |it: &Description| (it.value.clone(), it.checked, branch_word(it));
                if state(&old) != state(&focus.description) {
                    news.push((Occasion::Change, focus, say(focus, false)));
                }
            }
            _ => news.push((Occasion::Focus, focus, say(focus, true))),
        }

        let field = coordinator.view().screen_under_keyboard(player).and(coordinator.input.typed_in(player));
        let field = field.and_then(|field| coordinator.tree.get(field));
        let typed = field.map(|field| sentence(field, &field.description(), false));
        let before = std::mem::replace(&mut self.typed, typed.clone());
        news.extend(
            typed
                .filter(|typed| before.is_some_and(|before| before != *typed))
                .map(|typed| (Occasion::Change, focus, typed)),
        );

        let is_editing =
            field.is_some() || coordinator.tree.nodes[focus.widget].state.contains(State::EDITING);
        let activity = (coordinator.input.drags.contains_key(&player).then_some(Activity::Carrying))
            .or(is_editing.then_some(Activity::Editing));
        let english = match (std::mem::replace(&mut self.activity, activity), activity) {
            (before, now) if before == now => return news,
            (_, Some(Activity::Editing)) => "editing",
            (_, Some(Activity::Carrying)) => "picked up",
            (Some(Activity::Carrying), None) => "put down",
            (_, None) => "done",
        };
        news.extend(
            coordinator.tree.get(focus.widget).map(|it| (Occasion::Change, focus, word(it, english))),
        );
        news
    }
}

/// Whether a row of a tree is open, if it has children.
fn branch_word(description: &Description) -> Option<&'static str> {
    let is_expanded = description.is_expanded.filter(|_| description.role == Some(Role::TreeItem))?;
    Some(if is_expanded { "expanded" } else { "collapsed" })
}

fn word(widget: View, english: &'static str) -> String {
    widget.translate(&tr(format!("proscenium-{}", english.replace(' ', "-"))).or(english))
}

/// What is said of a widget. Unless `is_whole` is set, that is only its value and state.
fn sentence(widget: View, description: &Description, is_whole: bool) -> String {
    let word = |english| word(widget, english);
    let position = |(index, count): (usize, usize)| -> Phrase {
        tr("proscenium-position").or("{ $index } of { $count }").arg("index", index + 1).arg("count", count)
    };
    let is_row = description.is_selected.is_some()
        && matches!(description.role, Some(Role::ListItem | Role::TreeItem | Role::TableRow | Role::Button));
    let checked = description.checked.map(|it| match it {
        Checked::On if is_row => "marked",
        Checked::Off if is_row => "not marked",
        Checked::On => "on",
        Checked::Off => "off",
        Checked::Mixed => "mixed",
    });
    let whole = |part: Option<String>| part.filter(|_| is_whole);
    let parts = [
        whole(Some(description.name.clone())),
        whole(description.role.and_then(Role::word).map(word)),
        Some(description.value.clone()).filter(|_| description.role != Some(Role::Password)),
        checked.map(word),
        branch_word(description).map(word),
        whole(description.position.map(|it| widget.translate(&position(it)))),
        whole(description.is_read_only.then(|| word("read only"))),
        whole(Some(description.hint.clone())),
    ];
    parts.into_iter().flatten().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(", ")
}
