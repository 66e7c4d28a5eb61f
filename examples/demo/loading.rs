//! The loading screen, and the future that runs behind it.

use std::{
    future::poll_fn,
    sync::mpsc::{Receiver, Sender, channel},
    task::Poll,
};

use proscenium::{Loading, Result, prelude::*};

use super::{
    ruins::nearest_place,
    saves::{Save, SaveSlot},
    screens::Screens,
};

const STEPS: u16 = 45;

/// Stands in for a game's asset loader. This level has nothing to wait for, so each step only lets a frame pass.
async fn load_assets(progress: Sender<f32>) {
    for step in 1..=STEPS {
        let mut has_waited = false;
        poll_fn(|task| {
            task.waker().wake_by_ref();
            if std::mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending }
        })
        .await;
        _ = progress.send(f32::from(step) / f32::from(STEPS));
    }
}

pub struct Loader {
    pub slot: SaveSlot,
    /// `None` for a new game.
    pub save: Option<Save>,
    pub screen: ScreenId,
    progress: Receiver<f32>,
}

impl Loader {
    /// Input is suspended until the future ends. Then `ui/ready.dui` opens, and sends `Command::Enter`.
    pub fn start(ui: &mut Ui, screens: &Screens, slot: SaveSlot, save: Option<Save>) -> Self {
        let place =
            nearest_place(save.as_ref().map_or_else(Default::default, |it| it.progress.position.into()));
        let mut player = ui.player(PlayerId::ONE);
        let screen = player.open(Layer::MENU, screens.loading.instance().with_data("Place", tr(place)));
        // So that the first opening of these is no hitch.
        player.warm_up(&screens.pause);
        player.warm_up(&screens.map);

        let ((sender, progress), ready) = (channel(), screens.ready.clone());
        let loading = Loading::new(async move {
            load_assets(sender).await;
            Some(ready.instance())
        });
        player.open_async(Layer::MODAL, loading);
        Self { slot, save, screen, progress }
    }

    pub fn update(&self, ui: &mut Ui) -> Result<()> {
        if let Some(progress) = self.progress.try_iter().last() {
            ui.edit(self.screen)?.set_data("Progress", progress)?;
        }
        Ok(())
    }
}
