//! The panel of the selected node's properties.

use std::collections::HashMap;

use proscenium::{
    Flow, Result, TextOverflow, ValueKind,
    markup::{Detail, Editor, EventDetail, NodeId, Source},
    prelude::*,
};

use super::{
    command::{Command, Field},
    events, fields,
    icons::{Glyph, Icon, icon},
    scope::Scope,
    selection::Selection,
    skin::{MUTED, QUIET, heading, rule},
    stage::Stage,
};

const EVENTS: &str = "Events";

#[derive(Default)]
pub struct Details {
    /// Whether a field has text that is not written yet.
    pub has_typing: bool,
    pub filter: String,
    /// What the rows were built for. They are kept while that stays, and with them focus.
    built: Option<Built>,
    /// The sections that have been opened or closed by hand.
    folds: HashMap<String, bool>,
    wants_id: bool,
}

struct Built {
    node: Option<NodeId>,
    details: Vec<Detail>,
    is_keying: bool,
    scope: Option<Scope>,
    events: Option<(Vec<EventDetail>, bool)>,
    sections: Vec<Section>,
}

struct Section {
    title: String,
    is_open: bool,
    id: WidgetId,
    /// The indices of its details.
    rows: std::ops::Range<usize>,
}

pub fn panel() -> Element<Panel> {
    let search = text_field("")
        .name("Search properties")
        .placeholder("Search")
        .width(226.0)
        .on_change(Command::FilterDetails);
    column().grow(1.0).children((
        heading("Details").child(search),
        column().name("Identity").padding([14.0, 0.0, 8.0, 3.0]).shrink(0.0),
        column().name("Scope").padding([14.0, 0.0, 8.0, 8.0]).shrink(0.0),
        rule(Flow::Row),
        scroller().name("Details").grow(1.0).padding([8.0, 4.0, 12.0, 8.0]),
    ))
}

fn section(title: &str, rows: impl Iterator<Item = Element<Panel>>) -> Element<Panel> {
    let words = text(title.to_owned()).font_weight(FontWeight::SEMIBOLD).grow(1.0);
    let header = button((
        icon(Glyph::Toward(Direction::Right)).name("Fold").color(MUTED),
        words,
        text("").name("Count").look(Look::CAPTION),
    ));
    let header = header
        .look(QUIET)
        .name(format!("Section.{title}"))
        .gap(2.0)
        .height(26.0)
        .padding([2.0, 0.0, 6.0, 0.0]);
    let body = column().name("Rows").gap(3.0).padding([6.0, 2.0, 0.0, 8.0]).extend(rows);
    column().children((header.on_click(Command::FoldSection(title.into())), body))
}

impl Details {
    /// Builds all fields anew, so that what is being typed is not written.
    pub fn drop_typing(&mut self) {
        self.built = None;
        self.has_typing = false;
    }

    pub fn start_renaming(&mut self) {
        self.wants_id = true;
    }

    pub fn fold(&mut self, title: &str) {
        for section in self.built.iter_mut().flat_map(|it| &mut it.sections).filter(|it| it.title == title) {
            section.is_open ^= true;
            self.folds.insert(title.into(), section.is_open);
        }
    }

    pub fn detail(&self, name: &str) -> Option<&Detail> {
        self.built.as_ref()?.details.iter().find(|it| it.name == name)
    }

    /// Whether a field had this text before it was typed in.
    pub fn shows(&self, node: NodeId, name: &str, text: &str) -> bool {
        self.built.as_ref().is_some_and(|it| it.node == Some(node))
            && self.detail(name).is_some_and(|it| it.text.as_deref().unwrap_or_default() == text)
    }

