//! Animating in the timeline's panel.

use super::*;

impl Desk {
    /// The pixel of a time on a lane, while the panel shows one second.
    fn on_lane(&self, lane: &str, seconds: f32) -> Vec2 {
        let rect = self.game.widget(lane).pixel_rect();
        Vec2::new(rect.min.x + 12.0 + seconds * (rect.width() - 24.0), rect.center().y)
    }

    pub fn click_lane(&mut self, lane: &str, seconds: f32) {
        self.game.click_at(self.on_lane(lane, seconds));
        self.frame();
    }

    /// The menu, which fades in and rises for 0.4 seconds.
    pub fn with_entrance() -> Self {
        let mut desk = Self::new(MENU);
        desk.pick("Menu");
        desk.click("Animate");
        desk.enter("New timeline", "Intro");
        desk.set("Opacity", "0");
        let grab = desk.shown("Menu").rect().min + 20.0;
        desk.game.hold(Key::AltLeft);
        desk.pull(grab.into(), (grab + Vec2::new(0.0, 60.0)).into());
        desk.game.release(Key::AltLeft);
        desk.click("Entrance");
        desk
    }
}

#[test]
fn an_entrance_is_made_by_changing_a_node_at_the_playhead_and_undone_to_the_byte() {
    let mut desk = Desk::with_entrance();
    let text = desk.project.text();
    for line in ["Menu.Opacity", "Menu.Translation", "EnterAnimation = Intro"] {
        assert!(text.contains(line), "{text}");
    }
    assert!(MENU.lines().all(|line| text.contains(line)), "no line that was there has changed:\n{text}");

    desk.click_lane("Ruler", 0.2);
    let style = desk.shown("Menu").style();
    assert_eq!((style.opacity, style.translation), (0.5, Vec2::new(0.0, 30.0)));

    desk.press(Key::F5);
    assert!(desk.shown("Menu").style().opacity < 0.2, "it plays when the screen opens");
    (0..30).for_each(|_| desk.frame());
    assert_eq!(desk.shown("Menu").style().opacity, 1.0);
    desk.press(Key::F5);
    while desk.designer.editor().can_undo() {
        desk.click("Undo");
    }
    assert_eq!(desk.project.text(), MENU);
}

#[test]
fn a_key_is_moved_eased_added_and_removed() {
    let mut desk = Desk::with_entrance();
    let keys = |desk: &Desk| {
        let track = desk.designer.editor().timelines().remove(0).tracks.remove(0);
        track
            .keys
            .iter()
            .map(|key| format!("{} {} {:?}", key.seconds, key.value, key.ease))
            .collect::<Vec<_>>()
    };
    desk.drag(desk.on_lane("Track.Menu.Opacity", 0.4), desk.on_lane("Track.Menu.Opacity", 0.6));
    desk.let_go();
    desk.click_lane("Track.Menu.Opacity", 0.0);
    desk.choose("Ease", "InQuad");
    assert_eq!(keys(&desk), ["0 0 InQuad", "0.6 1 Linear"]);

    desk.click_lane("Ruler", 0.3);
    desk.search("Opacity");
    desk.click("Key.Opacity");
    assert_eq!(keys(&desk), ["0 0 InQuad", "0.3 0.25 Linear", "0.6 1 Linear"]);
    desk.click_lane("Track.Menu.Opacity", 0.3);
    desk.press(Key::Delete);
    assert_eq!((keys(&desk).len(), desk.selected()), (2, Some("Menu")));
}

#[test]
fn the_timeline_plays_on_the_canvas_and_closing_it_shows_the_screen_at_rest() {
    let mut desk = Desk::with_entrance();
    desk.click("Play timeline");
    let mut opacities = Vec::new();
    for _ in 0..30 {
        opacities.push(desk.shown("Menu").style().opacity);
        desk.frame();
    }
    assert!(opacities.is_sorted() && opacities[0] < 0.1 && opacities[29] == 1.0, "{opacities:?}");
    assert_eq!(desk.game.widget("Time").label(), Some("0.40 s"));

    desk.click_lane("Ruler", 0.0);
    desk.click("Animate");
    assert_eq!(desk.shown("Menu").style().opacity, 1.0);
}

#[test]
fn a_node_with_no_id_gets_one_when_it_is_keyed() {
    let mut desk = Desk::new("Column { Padding = 40  Text { Text = \"Hi\" } }");
    desk.game.click_at(desk.pixel(48.0, 48.0));
    desk.frame();
    desk.click("Animate");
    desk.enter("New timeline", "Blink");
    desk.set("Opacity", "0");
    desk.choose("Looping", "Ping-pong");
    let id = desk.selected().unwrap();
    assert!(desk.project.text().contains(&format!("{id}.Opacity")), "{}", desk.project.text());
    assert_eq!(desk.designer.editor().timelines()[0].looping, proscenium::Looping::PingPong);
}
