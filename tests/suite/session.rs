//! What a game on `run` can ask for, as a session shows it with no window.

use proscenium::{Game, GameCx, PadId, Result, Rumble, WindowMode, prelude::*, testing::Session};

#[derive(Clone, Copy)]
enum Choice {
    Fullscreen,
    Shake,
    Quit,
}

#[derive(Default)]
struct Options {
    saves: u32,
    saved_mode: WindowMode,
}

impl Game for Options {
    fn update(&mut self, ui: &mut Ui, cx: &mut GameCx) -> Result<()> {
        for choice in ui.drain() {
            match choice {
                Choice::Fullscreen => cx.set_video(cx.video().mode(WindowMode::Fullscreen)),
                Choice::Shake => cx.rumble(PadId(0), Rumble::new(2.0, f32::NAN, 0.25)),
                Choice::Quit => cx.exit(),
            }
        }
        Ok(())
    }

    fn exiting(&mut self, _: &mut Ui, cx: &mut GameCx) -> Result<()> {
        self.saves += 1;
        self.saved_mode = cx.video().mode;
        Ok(())
    }
}

fn session() -> Session<Options> {
    let mut session = Session::new(Options::default(), Ui::new());
    let choices = [("Fullscreen", Choice::Fullscreen), ("Shake", Choice::Shake), ("Quit", Choice::Quit)];
    session.open(Layer::MENU, column().children(choices.map(|(name, choice)| button(name).on_click(choice))));
    session
}

fn choose(session: &mut Session<Options>, name: &str) {
    session.click(name);
    session.frame();
}

#[test]
fn the_game_gets_one_last_call_on_each_way_out() {
    let ways: [fn(&mut Session<Options>); 3] =
        [Session::close_window, Session::quit, |it| choose(it, "Quit")];
    for leave in ways {
        let mut session = session();
        leave(&mut session);
        assert_eq!((session.game.saves, session.has_exited()), (1, true));
        session.close_window();
        assert_eq!(session.game.saves, 1);
    }
}

#[test]
fn a_video_setting_lasts_and_a_rumble_is_kept_within_bounds() {
    let mut session = session();
    choose(&mut session, "Fullscreen");
    choose(&mut session, "Shake");
    assert_eq!(session.video().mode, WindowMode::Fullscreen);
    let [(_, rumble)] = session.rumbles() else { panic!("{:?}", session.rumbles()) };
    assert_eq!((rumble.strong, rumble.weak, rumble.duration.as_millis()), (1.0, 0.0, 250));
    session.close_window();
    assert_eq!(session.game.saved_mode, WindowMode::Fullscreen);
}
