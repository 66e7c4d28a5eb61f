//! Puts together what a widget, its style and its neighbours say about it.

use super::{Interaction, View, WidgetType};
use crate::{
    description::{Description, Role},
    locale::is_isolate,
    style::State,
};

fn join(words: &mut String, more: &str) {
    if !words.is_empty() && !more.is_empty() {
        words.push(' ');
    }
    *words += more;
}

impl<'a, W: WidgetType + ?Sized> View<'a, W> {
    /// What a screen reader and narration are told about it.
    pub fn description(&self) -> Description {
        let mut description = self.own_description();
        let row = self
            .ancestors()
            .find(|it| it.node.interaction == Interaction::Label)
            .filter(|_| self.is_named_by_its_row());
        if self.style().accessible_name.is_empty() {
            let own =
                std::mem::replace(&mut description.name, row.map(|it| it.spoken_text()).unwrap_or_default());
            match description.role.is_some_and(Role::is_named_by_content) {
                true if own.is_empty() => join(&mut description.name, &self.spoken_content()),
                true => join(&mut description.name, &own),
                // A field's placeholder names it only if nothing else does.
                false if description.name.is_empty() => description.name = own,
                false => {}
            }
        }
        if let Some(row) = row
            && description.hint.is_empty()
        {
            description.hint = row.own_description().hint;
        }
        for words in [&mut description.name, &mut description.hint] {
            words.retain(|it| !is_isolate(it));
        }
        description
    }

    /// Whether a `labelled` row around it is there for it.
    pub(crate) fn is_named_by_its_row(&self) -> bool {
        let role = self.own_description().role;
        matches!(role, Some(Role::Progress | Role::RadioGroup))
            || (self.node.is_control() && role != Some(Role::RadioButton))
    }

    /// Its name, or else those of what shows inside it, but for controls.
    pub fn spoken_text(&self) -> String {
        match self.own_description() {
            Description { role: Some(Role::Hidden), .. } => String::new(),
            Description { name, .. } if !name.is_empty() => name,
            _ => self.spoken_content(),
        }
    }

    fn spoken_content(&self) -> String {
        let mut words = String::new();
        for child in self.children().filter(|it| it.node.is_visible() && !it.node.is_control()) {
            join(&mut words, &child.spoken_text());
        }
        words
    }

    fn own_description(&self) -> Description {
        let (mut description, node) = (Description::default(), self.node);
        let Some(this) = self.tree.get(self.id()) else { return description };
        node.widget.describe(this, &mut description);
        for behavior in node.behaviors.iter() {
            behavior.describe(this, &mut description);
        }
        description.role = description.role.or(node.is_control().then_some(Role::Button));
        if let Some(parent) = self.parent() {
            parent.node.widget.describe_child(this, &mut description);
        }
        if let Some(tooltip) =
            self.floaters().find(|floater| floater.style().accessible_role == Some(Role::Tooltip))
        {
            description.hint = tooltip.spoken_text();
        }
        for (words, phrase) in [
            (&mut description.name, &node.style.accessible_name),
            (&mut description.hint, &node.style.accessible_hint),
        ] {
            if !phrase.is_empty() {
                *words = self.translate(phrase);
            }
        }
        let if_named = if node.children.is_empty() { Role::Image } else { Role::Group };
        description.role = node
            .style
            .accessible_role
            .or(description.role)
            .or((!description.name.is_empty()).then_some(if_named));
        description.is_disabled = node.state.contains(State::DISABLED);
        description
    }
}
