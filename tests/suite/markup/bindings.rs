//! Data on its way to widgets and back.

use proscenium::{Edited, Missing};

use super::*;

#[test]
fn expressions_follow_their_precedence() {
    for (expression, result) in [
        ("1 + N * 2", "15"),
        ("(1 + N) / 16", "0.5"),
        ("N % 4 - -1", "4"),
        ("N < -1 || N >= 7 && !false", "true"),
        ("N == 7 != false", "true"),
        ("\"x\" + N + \"\\\"\"", "x7\""),
        ("select(N > 9, \"many\", fixed(N, 2))", "7.00"),
        ("pad(min(N, 5), 3) + len([1, 2])", "0052"),
        ("otherwise(N / 0, \"none\")", "none"),
    ] {
        let file = format!("props {{ Number N = 7 }}  Text {{ Text <- {expression} }}");
        assert_eq!(stage(&file).labels(), result, "{expression}");
    }
}

#[test]
fn only_the_bindings_that_read_what_changed_run() {
    #[derive(serde::Serialize)]
    struct Hero {
        max_health: u32,
        names: Vec<String>,
    }
    let texts: String = (0..1000).map(|it| format!("Text {{ Text <- at(Hero.Names, {it}) }}\n")).collect();
    let mut it = stage(&format!(
        "viewmodels {{ Hero Hero }}  Column {{ Text {{ Text <- Hero.MaxHealth }}\n{texts} }}"
    ));
    let mut hero = Hero { max_health: 80, names: (0..1000).map(|it| it.to_string()).collect() };
    it.set("Hero", Data::of(&hero).unwrap());
    assert!(it.labels().starts_with("80 0 1 "));

    it.set("Hero", Data::of(&hero).unwrap());
    assert_eq!(it.game.ui.counts(), Default::default());
    hero.max_health = 90;
    it.set("Hero", Data::of(&hero).unwrap());
    assert_eq!((it.game.ui.counts().bindings, &it.labels()[..4]), (1, "90 0"));
}

#[test]
fn a_binding_with_no_data_leaves_the_default() {
    let mut it = stage("viewmodels { M M }  Text T { Text = \"…\"  Text <- M.Name  FontWeight <- M.Weight }");
    assert_eq!(it.labels(), "…");
    it.set("M", data!({"name": "Wren", "weight": "Bold"}));
    assert_eq!((it.labels().as_str(), it.game.widget("T").style().font_weight), ("Wren", FontWeight::BOLD));
    it.set("M", data!({"weight": [1]}));
    assert_eq!(it.labels(), "…");
    assert!(it.game.drain::<Missing>()[0].to_string().contains("font_weight"));
}

#[test]
fn a_bound_value_is_never_markup() {
    let mut it = stage(
        "props { String Name }  Column { RichText { Markup <- Name }  RichText { Markup <- \"<b>\" + Name } }",
    );
    it.set("Name", "<i>{x}</i>");
    assert_eq!(it.labels(), "<i>{x}</i> <b><i>{x}</i>");
}

#[test]
fn two_way_bindings_write_back_through_props_and_loops() {
    let main = r#"use "knob.dui" as Knob
        viewmodels { M M }
        Column {
            Knob { Level <-> M.Volume }
            for perk in M.Perks { Toggle { On <-> perk.IsOn  OnChange -> Changed(perk.IsOn) } }
            TextField Name { Text <-> M.Name }
            Text { Text <- M.Name + M.Volume }
        }"#;
    let knob = "props { Number Level }  Slider { Max = 10  Step = 1  Value <-> Level }";
    let mut it = stage_with(main, &[("knob.dui", knob)], |_| {});
    it.set("M", data!({"volume": 4, "name": "", "perks": [{"is_on": false}, {"is_on": false}]}));
    it.game.press(RIGHT);
    let edit = it.game.drain::<Edited>().remove(0);
    assert_eq!((edit.path.as_str(), edit.value), ("M.Volume", 5.into()));

    it.game.walk(&[Key::Tab, Key::Tab, Key::Enter]);
    assert_eq!(it.routes(), "Changed[true]");
    it.game.click("Name");
    it.game.type_text("Wren");
    assert_eq!(
        it.data("M"),
        data!({"volume": 5, "name": "Wren", "perks": [{"is_on": false}, {"is_on": true}]})
    );
    assert!(it.labels().ends_with("Wren5"));
}

