//! The tree, as AccessKit's own consumer reads it.

use accesskit_consumer::{NodeRef, Tree, TreeChangeHandler};
use proscenium::{
    InputEvent,
    accesskit::{Action as Ask, ActionData, ActionRequest, Live, Role},
    prelude::*,
    testing::Harness,
};

use super::options;
use crate::{
    common::*,
    controls::{Said, said},
};

struct Unheeded;

impl TreeChangeHandler for Unheeded {
    fn node_added(&mut self, _: &NodeRef) {}
    fn node_updated(&mut self, _: &NodeRef, _: &NodeRef) {}
    fn focus_moved(&mut self, _: Option<&NodeRef>, _: Option<&NodeRef>) {}
    fn node_removed(&mut self, _: &NodeRef) {}
}

/// The consumer panics at an update that does not fit its tree.
struct Reader {
    game: Harness,
    tree: Tree,
}

fn subtree(node: NodeRef) -> Vec<NodeRef> {
    [node].into_iter().chain(node.children().flat_map(subtree)).collect()
}

fn name(node: &NodeRef) -> String {
    if node.label_comes_from_value() { node.value() } else { node.label() }.unwrap_or_default()
}

fn spoken(node: &NodeRef) -> String {
    let parts = [
        Some(format!("{:?}", node.role())),
        Some(name(node)),
        node.value().filter(|_| !node.label_comes_from_value()).map(|it| format!("= {it}")),
        node.toggled().map(|it| format!("{it:?}")),
        node.is_selected().filter(|it| *it).map(|_| "selected".into()),
        node.is_disabled().then(|| "disabled".into()),
        node.description().map(|it| format!("({it})")),
    ];
    parts.into_iter().flatten().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ")
}

impl Reader {
    fn of<W: ?Sized>(tree: Element<W>) -> Self {
        let mut game = Harness::new(800, 900);
        game.open(Layer::MENU, Screen::new(tree.erase()));
        Self { tree: Tree::new(game.ui.accessibility_update().unwrap(), true), game }
    }

    fn catch_up(&mut self) {
        self.game.frame();
        if let Some(update) = self.game.ui.accessibility_update() {
            self.tree.update_and_process_changes(update, &mut Unheeded);
        }
    }

    fn all(&mut self) -> Vec<String> {
        self.catch_up();
        subtree(self.tree.state().root())
            .iter()
            .skip(1)
            .filter(|it| it.role() != Role::TextRun)
            .map(spoken)
            .collect()
    }

    fn focus(&mut self) -> String {
        self.catch_up();
        spoken(&self.tree.state().focus().unwrap())
    }

    fn node(&mut self, named: &str) -> NodeRef<'_> {
        self.catch_up();
        subtree(self.tree.state().root()).into_iter().rfind(|it| name(it) == named).expect(named)
    }

    fn request(&mut self, named: &str, action: Ask, data: Option<ActionData>) -> InputEvent {
        let (target_node, target_tree) = self.node(named).locate();
        InputEvent::Reader(ActionRequest { action, target_tree, target_node, data })
    }

    fn ask_with(&mut self, named: &str, action: Ask, data: Option<ActionData>) {
        assert!(self.node(named).data().supports_action(action), "{named} offers {action:?}");
        let request = self.request(named, action, data);
        self.game.send(request);
        self.game.frame();
    }

    fn ask(&mut self, named: &str, action: Ask) {
        self.ask_with(named, action, None);
    }
}

