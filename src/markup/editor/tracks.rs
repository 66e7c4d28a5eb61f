//! The tracks and keys of a file's timelines.

use super::{Detail, Editor, NodeId, Source, lines::NewLine, literal, refusal::refuse};
use crate::{
    error::Result,
    markup::{
        dream,
        registry::{pascal_case, timeline_name},
        syntax::{Document, Snippet, ast},
    },
    name,
};

/// Times are written to the millisecond, so two that are nearer are the same.
const SAME_TIME: f64 = 0.0005;

/// A key as it is written.
#[derive(Clone)]
pub struct WrittenKey {
    pub seconds: f64,
    pub value: String,
    pub ease: Option<String>,
}

impl WrittenKey {
    pub fn is_at(&self, seconds: f32) -> bool {
        (self.seconds - f64::from(seconds)).abs() < SAME_TIME
    }
}

pub fn timeline_named<'a>(editor: &'a Editor, name: &str) -> Result<&'a ast::Timeline> {
    let own = editor.document()?.file.timelines.iter().filter(|timeline| !timeline.is_external);
    match name::find(own, name, |timeline| &timeline.name.text) {
        Some(timeline) => Ok(timeline),
        None => refuse(format!("the file has no timeline `{name}`")),
    }
}

/// The first node that plays a timeline, or else the root. The tracks that name no widget are that node's.
pub fn host_of(editor: &Editor, timeline: &str) -> Option<NodeId> {
    let plays_it = |node: &&super::Node| {
        let settings = editor.facts(node).into_iter().flat_map(|facts| &facts.settings);
        let mut played = settings
            .filter(|setting| timeline_name(&setting.name))
            .filter_map(|setting| setting.expr.constant()?.as_str());
        played.any(|played| name::same(played, timeline))
    };
    editor.nodes().iter().find(plays_it).or(editor.nodes().first()).map(|node| node.id)
}

/// The node and the property that a track animates. A widget inside an instance has no node.
pub fn subject_of<'t>(
    editor: &Editor,
    host: Option<NodeId>,
    track: &'t ast::Track,
) -> (Option<NodeId>, &'t str) {
    let target = &*track.target.text;
    match target.split_once('.').filter(|_| !dream::is_property(target)) {
        Some((way, property)) => {
            let nodes: Option<Vec<_>> = way.split('/').map(|id| editor.find(id).ok()).collect();
            (nodes.and_then(|nodes| nodes.last().copied()), property)
        }
        None => (host, target),
    }
}

/// The index of the track that animates a node's property.
fn track_of(editor: &Editor, timeline: &ast::Timeline, node: NodeId, property: &str) -> Option<usize> {
    let host = host_of(editor, &timeline.name.text);
    timeline.tracks.iter().rposition(|track| {
        let (subject, animated) = subject_of(editor, host, track);
        subject == Some(node) && name::same(animated, property)
    })
}

pub fn written_keys(document: &Document, track: &ast::Track) -> Vec<WrittenKey> {
    let written = |key: &ast::Key| WrittenKey {
        seconds: key.seconds,
        value: document.source(key.value.span).into(),
        ease: key.ease.as_ref().map(|ease| ease.text.to_string()),
    };
    track.keys.iter().map(written).collect()
}

/// The properties that can be animated, each with its key at a time.
pub fn keyed_details(
    editor: &Editor,
    mut all: Vec<Detail>,
    node: NodeId,
    timeline: &str,
    seconds: f32,
) -> Vec<Detail> {
    let (Ok(timeline), Ok(document)) = (timeline_named(editor, timeline), editor.document()) else {
        return Vec::new();
    };
    all.retain(|detail| detail.property.is_some());
    let host = host_of(editor, &timeline.name.text);
    for track in &timeline.tracks {
        let (subject, property) = subject_of(editor, host, track);
        let Some(detail) =
            all.iter_mut().find(|detail| subject == Some(node) && name::same(&detail.name, property))
        else {
            continue;
        };
        let key = track.keys.iter().find(|key| (key.seconds - f64::from(seconds)).abs() < SAME_TIME);
        detail.source = if key.is_some() { Source::Node } else { Source::Timeline };
        detail.text = key.map(|key| literal::to_typed(detail.kind, &key.value, document));
    }
    all
}