#[test]
fn view_models_are_made_shared_or_inherited() {
    let main = r#"use "child.dui" as Child
        viewmodels { Stats Own = new; Stats Shared = global "Team" }
        Column { Text { Text <- Own.Level + Shared.Level }  Child {} }"#;
    let child = "viewmodels { Stats Above = parent \"Own\" }  SpinBox { Step = 1  Value <-> Above.Level }";
    let mut it = stage_with(main, &[("child.dui", child)], |it| {
        _ = it.add_view_model("Stats", &data!({"level": 1})).unwrap()
    });
    it.game.ui.set_global("Team", data!({"level": 10})).unwrap();
    it.game.press(RIGHT);
    assert_eq!((it.game.labels()[0], it.data("Own.Level")), ("12", 2.into()));
}

#[test]
fn an_if_shows_one_branch_and_keeps_the_others_state() {
    let mut it = stage(
        r#"props { Number Step }
        Column { if Step == 0 { TextField Name } else if Step == 1 { Text { Text = "One" } } else { Text { Text = "More" } } }"#,
    );
    it.game.click("Name");
    it.game.type_text("Wren");
    let seen = [1, 5, 0].map(|step| (it.set("Step", step), it.labels()).1);
    assert_eq!(seen, ["One", "More", "Wren"]);
}

#[test]
fn focus_follows_the_key_of_an_item() {
    for keyword in ["for", "each"] {
        let mut it = stage(&format!(
            "props {{ Data Items }}
            Column {{ {keyword} item in Items key item.Id {{ Button {{ Text <- item.Name  OnClick -> Pick(item.Id, index(item)) }} }} }}"
        ));
        it.set("Items", data!([{"id": 1, "name": "A"}, {"id": 2, "name": "B"}, {"id": 3, "name": "C"}]));
        it.game.hover("B");
        it.game.press(Key::Enter);
        it.set("Items", data!([{"id": 4, "name": "D"}, {"id": 3, "name": "C"}, {"id": 2, "name": "b"}]));
        it.game.press(Key::Enter);
        assert_eq!(
            (it.labels().as_str(), it.routes().as_str()),
            ("D C b", "Pick[2, 1] Pick[2, 2]"),
            "{keyword}"
        );
    }
}

#[test]
fn loops_nest_between_other_children() {
    let mut it = stage(
        r#"props { Data Teams  String Mark = "-" }
        Column {
            Text { Text = "[" }
            for team in Teams { Row { for name in team.Names { Text { Text <- team.Id + Mark + name } } } }
            Text { Text = "]" }
        }"#,
    );
    it.set("Teams", data!([{"id": 1, "names": ["a", "b"]}, {"id": 2, "names": ["c"]}]));
    it.set("Mark", "+");
    assert_eq!(it.labels(), "[ 1+a 1+b 2+c ]");
    it.set("Teams", data!([]));
    assert_eq!(it.labels(), "[ ]");
}

#[test]
fn each_builds_only_the_rows_in_view() {
    let mut it = stage(
        "props { Data Items }  List Saves { RowHeight = 50  OnActivate -> Load  each n in Items { Button { Text <- n } } }",
    );
    it.set("Items", (0..100_000).collect::<Data>());
    it.game.walk(&[DOWN; 30]);
    it.game.press(Key::Enter);
    assert!(it.game.widget("Saves").subtree().count() < 60);
    assert_eq!(it.routes(), "Load[30, 30]");
}

#[test]
fn attachments_bind_actions_and_drag_data() {
    let mut it = stage(
        r#"Column {
            + Action { Action = NextTab  Label = "Sort" }
            OnTriggered -> Sort
            Button Gem { + Draggable { Payload = { Kind: "gem" } } }
            Button Rack { + DropTarget { Accepts = ["sword"] }  OnDrop -> Hang }
            Button Purse { + DropTarget { Accepts = ["gem"] }  OnDrop -> Keep(Value.Kind) }
        }"#,
    );
    it.game.press(Key::KeyE);
    ["Rack", "Purse"].into_iter().for_each(|target| it.game.drag("Gem", target));
    assert_eq!(it.routes(), "Sort[] Keep[\"gem\"]");
}

