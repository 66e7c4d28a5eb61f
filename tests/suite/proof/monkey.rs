use std::time::Duration;

use proscenium::{
    Code, MouseButton,
    prelude::*,
    testing::{Harness, Monkey, Playable, Script, Step},
};

use crate::{
    common::*,
    generated::{Generator, Mix, check_rows},
};

/// It goes wrong if the player buys while the toggle is on.
struct Shop(Harness);

fn shop() -> Shop {
    let mut game = Harness::new(640, 360);
    let form = column().children((
        toggle(false).name("Gift"),
        item("Buy"),
        text_field("").name("Note"),
        slider(0.0..=9.0, 0.0),
    ));
    game.open(Layer::MENU, Screen::new(form).closes_on_cancel(false));
    Shop(game)
}

impl Playable for Shop {
    fn harness(&mut self) -> &mut Harness {
        &mut self.0
    }

    fn check(&mut self) -> Result<(), String> {
        assert!(
            self.0.clicks().is_empty() || self.0.widget("Gift").property("on") == Some(false.into()),
            "no paper"
        );
        Ok(())
    }
}

/// A generated menu, which the game changes now and then.
struct Generated {
    game: Harness,
    root: WidgetId,
}

impl Generated {
    fn new(seed: u64) -> Self {
        let (mut game, tree) = (Harness::new(640, 360), Generator::new(seed, Mix::Everything).screen());
        game.open(Layer::MENU, Screen::new(tree).closes_on_cancel(false));
        Self { root: game.widget("Root").id(), game }
    }
}

impl Playable for Generated {
    fn harness(&mut self) -> &mut Harness {
        &mut self.game
    }

    fn act(&mut self, seed: u64) {
        Generator::new(seed, Mix::Everything).change(&mut self.game, self.root);
        self.game.settle();
    }

    fn check(&mut self) -> Result<(), String> {
        match self.game.ui.drain_diagnostics().find(|it| it.code == Code::NotSettled) {
            Some(diagnostic) => Err(diagnostic.message),
            None => check_rows(self.game.ui.get(self.root).unwrap()),
        }
    }
}

#[test]
fn a_monkey_breaks_no_generated_screen() {
    for seed in 0..seeds(6) {
        Monkey::new(seed).run(1500, || Generated::new(seed)).unwrap();
    }
}

#[test]
fn a_failure_shrinks_to_a_short_script_that_replays() {
    let failure = Monkey::new(1).run(5000, shop).unwrap_err();
    assert!(failure.cause == "it panicked: no paper" && failure.script.steps.len() <= 8, "{failure}");
    let pasted = failure.script.to_string().parse().unwrap();
    assert_eq!(Monkey::replay(&pasted, &mut shop()), Err(failure.cause.clone()));
    assert_eq!(Monkey::new(1).run(5000, shop), Err(failure));
}

#[test]
fn a_recording_replays_to_the_same_state_through_a_file() {
    let ([mut first, mut second], mut monkey) = ([shop().0, shop().0], Monkey::new(2));
    first.ui.start_recording();
    (0..1500).for_each(|_| monkey.step(&mut first).1.unwrap());
    let (script, folder) = (first.ui.stop_recording(), tempfile::tempdir().unwrap());
    let file = folder.path().join("recording");
    script.save(&file).unwrap();
    assert_eq!(Script::open(&file).unwrap(), script);

    second.play(&script).unwrap();
    let [first, second] = [first, second].map(|mut it| {
        it.settle();
        (it.clicks(), it.ui.inspect_widgets(it.ui.visible_screens().next().unwrap()).collect::<Vec<_>>())
    });
    assert!(!first.0.is_empty(), "the monkey bought nothing");
    assert_eq!(first, second);
}

#[test]
fn a_script_reads_as_people_write_it_and_names_the_line_that_is_wrong() {
    let steps =
        [Step::Perform(Action::DOWN), Step::Type("a;\"".into()), Step::Wait(Duration::from_millis(500))];
    for end in ["\n", "\r\n", "\r"] {
        let text = ["# a note", "  DOWN ;type  \"a;\\\"\"\t", "", "Wait .5;"].join(end);
        assert_eq!(text.parse::<Script>().unwrap().steps, steps);
    }
    for (text, complaint) in [
        ("up\ndance", "line 2: in `dance`"),
        ("wait 1e9", "up to 3600"),
        ("move 1 NaN", "two numbers"),
        ("press Nope", "a key or button"),
        ("up up", "nothing more"),
    ] {
        let error = text.parse::<Script>().unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
    assert!(shop().play(&"focus Nobody".parse().unwrap()).unwrap_err().to_string().contains("Nobody"));
}

#[test]
fn a_mouse_button_whose_release_was_lost_is_taken_from_the_game() {
    let mut game = Harness::new(640, 360);
    game.open(Layer::GAME, stack().child(item("Hud").anchor(Anchor::TOP_LEFT)));
    game.play(&"pointer 400 300; press Mouse.Left; pointer 20 20; press Mouse.Left".parse().unwrap())
        .unwrap();
    assert_eq!(game.drain::<Notice>(), [Notice::LetGo(MouseButton::Left.into())]);
}
