//! The card that opens beside a property, with all that it can be given: colours, pictures, resources and data.

use proscenium::{
    Brush, Flow, Gradient, HitTest, Result, TextOverflow, Value, ValueKind,
    markup::{Detail, Editor, NodeId, Source, Suggestion, SuggestionKind},
    prelude::*,
    widget::{Behavior, Event, EventCx},
};

use super::{
    color::mixer,
    command::{Command, Shortcuts, ValueChange},
    selection::Selection,
    skin::{ACCENT, MUTED, QUIET, ROW_HEIGHT, caption, rule, soft_button},
    stage::Stage,
    thumbnails::{thumbnail, tiles},
};

const WIDTH: f32 = 276.0;
const MOST_HEIGHT: f32 = 680.0;
/// A longer list of paths or values is cut short. The rest can be typed.
const MOST_CHOICES: usize = 200;
/// The shapes of a gradient, each with its CSS up to the first stop.
const SHAPES: [(&str, &str); 6] = [
    ("↓", "linear-gradient(180deg, "),
    ("→", "linear-gradient(90deg, "),
    ("↘", "linear-gradient(135deg, "),
    ("↗", "linear-gradient(45deg, "),
    ("Radial", "radial-gradient("),
    ("Conic", "conic-gradient("),
];

pub struct Picker {
    pub screen: ScreenId,
    /// The property that it is about, unless it lists styles.
    subject: Option<Subject>,
}

struct Subject {
    node: NodeId,
    name: String,
    /// The CSS before the first stop of the gradient that it was built for, if it was built for one.
    gradient_start: Option<String>,
}

/// Closes the card on a press beside it, or on Escape.
struct Dismiss;

impl Behavior for Dismiss {
    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        match event {
            Event::PointerDown(_) if cx.target() == cx.id() => {}
            Event::Action(Action::CANCEL) => {}
            _ => return Reply::Pass,
        }
        cx.send(Command::ClosePicker);
        Reply::Take
    }
}

/// Opens a card to the left of the panel that holds `opener`, at that widget's height.
fn open(ui: &mut Ui, opener: WidgetId, content: Element<Panel>) -> Option<ScreenId> {
    let opener = ui.get(opener)?;
    let (window, panel) = (
        opener.ancestors().last()?.rect(),
        opener.ancestors().find(|view| view.name() == Some("Side panel"))?.rect(),
    );
    let top = (opener.rect().min.y - 60.0).min(window.height() - MOST_HEIGHT - 12.0).max(12.0);
    let card = scroller()
        .look(Look::DROPDOWN_LIST)
        .name("Card")
        .width(WIDTH)
        .max_height(MOST_HEIGHT.min(window.height() - 24.0));
    let card = card
        .padding(12.0)
        .margin(0.0)
        .hit_test(HitTest::Block)
        .anchor(Anchor::TOP_LEFT)
        .offset((panel.min.x - WIDTH - 6.0, top));
    let beside = column()
        .anchor(Anchor::FILL)
        .hit_test(HitTest::Block)
        .behavior(Dismiss)
        .behavior(Shortcuts::OfHistory);
    let screen = Screen::new(beside.child(card.child(content.name("Content").gap(8.0).shrink(0.0))));
    let screen = screen
        .closes_on_cancel(false)
        .backdrop(false)
        .cursor(false)
        .select_on_hover(false)
        .transition(Transition::NONE);
    let screen = screen.bind_action(ActionBinding::fixed(Key::Escape).send(Command::ClosePicker));
    Some(ui.player(PlayerId::ONE).open(Layer::MODAL, screen))
}

/// The colour, gradient or picture that a property shows now.
pub fn live_brush(stage: &Stage, node: NodeId, detail: &Detail) -> Brush {
    match stage.widget_of(node).zip(detail.property).and_then(|(widget, name)| widget.property(name)) {
        Some(Value::Color(color)) => color.into(),
        Some(Value::Brush(brush)) => brush,
        _ => {
            detail.text.as_ref().and_then(|text| text.parse::<Color>().ok()).map_or(Brush::NONE, Brush::from)
        }
    }
}