#[test]
fn a_routes_argument_becomes_the_games_message_if_it_is_of_that_type() {
    let file = r#"Column { Button Good { OnClick -> Buy(7) }  Button Bad { OnClick -> Buy("seven") } }"#;
    let class = Disk::with(&[("shop.dui", file)]).library().load("shop.dui").unwrap();
    let mut game = Harness::new(400, 300);
    game.open(Layer::MENU, &class.on_with("Buy", |id: u32| Clicked(id.to_string())));
    ["Good", "Bad"].into_iter().for_each(|name| _ = game.click(name));
    assert_eq!((game.clicks(), game.drain::<Routed>().len()), (vec!["7".to_owned()], 1));
}

#[test]
fn a_view_model_can_be_cleared_wherever_it_comes_from() {
    let plate = |source| {
        format!(
            r#"viewmodels {{ Target Target = {source} }}  Text {{ Text = "Nobody"  Text <- Target.Name }}"#
        )
    };
    let host = "viewmodels { Target Target = global }  Column { /global A  /parent B }".to_owned();
    let files = [("global.dui", plate("global")), ("parent.dui", plate("parent")), ("host.dui", host)];
    let class =
        proscenium::markup::Library::new(proscenium::Assets::embedded(files)).load("host.dui").unwrap();
    let mut game = showing(class.instance());
    for nothing in [Data::of(&None::<u32>).unwrap(), Data::default()] {
        for (target, shown) in [(Data::record([("name", "Orc")]), "Orc"), (nothing, "Nobody")] {
            game.ui.set_global("Target", target).unwrap();
            game.frame();
            assert_eq!(game.labels(), [shown; 2]);
        }
    }
}

#[test]
fn a_map_keeps_keys_that_differ_only_in_case_or_underscores() {
    let file = "props { Data Scores }  Column { Text { Text <- Scores.Wren }  Text { Text <- Scores.wren }  Text { Text <- Scores.KIT } }";
    let class = proscenium::markup::Library::new(proscenium::Assets::embedded([("a.dui", file)]))
        .load("a.dui")
        .unwrap();
    let mut game = showing(class.instance().name("Board"));
    for last in [2, 3] {
        let scores = std::collections::BTreeMap::from(
            [("Wren", 1), ("wren", last), ("w_ren", 7), ("kit", 9)]
                .map(|(name, score)| (name.to_owned(), score)),
        );
        game.edit("Board").set_data("Scores", Data::of(&scores).unwrap()).unwrap();
        game.frame();
        assert_eq!(game.labels(), ["1", &last.to_string(), "9"]);
        assert_eq!(
            game.widget("Board").data("Scores").to::<std::collections::BTreeMap<String, i32>>().unwrap(),
            scores
        );
    }
}

fn opened_file(file: &'static str) -> proscenium::testing::Harness {
    showing(
        proscenium::markup::Library::new(proscenium::Assets::embedded([("a.dui", file)]))
            .load("a.dui")
            .unwrap()
            .instance(),
    )
}

#[test]
fn each_action_on_a_node_has_its_own_routes_and_shares_those_of_the_node() {
    let mut game = opened_file(
        r#"Column {
            + Action { Action = NextTab  OnTriggered -> Next }
            + Action { Label = "Next" }
            + Action { Action = PreviousTab  Label = "Previous"  OnTriggered -> Previous }
            OnTriggered -> Turned
            Button { Text = "A" }
        }"#,
    );
    game.press(Key::KeyQ);
    game.press(Key::KeyE);
    let routed: Vec<_> =
        game.drain::<proscenium::Routed>().into_iter().map(|it| it.name.to_string()).collect();
    assert_eq!(routed, ["Previous", "Turned", "Next", "Turned"]);
    assert_eq!(game.ui.player(ONE).input().hints.iter().filter(|hint| hint.label.is_some()).count(), 2);
    game.assert_no_diagnostics();
}

#[test]
fn a_second_attachment_that_can_only_overrule_the_first_is_reported() {
    let mut game =
        opened_file(r#"Button { + TooltipCard { Heading = "A" }  + TooltipCard { Heading = "B" } }"#);
    assert!(matches!(&game.diagnostics()[..], [it] if it.message.contains("only one `+ TooltipCard`")));
}
