//! The live widgets that show the titles of a list's sections.

use std::ops::Range;

use super::order::Section;
use crate::{
    description::Role,
    style::{Anchor, Look},
    tree::{Edit, Handle},
    widgets::{Text, text},
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Title {
    pub widget: Handle<Text>,
    /// The slot that its section starts with.
    pub slot: usize,
}

#[derive(Debug, Default)]
pub(super) struct Titles {
    pub live: Vec<Title>,
}

impl Titles {
    /// Has a title for each section that starts within `wanted`. Says whether any has come.
    pub fn cover(&mut self, this: &mut Edit, sections: &[Section], wanted: Range<usize>) -> bool {
        let [first, end] =
            [wanted.start, wanted.end].map(|slot| sections.partition_point(|it| it.first_slot < slot));
        let (due, mut has_new) = (&sections[first..end], false);
        let is_due = |title: &Title| due.iter().any(|section| section.first_slot == title.slot);
        let mut spare: Vec<_> =
            self.live.extract_if(.., |title| !is_due(title)).map(|title| title.widget).collect();
        for section in due {
            let known =
                self.live.iter().find(|title| title.slot == section.first_slot).map(|title| title.widget);
            let Some(widget) = known.or_else(|| spare.pop()).or_else(|| add_title(this)) else { continue };
            if known.is_none() {
                self.live.push(Title { widget, slot: section.first_slot });
                has_new = true;
            }
            _ = this.other(widget).map(|mut title| _ = title.set_text(&section.title));
        }
        for widget in spare {
            _ = this.other(widget).map(Edit::remove);
        }
        has_new
    }
}

fn add_title(list: &mut Edit) -> Option<Handle<Text>> {
    list.append(text("").look(Look::SECTION_HEADER).accessible_role(Role::Heading).anchor(Anchor::TOP_LEFT))
        .ok()
}