/// The CSS before the first stop of a gradient that a property has. What is written is kept, such as its angle.
fn gradient_start(detail: &Detail, brush: &Brush) -> Option<String> {
    let Brush::Gradient(_) = brush else { return None };
    let Some((function, arguments)) = detail.text.as_ref().and_then(|css| css.split_once("-gradient("))
    else {
        return Some(SHAPES[0].1.into());
    };
    let first = arguments.split(',').next().unwrap_or_default();
    let is_stop = format!("linear-gradient({first}, #000)")
        .parse::<Gradient>()
        .is_ok_and(|gradient| gradient.stops().len() > 1)
        && !first.contains("deg");
    Some(if is_stop { format!("{function}-gradient(") } else { format!("{function}-gradient({first}, ") })
}

fn choice(words: &str, about: &str) -> Element<Button> {
    let about =
        text(about.to_owned()).color(MUTED).font_size(11.0).grow(1.0).width(0.0).text_align(TextAlign::End);
    button((text(words.to_owned()).max_width(percent(75.0)), about))
        .look(QUIET)
        .shrink(0.0)
        .text_overflow(TextOverflow::Ellipsis)
}

/// What builds the content of a property's card.
struct Content<'a> {
    node: NodeId,
    detail: &'a Detail,
    brush: Brush,
    values: Vec<Suggestion>,
}

