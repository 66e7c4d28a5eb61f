//! The loading screen, and the thread that works behind it.

use std::sync::mpsc::{Receiver, channel};

use futures_channel::oneshot;
use proscenium::{Loading, prelude::*};

use super::{
    music,
    ruins::nearest_place,
    saves::{Save, SaveSlot},
    screens::Screens,
};

/// What the thread tells the game.
enum Report {
    /// The share of its work that is done.
    Progress(f32),
    Tune(Vec<f32>),
}

pub struct Loader {
    pub slot: SaveSlot,
    /// `None` for a new game.
    pub save: Option<Save>,
    pub screen: ScreenId,
    /// The level's music, once it has been made.
    pub tune: Option<Vec<f32>>,
    reports: Receiver<Report>,
}

impl Loader {
    /// Input is suspended until the thread is done. Then `ui/ready.dui` opens, and sends `Command::Enter`.
    pub fn start(ui: &mut Ui, screens: &Screens, slot: SaveSlot, save: Option<Save>) -> Self {
        let position = save.as_ref().map(|save| save.progress.position.into()).unwrap_or_default();
        let mut player = ui.player(PlayerId::ONE);
        let curtain = screens.loading.instance().with_data("Place", tr(nearest_place(position)));
        let screen = player.open(Layer::MENU, curtain);
        // So that the first opening of these is no hitch.
        player.warm_up(&screens.pause);
        player.warm_up(&screens.map);

        let ((reporter, reports), (finish, finished)) = (channel(), oneshot::channel());
        let mut tune = music::silence(music::TUNE_SECONDS);
        // A send fails only if the player has left, and then nobody waits for it.
        run_in_background(move || {
            music::compose(&mut tune, |share| _ = reporter.send(Report::Progress(share)));
            _ = finish.send(());
            _ = reporter.send(Report::Tune(tune));
        });
        let ready = screens.ready.clone();
        player.open_async(
            Layer::MODAL,
            Loading::new(async move { finished.await.ok().map(|()| ready.instance()) }),
        );
        Self { slot, save, screen, tune: None, reports }
    }

    pub fn update(&mut self, ui: &mut Ui) -> proscenium::Result<()> {
        for report in self.reports.try_iter() {
            match report {
                Report::Progress(share) => _ = ui.edit(self.screen)?.set_data("Progress", share)?,
                Report::Tune(tune) => self.tune = Some(tune),
            }
        }
        Ok(())
    }
}

/// A page in a browser has no other thread, so there the work is done at once.
fn run_in_background(work: impl FnOnce() + Send + 'static) {
    if cfg!(target_family = "wasm") {
        work();
    } else {
        std::thread::spawn(work);
    }
}
