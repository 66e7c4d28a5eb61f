//! What `+ Name { }` adds to a node.

use std::sync::Arc;

use serde::{Serialize, de::DeserializeOwned};

use super::extras::{read, timeline};
use crate::{
    class::{Call, Surroundings},
    data::{Data, DataValue},
    error::Result,
    input::Action,
    locale::Phrase,
    markup::syntax::ast::Type,
    name::Name,
    paint::Brush,
    style::{HitTest, Look, ValueKind},
    text::FontWeight,
    tree::{ActionBinding, Attachment, Behavior, ClassEvent, Edit, Event, EventCx, Reply},
    widgets::{Draggable, column, text},
};

pub struct AttachmentType {
    pub name: Name,
    /// Empty for a game's own.
    pub doc: &'static str,
    pub fields: Vec<Field>,
    pub events: Vec<(Name, Vec<Type>)>,
    /// Whether a node can have several.
    pub is_repeatable: bool,
    /// It gets a record of the fields, or if it is repeatable, a list of them.
    pub apply: Arc<Call>,
}

#[derive(Clone)]
pub struct Field {
    pub name: Name,
    /// What the field takes. With `None` it takes any data.
    pub kind: Option<ValueKind>,
    pub doc: &'static str,
}

type Apply = fn(&mut Edit, &Data, &dyn Surroundings) -> Result<(), String>;

const GHOST_SIZE: f32 = 56.0;