/// Changes the keys of one track, and rewrites its line. A track with no keys left is removed.
pub fn change_keys(
    editor: &mut Editor,
    timeline: &str,
    track: usize,
    change: impl FnOnce(&mut Vec<WrittenKey>) -> Result<()>,
) -> Result<()> {
    editor.check_writable()?;
    let Some(track) = timeline_named(editor, timeline)?.tracks.get(track) else {
        return refuse("the track is no longer in the timeline");
    };
    let (mut keys, mut patch) = (written_keys(editor.document()?, track), editor.patch()?);
    change(&mut keys)?;
    keys.sort_by(|one, other| one.seconds.total_cmp(&other.seconds));
    let span = track.keys[0].span.to(track.keys[track.keys.len() - 1].span);
    if keys.is_empty() {
        patch.remove(track.target.span.to(span));
    } else {
        patch.replace(span, text_of(&keys));
    }
    editor.commit([editor.change(patch)?]).map(drop)
}

/// Gives some properties of a node a key at one time. A node that needs an id for that gets one.
pub fn set_keys(
    editor: &mut Editor,
    timeline: &str,
    mut node: NodeId,
    seconds: f32,
    values: &[NewLine],
) -> Result<()> {
    check_time(seconds)?;
    for NewLine { name: property, value, .. } in values {
        let new = WrittenKey { seconds: seconds.into(), value: value.clone(), ease: None };
        if let Some(track) = track_of(editor, timeline_named(editor, timeline)?, node, property) {
            change_keys(editor, timeline, track, |keys| {
                match keys.iter_mut().find(|key| key.is_at(seconds)) {
                    Some(key) => key.value = new.value,
                    None => keys.push(new),
                }
                Ok(())
            })?;
            continue;
        }
        let mut target = property.clone();
        if host_of(editor, timeline) != Some(node) {
            let subject = editor.editable(node)?;
            let id = subject
                .name
                .clone()
                .unwrap_or_else(|| editor.free_id(&pascal_case(&subject.kind), 1, &mut Default::default()));
            if subject.name.is_none() {
                node = editor.rename(node, &id)?;
            }
            target = format!("{id}.{property}");
        }
        let (extent, mut patch) = (timeline_named(editor, timeline)?.extent, editor.patch()?);
        patch.append(extent, &Snippet::new(format!("{target}: {}", text_of(&[new]))));
        editor.commit([editor.change(patch)?])?;
    }
    Ok(())
}

pub fn remove_key(
    editor: &mut Editor,
    timeline: &str,
    node: NodeId,
    property: &str,
    seconds: f32,
) -> Result<()> {
    let Some(track) = track_of(editor, timeline_named(editor, timeline)?, node, property) else {
        return Ok(());
    };
    change_keys(editor, timeline, track, |keys| {
        keys.retain(|key| !key.is_at(seconds));
        Ok(())
    })
}

pub fn check_time(seconds: f32) -> Result<()> {
    if seconds.is_finite() && seconds >= 0.0 {
        Ok(())
    } else {
        refuse("a time is a number of seconds from 0 up")
    }
}

fn text_of(keys: &[WrittenKey]) -> String {
    let text = |WrittenKey { seconds, value, ease }: &WrittenKey| {
        let ease = ease.as_ref().map(|ease| format!(" ease {ease}")).unwrap_or_default();
        format!("{} = {value}{ease}", literal::number(*seconds as f32))
    };
    keys.iter().map(text).collect::<Vec<_>>().join(", ")
}
