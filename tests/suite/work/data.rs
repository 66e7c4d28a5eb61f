//! Handing data over, and changing one item of it.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use proscenium::{Assets, markup::Library, prelude::*, testing::Harness};
use serde::Serialize;

use super::cost;
use crate::common::*;

#[derive(Clone, Serialize)]
struct Item {
    id: u32,
    name: String,
    weight: f32,
}

fn items(count: u32) -> Vec<Item> {
    (0..count).map(|id| Item { id, name: format!("Item {id}"), weight: id as f32 / 10.0 }).collect()
}

fn bag(rows: &str) -> (Harness, ScreenId) {
    let file = format!(
        "viewmodels {{ Bag Bag }}  {rows} item in Bag.Items key item.Id {{ Text {{ Text <- item.Name }} }} }}"
    );
    let class = Library::new(Assets::embedded([("bag.dui", file)])).load("bag.dui").unwrap();
    let mut game = Harness::new(400, 400);
    let screen = game.open(Layer::MENU, &class);
    (game, screen)
}

const LOOPS: [&str; 2] = ["List { Height = 300  each", "Column { for"];

#[test]
fn handing_over_what_is_there_builds_nothing() {
    let [few, many] = [10, 1000].map(|count| {
        let ((mut game, screen), items) = (bag(LOOPS[0]), items(count));
        game.ui.edit(screen).unwrap().sync_data("Bag.Items", &items).unwrap();
        game.wait(0.1);
        let memory = allocation_counter::measure(|| {
            _ = game.ui.edit(screen).unwrap().sync_data("Bag.Items", &items).unwrap()
        });
        assert!(!game.ui.needs_frame());
        memory.count_total
    });
    assert_eq!(few, many);
}

#[test]
fn one_item_is_changed_added_or_removed_without_the_bindings_of_the_rest() {
    for rows in LOOPS {
        let ((mut game, screen), mut items) = (bag(rows), items(200));
        game.ui.edit(screen).unwrap().sync_data("Bag.Items", &items).unwrap();
        items[2].name = "Changed".into();
        let new = Data::of(&Item { id: 999, name: "New".into(), weight: 0.0 }).unwrap();
        let changed =
            cost(&mut game, |game| _ = game.ui.edit(screen).unwrap().sync_data("Bag.Items", &items).unwrap());
        let added = cost(&mut game, |game| {
            _ = game.ui.edit(screen).unwrap().insert_data("Bag.Items", 1, new).unwrap()
        });
        let removed =
            cost(&mut game, |game| _ = game.ui.edit(screen).unwrap().remove_data("Bag.Items", 0).unwrap());
        for counts in [changed, added, removed] {
            assert!(counts.bindings <= 1 && counts.shapings <= 1, "{rows}: {counts:?}");
        }
        let shown: Vec<_> = game
            .ui
            .get(screen)
            .unwrap()
            .subtree()
            .filter_map(|part| Some(part.downcast::<Text>()?.text().to_owned()))
            .collect();
        assert_eq!(shown[..4], ["New", "Item 1", "Changed", "Item 3"]);

        let mut bag = game.ui.edit(screen).unwrap();
        assert!(bag.remove_data("Bag.Items", 200).unwrap_err().to_string().contains("no item 200"));
        assert!(bag.insert_data("Bag.Itmes", 0, 1).unwrap_err().to_string().contains("no field \"Itmes\""));
        assert!(bag.remove_data("Bag.Items.0.Name", 0).unwrap_err().to_string().contains("not a list"));
        assert!(bag.insert_data("Bag.Items.0.Name", 0, 1).unwrap_err().to_string().contains("not a list"));
    }
}

#[test]
fn a_list_binds_only_the_row_of_the_item_that_has_changed() {
    let bound = Arc::new(Mutex::new(Vec::new()));
    let log = bound.clone();
    let bind = move |row: &mut proscenium::Edit<Text>, item: &Item| {
        log.lock().unwrap().push(item.id);
        row.set_text(item.name.as_str());
    };
    let mut game = showing(
        list(items(1000), |item| item.id, || text(""), bind).name("List").row_height(30.0).size(200.0, 300.0),
    );
    let list = game.widget("List").downcast::<List<Item>>().unwrap().handle();
    let mut bound_by = |change: fn(&mut proscenium::Edit<List<Item>>)| {
        game.frame();
        bound.lock().unwrap().clear();
        change(&mut game.ui.edit(list).unwrap());
        game.frame();
        bound.lock().unwrap().clone()
    };
    assert_eq!(bound_by(|list| _ = list.update_item(3, |item| item.name = "Changed".into())), [3]);
    assert_eq!(
        bound_by(|list| _ = list.update_item(500, |item| item.name.clear()).update_item(5000, |_| panic!())),
        [0; 0]
    );
    assert_eq!(
        bound_by(|list| _ = list.insert_item(1, Item { id: 2000, name: "New".into(), weight: 0.0 })),
        [2000]
    );
    assert!(bound_by(|list| assert_eq!(list.remove_item(0).unwrap().id, 0)).len() <= 1);
    let shown: Vec<_> = game.widget("List").children().filter_map(|row| row.label()).take(4).collect();
    assert_eq!(shown, ["New", "Item 1", "Item 2", "Changed"]);
}

#[derive(Serialize)]
enum Anything {
    Nothing,
    Number(f64),
    Pair(u64, Option<i8>),
    Named {
        max_health: f32,
        letter: char,
        #[serde(skip_serializing_if = "Option::is_none")]
        more: Option<Box<Anything>>,
    },
    #[serde(untagged)]
    List(Vec<Anything>),
    #[serde(untagged)]
    Map(BTreeMap<String, Anything>),
    #[serde(untagged)]
    Table(BTreeMap<u8, bool>),
}

fn anything(random: &mut fastrand::Rng, depth: u8) -> Anything {
    match random.u8(..if depth == 0 { 3 } else { 7 }) {
        0 => Anything::Nothing,
        1 => Anything::Number([0.1, 0.5, 3.0, f64::NAN][random.usize(..4)]),
        2 => Anything::Pair([1, u64::MAX][random.usize(..2)], random.bool().then_some(-1)),
        3 => Anything::Named {
            max_health: 0.1,
            letter: 'é',
            more: random.bool().then(|| anything(random, depth - 1).into()),
        },
        4 => Anything::List((0..random.u8(..4)).map(|_| anything(random, depth - 1)).collect()),
        5 => Anything::Map(
            (0..random.u8(..4))
                .map(|_| (["a", "A", "b_c", "bc"][random.usize(..4)].into(), anything(random, depth - 1)))
                .collect(),
        ),
        _ => {
            Anything::Table((0..[1, 90][random.usize(..2)]).map(|key| (key, key == random.u8(..2))).collect())
        }
    }
}

#[test]
fn data_that_is_synced_is_what_its_json_would_give() {
    let (mut ui, mut random) = (Ui::new(), fastrand::Rng::with_seed(5));
    for step in 0..3000 {
        let value = anything(&mut random, 2);
        let by_json: Data = serde_json::from_value(serde_json::to_value(&value).unwrap()).unwrap();
        ui.sync_global("Value", &value).unwrap();
        assert_eq!([ui.global("Value"), &Data::of(&value).unwrap()], [&by_json; 2], "step {step}");
    }
    assert!(ui.sync_global("Value", &BTreeMap::from([((1, 2), 3)])).unwrap_err().to_string().contains("key"));
}