#[test]
fn every_control_has_its_role_name_value_and_state() {
    let mut reader = Reader::of(options());
    let expected = [
        "Group Options",
        "Heading Options",
        "Slider Volume = 40%",
        "Switch Subtitles True (Shows what is said.)",
        "CheckBox Hints False",
        "SpinButton Lives = 3",
        "SpinButton Speed = Slow",
        "ComboBox Quality = Low",
        "RadioGroup Difficulty",
        "RadioButton Easy True",
        "RadioButton Hard False",
        "TextInput Name = Wren",
        "PasswordInput Code = ••••••",
        "Button Go back = Esc East button",
        "ProgressIndicator Download = 25%",
        "Button Save",
        "Button Load disabled",
        "Button Erase (Hold to confirm)",
    ];
    assert_eq!(reader.all(), expected);
    let slider = reader.node("Volume");
    let numbers = [
        slider.min_numeric_value(),
        slider.numeric_value(),
        slider.max_numeric_value(),
        slider.numeric_value_step(),
    ];
    assert_eq!(numbers, [0.0, 40.0, 100.0, 5.0].map(Some));
    let (bounds, rect) = (reader.node("Save").bounding_box().unwrap(), reader.game.rect("Save"));
    assert_eq!([bounds.x0, bounds.y1], [rect.min.x, rect.max.y].map(f64::from));
}

#[test]
fn focus_and_values_follow_the_pad() {
    let mut reader = Reader::of(options());
    let heard =
        [PadButton::DPadRight, PadButton::DPadDown, PadButton::DPadDown, PadButton::South].map(|button| {
            reader.game.press(button);
            reader.focus()
        });
    let subtitles = "Switch Subtitles True (Shows what is said.)";
    assert_eq!(heard, ["Slider Volume = 45%", subtitles, "CheckBox Hints False", "CheckBox Hints True"]);
}

#[test]
fn a_readers_actions_work_each_control() {
    let mut reader = Reader::of(options());
    reader.ask("Volume", Ask::Increment);
    reader.ask_with("Volume", Ask::SetValue, Some(ActionData::NumericValue(1e9)));
    reader.ask_with("Volume", Ask::SetValue, Some(ActionData::NumericValue(f64::NAN)));
    reader.ask("Lives", Ask::Decrement);
    assert_eq!(said::<f32>(&mut reader.game), [45.0, 100.0, 2.0]);

    ["Subtitles", "Hints"].into_iter().for_each(|it| reader.ask(it, Ask::Click));
    assert_eq!(said::<bool>(&mut reader.game), [false, true]);

    reader.ask("Speed", Ask::Increment);
    reader.ask("Hard", Ask::Click);
    reader.ask("Quality", Ask::Expand);
    assert_eq!(reader.focus(), "ListBoxOption Low selected");
    reader.ask("High", Ask::Click);
    assert_eq!(
        (reader.focus(), said::<usize>(&mut reader.game)),
        ("ComboBox Quality = High".into(), vec![1; 3])
    );

    reader.ask_with("Name", Ask::SetValue, Some(ActionData::Value("Ash".into())));
    assert_eq!(said::<String>(&mut reader.game), ["Ash"]);
    reader.ask("Save", Ask::Focus);
    assert_eq!((reader.focus(), said::<&str>(&mut reader.game)), ("Button Save".into(), vec![]));
    ["Save", "Erase"].into_iter().for_each(|it| reader.ask(it, Ask::Click));
    assert_eq!(said::<&str>(&mut reader.game), ["save", "erase"]);
    assert_eq!(reader.game.game_input(), []);
}

#[test]
fn only_the_active_screen_is_exposed_and_takes_actions() {
    let mut reader = Reader::of(options());
    reader.game.open(Layer::GAME, text("Score 12"));
    let [save, load] = ["Save", "Load"].map(|it| reader.request(it, Ask::Click, None));
    reader.game.send(load);
    reader.game.open(Layer::MODAL, Dialog::yes_no("Quit?", "All is lost."));
    assert_eq!(
        reader.all(),
        ["Dialog Quit?", "Heading Quit?", "Label All is lost.", "Button Yes", "Button No"]
    );
    assert!(reader.tree.state().active_dialog().unwrap().is_modal());
    reader.game.send(save.clone());

    let stale = reader.request("Yes", Ask::Click, None);
    reader.ask("No", Ask::Click);
    reader.game.send(stale);
    assert_eq!(
        (reader.game.drain::<Answer>(), reader.focus()),
        (vec![Answer::No], "Slider Volume = 40%".into())
    );

    let suspension = reader.game.ui.player(ONE).suspend_input("Cutscene");
    reader.game.send(save.clone());
    reader.game.frame();
    assert_eq!(said::<&str>(&mut reader.game), [""; 0]);
    drop(suspension);
    reader.game.frame();
    reader.game.send(save);
    reader.game.frame();
    assert_eq!(said::<&str>(&mut reader.game), ["save"]);
}

