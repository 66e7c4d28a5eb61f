//! What files set like a property, and Rust through a method that takes more than a value.

use crate::{
    class::{Surroundings, convert},
    data::Data,
    locale::Phrase,
    style::{PropertyValue, Value, ValueKind},
    tree::{Attachment, Edit, ExtensionPoint, Timeline, Widget},
    widgets::{List, Slider, SpinBox, Switcher, Tabs},
};

pub struct Extra {
    pub name: &'static str,
    /// What it takes. With `None`, the setter alone knows.
    pub kind: Option<ValueKind>,
    pub doc: &'static str,
    /// Data with no value undoes it.
    pub set: fn(&mut Edit, &Data, &dyn Surroundings) -> Result<(), String>,
}

/// Converts data to a property's type. It gives `None` while the data has no value.
pub(super) fn read<T: PropertyValue>(
    data: &Data,
    name: &str,
    around: &dyn Surroundings,
) -> Result<Option<T>, String> {
    let value = (!data.is_none()).then(|| convert(data, T::KIND, around)).transpose();
    Ok(value.map_err(|expected| format!("{name} takes {expected}"))?.and_then(T::from_value))
}

/// Whether a property or field with this name takes the name of a timeline.
pub fn timeline_name(name: &crate::name::Name) -> bool {
    [ENTRANCE.name, "Timeline", "EnterAnimation", "ExitAnimation"].iter().any(|known| name.is(known))
}

pub(super) fn timeline(edit: &Edit, name: &Data) -> Result<Option<Timeline>, String> {
    let find =
        |name| edit.view().timeline(name).cloned().ok_or_else(|| format!("there is no timeline {name}"));
    name.as_str().map(find).transpose()
}

impl Extra {
    /// The extras that every node has.
    pub const COMMON: &[Self] = &[
        Self {
            name: "Look",
            kind: Some(ValueKind::Text),
            doc: "The theme's style that it wears, such as `Title`, `Caption` or `ListRow`.",
            set: |edit, data, _| {
                let Some(name) = data.as_str() else { return Ok(()) };
                let look = edit
                    .view()
                    .theme()
                    .look_named(name)
                    .ok_or_else(|| format!("the theme has no look {name}"))?;
                edit.set_look(look);
                Ok(())
            },
        },
        Self {
            name: "Tooltip",
            kind: Some(ValueKind::Phrase),
            doc: "What shows when the pointer or focus rests on it.",
            set: |edit, data, around| {
                match read::<Phrase>(data, "Tooltip", around)?.filter(|it| !it.is_empty()) {
                    Some(words) => edit.set_tooltip(words),
                    None => edit.remove_tooltip(),
                };
                Ok(())
            },
        },
        Self {
            name: "EnterAnimation",
            kind: Some(ValueKind::Text),
            doc: "The timeline that plays on it when it is made, and each time that an `if` or its `Visibility` shows it again.",
            set: |edit, data, _| timeline(edit, data).map(|timeline| _ = edit.set_enter_animation(timeline)),
        },
        Self {
            name: "ExitAnimation",
            kind: Some(ValueKind::Text),
            doc: "The timeline that plays on a picture of it when it leaves its loop or is hidden.",
            set: |edit, data, _| timeline(edit, data).map(|timeline| _ = edit.set_exit_animation(timeline)),
        },
    ];
}

pub(super) const FORMAT: Extra = Extra {
    name: "Format",
    kind: Some(ValueKind::Text),
    doc: "How its number shows: `\"{}%\"`, or with one decimal `\"{.1}×\"`.",
    set: |edit, data, _| {
        let parts = data
            .as_str()
            .unwrap_or("{}")
            .split_once('{')
            .and_then(|(before, rest)| Some((before, rest.split_once('}')?)));
        let (before, (decimals, after)) = parts.ok_or("Format needs `{}` where the number goes")?;
        let (before, after) = (before.to_owned(), after.to_owned());
        let decimals = decimals.trim_start_matches([':', '.']).parse::<u8>().ok().map(usize::from);
        let format = move |number: f32| match decimals {
            Some(decimals) => format!("{before}{number:.decimals$}{after}"),
            None => format!("{before}{number}{after}"),
        };
        on::<Slider>(edit, |mut it| _ = it.set_format(format.clone()));
        on::<SpinBox>(edit, |mut it| _ = it.set_format(format));
        Ok(())
    },
};

pub(super) const ENTRANCE: Extra = Extra {
    name: "Entrance",
    kind: Some(ValueKind::Text),
    doc: "The timeline that plays on a page when it is switched to.",
    set: |edit, data, _| {
        let (timeline, pages) =
            (timeline(edit, data)?, edit.downcast::<Tabs>().and_then(|it| it.children().get(1).copied()));
        let mut switcher =
            edit.other(pages.unwrap_or(edit.view().id())).map_err(|error| error.to_string())?;
        on::<Switcher>(&mut switcher, |mut it| _ = it.set_entrance(timeline));
        Ok(())
    },
};

pub(super) const SECTION_BY: Extra = Extra {
    name: "SectionBy",
    kind: Some(ValueKind::Text),
    doc: "A field of its items. Those with the same words in it are grouped under these.",
    set: |edit, data, _| {
        let field = data.as_str().filter(|field| !field.is_empty()).map(str::to_owned);
        let title =
            move |item: &Data| field.as_ref().map_or_else(Phrase::default, |field| words_of(item.get(field)));
        on::<List<Data>>(edit, |mut list| _ = list.set_sections(title));
        Ok(())
    },
};

/// Data as the words that a `Text` would show for it. What is neither words nor a number has none.
pub(super) fn words_of(data: &Data) -> Phrase {
    match (data.as_value(), data.as_str(), data.as_number()) {
        (Some(Value::Phrase(words)), ..) => words.clone(),
        (_, Some(words), _) => words.into(),
        (_, _, Some(number)) => number.to_string().into(),
        _ => Phrase::default(),
    }
}

pub(super) const TAG: Extra = Extra {
    name: "Tag",
    kind: Some(ValueKind::Text),
    doc: "The tag of the extensions that it takes, such as `HUD.Top`.",
    set: |edit, data, _| {
        if let Some(tag) = data.as_str() {
            edit.attach(Attachment::ExtensionPoint(ExtensionPoint::new(tag)));
        }
        Ok(())
    },
};

fn on<W: Widget>(edit: &mut Edit, change: impl FnOnce(Edit<W>)) {
    edit.downcast().map(change);
}