impl Content<'_> {
    fn set_source(&self, source: &str) -> Command {
        Command::Change(self.node, ValueChange::SetSource(self.detail.name.clone(), source.into()))
    }

    fn takes_color(&self) -> bool {
        matches!(self.detail.kind, Some(ValueKind::Color | ValueKind::Brush))
    }

    fn of_kinds(&self, kinds: &[SuggestionKind]) -> Vec<&Suggestion> {
        self.values.iter().filter(|value| kinds.contains(&value.kind)).collect()
    }

    /// The buttons that choose between a flat colour and the shapes of a gradient, over the mixer.
    fn mixing(&self) -> Element<Panel> {
        let start = gradient_start(self.detail, &self.brush);
        let reshape =
            |start| Command::Change(self.node, ValueChange::Reshape(self.detail.name.clone(), start));
        let marked = |button: Element<Button>, is_chosen: bool| {
            if is_chosen { button.background(ACCENT.with_alpha(0.4)).autofocus(true) } else { button }
        };
        let shape = |(words, css): (&str, &'static str)| {
            let command = reshape(Some(css));
            let button = marked(soft_button(words), start.as_deref() == Some(css))
                .name(format!("Shape.{words}"))
                .padding((6.0, 0.0))
                .grow(1.0)
                .justify(Justify::Center);
            button
                .tooltip("A gradient. Click its bar to add a stop, and drag one off to remove it")
                .on_click(command)
        };
        let flat = marked(soft_button("Flat"), start.is_none())
            .name("Shape.Flat")
            .padding((6.0, 0.0))
            .on_click(reshape(None));
        let shapes = (self.detail.kind == Some(ValueKind::Brush))
            .then(|| row().gap(2.0).child(flat).extend(SHAPES.map(shape)));
        column().gap(10.0).children((shapes, mixer(self.node, self.detail, &self.brush, start)))
    }

    fn swatches(&self, kind: SuggestionKind, title: &'static str) -> Option<Element<Panel>> {
        let swatch = |value: &Suggestion| {
            let name = value.source.replacen("@Theme.", "Token.", 1).replacen('@', "Resource.", 1);
            let button =
                button(thumbnail(&value.source).size(20.0, 20.0)).look(QUIET).padding(2.0).name(name);
            button
                .tooltip(value.source.clone())
                .accessible_name(value.source.clone())
                .on_click(self.set_source(&value.source))
        };
        let all = self.of_kinds(&[kind]);
        let is_gradient = matches!(self.brush, Brush::Gradient(_));
        (!all.is_empty()).then(|| {
            column().gap(3.0).children((
                caption(if is_gradient { "Or in place of the whole gradient" } else { title }),
                row().wrap(true).gap(1.0).extend(all.into_iter().take(MOST_CHOICES).map(swatch)),
            ))
        })
    }

    fn listed(&self) -> Option<Element<Panel>> {
        use SuggestionKind::{Id, Markup, Resource, Timeline, Token, Word};
        let all = if self.takes_color() {
            self.of_kinds(&[Word])
        } else {
            self.of_kinds(&[Resource, Timeline, Id, Word, Markup, Token])
        };
        let row = |value: &Suggestion| {
            let about = if value.kind == Token { "" } else { &value.about };
            choice(&value.source, about)
                .name(format!("Choice.{}", value.source))
                .on_click(self.set_source(&value.source))
        };
        let list = scroller().padding(0.0).gap(0.0).max_height(7.5 * ROW_HEIGHT);
        (!all.is_empty()).then(|| column().child(list.extend(all.into_iter().take(MOST_CHOICES).map(row))))
    }

    fn assets(&self) -> Option<Element<Panel>> {
        use SuggestionKind::{Font, Material, Picture, Sheet};
        let all: Vec<_> = self.of_kinds(&[Picture, Material, Font, Sheet]).into_iter().cloned().collect();
        let (node, name, height) =
            (self.node, self.detail.name.clone(), if all.len() > 3 { 156.0 } else { 78.0 });
        let choose = move |asset: &Suggestion| {
            Command::Change(node, ValueChange::SetSource(name.clone(), asset.source.clone()))
        };
        (!all.is_empty()).then(|| {
            column().gap(3.0).children((
                caption("Assets"),
                tiles(all, |_, _| {}).name("Asset choices").padding(0.0).height(height).on_activate(choose),
            ))
        })
    }

    fn saving(&self) -> Option<Element<TextField>> {
        let (node, name) = (self.node, self.detail.name.clone());
        let can_be_kept =
            self.takes_color() || matches!(self.detail.kind, Some(ValueKind::Number | ValueKind::Vec2));
        let field = text_field("")
            .name("New resource")
            .accessible_name("New resource")
            .placeholder("Keep it as a resource named…")
            .width(WIDTH - 24.0);
        can_be_kept.then(|| {
            field.on_submit(move |resource: String| {
                Command::Change(node, ValueChange::SaveResource(name.clone(), resource.trim().into()))
            })
        })
    }

    fn binding(&self, paths: Vec<Suggestion>) -> Element<Panel> {
        let (node, detail) = (self.node, self.detail);
        let bind = {
            let property = detail.name.clone();
            move |expression: String, writes_back| {
                Command::Change(
                    node,
                    ValueChange::Bind { property: property.clone(), expression, writes_back },
                )
            }
        };
        let is_bound = detail.source == Source::Binding;
        let path = |path: &Suggestion| {
            let both_ways = button("↔")
                .look(QUIET)
                .name(format!("Both ways.{}", path.source))
                .tooltip("Bind it both ways, so that the player's changes are written back");
            let one_way =
                choice(&path.source, &path.about).name(format!("Data.{}", path.source)).grow(1.0).width(0.0);
            let can_write = ["value", "on", "selected", "text", "open", "zoom"]
                .contains(&detail.property.unwrap_or_default());
            row().shrink(0.0).children((
                one_way.on_click(bind(path.source.clone(), false)),
                can_write.then(|| both_ways.on_click(bind(path.source.clone(), true))),
            ))
        };
        let paths = scroller()
            .padding(0.0)
            .gap(0.0)
            .max_height(5.5 * ROW_HEIGHT)
            .extend(paths.iter().take(MOST_CHOICES).map(path));
        let written = detail.text.clone().filter(|_| is_bound).unwrap_or_default();
        let field = text_field(written)
            .name("Expression")
            .accessible_name("Expression")
            .placeholder("An expression, such as Health / 100")
            .width(WIDTH - 24.0);
        column().gap(4.0).children((
            caption("Bind to data"),
            field.on_submit(move |expression| bind(expression, false)),
            paths,
        ))
    }

    fn build(&self, paths: Option<Vec<Suggestion>>) -> Element<Panel> {
        let title = text(self.detail.name.clone()).font_weight(FontWeight::SEMIBOLD);
        let card = column().child(title);
        let binding = paths.map(|paths| (rule(Flow::Row), self.binding(paths)));
        if self.detail.lock.is_some() {
            return card.children(binding);
        }
        let colors = self.takes_color().then(|| {
            (
                self.mixing(),
                self.swatches(SuggestionKind::Resource, "Resources"),
                self.swatches(SuggestionKind::Token, "From the theme"),
            )
        });
        card.children((colors, self.assets(), self.listed(), self.saving(), binding))
    }
}

