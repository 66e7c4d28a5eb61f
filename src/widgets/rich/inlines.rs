//! The children that lie in a rich text's lines: its images, prompts and links.

use std::{ops::Range, sync::Arc};

use glam::Vec2;

use super::markup::is_isolate;
use super::{
    link::{Link, link},
    pace::Paces,
    span::{Content, Icon, Span},
};
use crate::{
    geometry::Rect,
    locale::Language,
    style::{Anchor, Look, Style, Visibility},
    text::{SpanStyle, TextBlock, TextLayout},
    tree::{Edit, Target, WidgetId},
    widgets::{image, prompt},
};

/// Further icons are left out, and further links are only words.
const MOST_INLINES: usize = 1024;
/// An icon's height, in ems. It fits a line of the usual height.
const ICON_HEIGHT: f32 = 1.25;
/// On each side of an icon, in ems.
const ICON_GAP: f32 = 0.08;

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    Icon(Icon),
    Link(Arc<str>),
}

#[derive(Debug)]
struct Inline {
    kind: Kind,
    widget: WidgetId,
    bytes: Range<usize>,
}

/// The icons and links of a rich text, in reading order.
#[derive(Debug, Default)]
pub(super) struct Inlines(Vec<Inline>);

impl Inlines {
    /// Has a child for each icon and link, and returns the text with room for those as large as layout last found them.
    /// A child that is there already stays, and so keeps its focus.
    pub fn compose(
        &mut self,
        this: &mut Edit,
        spans: &[Span],
        language: Option<Language>,
        paces: &mut Paces,
    ) -> TextBlock {
        paces.clear();
        let (mut block, mut spare) = (TextBlock::default(), std::mem::take(&mut self.0));
        let (font_size, of_links) =
            (this.view().style().font_size, this.view().theme().get(Look::LINK).map(Style::to_span_style));
        block.set_language(language);
        for group in spans.chunk_by(|a, b| a.link == b.link) {
            let start = block.as_str().len();
            let base = of_links.clone().filter(|_| group[0].link.is_some()).unwrap_or_default();
            for Span { content, style, pace, .. } in group {
                paces.push(block.as_str().len(), *pace);
                let style = base.clone().with(style);
                match content {
                    Content::Words(words) => _ = block.push(&this.translate(words).text, &style),
                    Content::Icon(icon) => {
                        _ = self.add_icon(this, &mut spare, &mut block, icon, &style, font_size)
                    }
                }
            }
            group[0]
                .link
                .clone()
                .and_then(|id| self.add(this, &mut spare, Kind::Link(id), start..block.as_str().len()));
        }
        for old in spare {
            _ = this.other(old.widget).map(Edit::remove);
        }
        let order = |id| self.0.iter().position(|it| it.widget == id);
        if !this.children().into_iter().eq(self.0.iter().map(|it| it.widget)) {
            this.sort_children_by_key(order);
        }
        block
    }

    /// Moves each child to its place in the text, and hides those that are cut off or still to be revealed.
    pub fn place(&self, this: &mut Edit, text: &str, layout: &TextLayout, origin: Vec2) {
        let (width, is_mirrored) = (this.view().size().x, this.view().style().is_mirrored());
        let in_widget = |rect: Rect| {
            if is_mirrored { rect.translate(origin).mirrored(width) } else { rect.translate(origin) }
        };
        let shrunk = (layout.font_size() / this.view().style().font_size.max(1.0)).min(1.0);
        let shown = layout.hidden_from().unwrap_or(usize::MAX);
        for Inline { kind, widget, bytes } in &self.0 {
            let Ok(mut child) = this.other(*widget) else { continue };
            let boxes: Vec<_> = match kind {
                Kind::Icon(_) => layout.room(bytes.start).into_iter().map(in_widget).collect(),
                Kind::Link(_) => layout.boxes(bytes.clone()).map(in_widget).collect(),
            };
            child.set_visibility(if boxes.is_empty() || bytes.end > shown {
                Visibility::Hidden
            } else {
                Visibility::Visible
            });
            let Some(&first) = boxes.first() else { continue };
            if let Some(mut link) = child.downcast::<Link>() {
                link.set_offset(first.min).set_width(first.width()).set_height(first.height());
                let words = text[bytes.clone()].replace(|it| is_isolate(it) || it == '\u{FFFC}', "");
                link.cover(&words, boxes.iter().map(|it| it.translate(-first.min)).collect());
            } else {
                let size = child.view().size();
                child.set_offset(first.center() - size * 0.5).set_scale(shrunk);
            }
        }
    }

    pub fn link_of(&self, widget: WidgetId) -> Option<&str> {
        self.0.iter().find_map(|it| {
            if let (Kind::Link(id), true) = (&it.kind, it.widget == widget) { Some(&**id) } else { None }
        })
    }

    /// The child whose room is at this byte.
    pub fn icon_at(&self, byte: usize) -> Option<WidgetId> {
        self.0
            .iter()
            .find(|it| matches!(it.kind, Kind::Icon(_)) && it.bytes.start == byte)
            .map(|it| it.widget)
    }

    fn add_icon(
        &mut self,
        this: &mut Edit,
        spare: &mut Vec<Inline>,
        block: &mut TextBlock,
        icon: &Icon,
        style: &SpanStyle,
        around: f32,
    ) -> Option<()> {
        let (at, em) = (block.as_str().len(), style.font_size(around));
        let (id, height) =
            (self.add(this, spare, Kind::Icon(icon.clone()), at..at + 1)?, (em * ICON_HEIGHT).round());
        let mut child = this.other(id).ok()?;
        let size = match icon {
            Icon::Image(image) => {
                let width = height * image.size().x / image.size().y.max(1e-3);
                child.set_width(width).set_height(height);
                Vec2::new(width, height)
            }
            Icon::Prompt(_) => child.set_font_size(height * 0.5).view().size(),
        };
        block.push_room(if size.x > 0.0 { size + Vec2::X * 2.0 * em * ICON_GAP } else { size }, style);
        Some(())
    }

    fn add(
        &mut self,
        this: &mut Edit,
        spare: &mut Vec<Inline>,
        kind: Kind,
        bytes: Range<usize>,
    ) -> Option<WidgetId> {
        let widget = match spare.iter().position(|old| old.kind == kind) {
            _ if self.0.len() == MOST_INLINES => return None,
            Some(index) => spare.remove(index).widget,
            None => {
                let element = match &kind {
                    Kind::Icon(Icon::Image(brush)) => image(brush.clone()).erase(),
                    Kind::Icon(Icon::Prompt(action)) => prompt(*action).erase(),
                    Kind::Link(_) => link().erase(),
                };
                this.append(element.anchor(Anchor::TOP_LEFT)).ok()?.id()
            }
        };
        self.0.push(Inline { kind, widget, bytes });
        Some(widget)
    }
}
