//! DreamGUI's names.

use proscenium::{Value, markup::Code};

use super::*;

#[test]
fn anchors_go_up_from_the_bottom_left() {
    let mut it = stage(
        "Widget Root {
            Widget Plain
            Image Corner { AnchorData.AnchorMin = (1, 1)  AnchorData.AnchorMax = (1, 1)  AnchorData.Pivot = (1, 1)
                AnchorData.AnchoredPosition = (-10, -20)  AnchorData.SizeDelta = (50, 30) }
            RectBlock Band { AnchorData.AnchorMin = (0, 0)  AnchorData.AnchorMax = (1, 0)  AnchorData.Pivot = (0.5, 0)
                AnchorData.SizeDelta = (-40, 60) }
        }",
    );
    let rects = ["Plain", "Corner", "Band"].map(|name| it.rect(name));
    assert_eq!(rects, [[350.0, 250.0, 100.0, 100.0], [740.0, 20.0, 50.0, 30.0], [20.0, 540.0, 760.0, 60.0]]);
}

#[test]
fn boxes_share_by_weight_and_grids_place_by_cell() {
    let mut it = stage(
        "HorizontalBox { Spacing = 10
            SizeBox A { bOverrideWidth = true  WidthOverride = 180  @slot VerticalAlignment = Bottom  bOverrideHeight = true }
            Overlay B { @fill }
            Widget C { @fill 2  + UniformGridPanel {}  Widget D { @slot { Row = 1  Column = 1 } } }
        }",
    );
    let rects = ["A", "B", "D"].map(|name| it.rect(name).map(f32::round));
    assert_eq!(rects, [[0.0, 500.0, 180.0, 100.0], [190.0, 0.0, 200.0, 600.0], [600.0, 300.0, 200.0, 300.0]]);
}

#[test]
fn its_controls_and_their_events_work() {
    let mut it = stage(
        r#"VerticalBox {
            Widget Tile { + UIButton { OnClick -> Opened } }
            Native.Toggle { bIsOn = true  OnToggleChanged -> Toggled }
            Native.Slider { MinValue = 1  MaxValue = 9  Value = 4  bWholeNumbers = true  OnValueChanged -> Slid }
            Native.Dropdown Choice { Options = ["A", "B"]  SelectedIndex = -1 }
            Native.TextInput Name { InputType = IntegerNumber  OnTextChanged -> Typed }
        }"#,
    );
    it.game.walk(&[Key::Enter, Key::Tab, Key::Enter, Key::Tab, RIGHT]);
    it.game.click("Name");
    it.game.type_text("x7");
    it.game.click("Tile");
    assert_eq!(it.routes(), "Opened[] Toggled[false] Slid[5] Typed[\"7\"] Opened[]");
    assert_eq!(it.game.widget("Choice").property("selected"), Some(Value::None));
}

#[test]
fn what_is_not_honoured_gets_a_warning_that_names_it() {
    let file = "Text T { RenderShear = (1, 0)  RenderRotation = (5, 0, 9)  TextStyle.FacePaint.bEnabled = true\n + /Script/Engine.Thing {} }";
    let mut library = Disk::with(&[("a.dui", file)]).library();
    assert_eq!(showing(library.load("a.dui").unwrap().instance()).widget("T").style().rotation, 9.0);
    assert_eq!(library.warnings().len(), 4);
    for (warning, name) in
        library.warnings().iter().zip(["RenderShear", "pitch", "FacePaint", "Engine.Thing"])
    {
        assert!(warning.code == Code::NotHonoured && warning.message.contains(name), "{warning}");
    }
}