pub(super) fn all() -> [AttachmentType; 6] {
    use ValueKind::{Action, Bool, Brush, Number, Phrase, Text};
    let attachment = |name: &str,
                      doc,
                      fields: &[(&str, Option<ValueKind>, &'static str)],
                      events: &[(&str, &[Type])],
                      apply: Apply| AttachmentType {
        name: name.into(),
        doc,
        fields: fields.iter().map(|&(name, kind, doc)| Field { name: name.into(), kind, doc }).collect(),
        events: events.iter().map(|&(name, carried)| (name.into(), carried.into())).collect(),
        is_repeatable: matches!(name, "Action" | "Animation"),
        apply: Arc::new(apply),
    };
    [
        attachment(
            "Screen",
            "On a root: how it behaves when it is opened as a screen. These cannot be bound, and a reload changes them from the next opening on.",
            super::SCREEN_FIELDS,
            &[],
            |_, _, _| Ok(()),
        ),
        attachment(
            "Action",
            "Binds one action for as long as the node is there. A node may have several.",
            &[
                ("Action", Some(Action), "Its name."),
                ("Label", Some(Phrase), "What the action bar calls it. Without one it is not listed."),
                ("Hold", Some(Number), "The seconds that it must be held."),
                ("WhileFocused", Some(Bool), "Whether it counts only while focus is in the node."),
            ],
            &[("OnTriggered", &[])],
            bind_actions,
        ),
        attachment(
            "Animation",
            "Plays a timeline on the node when that appears. A node may have several.",
            &[
                ("Timeline", Some(Text), "Its name."),
                ("Stagger", Some(Number), "Plays it on each child instead, this many seconds apart."),
                ("Playing", Some(Bool), "Bind it to start and stop the timeline."),
            ],
            &[],
            animate,
        ),
        attachment(
            "Draggable",
            "Lets the pointer drag the node, and a pad pick it up.",
            &[
                ("Payload", None, "What is dragged. While it has no value, nothing is."),
                (
                    "Ghost",
                    Some(Brush),
                    "The picture that follows the pointer, in place of a copy of the node.",
                ),
                ("Action", Some(Action), "What picks it up, in place of Confirm."),
            ],
            &[],
            drag,
        ),
        attachment(
            "DropTarget",
            "Takes what a `Draggable` carries.",
            &[("Accepts", None, "A list: it then takes only a payload whose `Kind` is in that.")],
            &[("OnDrop", &[Type::Data])],
            take_drops,
        ),
        attachment(
            "TooltipCard",
            "A tooltip with a heading. While it has no `Heading`, there is none.",
            &[
                ("Heading", Some(Phrase), "Its first line."),
                ("Detail", Some(Phrase), "The smaller words below."),
            ],
            &[],
            tooltip_card,
        ),
    ]
}

/// The name under which one of a node's several attachments of a kind raises an event.
pub fn event_of_copy(event: &str, copy: usize) -> String {
    if copy == 0 { event.into() } else { format!("{event}#{copy}") }
}

fn bind_actions(edit: &mut Edit, data: &Data, around: &dyn Surroundings) -> Result<(), String> {
    edit.attach(Attachment::RemoveAllBindings);
    data.items().iter().enumerate().try_for_each(|(copy, data)| bind_action(edit, copy, data, around))
}

fn bind_action(edit: &mut Edit, copy: usize, data: &Data, around: &dyn Surroundings) -> Result<(), String> {
    let Some(action) = read::<Action>(data.get("Action"), "Action", around)? else { return Ok(()) };
    let mut binding = match read::<Phrase>(data.get("Label"), "Label", around)? {
        Some(label) => ActionBinding::new(action, label),
        None => ActionBinding::unlisted(action),
    };
    if data.get("IsRouted").is_true() {
        binding = binding.send(ClassEvent::raised(&event_of_copy("OnTriggered", copy), []));
    }
    if data.get("WhileFocused").is_true() {
        binding = binding.while_focused();
    }
    edit.bind_action(binding.hold(read(data.get("Hold"), "Hold", around)?.unwrap_or(0.0)));
    Ok(())
}

/// What an `Animation` was last told, since a condition may be worked out again with the same result.
struct Animated(Data);

impl Behavior for Animated {
    fn event(&mut self, _: &mut EventCx, _: &Event) -> Reply {
        Reply::Pass
    }
}

fn animate(edit: &mut Edit, data: &Data, around: &dyn Surroundings) -> Result<(), String> {
    let before = edit.behavior_mut::<Animated>().map(|it| it.0.clone()).unwrap_or_default();
    edit.set_behavior(Animated(data.clone()));
    let copy_of = |all: &Data, copy: usize| all.items().get(copy).cloned().unwrap_or_default();
    let copies = before.items().len().max(data.items().len());
    (0..copies).try_for_each(|copy| animate_one(edit, &copy_of(&before, copy), &copy_of(data, copy), around))
}

fn animate_one(edit: &mut Edit, before: &Data, data: &Data, around: &dyn Surroundings) -> Result<(), String> {
    if before == data {
        return Ok(());
    }
    if let Ok(Some(old)) = timeline(edit, before.get("Timeline")) {
        edit.stop(&old);
    }
    let plays = data.fields().all(|(name, it)| !name.is("Playing") || it.is_true());
    if let Some(timeline) = timeline(edit, data.get("Timeline"))?
        && plays
    {
        edit.attach(Attachment::Play { timeline, stagger: read(data.get("Stagger"), "Stagger", around)? });
    }
    Ok(())
}

fn drag(edit: &mut Edit, data: &Data, around: &dyn Surroundings) -> Result<(), String> {
    let payload = Some(data.get("Payload")).filter(|it| !it.is_none());
    let (action, ghost) =
        (read(data.get("Action"), "Action", around)?, read::<Brush>(data.get("Ghost"), "Ghost", around)?);
    let draggable = payload.map(|it| Draggable::new(it.clone()).action(action.unwrap_or(Action::CONFIRM)));
    edit.set_draggable(draggable.map(|draggable| match ghost {
        Some(ghost) => {
            draggable.ghost(move |_| column().size(GHOST_SIZE, GHOST_SIZE).background(ghost.clone()))
        }
        None => draggable,
    }));
    Ok(())
}

fn take_drops(edit: &mut Edit, data: &Data, _: &dyn Surroundings) -> Result<(), String> {
    let (is_there, kinds) = (!data.is_none(), data.get("Accepts").clone());
    let accepts =
        move |payload: &Data| is_there && (kinds.is_none() || kinds.items().contains(payload.get("Kind")));
    edit.set_hit_test(HitTest::Block)
        .set_on_drop_if(accepts, |payload| ClassEvent::raised("OnDrop", [payload]));
    Ok(())
}

fn tooltip_card(edit: &mut Edit, data: &Data, around: &dyn Surroundings) -> Result<(), String> {
    let words = |name| read::<Phrase>(data.get(name), name, around);
    match (words("Heading")?, words("Detail")?) {
        (Some(heading), detail) => edit.set_tooltip_with(move || {
            (
                text(heading.clone()).font_weight(FontWeight::SEMIBOLD),
                detail.clone().map(|it| text(it).look(Look::CAPTION)),
            )
        }),
        (None, _) => edit.remove_tooltip(),
    };
    Ok(())
}

impl AttachmentType {
    /// An attachment that has the fields of a sample, and does nothing.
    pub fn shaped_like(name: &str, sample: &Data) -> Self {
        let kind = |data: &Data| match data.0 {
            DataValue::Bool(_) => Some(ValueKind::Bool),
            DataValue::Number(_) => Some(ValueKind::Number),
            _ => None,
        };
        let fields =
            sample.fields().map(|(name, it)| Field { name: name.clone(), kind: kind(it), doc: "" }).collect();
        Self {
            name: name.into(),
            doc: "",
            fields,
            events: Vec::new(),
            is_repeatable: false,
            apply: Arc::new(|_, _, _| Ok(())),
        }
    }

    pub fn of_behavior<B: Behavior + Serialize + DeserializeOwned>(name: &str, default: &B) -> Result<Self> {
        let sample = Data::of(default)?;
        let shape = Self::shaped_like(name, &sample);
        let apply = move |edit: &mut Edit, data: &Data, _: &dyn Surroundings| {
            if data.is_none() {
                edit.remove_behavior::<B>();
                return Ok(());
            }
            let field = |(name, default): (&Name, &Data)| {
                (name.clone(), Some(data.field(name)).filter(|it| !it.is_none()).unwrap_or(default).clone())
            };
            let whole =
                if sample.is_none() { sample.clone() } else { Data::named(sample.fields().map(field)) };
            edit.set_behavior(whole.to::<B>().map_err(|error| error.to_string())?);
            Ok(())
        };
        Ok(Self { apply: Arc::new(apply), ..shape })
    }
}