    /// Whether a property takes text, so that an empty field is a value for it.
    pub fn takes_words(&self, name: &str) -> bool {
        name == "Text"
            || self.detail(name).is_some_and(|it| {
                it.kind == Some(ValueKind::Phrase) && it.property.is_none() && name != "Tooltip"
            })
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        screen: ScreenId,
        editor: &Editor,
        stage: &Stage,
        selection: &Selection,
    ) -> Result<()> {
        let (selected, is_keying) = (selection.primary(), selection.playhead.is_some());
        let details = selected.map(|node| editor.details(selection.target(node))).unwrap_or_default();
        let has_same_rows = |it: &Built| {
            it.node == selected
                && it.is_keying == is_keying
                && it.details.iter().map(fields::form).eq(details.iter().map(fields::form))
        };
        let mut screen = ui.edit(screen)?;
        let mut built = match self.built.take().filter(has_same_rows) {
            Some(built) => Built { details, ..built },
            None => self.build(&mut screen, editor, selection, details)?,
        };
        let Some(node) = selected.and_then(|it| editor.node(it)) else {
            self.built = Some(built);
            return Ok(());
        };

        let scope = Scope::of(editor, selection, node);
        if built.scope.as_ref() != Some(&scope) {
            screen.find::<Panel>("Scope")?.clear().append(scope.rows(node))?;
            built.scope = Some(scope);
        }
        let (renamable, is_writable) = (editor.check_renamable(node.id), editor.check_writable().is_ok());
        let mut id = screen.find::<TextField>("Id")?;
        id.set_enabled(renamable.is_ok())
            .set_tooltip(renamable.as_ref().map_or_else(ToString::to_string, |()| "Its id (F2)".into()));
        if !(id.view().is_editing() && self.has_typing) {
            id.set_text(node.name.clone().unwrap_or_default());
        }
        if std::mem::take(&mut self.wants_id) && renamable.is_ok() {
            id.start_replacing();
        }

        let (filter, events) =
            (self.filter.replace(' ', "").to_lowercase(), (editor.events(node.id), is_writable));
        let (is_wanted, widget) =
            (|name: &str| name.to_lowercase().contains(&filter), stage.widget_of(node.id));
        for Section { title, is_open, id, rows } in &built.sections {
            let (mut section, details) = (screen.other(*id)?, &built.details[rows.clone()]);
            let mut body = section.find::<Panel>("Rows")?;
            let (wanted, written): (Vec<_>, usize) = if title == EVENTS {
                if built.events.replace(events.clone()).as_ref() != Some(&events) {
                    events.0.iter().try_fold(body.clear(), |body, it| {
                        body.append(events::rows(node.id, it, is_writable)).map(|_| body)
                    })?;
                }
                (
                    events.0.iter().map(|it| is_wanted(&it.name)).collect(),
                    events.0.iter().map(|it| it.routes.len()).sum(),
                )
            } else {
                for (row, detail) in body.children().into_iter().zip(details) {
                    fields::show(&mut body.other(row)?, detail, widget, is_writable, self.has_typing)?;
                }
                (
                    details.iter().map(|it| is_wanted(&it.name)).collect(),
                    details.iter().filter(|it| it.text.is_some()).count(),
                )
            };
            for (row, &is_wanted) in body.children().into_iter().zip(&wanted) {
                body.other(row)?.set_shown(is_wanted);
            }
            let is_open = *is_open || !filter.is_empty();
            body.set_shown(is_open);
            section.set_shown(wanted.contains(&true)).find::<Icon>("Fold")?.set_rotation(if is_open {
                90.0
            } else {
                0.0
            });
            section
                .find::<Text>("Count")?
                .set_text(format!("{written} set"))
                .set_shown(written > 0 && !is_open);
        }
        self.built = Some(built);
        Ok(())
    }

    fn build(
        &mut self,
        screen: &mut Edit,
        editor: &Editor,
        selection: &Selection,
        details: Vec<Detail>,
    ) -> Result<Built> {
        let (selected, is_keying) = (selection.primary(), selection.playhead.is_some());
        let has_events = !is_keying && selection.state.is_none();
        screen.find::<Panel>("Scope")?.clear();
        let (node, mut sections) = (selected.and_then(|it| editor.node(it)), Vec::new());
        self.has_typing = false;
        let identity = node.map_or(text("Nothing is selected").color(MUTED).erase(), |node| {
            let (id, place) = (node.id, format!("{}, line {}", node.kind, node.line));
            let field = text_field("")
                .name("Id")
                .placeholder("No id")
                .accessible_name("Id")
                .width(226.0)
                .on_change(|_| Command::Typed);
            let kind = text(node.kind.clone())
                .color(MUTED)
                .grow(1.0)
                .text_overflow(TextOverflow::Ellipsis)
                .tooltip(place);
            row()
                .align(Align::Center)
                .gap(8.0)
                .children((kind, field.on_commit(move |it| Command::Commit(id, Field::Id, it))))
                .erase()
        });
        screen.find::<Panel>("Identity")?.clear().append(identity)?;
        screen.find::<TextField>("Search properties")?.set_text(self.filter.clone());
        let (mut list, mut start) = (screen.find::<Scroller>("Details")?, 0);
        list.clear();
        for (node, chunk) in node
            .iter()
            .flat_map(|node| details.chunk_by(|a, b| a.section == b.section).map(move |it| (node, it)))
        {
            let mut add = |title: &str, rows: &[Detail], start: usize, is_open: bool| {
                let id = list
                    .append(section(title, rows.iter().map(|it| fields::row_for(node.id, it, is_keying))))?
                    .id();
                let is_open = self.folds.get(title).copied().unwrap_or(is_open);
                Ok::<_, proscenium::Error>(Section {
                    title: title.into(),
                    is_open,
                    id,
                    rows: start..start + rows.len(),
                })
            };
            let is_usual = (start == 0 && !is_keying)
                || (!has_events && chunk[0].section == "Transform")
                || (selection.state.is_some() && chunk[0].section == "Box")
                || chunk.iter().any(|it| it.source != Source::Unset && it.source != Source::Derived);
            sections.push(add(&chunk[0].section, chunk, start, is_usual)?);
            if start == 0 && has_events {
                let has_routes = editor.events(node.id).iter().any(|event| !event.routes.is_empty());
                sections.push(add(EVENTS, &[], 0, has_routes || node.kind == "Button")?);
            }
            start += chunk.len();
        }
        Ok(Built { node: selected, details, is_keying, scope: None, events: None, sections })
    }
}
