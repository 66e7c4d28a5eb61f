//! `timeline` blocks.

use super::{
    assign::Checked,
    compiler::{Compiler, Target},
    names::style_property,
};
use crate::{
    class::convert,
    diagnostic::{Code, suggestion},
    markup::{
        ir::{self, FoundWidget, Setting, Site},
        registry::{ResolvedType, built_in},
        syntax::ast::{Form, Value, Word},
    },
    name::{self, Name},
    style::{Ease, PropertyValue, ValueKind},
    tree::{ClassEvent, Keyframes, Looping, Timeline},
};

const LOOPINGS: [(&str, Looping); 3] =
    [("Once", Looping::Once), ("Loop", Looping::Loop), ("PingPong", Looping::PingPong)];

impl Compiler<'_> {
    pub fn timeline_named(&mut self, site: &Site, name: &str) -> Option<Name> {
        let known = &self.interface.timelines;
        known.iter().find(|it| it.is(name)).cloned().or_else(|| {
            let help = || suggestion(name, known.iter().map(Name::as_str));
            self.report.error_with(site, Code::UnknownName, format!("there is no timeline `{name}`"), help)
        })
    }

    pub fn timeline(&mut self, ir::Timeline { syntax: written, tracks }: ir::Timeline) {
        let (name, mut timeline) = (Name::from(&*written.name.text), Timeline::new());
        if self.plan.timelines.iter().any(|it| it.0 == name) {
            self.report.repeated(self.source, &written.name);
        }
        for (setting, value) in &written.settings {
            timeline = self.timeline_setting(timeline.clone(), setting, value).unwrap_or(timeline);
        }
        timeline = tracks.into_iter().filter_map(|it| self.track(it)).fold(timeline, Timeline::track);
        for (seconds, event) in &written.cues {
            self.interface.handlers.entry((*event.text).into()).or_default();
            timeline = timeline.cue(*seconds as f32, ClassEvent::Cued((*event.text).into()));
        }
        if !written.is_external {
            self.plan.timelines.push((name, timeline));
        }
    }

    fn timeline_setting(&mut self, timeline: Timeline, name: &Word, value: &Value) -> Option<Timeline> {
        let site = Site::new(self.source, value.span);
        match (name.key().as_str(), &value.form) {
            ("duration", Form::Number(seconds)) => Some(timeline.duration(*seconds as f32)),
            ("duration", _) => {
                self.report.error(&site, Code::WrongValue, "`duration` takes a number of seconds".into())
            }
            ("loop", Form::Name(word))
                if let Some(it) = LOOPINGS.iter().find(|it| name::same(it.0, word)) =>
            {
                Some(timeline.looping(it.1))
            }
            ("loop", _) => {
                self.report.error(&site, Code::WrongValue, "`loop` takes one of Once, Loop, PingPong".into())
            }
            _ => self.report.error_with(
                &self.site(name),
                Code::UnknownProperty,
                format!("a timeline has no setting `{}`", name.text),
                || Some("it has `duration` and `loop`; a track is written `Opacity: 0 = 0, 0.2 = 1`".into()),
            ),
        }
    }

    /// `None` for a track that is faulty or has no keys.
    fn track(&mut self, track: ir::Track) -> Option<Keyframes> {
        let (node_type, path) = match track.way {
            Some(way) => {
                self.widget_along(&track.site, way).map(|found| (found.node_type, Some(found.path)))?
            }
            None => (
                ResolvedType::Widget(self.interface.root.clone().unwrap_or_else(|| built_in("Column"))),
                None,
            ),
        };
        let target = Target::unnamed(0, &node_type);
        let mut keyframes = None;
        for ir::Key { syntax, setting } in track.keys {
            let own =
                node_type.kind().and_then(|kind| kind.property(&setting.name)).map(|property| property.info);
            let info = own
                .or(style_property(&setting.name).map(|(_, info)| *info))
                .or_else(|| self.unknown_property(&target, &setting))?;
            let setting = Setting { site: track.site.at(syntax.value.span), ..setting };
            let Checked::Known(value) = self.checked(&target, &setting, info.kind)? else {
                let message = "a key takes a value that is known when the file is read".into();
                return self.report.error(&setting.site, Code::WrongValue, message);
            };
            let ease = syntax.ease.as_ref().map_or(Some(Ease::Linear), |word| self.ease(word))?;
            let earlier = keyframes.unwrap_or_else(|| match &path {
                Some(path) => Keyframes::of(path, info.name),
                None => Keyframes::new(info.name),
            });
            keyframes = Some(earlier.eased_key(syntax.seconds as f32, value, ease));
        }
        keyframes
    }

    /// The widget at the end of a way such as `Card/Body/Title`. Ids are unique in a file, so only instances count on it.
    fn widget_along(&mut self, site: &Site, way: &str) -> Option<FoundWidget> {
        let (mut within, mut found) = (String::new(), None::<FoundWidget>);
        for id in way.split('/') {
            if let Some(outer) = &found
                && let Some(class) = outer.node_type.interface()
                && (name::look_up(&class.named, id).is_some()
                    || name::look_up(&self.interface.named, id).is_none())
            {
                within = format!("{}.", outer.path);
            }
            found = Some(self.named(site, &format!("{within}{id}"))?);
        }
        found
    }

    fn ease(&mut self, word: &Word) -> Option<Ease> {
        convert(&(*word.text).into(), Ease::KIND, self.registry).ok().and_then(Ease::from_value).or_else(
            || {
                let help = || {
                    if let ValueKind::Word(known) = Ease::KIND { suggestion(&word.text, known) } else { None }
                };
                self.report.error_with(
                    &self.site(word),
                    Code::UnknownName,
                    format!("there is no ease `{}`", word.text),
                    help,
                )
            },
        )
    }
}
