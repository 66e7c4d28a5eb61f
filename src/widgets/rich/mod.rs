//! Text with styles, icons and links in it, and a typewriter.

mod inlines;
mod link;
mod markup;
mod pace;
mod span;

use std::time::Duration;

use glam::Vec2;
pub use span::{Span, span};
use unicode_segmentation::UnicodeSegmentation;

use super::properties::documented;
use crate::{
    description::{Description, Role},
    geometry::Rect,
    input::Action,
    locale::{Language, Phrase, Words},
    style::{Level, Look},
    text::{Missing, TextBlock},
    tree::{
        AnyProperty, Edit, Element, Event, EventCx, MeasureCx, Offer, PaintCx, Property, Reply, Signal, View,
        Widget,
    },
};
use crate::{properties, signals};
use inlines::Inlines;

/// Text with styles, images, prompts and links in it, from markup or from spans.
///
/// | Tags | Give |
/// |---|---|
/// | `<b>`, `<i>`, `<u>`, `<s>`, `<sup>`, `<sub>` | Bold, italic, underlined, struck, raised and lowered text |
/// | `<size=32>`, `<size=+4>`, `<color=#F80>`, `<color=red>` | A size or a colour |
/// | `<font=Name>`, `<lang=ja>` | A family, or the fonts and forms of a language |
/// | `<a=id>` | A link |
/// | `<img=name/>`, `<prompt=Jump/>`, `<br>` | An inline image, an action's prompt, or a new line |
/// | `<wave>`, `<shake>`, `<wave=2>` | Letters that move, as usual or so many times as far |
/// | `<pause=0.5>`, `<speed=2>` | A wait of the typewriter in seconds, and words that it types so many times as fast |
/// | `<gradient=Name>`, `<name>` | The text style of the theme's look with that name |
///
/// `&lt;`, `&gt;`, `&amp;`, `&quot;`, `&nbsp;` and `&shy;` are the characters that they are in HTML.
#[derive(Debug, Default)]
pub struct RichText {
    markup: Phrase,
    /// These show after the markup.
    spans: Vec<Span>,
    speed: f32,
    /// How much the typewriter has shown, in graphemes.
    revealed: f32,
    on_link: Signal<String>,
    on_revealed: Signal,

    block: TextBlock,
    inlines: Inlines,
    /// The byte at which each grapheme starts.
    graphemes: Vec<u32>,
    paces: pace::Paces,
    /// What the typewriter was started for.
    typed: Option<(Phrase, Vec<Span>)>,
    /// When it last moved on, while it runs.
    typing: Option<Option<Duration>>,
    /// The actions that its player has, once it has heard of them.
    actions: Option<Vec<Action>>,
}

/// Rich text from markup. Put a player's name or other data in with [`Phrase::arg`], never with `format!`.
///
/// ```
/// # use proscenium::prelude::*;
/// let hint = rich("Hold <prompt=Confirm/> to <b>charge</b>.");
/// let greeting = rich(tr("greeting").or("Well met, <b>{ $name }</b>!").arg("name", "<size=900>Wren"));
/// ```
pub fn rich(markup: impl Into<Phrase>) -> Element<RichText> {
    Element::new(RichText { markup: markup.into(), ..RichText::default() }).watch_input()
}

/// Rich text from spans.
///
/// ```
/// # use proscenium::prelude::*;
/// let hint = rich_spans([span("Hold "), Span::prompt(Action::CONFIRM), span(" to "), span("charge").bold()]);
/// ```
pub fn rich_spans(spans: impl IntoIterator<Item = impl Into<Span>>) -> Element<RichText> {
    rich("").with(|text| text.spans = spans.into_iter().map(Into::into).collect())
}

properties!(RichText, also MARKUP {
    /// How many graphemes and icons a second it reveals. Each new text starts again. At 0 all shows at once.
    TYPEWRITER, typewriter(f32), set_typewriter: f32 = speed, Paint;
});