#[test]
fn tabs_lists_links_pictures_and_toasts_are_described() {
    let rows = list(
        (0..1000).collect(),
        |it: &u32| *it,
        || button(""),
        |row, it| _ = row.set_label(format!("Day {it}")),
    );
    let about = column().children((
        rich("Press <prompt=Confirm/> or <a=x>ask</a>.").on_link(Said),
        image(picture(2, 2, |_, _| [255; 4])).accessible_name("A map"),
        image(picture(2, 2, |_, _| [255; 4])),
        text("~ * ~").accessible_role(proscenium::Role::Hidden),
    ));
    let mut reader = Reader::of(
        tabs()
            .page("Saves", rows.row_height(40.0).height(200.0).accessible_name("Days"))
            .page("About", about),
    );
    let row = reader.node("Day 2");
    assert_eq!((row.position_in_set(), row.parent().unwrap().size_of_set()), (Some(2), Some(1000)));
    assert!(reader.all().len() < 30);
    for _ in 0..3 {
        reader.ask("Days", Ask::ScrollDown);
        reader.game.wait(1.0);
    }
    assert!(reader.all().contains(&"Button Day 14".into()));

    reader.ask("About", Ask::Click);
    reader.game.ui.player(ONE).toast("Saved");
    reader.game.wait(0.5);
    let expected = [
        "Tab Saves",
        "Tab About selected",
        "Label Press Enter or ask.",
        "Link ask",
        "Image A map",
        "Status Saved",
    ];
    assert_eq!(reader.all()[2..], expected);
    assert_eq!(reader.node("Saved").live(), Live::Polite);
    reader.ask("ask", Ask::Click);
    assert_eq!(said::<String>(&mut reader.game), ["x"]);
}

#[test]
fn a_reader_follows_the_caret() {
    let mut reader = Reader::of(text_field("e\u{301}ab").placeholder("Name"));
    reader.game.walk(&[Key::Enter, Key::End, LEFT]);
    assert_eq!(reader.node("Name").text_selection_focus().unwrap().to_global_usv_index(), 3);
}

#[test]
fn nothing_is_described_until_a_reader_connects_and_then_only_changes_are_sent() {
    let mut game = showing(options());
    game.press(RIGHT);
    game.frame();
    assert_eq!(game.ui.counts().descriptions, 0);

    game.wait(1.0);
    assert!(game.ui.accessibility_update().unwrap().tree.is_some());
    let described = [(); 2].map(|()| {
        game.frame();
        assert_eq!(game.ui.accessibility_update(), None);
        game.ui.counts().descriptions
    });
    assert_eq!(described, [18, 0]);
    game.press(RIGHT);
    assert_eq!(game.ui.accessibility_update().unwrap().nodes.len(), 1);
    game.ui.reset_accessibility();
    assert!(game.ui.accessibility_update().unwrap().nodes.len() > 18);
}

