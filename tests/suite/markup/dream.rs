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
    let file = "Text T { RenderShear = (1, 0)  RenderRotation = (5, 0, 9)  bClipToBelow = true  TextStyle.FacePaint.bEnabled = true\n + /Script/Engine.Thing {} }";
    let mut library = Disk::with(&[("a.dui", file)]).library();
    assert_eq!(showing(library.load("a.dui").unwrap().instance()).widget("T").style().rotation, 9.0);
    assert_eq!(library.warnings().len(), 4);
    for (warning, name) in
        library.warnings().iter().zip(["RenderShear", "bClipToBelow", "FacePaint", "Engine.Thing"])
    {
        assert!(warning.code == Code::NotHonoured && warning.message.contains(name), "{warning}");
    }
}

/// The severity and the message of each diagnostic of a file.
fn faults(file: &str) -> Vec<String> {
    let mut library = Disk::with(&[("a.dui", file), ("bare.dui", "Widget { }")]).library();
    library.check("a.dui").iter().map(|fault| format!("{:?}: {}", fault.severity, fault.message)).collect()
}

#[test]
fn its_names_warn_where_a_misspelling_of_ours_is_an_error_that_names_the_written_type() {
    for (file, fault) in [
        ("VerticalBox { PixelSnapping = Inherit }", "Warning: `PixelSnapping` is accepted"),
        ("Native.TabView { OnTabClosed -> Closed }", "Warning: `OnTabClosed` is accepted"),
        ("Widget { + GamesOwnScope { Mode = Menu } }", "Warning: `+ GamesOwnScope` has no equivalent"),
        ("Text { + TiltCard { } }", "Warning: `+ TiltCard` has no equivalent"),
        ("PixelSort { }", "Warning: `PixelSort` has no equivalent"),
        ("Column { /bare { DeclaredInCode = 1 } }", "Warning: `DeclaredInCode` is accepted"),
        ("Column { /bare { Widht = 1 } }", "Error: `/bare` has no property `Widht`"),
        ("VerticalBox { Spacng = 1 }", "Error: `VerticalBox` has no property `Spacng`"),
        ("Native.TextInput { OnNothing -> A }", "Error: `Native.TextInput` has no event"),
        ("Widget { + Dragable { } }", "Error: there is no attachment"),
        ("Column { PixelSnapping = Inherit }", "Error: `Column` has no property"),
    ] {
        assert!(matches!(&faults(file)[..], [only] if only.starts_with(fault)), "{file}: {:?}", faults(file));
    }
}

#[test]
fn a_games_own_type_hides_one_of_its_rarer_types() {
    let it = stage_with("Column { Ring Own { Value = 0.5 } }", &[], |library| {
        _ = library.add_widget("Ring", || progress_ring(0.0))
    });
    assert_eq!(it.game.widget("Own").property("value"), Some(0.5.into()));
}

#[test]
fn parts_of_values_bold_fonts_and_paths_to_plug_ins_are_understood() {
    let file = r#"use "Plugin.Skins:night.dui"
        VerticalBox Page : Night { Padding.Left = 12  Text Cry { Font = "/DreamGUI/DefaultFont_DistanceField_Bold" }
            RectBlock Tile { CornerRadiusUnitMode = Value  CornerRadius = (1, 2, 3, 4)  CornerRadius.X = 9 } }"#;
    let it = stage_with(file, &[("Skins/night.dui", "style Night { Padding = (5, 6) }")], |_| {});
    assert_eq!(<[f32; 4]>::from(it.game.widget("Page").style().padding), [12.0, 6.0, 5.0, 6.0]);
    assert_eq!(it.game.widget("Tile").style().corner_radius, [3.0, 2.0, 9.0, 4.0].into());
    assert_eq!(it.game.widget("Cry").style().font_weight, FontWeight::BOLD);
}

#[test]
fn an_instance_has_its_written_size_and_its_children_lie_over_it() {
    let line = "Widget { bIgnoreLayout = true  AnchorData.AnchorMin = (0, 0)  AnchorData.AnchorMax = (1, 1)  Text { Text = \"A\" } }";
    let file = "VerticalBox { /line { AnchorData.SizeDelta = (0, 40) }
        /line Lower { AnchorData.SizeDelta = (0, 60)  RectBlock Meter { AnchorData.SizeDelta = (80, 6) } } }";
    let mut it = stage_with(file, &[("line.dui", line)], |_| {});
    assert_eq!([it.rect("Lower"), it.rect("Meter")], [[0.0, 40.0, 800.0, 60.0], [360.0, 67.0, 80.0, 6.0]]);
}

#[test]
fn its_navigation_clicks_lists_and_drags_work() {
    let mut it = stage(
        r#"props { Data Crew = ["Ada", "Bo"] }
        HorizontalBox {
            VerticalBox { bRestrictNavigationArea = true  NavigationBoundaryRule = Wrap
                Image First { + UIButton { NormalColor = #F00  HoveredColor = #0F0 }  + UIDragSource { Tag = Item }  Width = 50  Height = 50 }
                Widget Quiet { + UIButton { bCanNavigateHere = false  OnClick -> Clicked } }
                Native.Button Last { Text = "Last" } }
            Widget Bin { + UIDropTarget { RequiredTag = Item  OnDropAccepted -> Dropped(Value.Kind) } }
            Widget { + UIListView { }  Width = 90  each name in Crew { Text { Text <- name } } }
            Native.TabView { TabLabels = ["One"]  Widget { }  Widget Two { } }
        }"#,
    );
    assert_eq!(it.game.widget("First").style().background, Color::hex(0x00FF00).into());
    assert_eq!(it.game.walk(&[DOWN, DOWN, RIGHT]), "Last First First");
    it.game.click("Quiet");
    it.game.drag("First", "Bin");
    assert_eq!(
        (it.routes().as_str(), it.labels().as_str()),
        ("Clicked[] Dropped[\"Item\"]", "Last Ada Bo One Two")
    );
}
