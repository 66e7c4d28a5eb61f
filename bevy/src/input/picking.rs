//! Keeps Bevy's picking from hovering what lies under the UI. Presses that the UI consumes never reach it.

use bevy::{
    picking::{
        PickingSystems,
        backend::{HitData, PointerHits},
        pointer::PointerId,
    },
    prelude::*,
};

use super::translator::{Translator, blocks_mouse};
use crate::{UiMut, UiSystems};

pub(super) fn plugin(app: &mut App) {
    // To picking, the whole UI is this entity.
    let cover = app.world_mut().spawn(Name::new("Proscenium")).id();
    let cover_scene =
        move |mut ui: UiMut, translator: Res<Translator>, mut hits: MessageWriter<PointerHits>| {
            if translator.is_mouse_over_ui || blocks_mouse(&mut ui) {
                hits.write(PointerHits::new(
                    PointerId::Mouse,
                    vec![(cover, HitData::new(cover, 0.0, None, None))],
                    f32::MAX,
                ));
            }
        };
    app.add_message::<PointerHits>()
        .add_systems(PreUpdate, cover_scene.in_set(PickingSystems::Backend).after(UiSystems::Update));
}
