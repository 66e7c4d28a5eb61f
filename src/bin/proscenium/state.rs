//! What `--json` prints.

use std::collections::{BTreeMap, HashMap};

use proscenium::{
    Data, Edited, Message, PlayerId, Rect, Routed, ScreenId, State as WidgetState, Ui, Value, View, WidgetId,
};
use serde::Serialize;

use crate::secrets::{HIDDEN, Secrets};

#[derive(Default, Serialize)]
pub struct State {
    focus: Option<String>,
    open: bool,
    events: Vec<Event>,
    /// What two-way bindings have written, by path.
    edits: BTreeMap<String, Data>,
    nodes: BTreeMap<String, Node>,
    /// The names of widgets, kept since a widget may be gone when its event is heard.
    #[serde(skip)]
    names: HashMap<WidgetId, String>,
    #[serde(skip)]
    secrets: Secrets,
}

#[derive(Serialize)]
struct Event {
    name: String,
    source: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    arguments: Vec<Data>,
}

#[derive(Serialize)]
struct Node {
    rect: [Data; 4],
    visible: bool,
    enabled: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Data>,
}

/// Every widget that has an id, by its path. In a loop the first copy is `Row`, and the next `Row[1]`.
pub fn named(ui: &Ui, screen: ScreenId) -> Vec<(String, View<'_>)> {
    let (mut all, mut copies, mut instances) = (Vec::new(), HashMap::<String, usize>::new(), HashMap::new());
    let mut unique = |path: String| {
        let count = copies.entry(path.clone()).or_default();
        *count += 1;
        if *count == 1 { path } else { format!("{path}[{}]", *count - 1) }
    };
    for view in ui.get(screen).iter().flat_map(View::subtree) {
        let prefix = view.owner().and_then(|it| instances.get(&it.id()).cloned()).unwrap_or_default();
        let path = view.name().map(|name| unique(format!("{prefix}{name}")));
        all.extend(path.clone().map(|it| (it, view)));
        // The screen's own class has no owner, and its ids stand alone.
        if view.owner().is_some() && view.class().is_some() {
            let prefix = format!(
                "{}.",
                path.unwrap_or_else(|| unique(format!("{prefix}{}", view.class().map_or("", |it| it.id()))))
            );
            all.extend(view.inner_name().map(|root| (format!("{prefix}{root}"), view)));
            instances.insert(view.id(), prefix);
        }
    }
    all
}

impl State {
    /// Takes in what has happened since the last time.
    pub fn follow(&mut self, ui: &mut Ui, screen: ScreenId) {
        self.names.extend(named(ui, screen).into_iter().rev().map(|(path, it)| (it.id(), path)));
        self.secrets.follow(ui, screen);
        for Message { value: Routed { name, arguments, .. }, source, .. } in ui.drain_messages() {
            let arguments = arguments.iter().map(|argument| self.secrets.hidden(argument, source)).collect();
            let source = source.and_then(|it| self.name_of(ui, it));
            self.events.push(Event { name: name.to_string(), source, arguments });
        }
        for Message { value: Edited { instance, path, value, .. }, source, .. } in ui.drain_messages() {
            let value = self.secrets.hidden(&value, source);
            let nested = instance.filter(|&it| ui.get(it).is_some_and(|it| it.owner().is_some()));
            let owner = nested.and_then(|it| self.name_of(ui, it));
            self.edits.insert(owner.map_or(path.clone(), |owner| format!("{owner}.{path}")), value);
        }
    }

    pub fn finish(mut self, ui: &mut Ui, screen: ScreenId) -> Self {
        self.follow(ui, screen);
        self.open = ui.is_open(screen);
        self.focus = ui.player(PlayerId::ONE).focused().and_then(|it| self.name_of(ui, it));
        self.nodes = named(ui, screen).into_iter().map(|(path, it)| (path, node(it))).collect();
        self
    }

    /// A part with no id goes by the nearest node around it that has one.
    fn name_of(&self, ui: &Ui, widget: WidgetId) -> Option<String> {
        let around = ui.get(widget).into_iter().flat_map(|it| it.ancestors()).map(|it| it.id());
        [widget].into_iter().chain(around).find_map(|it| self.names.get(&it)).cloned()
    }
}

pub fn rounded(number: f32) -> Data {
    ((f64::from(number) * 100.0).round() / 100.0 + 0.0).into()
}

pub fn numbers(rect: Rect) -> [Data; 4] {
    [rect.min.x, rect.min.y, rect.width(), rect.height()].map(rounded)
}

fn node(view: View) -> Node {
    let (rect, label) = (view.rect(), || {
        view.subtree().find_map(|it| it.label()).filter(|_| view.takes_focus() || view.label().is_some())
    });
    Node {
        rect: numbers(rect),
        visible: view.is_shown(),
        enabled: !view.state().contains(WidgetState::DISABLED),
        text: if let Some(Value::Text(typed)) = view.property("text") {
            Some(if view.is_secret() && !typed.is_empty() { HIDDEN.into() } else { typed })
        } else {
            label().map(Into::into)
        },
        value: ["value", "on", "selected"].into_iter().find_map(|it| view.property(it)).map(Data::from),
    }
}