impl Picker {
    pub fn of_value(
        ui: &mut Ui,
        opener: WidgetId,
        editor: &Editor,
        stage: &Stage,
        selection: &Selection,
        name: &str,
    ) -> Option<Self> {
        let node = selection.primary()?;
        let (content, gradient_start) = content_for(editor, stage, selection, node, name)?;
        Some(Self {
            screen: open(ui, opener, content)?,
            subject: Some(Subject { node, name: name.into(), gradient_start }),
        })
    }

    /// The styles that a node could wear, and a field that makes a new one.
    pub fn of_styles(ui: &mut Ui, opener: WidgetId, editor: &Editor, node: NodeId) -> Option<Self> {
        let worn = &editor.node(node)?.styles;
        let style = |name: String| {
            choice(&name, "")
                .name(format!("Wear.{name}"))
                .on_click(Command::Change(node, ValueChange::Wear(name)))
        };
        let field = text_field("")
            .name("New style")
            .accessible_name("New style")
            .placeholder("Its name")
            .width(WIDTH - 24.0);
        let content = column().children((
            text("Styles").font_weight(FontWeight::SEMIBOLD),
            column().extend(editor.styles().into_iter().filter(|name| !worn.contains(name)).map(style)),
            caption("Make a new style of this node's look"),
            field.on_submit(move |name| Command::Change(node, ValueChange::ExtractStyle(name))),
        ));
        let screen = open(ui, opener, content)?;
        ui.edit(ui.find::<TextField>(screen, "New style").ok()?).ok()?.start_replacing();
        Some(Self { screen, subject: None })
    }

    /// Builds the card anew if its value has gone from a flat colour to a gradient, or to another shape of that.
    pub fn follow(
        &mut self,
        ui: &mut Ui,
        editor: &Editor,
        stage: &Stage,
        selection: &Selection,
    ) -> Result<()> {
        let Some(Subject { node, name, gradient_start: built }) = &mut self.subject else { return Ok(()) };
        let Some((content, start)) = content_for(editor, stage, selection, *node, name) else {
            return Ok(());
        };
        let mut card = ui.edit(ui.find::<Scroller>(self.screen, "Card")?)?;
        if std::mem::replace(built, start) != *built {
            card.clear().append(content.name("Content").gap(8.0).shrink(0.0))?;
        }
        Ok(())
    }
}

/// A property's card, and the start of the gradient that it mixes, if it does.
fn content_for(
    editor: &Editor,
    stage: &Stage,
    selection: &Selection,
    node: NodeId,
    name: &str,
) -> Option<(Element<Panel>, Option<String>)> {
    let detail = editor.details(selection.target(node)).into_iter().find(|detail| detail.name == name)?;
    let content = Content {
        node,
        detail: &detail,
        brush: live_brush(stage, node, &detail),
        values: editor.suggest_values(&detail),
    };
    // A key takes a value, and no binding.
    let paths = selection.playhead.is_none().then(|| editor.suggest_data(node, &stage.samples()));
    Some((content.build(paths), gradient_start(&detail, &content.brush)))
}