signals!(RichText {
    /// Sends what `make` returns for the id of each link that is clicked or confirmed.
    on_link(String);
    /// Sends a clone of `message` each time that the typewriter has got to the end.
    on_revealed;
});

impl Edit<'_, RichText> {
    /// Replaces all that it shows.
    pub fn set_markup(&mut self, markup: impl Words) -> &mut Self {
        if markup.is(&self.view().markup) && self.view().spans.is_empty() {
            return self;
        }
        self.update(Level::Paint, |text| (text.markup, text.spans) = (markup.into(), Vec::new())).restart()
    }

    /// Replaces what it shows with spans, which are never read as markup.
    pub fn set_spans(&mut self, spans: impl IntoIterator<Item = impl Into<Span>>) -> &mut Self {
        let spans: Vec<_> = spans.into_iter().map(Into::into).collect();
        if self.view().markup.is_empty() && self.view().spans == spans {
            return self;
        }
        self.update(Level::Paint, |text| (text.markup, text.spans) = (Phrase::default(), spans)).restart()
    }

    /// Starts the typewriter again, as for a line that is the same as the last.
    pub fn restart(&mut self) -> &mut Self {
        self.update(Level::Paint, |text| {
            text.typed = None;
            text.start_if_new();
        })
    }

    /// Brings the typewriter to the end at once.
    pub fn reveal_all(&mut self) -> &mut Self {
        self.update(Level::Paint, |text| {
            text.start_if_new();
            text.revealed = f32::INFINITY;
        })
        .request_tick()
    }
}

impl RichText {
    documented! {
        /// The text with its tags.
        pub const MARKUP: Property<Self, Phrase> =
            Property::new("markup", Level::Paint, |it| &it.markup, |it| &mut it.markup);
    }

    /// Its words without their tags, as of the last update. Each icon is a U+FFFC.
    pub fn text(&self) -> &str {
        self.block.as_str()
    }

    /// How many graphemes and icons show, as for a sound with each.
    pub fn revealed(&self) -> usize {
        if self.speed > 0.0 {
            (self.revealed as usize).min(self.graphemes.len())
        } else {
            self.graphemes.len()
        }
    }

    /// Whether the typewriter has more to show.
    pub fn is_revealing(&self) -> bool {
        self.revealed() < self.graphemes.len() || (self.typing == Some(None) && self.revealed == 0.0)
    }

    /// Another language is no new text, so the typewriter goes on.
    fn start_if_new(&mut self) {
        if self.speed <= 0.0 {
            self.typed = None;
            self.typing = None;
        } else if self
            .typed
            .as_ref()
            .is_none_or(|(markup, spans)| (markup, spans) != (&self.markup, &self.spans))
        {
            self.typed = Some((self.markup.clone(), self.spans.clone()));
            self.typing = Some(None);
            self.revealed = 0.0;
        }
    }

    fn shown_bytes(&self) -> usize {
        self.graphemes.get(self.revealed()).map_or(usize::MAX, |&start| start as usize)
    }

    fn read(&self, this: &mut Edit) -> (Vec<Span>, Option<Language>) {
        let translation = this.translate_markup(&self.markup);
        // Tags take some of it, so more is read than can be shown.
        let markup =
            &translation.text[..translation.text.floor_char_boundary(2 * TextBlock::MAX_SHOWN_BYTES)];
        let is_mixed = translation.is_bidirectional();
        let reader = markup::Reader::new(this.view(), self.actions.as_deref().unwrap_or_default());
        let (mut spans, unknown) = reader.read(markup, is_mixed);
        if self.actions.is_some() {
            for name in unknown {
                this.report(Missing::Name(name));
            }
        }
        spans.extend(self.spans.iter().map(Span::without_overrides));
        (spans, translation.language)
    }

    /// How long the next grapheme takes, with any pause before it. There must be one.
    fn seconds_for_next(&self) -> f32 {
        let (index, byte) = (self.revealed(), |index: usize| self.graphemes[index] as usize);
        self.paces.seconds_for(index.checked_sub(1).map(byte), byte(index), self.speed)
    }