#[test]
fn after_any_play_the_readers_tree_is_what_a_new_reader_would_get() {
    let (mut random, mut reader) = (fastrand::Rng::with_seed(9), Reader::of(options()));
    for _ in 0..600 {
        match random.u8(..10) {
            0 => _ = reader.game.open(Layer::MENU, Screen::new(options()).action_bar()),
            1 => reader.game.ui.player(ONE).toast("Saved"),
            2..6 => _ = reader.game.press(random.choice([UP, DOWN, RIGHT, Key::Enter, Key::Escape]).unwrap()),
            _ => {
                let (target_node, target_tree) =
                    random.choice(subtree(reader.tree.state().root())).unwrap().locate();
                let action = random
                    .choice([
                        Ask::Click,
                        Ask::Focus,
                        Ask::Expand,
                        Ask::Collapse,
                        Ask::Increment,
                        Ask::SetValue,
                    ])
                    .unwrap();
                let data = Some(ActionData::Value("7\n".into()));
                reader.game.send(InputEvent::Reader(ActionRequest {
                    action,
                    target_tree,
                    target_node,
                    data,
                }));
            }
        }
        reader.catch_up();
    }
    let known = (reader.all(), reader.focus());
    reader.game.ui.reset_accessibility();
    reader.tree = Tree::new(reader.game.ui.accessibility_update().unwrap(), true);
    assert_eq!((reader.all(), reader.focus()), known);
}

#[test]
fn a_row_names_a_bar_or_a_group_and_rich_text_can_be_a_heading_or_an_icons_link() {
    let rows =
        list((0..1000).collect(), |it: &u32| *it, || text(""), |row, it| _ = row.set_text(it.to_string()));
    let mut reader = Reader::of(column().children((
        rich("You <b>died</b>").look(Look::TITLE),
        labelled("Load", progress_bar(0.5)),
        labelled("Mode", radio_group(["Easy"], 0)),
        rich("<a=x><prompt=Confirm/></a>").language("de".parse().unwrap()),
        rows.row_height(40.0).height(70.0).padding(0.0),
    )));
    let expected = [
        "Group You died",
        "Heading You died",
        "ProgressIndicator Load = 50%",
        "RadioGroup Mode",
        "RadioButton Easy True",
        "Label Enter",
        "Link Enter",
        "List",
        "Label 0",
        "Label 1",
    ];
    assert_eq!(reader.all(), expected);
    assert_eq!(reader.node("Enter").data().language(), Some("de"));
}

#[test]
fn a_reader_walks_a_field_by_words_and_lines_and_moves_its_caret() {
    let long = "word ".repeat(80);
    let field = text_field(format!("Olá mundo\n{long}\n")).lines(3).name("Field");
    let mut game = showing(column().children((text("Notes").look(Look::TITLE), field)));
    let tree = Tree::new(game.ui.accessibility_update().unwrap(), true);
    let nodes = subtree(tree.state().root());
    let with_role = |role| nodes.iter().find(|it| it.role() == role).unwrap();
    assert_eq!(with_role(Role::Heading).level(), Some(0));

    let field = with_role(Role::MultilineTextInput);
    let start = field.document_range().start();
    let second_word = start.forward_to_word_start();
    let second_line = start.forward_to_line_start();
    let offsets =
        [second_word, second_line, second_line.forward_to_line_start()].map(|it| it.to_global_usv_index());
    assert_eq!(offsets, [4, 10, 411]);

    let mut word = second_word.to_degenerate_range();
    word.set_end(second_word.forward_to_line_end().backward_to_character_start());
    let (target_node, target_tree) = field.locate();
    let data = Some(ActionData::SetTextSelection(word.to_text_selection()));
    game.send(InputEvent::Reader(ActionRequest {
        action: Ask::SetTextSelection,
        target_tree,
        target_node,
        data,
    }));
    game.type_text("amigo");
    assert!(game.widget("Field").label().unwrap().starts_with("Olá amigo\nword"));
}

#[test]
fn a_readers_caret_follows_a_selection_that_grows_backward() {
    let mut game = showing(text_field("hello"));
    for chord in ["Enter", "End", "Shift+ArrowLeft", "Shift+ArrowLeft"] {
        game.press(chord.parse::<proscenium::Chord>().unwrap());
    }
    let nodes = game.ui.accessibility_update().unwrap().nodes;
    let selection = nodes.iter().find_map(|(_, node)| node.text_selection()).unwrap();
    assert_eq!((selection.anchor.character_index, selection.focus.character_index), (5, 3));
}
