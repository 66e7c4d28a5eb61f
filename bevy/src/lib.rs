#![doc = include_str!("../../docs/bevy.md")]

#[cfg(not(any(target_os = "android", target_os = "ios", target_family = "wasm")))]
mod clipboard;
mod files;
mod input;
mod messages;
mod render;
mod window;
mod world;

use bevy::{camera::CameraUpdateSystems, prelude::*};
pub use proscenium;
use proscenium::Ui;

pub use crate::{
    files::UiFiles,
    input::pad_id,
    messages::{AddUiMessage, UiMessage},
    world::{LineOfSight, PlayerCamera, ToUi, entity_of},
};

/// The game's one [`Ui`], as a system's parameter. It is a non-send resource, since a `Ui` cannot be shared between threads.
pub type UiMut<'w> = NonSendMut<'w, Ui>;

/// Gives an app a [`Ui`] in its primary window. Add it after `DefaultPlugins`.
#[derive(Default)]
pub struct ProsceniumPlugin;

/// What the plug-in does in each frame, for ordering a game's systems against.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UiSystems {
    /// In `PreUpdate`: the UI takes the pads' input, and its time passes.
    Update,
    /// In `PreUpdate`, after that: its messages become Bevy's.
    Messages,
    /// In `PostUpdate`, once transforms and cameras are final: it follows the world.
    World,
    /// In `PostUpdate`, after that: its picture and its cursor are taken. A later edit shows in the next frame.
    Output,
}

impl Plugin for ProsceniumPlugin {
    fn build(&self, app: &mut App) {
        app.insert_non_send(Ui::new())
            .configure_sets(PreUpdate, (UiSystems::Update, UiSystems::Messages).chain())
            .configure_sets(
                PostUpdate,
                (UiSystems::World, UiSystems::Output)
                    .chain()
                    .after(TransformSystems::Propagate)
                    .after(CameraUpdateSystems),
            )
            .add_ui_message::<proscenium::Notice>()
            .add_systems(PreUpdate, pass_time.in_set(UiSystems::Update))
            .add_plugins((input::plugin, window::plugin, world::plugin, files::plugin, render::plugin));
        #[cfg(not(any(target_os = "android", target_os = "ios", target_family = "wasm")))]
        app.world_mut().non_send_mut::<Ui>().set_clipboard(clipboard::SystemClipboard::default());
    }
}

/// Menus run in real time, also while the game's own is paused.
fn pass_time(mut ui: UiMut, time: Res<Time<Real>>) {
    ui.update(time.delta());
}