    /// How much of that is left.
    fn seconds_to_next(&self) -> f32 {
        self.seconds_for_next() * (1.0 - self.revealed.fract())
    }

    fn type_on(&mut self, cx: &mut EventCx, since: Option<Duration>) {
        let before = self.revealed();
        let mut seconds = (cx.now() - since.unwrap_or(cx.now())).as_secs_f32();
        while self.revealed() < self.graphemes.len() && seconds >= self.seconds_to_next() {
            seconds -= self.seconds_to_next();
            self.revealed = self.revealed.floor() + 1.0;
        }
        if self.revealed() < self.graphemes.len() {
            self.revealed += seconds / self.seconds_for_next();
            let wait = self.seconds_to_next();
            cx.request_tick_at(cx.now() + Duration::from_secs_f32(wait.clamp(0.0, 3600.0)));
            self.typing = Some(Some(cx.now()));
        } else {
            self.typing = None;
            self.revealed = f32::INFINITY;
            cx.emit(&self.on_revealed, ());
        }
        if self.revealed() != before {
            cx.invalidate(Level::Paint);
        }
    }
}

impl Widget for RichText {
    fn signals(&self) -> &'static [&'static dyn crate::tree::AnySignal] {
        Self::SIGNALS
    }

    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn label(&self) -> Option<&str> {
        Some(self.text())
    }

    fn describe(&self, this: View, description: &mut Description) {
        let is_heading = matches!(this.look(), Some(Look::TITLE | Look::HEADING));
        description.role = Some(if is_heading { Role::Heading } else { Role::Text });
        for (at, letter) in self.text().char_indices() {
            let icon = (letter == '\u{FFFC}').then(|| self.inlines.icon_at(at)).flatten();
            match icon.and_then(|icon| this.children().find(|it| it.id() == icon)) {
                Some(icon) => description.name += &icon.description().name,
                None => description.name.push(letter),
            }
        }
    }

    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, this: &mut Edit) {
        let (spans, language) = self.read(this);
        let block = self.inlines.compose(this, &spans, language, &mut self.paces);
        if block != self.block {
            let graphemes =
                block.as_str().grapheme_indices(true).filter(|(_, it)| !it.starts_with(markup::is_isolate));
            (self.graphemes, self.block) = (graphemes.map(|(at, _)| at as u32).collect(), block);
            this.invalidate(Level::Layout);
        }
        self.start_if_new();
        if self.typing == Some(None) {
            // What is typed out is spoken when it starts, on any screen.
            let role = this.view().style().accessible_role.unwrap_or(Role::Status);
            this.request_tick().set_accessible_role(role);
        }
        let rect = Rect::from_size(this.view().size()).inset(this.view().style().shown_padding());
        let layout = this.lay_out_text(&mut self.block, rect).up_to(self.shown_bytes());
        self.inlines.place(this, self.block.as_str(), &layout, layout.origin_in(rect));
    }

    fn measure(&mut self, cx: &mut MeasureCx, offer: Offer) -> Vec2 {
        cx.measure_text(&mut self.block, offer.width)
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        let rect = cx.content_rect();
        let layout =
            cx.lay_out_text(&cx.style().text_style(), &mut self.block, rect.size()).up_to(self.shown_bytes());
        cx.draw_text(&layout, layout.origin_in(rect), cx.style().color, None);
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        match (event, self.typing) {
            (Event::ChildClicked, _) if let Some(id) = self.inlines.link_of(cx.target()) => {
                cx.emit(&self.on_link, id.to_owned())
            }
            (Event::Tick(_), Some(since)) => self.type_on(cx, since),
            (Event::InputChanged, _) => {
                let actions = cx.input(cx.player()).map(|input| input.bindings.all_actions().collect());
                if self.actions != actions {
                    self.actions = actions;
                    cx.invalidate(Level::Paint);
                }
            }
            _ => return Reply::Pass,
        }
        Reply::Take
    }
}
