//! The animation pass: moves each running tween on.

use std::time::Duration;

use crate::{
    style::{Length, Value},
    tree::{Running, Signal, Tree, WidgetId},
};

/// Returns the tweens that ended, for their messages to be sent.
pub(crate) fn run(tree: &mut Tree, dt: Duration) -> Vec<(WidgetId, Signal)> {
    if tree.tweens.is_empty() {
        return Vec::new();
    }
    // A tween starts from the value that the widget has with all edits so far.
    tree.restyle();
    let mut tweens = std::mem::take(&mut tree.tweens);
    let starting: Vec<_> =
        tweens.values().filter(|running| running.elapsed == 0.0).map(|running| running.widget).collect();
    let ended = tweens.extract_if(.., |_, running| advance(tree, running, dt).is_none());
    let ended: Vec<_> = ended.map(|(_, running)| (running.widget, running.tween.on_finish)).collect();
    tree.tweens = tweens;
    for widget in starting.into_iter().chain(ended.iter().map(|(widget, _)| *widget)) {
        tree.note_motion(widget);
    }
    ended
}

/// `None` when it has ended, or its widget is gone.
fn advance(tree: &mut Tree, running: &mut Running, dt: Duration) -> Option<()> {
    let Running { widget, property, tween, elapsed } = running;
    let view = tree.get(*widget)?;
    *elapsed += dt.as_secs_f32();
    if *elapsed < tween.delay {
        return Some(());
    }
    let from = match (&tween.from, view.property(property.name)?, property.name) {
        (Some(from), ..) => from.clone(),
        (None, Value::Length(Length::Auto), "width") => Length::Units(view.size().x).into(),
        (None, Value::Length(Length::Auto), "height") => Length::Units(view.size().y).into(),
        (None, present, _) => present,
    };
    let from = tween.from.insert(from);
    // Frame times seldom add up to a round number.
    let finished = *elapsed + 1e-4 >= tween.delay + tween.seconds;
    let value = match finished {
        true => Some(tween.to.clone()),
        false => from.mix(&tween.to, tween.ease.at((*elapsed - tween.delay) / tween.seconds)),
    };
    if let Some(value) = value {
        tree.edit(*widget).ok()?.set_property(property.name, value).ok()?;
    }
    (!finished).then_some(())
}
