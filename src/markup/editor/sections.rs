//! The built-in types of node, as the palette groups them.

const OTHER_CONTAINERS: [&str; 8] =
    ["Panel", "Column", "Row", "Stack", "RadioGroup", "RadialMenu", "Hub", "Table"];
const TABLE: &str = "Header { Text = \"Name\" }\nHeader { Text = \"Length\" }\nList {\n\tHeight = 200\n\t\
    each item in [\"One\", \"Two\", \"Three\"] {\n\t\t\
    Button { Look = ListRow  Text { Text <- item }  Text { Text <- len(item) } }\n\t}\n}";
const OPTIONS: &str = r#"Options = ["One", "Two", "Three"]"#;
const LIST: &str = "Height = 200\neach item in [\"One\", \"Two\", \"Three\"] {\n\tButton { Text <- item }\n}";

/// Each built-in type, with the lines that let a new one be seen. A tab stands for one level of indentation.
pub(super) const SECTIONS: [(&str, &[(&str, &str)]); 5] = [
    (
        "Basics",
        &[
            ("Panel", ""),
            ("Column", "Gap = 8"),
            ("Row", "Gap = 8"),
            ("Stack", ""),
            ("Text", "Text = \"Text\""),
            ("Button", "Text = \"Button\""),
            ("Image", "Width = 64\nHeight = 64\nBackground = @Theme.Control"),
            ("Spacer", ""),
        ],
    ),
    (
        "Containers",
        &[
            ("Grid", "Columns = 2\nGap = 8"),
            ("Scroller", "Height = 200"),
            ("Tabs", "Page { Title = \"One\" }\nPage { Title = \"Two\" }"),
            ("Page", "Title = \"Page\""),
            ("Switcher", ""),
            ("Labelled", "Text = \"Label\""),
            ("SafeZone", ""),
            ("ScaleBox", ""),
            ("AspectBox", ""),
            ("ExtensionPoint", ""),
            ("PanZoom", "Height = 200"),
            ("Popover", "Text { Text = \"Popover\" }"),
            ("ContextMenu", "MenuItem { Text = \"One\" }\nMenuItem { Text = \"Two\" }"),
            ("Tooltip", "Text { Text = \"Tooltip\" }"),
        ],
    ),
    (
        "Content",
        &[
            ("RichText", "Markup = \"<b>Rich</b> text\""),
            ("Sprite", "Width = 64\nHeight = 64"),
            ("Path", "Path = \"M0 32 L16 0 L32 32 Z\""),
            ("ProgressBar", "Value = 0.5"),
            ("ProgressRing", "Value = 0.5"),
            ("Line", "To = (120, 60)"),
            ("Prompt", ""),
            ("ActionBar", ""),
        ],
    ),
    (
        "Controls",
        &[
            ("HoldButton", "Text = \"Hold\""),
            ("Toggle", ""),
            ("Checkbox", "Text = \"Checkbox\""),
            ("Slider", "Value = 0.5"),
            ("SpinBox", ""),
            ("Picker", OPTIONS),
            ("Dropdown", OPTIONS),
            ("TextField", "Placeholder = \"Type here\""),
            ("KeyBinding", "Text = \"Confirm\""),
            ("MenuItem", "Text = \"Item\""),
            ("KeySlot", ""),
        ],
    ),
    (
        "Collections",
        &[
            ("List", LIST),
            ("Tiles", LIST),
            ("Tree", LIST),
            ("Carousel", LIST),
            ("Table", TABLE),
            ("Header", "Text = \"Header\""),
            ("RadioGroup", "Radio { Text = \"One\" }\nRadio { Text = \"Two\" }"),
            ("Radio", "Text = \"Option\""),
            (
                "RadialMenu",
                "Sector { Text = \"One\" }\nSector { Text = \"Two\" }\nSector { Text = \"Three\" }",
            ),
            ("Sector", "Text = \"Sector\""),
            ("Hub", ""),
        ],
    ),
];

pub(super) fn is_container(kind: &str) -> bool {
    SECTIONS[1].1.iter().any(|it| it.0 == kind) || OTHER_CONTAINERS.contains(&kind)
}
