//! `timeline` blocks.

use super::{
    Setting, Site, Thing,
    assign::{Checked, Target, style_property},
    class::Builder,
    values::Context,
};
use crate::{
    class::convert,
    diagnostic::{Code, suggestion},
    markup::{
        dream,
        registry::built_in,
        syntax::ast::{self, Form, Value, Word},
    },
    name::Name,
    style::{Ease, PropertyValue, ValueKind},
    tree::{ClassEvent, Keyframes, Looping, Timeline},
};

const LOOPINGS: [(&str, Looping); 3] =
    [("Once", Looping::Once), ("Loop", Looping::Loop), ("PingPong", Looping::PingPong)];

impl Builder<'_, '_> {
    pub fn timeline_named(&mut self, site: &Site, name: &str) -> Option<Name> {
        let known = &self.interface.timelines;
        known.iter().find(|it| it.is(name)).cloned().or_else(|| {
            let help = || suggestion(name, known.iter().map(Name::as_str));
            self.compiler.report.error_with(
                site,
                Code::UnknownName,
                format!("there is no timeline `{name}`"),
                help,
            )
        })
    }

    pub fn timeline(&mut self, written: &ast::Timeline) {
        let (name, mut timeline) = (Name::from(&*written.name.text), Timeline::new());
        if self.plan.timelines.iter().any(|it| it.0 == name) {
            self.repeated(&written.name);
        }
        for (setting, value) in &written.settings {
            timeline = self.timeline_setting(timeline.clone(), setting, value).unwrap_or(timeline);
        }
        timeline = written.tracks.iter().filter_map(|it| self.track(it)).fold(timeline, Timeline::track);
        for (seconds, event) in &written.cues {
            self.interface.handlers.entry((*event.text).into()).or_default();
            timeline = timeline.cue(*seconds as f32, ClassEvent::Cued((*event.text).into()));
        }
        self.plan.timelines.extend((!written.is_external).then_some((name, timeline)));
    }

    fn timeline_setting(&mut self, timeline: Timeline, name: &Word, value: &Value) -> Option<Timeline> {
        let site = Site::new(&self.source, value.span);
        match (name.key().as_str(), &value.form) {
            ("duration", Form::Number(seconds)) => Some(timeline.duration(*seconds as f32)),
            ("duration", _) => self.compiler.report.error(
                &site,
                Code::WrongValue,
                "`duration` takes a number of seconds".into(),
            ),
            ("loop", Form::Name(word))
                if let Some(it) = LOOPINGS.iter().find(|it| it.0.eq_ignore_ascii_case(word)) =>
            {
                Some(timeline.looping(it.1))
            }
            ("loop", _) => self.compiler.report.error(
                &site,
                Code::WrongValue,
                "`loop` takes one of Once, Loop, PingPong".into(),
            ),
            _ => self.compiler.report.error_with(
                &self.site(name),
                Code::UnknownProperty,
                format!("a timeline has no setting `{}`", name.text),
                || Some("it has `duration` and `loop`; a track is written `Opacity: 0 = 0, 0.2 = 1`".into()),
            ),
        }
    }

    fn track(&mut self, track: &ast::Track) -> Option<Keyframes> {
        let (site, written) = (self.site(&track.target), &*track.target.text);
        let (thing, widget, property) = match written.split_once('.').filter(|_| !dream::is_property(written))
        {
            Some((way, property)) => {
                let (thing, path) = self.widget_along(&site, way)?;
                (thing, Some(path), property)
            }
            None => (
                Thing::Widget(self.interface.root.clone().unwrap_or_else(|| built_in("Column"))),
                None,
                written,
            ),
        };
        let mut keyframes = None;
        for ast::Key { seconds, value, ease } in &track.keys {
            let expr = self.lower(&site, value, Context::Literal)?;
            let setting =
                dream::animated(Setting::derived(property, expr, &site), &thing, &mut self.compiler.report)?;
            let own = thing.kind().and_then(|it| it.property(&setting.name)).map(|it| it.info);
            let info = own
                .or(style_property(&setting.name).map(|it| it.1))
                .or_else(|| self.unknown_property(&thing, &setting))?;
            let setting = Setting { site: site.at(value.span), ..setting };
            let Checked::Known(value) = self.checked(
                &Target { part: 0, thing: &thing, id: None, is_root: false },
                &setting,
                info.kind,
            )?
            else {
                return self.compiler.report.error(
                    &setting.site,
                    Code::WrongValue,
                    "a key takes a value that is known when the file is read".into(),
                );
            };
            let ease = ease.as_ref().map_or(Some(Ease::Linear), |it| self.ease(it))?;
            let start = || {
                widget.clone().map_or_else(|| Keyframes::new(info.name), |it| Keyframes::of(it, info.name))
            };
            keyframes = Some(keyframes.unwrap_or_else(start).eased_key(*seconds as f32, value, ease));
        }
        keyframes
    }

    /// Ids are unique in a file, so only instances count along a way such as `Card/Body/Title`.
    fn widget_along(&mut self, site: &Site, way: &str) -> Option<(Thing, String)> {
        let (mut within, mut found) = (String::new(), None);
        for id in way.split('/') {
            let is_inside = |(thing, _): &&(Thing, String)| {
                thing.interface().is_some_and(|it| it.named.contains_key(&id.to_lowercase()))
            };
            if let Some((_, path)) = found.as_ref().filter(is_inside) {
                within = format!("{path}.");
            }
            found = Some(self.named(site, &format!("{within}{id}"))?);
        }
        found
    }

    fn ease(&mut self, word: &Word) -> Option<Ease> {
        convert(&(*word.text).into(), Ease::KIND, self.compiler.registry)
            .ok()
            .and_then(Ease::from_value)
            .or_else(|| {
                let help = || {
                    if let ValueKind::Word(known) = Ease::KIND { suggestion(&word.text, known) } else { None }
                };
                self.compiler.report.error_with(
                    &self.site(word),
                    Code::UnknownName,
                    format!("there is no ease `{}`", word.text),
                    help,
                )
            })
    }
}
