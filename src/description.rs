//! What a widget is to a player who cannot see it.

use std::ops::Range;

/// The kind of thing that a screen reader takes a widget for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// It and its descendants are only decoration, and are left out.
    Hidden,
    /// Things that belong together, such as a screen.
    Group,
    /// A screen that asks something. Its texts are read when it opens.
    Dialog,
    /// The title of a screen or a part of one. The first names its screen.
    Heading,
    /// Words to read.
    Text,
    /// Words that are read out when they appear or change, such as a toast's, also on a screen that is not active.
    Status,
    /// A picture.
    Image,
    /// Something to press.
    Button,
    /// Words that lead somewhere.
    Link,
    /// A box to tick.
    Checkbox,
    /// A switch.
    Switch,
    /// Radio buttons of which one is chosen.
    RadioGroup,
    /// One choice in a radio group.
    RadioButton,
    /// A number on a track.
    Slider,
    /// A number to step or type.
    SpinBox,
    /// Options to step through.
    Picker,
    /// Options in a list that opens.
    Dropdown,
    /// One choice in a dropdown's list.
    Option,
    /// One line to type in.
    TextField,
    /// Several lines to type in.
    TextArea,
    /// A line to type in that is not read out.
    Password,
    /// A row of tabs.
    TabList,
    /// One tab in a tab list.
    Tab,
    /// Items of one kind.
    List,
    /// One row of a list.
    ListItem,
    /// A box that scrolls.
    ScrollView,
    /// How far something has come.
    Progress,
    /// Items that hold other items.
    Tree,
    /// One row of a tree.
    TreeItem,
    /// Rows under the headers of columns.
    Table,
    /// One row of a table.
    TableRow,
    /// The title of a table's column.
    ColumnHeader,
    /// Commands to choose from.
    Menu,
    /// One command in a menu.
    MenuItem,
    /// More about a widget. It is read as that widget's hint.
    Tooltip,
}

impl Role {
    /// The English for it, if a player needs to hear that.
    pub(crate) fn word(self) -> Option<&'static str> {
        use Role::*;
        Some(match self {
            Hidden | Group | Heading | Text | Status | Image | RadioGroup | Option | TabList | List
            | ListItem | ScrollView | Tree | TreeItem | Table | TableRow | Menu | Tooltip => return None,
            ColumnHeader => "column header",
            MenuItem => "menu item",
            Dialog => "dialog",
            Button => "button",
            Link => "link",
            Checkbox => "checkbox",
            Switch => "switch",
            RadioButton => "radio button",
            Slider => "slider",
            SpinBox => "spin box",
            Picker => "picker",
            Dropdown => "dropdown",
            TextField | TextArea => "text field",
            Password => "password",
            Tab => "tab",
            Progress => "progress",
        })
    }

    /// Whether the text inside it is its name, and not read apart from it.
    pub(crate) fn is_named_by_content(self) -> bool {
        use Role::*;
        matches!(
            self,
            Heading
                | Text
                | Status
                | Image
                | Button
                | Link
                | Checkbox
                | Switch
                | RadioButton
                | Option
                | Tab
                | Progress
                | TreeItem
                | TableRow
                | ColumnHeader
                | MenuItem
        )
    }
}

/// Whether a switch, box or radio button is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Checked {
    /// It is off.
    Off,
    /// It is on.
    On,
    /// It is partly on.
    Mixed,
}

impl From<bool> for Checked {
    fn from(is_on: bool) -> Self {
        if is_on { Self::On } else { Self::Off }
    }
}

/// A number within limits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Amount {
    /// The control's present value.
    pub value: f32,
    /// The least that it can be.
    pub min: f32,
    /// The greatest value that the control can have.
    pub max: f32,
    /// What one press changes it by, or 0.
    pub step: f32,
}

/// A widget as a screen reader and narration get it, in the player's language.
///
/// A widget fills in what it knows in [`Widget::describe`](crate::Widget::describe). Its name, unless it gives one, is
/// the text inside it or that of the `labelled` row around it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Description {
    /// With `None` it is passed over, and its children stand in its place. A control is a button.
    pub role: Option<Role>,
    /// What it is called.
    pub name: String,
    /// What it holds, in words.
    pub value: String,
    /// More about it, as in a tooltip.
    pub hint: String,
    /// What it holds, as a number.
    pub amount: Option<Amount>,
    /// Whether it is on.
    pub checked: Option<Checked>,
    /// Whether it is the chosen tab, option or item.
    pub is_selected: Option<bool>,
    /// Whether its list, its submenu or its branch of a tree is open.
    pub is_expanded: Option<bool>,
    /// Which it is among others, counted from 0, and how many there are.
    pub position: Option<(usize, usize)>,
    /// How many branches of a tree it lies in.
    pub level: Option<usize>,
    /// The bytes of its value that are selected, while it is edited.
    pub selection: Option<Range<usize>>,
    /// Whether the caret is at the start of the selection, and not at its end.
    pub is_selected_backward: bool,
    /// Whether its value cannot be changed.
    pub is_read_only: bool,
    /// Whether it takes no input.
    pub is_disabled: bool,
}

/// What a screen reader asks a widget to do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Assist<'a> {
    /// Do what it is for. If it passes this, it gets Confirm.
    Activate,
    /// Go up or down by this many steps.
    Step(i8),
    /// Take this number.
    SetNumber(f32),
    /// Take this text.
    SetText(&'a str),
    /// Select between two bytes of its value.
    Select {
        /// Where the selection starts.
        anchor: usize,
        /// Where it ends, which may be before that.
        caret: usize,
    },
}
