//! The manual's page of every name, from the tables.

use super::{Extra, Registry, pascal_case, state_names};
use crate::{
    class::{COMMON_EVENTS, FUNCTIONS, theme_tokens},
    diagnostic::Code,
    markup::syntax::ast::Type,
    name::Name,
    style::{PropertyInfo, STYLE_PROPERTIES, State, Theme, ValueKind},
};

fn table(heading: &str, rows: impl IntoIterator<Item = String>) -> String {
    let rows: String = rows.into_iter().map(|row| format!("| {row} |\n")).collect();
    if rows.is_empty() {
        rows
    } else {
        format!("| {heading} |\n|{}\n{rows}\n", "---|".repeat(heading.split('|').count()))
    }
}

fn row(name: &str, kind: Option<ValueKind>, doc: &str) -> String {
    let takes = kind.map_or("data".into(), |it| it.to_string());
    // A doc's links lead nowhere from here.
    format!("`{}` | {takes} | {}", pascal_case(name), doc.trim().replace("[`", "`").replace("`]", "`"))
}

fn property(info: &PropertyInfo) -> String {
    row(info.name, Some(info.kind), info.doc)
}

fn extra(it: &Extra) -> String {
    row(it.name, it.kind, it.doc)
}

fn events(all: &[(Name, Vec<Type>)]) -> String {
    let event = |(name, carried): &(Name, Vec<Type>)| {
        let carried = carried.iter().map(|it| format!("{it:?}")).collect::<Vec<_>>().join(", ");
        format!(
            "{}{}",
            pascal_case(name.as_str()),
            if carried.is_empty() { carried } else { format!("({carried})") }
        )
    };
    if all.is_empty() { String::new() } else { format!("Events: {}\n\n", names(all.iter().map(event))) }
}

fn names(all: impl Iterator<Item = String>) -> String {
    all.map(|it| format!("`{it}`")).collect::<Vec<_>>().join(", ")
}

impl Registry {
    pub fn reference(&self) -> String {
        const PROPERTIES: &str = "Property | Takes | Meaning";
        let mut page = String::from(
            "# `.dui` reference\n\n`Library::reference` writes this page from the property tables.\n\n## Every node\n\n",
        );
        page += &table(
            PROPERTIES,
            Extra::COMMON.iter().map(extra).chain(STYLE_PROPERTIES.iter().map(|it| property(&it.1))),
        );
        page += &table("Event | When", COMMON_EVENTS.map(|(name, doc)| format!("`{name}` | {doc}")));

        page += "## Types\n\n";
        for kind in self.widgets.values() {
            let label = kind.label.map(|_| row("Text", Some(ValueKind::Phrase), "Its label."));
            let rows = label
                .into_iter()
                .chain(kind.properties.iter().map(|it| property(&it.info)))
                .chain(kind.extras.iter().map(extra));
            page += &format!(
                "### {}\n\n{}\n\n{}{}",
                kind.name,
                kind.doc,
                table(PROPERTIES, rows),
                events(&kind.events)
            );
        }
        page += "## Attachments\n\n";
        for it in self.attachments.values() {
            let fields = table(PROPERTIES, it.fields.iter().map(|it| row(it.name.as_str(), it.kind, it.doc)));
            page += &format!("### + {}\n\n{}\n\n{fields}{}", it.name, it.doc, events(&it.events));
        }

        page += &format!(
            "## Theme\n\nTokens, as in `@Theme.Accent`: {}\n\nLooks: {}\n\nStates, for `when`: {}\n\n## Functions\n\n",
            names(theme_tokens(&Theme::dark()).map(|it| it.0.into())),
            names(self.looks.keys().map(ToString::to_string)),
            names(state_names(State::all())),
        );
        let index = "`index` | `index(item)` is the place of a loop's item, from 0".to_owned();
        page += &table(
            "Function | Result",
            FUNCTIONS.iter().map(|it| format!("`{}` | {}", it.0, it.4)).chain([index]),
        );
        page += "## Diagnostics\n\n";
        page +=
            table("Code | Meaning", Code::ALL.iter().map(|(code, doc)| format!("{code} | {doc}"))).trim_end();
        page + "\n"
    }
}
