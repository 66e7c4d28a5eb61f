//! `serve_language`, through its protocol.

mod client;

use client::{CURSOR, Client, position_after};
use serde_json::{Value, json};

const SHARED: &str = "use \"my parts/card.dui\" as Card
resources { Color Gold = #FFC04D  Number Step = 4 }
// For sums of money.
style Price { Color = @Gold }
style Unworn : Price { Background = @Gold }";

const CARD: &str = "props { Text Title }
events { Closed }
Panel { Text Heading { Text <- Title }  Button { OnClick -> emit Closed }  slot Badge }";

const SHOP: &str = r#"use "shared.dui"
props { Data Hero }
timeline Arrive { Wares/Heading.Opacity: 0 = 0, 1 = 1 }
Column Root {
    EnterAnimation = Arrive
    Card Wares { Title = "😀 Wares"  Closed -> Buy.Focus  slot Badge { Text : Price { Look = Coin  Text <- tr("gold") } } }
    Button Buy { NeighborUp = Wares  OnClick -> Arrive.Play  Text { when Buy.Focused { Color = @Gold } } }
    for item in Hero.Bag { Text { Text <- item.Name } }
}"#;

const WARNING: &str = "extends /shop\nwith Buy { Text <- Hero.Name }";

fn project() -> Client {
    Client::new(&[
        ("proscenium.toml", "theme = \"skin.dui\"\ndata = \"data.json\"\n[messages]\nde = \"de.ftl\""),
        ("data.json", r#"{"Hero": {"Name": "Wren", "Bag": [{"Name": "Rope", "unit_price": 3}]}}"#),
        ("de.ftl", "# Geld\n\ngold = Taler"),
        ("skin.dui", "look Coin { BaseLook = None  Color = #FF0 }"),
        ("art/coin.wgsl", ""),
        ("fonts/title.ttf", ""),
        ("shared.dui", SHARED),
        ("my parts/card.dui", CARD),
        ("shop.dui", SHOP),
        ("warning.dui", WARNING),
    ])
}

/// A text with the cursor inside the first of some words.
fn at(text: &str, words: &str) -> String {
    let start = text.find(words).unwrap() + 1;
    format!("{}{CURSOR}{}", &text[..start], &text[start..])
}

#[test]
fn diagnostics_follow_each_edit_in_utf16_columns_and_across_files() {
    let mut client = project();
    client.edit("shop.dui", SHOP);
    assert_eq!(client.diagnostics("shop.dui"), [] as [Value; 0]);
    client.replace("shop.dui", "Closed ->", "Closd ->");
    let fault = &client.diagnostics("shop.dui")[0];
    assert_eq!(
        (&fault["code"], &fault["range"]["start"]),
        (&json!("DUI3005"), &json!({"line": 5, "character": 37}))
    );
    assert!(fault["message"].as_str().unwrap().ends_with("did you mean `Closed`?"));

    // The unsaved text of one file counts in another.
    client.edit("my parts/card.dui", &CARD.replace("Closed", "Closd"));
    client.diagnostics("my parts/card.dui");
    client.request("textDocument/documentColor", json!({"textDocument": {"uri": client.uri("shop.dui")}}));
    assert_eq!(client.published_for("shop.dui"), [] as [Value; 0]);

    client.folder.save("proscenium.toml", "theme = 3");
    client.replace("shop.dui", "Look = Coin", "");
    assert!(
        client.diagnostics("shop.dui")[0]["message"].as_str().unwrap().contains("proscenium.toml: line 1")
    );
    client.finish();
}

#[test]
fn completion_knows_what_can_stand_at_the_cursor_of_a_half_typed_file() {
    let mut client = project();
    let head = "use \"shared.dui\"\nprops { Data Hero }\nevents { Done }\ntimeline Arrive { }\nColumn Root {\n Card Wares { }\n";
    for (typed, offered, left_out) in [
        ("Sli‸", "Slider Card Width if OnHovered", "Min"),
        ("Slider { Mi‸", "Min Format OnChange", "Options"),
        ("Slider { Value = 1 ‸ }", "Max Width", "Auto"),
        ("Card { ‸\n}", "Title Closed", "Min"),
        ("Card { slot ‸", "Badge", "Width"),
        ("Align = ‸\n Gap = 3 }", "Center Stretch", "Width"),
        ("Look = C‸", "Coin Caption", "@Gold"),
        ("Background = @‸", "@Gold @Theme.Accent", "@Step"),
        ("Gap = @Th‸", "@Step", "@Theme.Accent"),
        ("Shadow = { Color: @‸", "@Gold", "Width"),
        ("Background = /‸", "/art/coin", "/fonts/title"),
        ("Font = /fonts/‸", "/fonts/title", "/art/coin"),
        ("NeighborUp = ‸", "Wares Root", "Arrive"),
        ("EnterAnimation = ‸", "Arrive", "Wares"),
        ("Text : ‸", "Price", "Width"),
        ("+ ‸", "Screen Draggable", "Width"),
        ("+ Screen { La‸ }", "Layer", "Width"),
        ("+ Screen { Layer = ‸ }", "Modal", "Center"),
        ("Text { when ‸", "Focused Root Control", "Wares"),
        ("Text { when Root.‸", "Root.Hovered", "Hovered"),
        ("Text { when Focused { ‸", "Scale Text", "Tooltip"),
        ("Text { Text <- \"a\" + He‸", "Hero Hero.Name select", "Width"),
        ("for item in Hero.Bag { Text { Text <- item.‸ } }", "item.UnitPrice", "Width"),
        ("if ‸", "Hero", "Width"),
        ("Button { OnClick -> ‸", "Screen.Close Wares.Focus Arrive.Play", "Wares.Open"),
        ("Button { OnClick -> emit ‸", "Done", "Screen.Close"),
        ("Text { Text <- tr(\"g‸", "gold", "Hero"),
        ("} use \"‸\"", "skin.dui", "new.dui"),
        ("} timeline T { Wares.‸", "Wares.Opacity", "Wares.Title"),
        ("} timeline T { Opacity: 0 = 0 ease ‸", "OutBack", "Width"),
        ("} theme { ‸", "Accent", "Width"),
        ("// Wid‸", "", "Width"),
        ("Text Hea‸", "", "Width"),
    ] {
        let items = client.ask("completion", "new.dui", &format!("{head}{typed}"), json!({}));
        let labels: Vec<_> =
            items.as_array().unwrap().iter().map(|item| item["label"].as_str().unwrap()).collect();
        assert!(
            offered.split_whitespace().all(|word| labels.contains(&word)) && !labels.contains(&left_out),
            "{typed}: {labels:?}"
        );
    }
    let items = client.ask("completion", "new.dui", "Text { Text = \"😀\"  Color = @Theme.Ac‸ }", json!({}));
    let accent = items.as_array().unwrap().iter().find(|item| item["label"] == "@Theme.Accent").unwrap();
    assert_eq!(
        client.applied("new.dui", &json!([accent["textEdit"]])),
        "Text { Text = \"😀\"  Color = @Theme.Accent }"
    );
}

#[test]
fn hover_and_definition_know_each_kind_of_name() {
    let mut client = project();
    for (words, described, declared) in [
        ("Column", "from top to bottom", ""),
        ("NeighborUp", "that Up leads to", ""),
        ("OnClick", "It was clicked", ""),
        ("tr(", "a message with its arguments", ""),
        ("\"gold\"", "de: Taler", "de.ftl:3"),
        ("\"😀", "shop-Wares.Title", ""),
        ("\"shared", "shared.dui", "shared.dui:1"),
        ("Card Wares", "Text Title", "my parts/card.dui:1"),
        ("Title", "Text Title", "my parts/card.dui:1 Title"),
        ("Closed", "events { Closed }", "my parts/card.dui:2 Closed"),
        ("Heading", "Text Heading", "my parts/card.dui:3 Heading"),
        ("Badge", "slot Badge", "my parts/card.dui:3 Badge"),
        ("Price", "For sums of money", "shared.dui:4 Price"),
        ("@Gold", "#FFC04D", "shared.dui:2 Gold"),
        ("Coin", "Color = #FF0", "skin.dui:1 Coin"),
        ("Buy.Focused", "Button Buy", "shop.dui:7 Buy"),
        ("Arrive.Play", "timeline Arrive", "shop.dui:3 Arrive"),
        ("Hero.Bag", "Data Hero", "shop.dui:2 Hero"),
        ("item.Name", "for item in", "shop.dui:8 item"),
    ] {
        let hover = client.ask("hover", "shop.dui", &at(SHOP, words), json!({}));
        assert!(
            hover["contents"]["value"].as_str().is_some_and(|text| text.contains(described)),
            "{words}: {hover}"
        );
        let places = client.ask("definition", "shop.dui", &at(SHOP, words), json!({}));
        assert_eq!(
            places.as_array().unwrap().iter().map(|place| client.shown(place)).collect::<String>(),
            declared,
            "{words}"
        );
    }
}

#[test]
fn references_and_rename_reach_every_file() {
    let files =
        [("shared.dui", SHARED), ("my parts/card.dui", CARD), ("shop.dui", SHOP), ("warning.dui", WARNING)];
    let mut client = project();
    for (name, uses) in [
        ("Buy", 4),
        ("Wares", 3),
        ("Heading", 2),
        ("Badge", 2),
        ("Title", 3),
        ("Closed", 3),
        ("Hero", 3),
        ("Arrive", 3),
        ("Price", 3),
        ("Gold", 4),
        ("Card", 2),
        ("item", 2),
    ] {
        let found = client.ask(
            "references",
            "shop.dui",
            &at(SHOP, name),
            json!({"context": {"includeDeclaration": false}}),
        );
        assert_eq!(found.as_array().unwrap().len(), uses - 1, "{name}: {found}");
        let edit = client.ask("rename", "shop.dui", &at(SHOP, name), json!({"newName": "Größer"}));
        for (path, text) in files {
            let expected = text.replace(name, "Größer").replace("😀 Größer", "😀 Wares");
            assert_eq!(client.applied(path, &edit["changes"][client.uri(path)]), expected, "{name}: {edit}");
        }
    }
}

#[test]
fn a_rename_that_would_break_or_change_something_is_refused() {
    let mut client = project();
    for (name, new_name, cause) in [
        ("Buy", "Root", "declared twice"),
        ("Buy", "two words", "cannot be a name"),
        ("Column", "Tower", "only what a `.dui` file declares"),
        ("Card", "Text", "would break"),
        ("Hero", "item", "means something else"),
    ] {
        let text = SHOP.replace("item.Name", "item.Name + Hero.Name");
        let answer = client.ask("rename", "shop.dui", &at(&text, name), json!({"newName": new_name}));
        assert!(answer.as_str().is_some_and(|message| message.contains(cause)), "{name}: {answer}");
    }
    client.edit("warning.dui", "extends /shop\nwith Buy oops {");
    let answer = client.ask("rename", "shop.dui", &at(SHOP, "Buy"), json!({"newName": "Get"}));
    assert!(answer.as_str().unwrap().starts_with("warning.dui:2 has an error"), "{answer}");
}

#[test]
fn a_name_that_is_matched_when_the_game_runs_is_not_renamed() {
    let files = [
        ("proscenium.toml", ""),
        ("base.dui", "props { Text Title }  Column { Text Head { Text <- Title } }"),
        ("sub.dui", "extends /base\nRow { Text Head }"),
        ("styles.dui", "style Skipping { NeighborDown = \"Last\" }"),
        ("menu.dui", "use \"styles.dui\"  Column { Button : Skipping { Template = /face }  Button Last }"),
        ("face.dui", "props { Text Text }  Text { Text <- Text }"),
        ("host.dui", "props { Data Shop }  /part { }"),
        ("part.dui", "viewmodels { Wares Shop = parent }  Text { Text <- Shop.Name }"),
        ("skin.dui", "look Danger { Width = 50 }"),
    ];
    let mut client = Client::new(&files);
    for (file, name, new_name, cause) in [
        (1, "Head", "Top", "sub.dui:2 ties"),
        (2, "Head", "Top", "sub.dui:2 ties"),
        (4, "Last", "End", "styles.dui:1 ties"),
        (5, "Text }", "Words", "a template reads"),
        (6, "Shop", "Store", "part.dui:1 seeks"),
        (7, "Shop", "Store", "part.dui:1 seeks"),
        (8, "Danger", "Button", "widgets wear"),
    ] {
        let (path, text) = files[file];
        let answer = client.ask("rename", path, &at(text, name), json!({"newName": new_name}));
        assert!(answer.as_str().is_some_and(|message| message.contains(cause)), "{path}: {answer}");
    }
}

#[test]
fn a_suggestion_is_a_quick_fix() {
    let mut client = project();
    for (right, wrong) in [
        ("Column", "Colum"),
        ("NeighborUp", "NeighbourUp"),
        ("@Gold", "@Golt"),
        ("@Gold", "@Gld"),
        ("Buy.Focus ", "Buyy.Focus "),
        ("Heading.Opacity", "Heding.Opacity"),
        ("Heading.Opacity", "Heading.Opacty"),
        ("Buy.Focused", "Buy.Focussed"),
        ("Price", "Prise"),
    ] {
        let fixes = client.ask(
            "codeAction",
            "shop.dui",
            &at(&SHOP.replacen(right, wrong, 1), wrong),
            json!({"context": {"diagnostics": []}}),
        );
        assert_eq!(
            client.applied("shop.dui", &fixes[0]["edit"]["changes"][client.uri("shop.dui")]),
            SHOP,
            "{wrong}: {fixes}"
        );
    }
}

#[test]
fn a_file_has_an_outline_swatches_and_formatting() {
    fn names(symbols: &Value) -> String {
        let name = |symbol: &Value| {
            format!("{}({})", symbol["name"].as_str().unwrap(), names(&symbol["children"])).replace("()", "")
        };
        symbols.as_array().unwrap().iter().map(name).collect::<Vec<_>>().join(" ")
    }
    let mut client = project();
    let outline = names(&client.ask("documentSymbol", "shop.dui", SHOP, json!({})));
    assert_eq!(outline, "Hero Arrive Root(Wares(Badge(Text)) Buy(Text) for item in Hero.Bag(Text))");

    let file = "// #111\r\nText { Text = \"😀 #222\"  Color = #F00\r\nBackground=\"linear-gradient(#0F0, #0000FF80)\" }\r\n";
    let colors = client.ask("documentColor", "new.dui", file, json!({}));
    let shown = |color: &Value| client.shown(&json!({"uri": client.uri("new.dui"), "range": color["range"]}));
    assert_eq!(
        colors.as_array().unwrap().iter().map(shown).collect::<Vec<_>>(),
        ["new.dui:2 #F00", "new.dui:3 #0F0", "new.dui:3 #0000FF80"]
    );
    assert_eq!(
        client.ask("colorPresentation", "new.dui", file, json!({"color": colors[2]["color"]}))[0]["label"],
        "#0000FF80"
    );

    let options = json!({"options": {"tabSize": 2, "insertSpaces": false}});
    let edits = client.ask("formatting", "new.dui", file, options.clone());
    let expected = proscenium::markup::Document::parse("", file.as_bytes()).unwrap().formatted().unwrap();
    assert_eq!(client.applied("new.dui", &edits).as_bytes(), expected);
    assert_eq!(client.ask("formatting", "new.dui", "Row{Gap=", options), json!([]));
}

#[test]
fn no_place_in_a_file_that_is_being_typed_fails() {
    let (mut client, mut random) = (project(), fastrand::Rng::with_seed(7));
    for _ in 0..40 {
        let mut cut = || SHOP.floor_char_boundary(random.usize(..SHOP.len()));
        let text = format!("{}{CURSOR}{}", &SHOP[..cut()], &SHOP[cut()..]);
        for method in ["completion", "hover", "definition", "documentSymbol", "codeAction"] {
            let answer = client.ask(method, "shop.dui", &text, json!({"context": {"diagnostics": []}}));
            assert!(!answer.is_string(), "{method} in {text}: {answer}");
        }
    }
}

#[test]
fn bad_input_gets_an_error_and_the_server_goes_on() {
    let mut client = project();
    for (body, code) in [
        ("{not json", -32700),
        ("[1]", -32600),
        (r#"{"id": 1, "method": 3}"#, -32600),
        (r#"{"id": 1.5, "method": "shutdown"}"#, -32600),
        (r#"{"id": 1, "method": "dance"}"#, -32601),
        (r#"{"id": 1, "method": "textDocument/hover", "params": {"position": 3}}"#, -32602),
        (
            r#"{"id": 1, "method": "textDocument/documentColor", "params": {"textDocument": {"uri": "file:///closed.dui"}}}"#,
            -32803,
        ),
    ] {
        client.send(body);
        assert_eq!(client.response()["error"]["code"], code, "{body}");
    }
    client.send_bytes(b"\xFF no header\nContent-Length: x\r\n\r\nContent-Length: 99999999999999\r\n\r\n");
    assert_eq!(client.response()["error"]["code"], -32600);
    client.notify("textDocument/didOpen", json!({"textDocument": 3}));

    for uri in ["untitled:Untitled-1", "file:///no/such/folder/a.dui", "file:///", "not a uri"] {
        client.notify("textDocument/didOpen", json!({"textDocument": {"uri": uri, "languageId": "dui", "version": 1, "text": "Row { Gap = 1 }"}}));
        let hover = |position| json!({"textDocument": {"uri": uri}, "position": position});
        assert!(
            client.request("textDocument/hover", hover(position_after("Row { G")))["result"].is_object(),
            "{uri}"
        );
        assert!(client.request("textDocument/hover", hover(json!({"line": 9, "character": 4_000_000_000_u32})))["result"].is_null());
    }
    client.edit("huge.dui", &format!("Row {{ }} //{}", "x".repeat(16 << 20)));
    assert!(client.diagnostics("huge.dui")[0]["message"].as_str().unwrap().contains("16 MiB"));
    client.edit("shop.dui", SHOP);
    assert_eq!(client.diagnostics("shop.dui"), [] as [Value; 0]);
    client.finish();
}
