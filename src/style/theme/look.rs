//! The names of the styles that widgets wear.

use std::{
    collections::BTreeSet,
    sync::{Mutex, PoisonError},
};

/// Names one of a [`Theme`](super::Theme)'s styles. A game makes its own with [`Look::new`].
///
/// A *part* is drawn by its control, and takes its style for that control's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Look(&'static str);

impl Look {
    /// The frame around each screen. What it says about text holds for every widget that says nothing else.
    pub const SCREEN: Self = Self("Screen");
    /// Worn over [`SCREEN`](Self::SCREEN) by the frame of a screen that dims what lies behind it.
    pub const BACKDROP: Self = Self("Backdrop");
    /// A card that holds a menu or a dialog.
    pub const PANEL: Self = Self("Panel");
    /// A screen's heading.
    pub const TITLE: Self = Self("Title");
    /// The heading of a dialog or of a part of a screen.
    pub const HEADING: Self = Self("Heading");
    /// Running text, such as a dialog's question.
    pub const BODY: Self = Self("Body");
    /// Small, quiet text.
    pub const CAPTION: Self = Self("Caption");
    /// The words of a link in rich text.
    pub const LINK: Self = Self("Link");
    /// Part: the box over each line of a link, which its `padding` enlarges.
    pub const LINK_BOX: Self = Self("LinkBox");
    /// A button.
    pub const BUTTON: Self = Self("Button");
    /// A scroller, list or tile grid.
    pub const SCROLLER: Self = Self("Scroller");
    /// Part: the groove of a scrollbar. Its `width` is the thickness, and its left `margin` the inset.
    pub const SCROLL_TRACK: Self = Self("ScrollTrack");
    /// Part: the thumb of a scrollbar. Its `height` is the least length.
    pub const SCROLL_THUMB: Self = Self("ScrollThumb");
    /// A button that is a row of a list.
    pub const LIST_ROW: Self = Self("ListRow");
    /// A button that is a tile or an inventory's slot.
    pub const SLOT: Self = Self("Slot");
    /// Anything else that takes focus: only a ring, while it has that.
    pub const CLICKABLE: Self = Self("Clickable");

    /// A row of a table of key bindings.
    pub const KEY_ROW: Self = Self("KeyRow");
    /// The title over one of that table's columns. It should be as wide as a slot.
    pub const KEY_TITLE: Self = Self("KeyTitle");
    /// One slot of an action's bindings.
    pub const KEY_SLOT: Self = Self("KeySlot");
    /// The on-screen keyboard.
    pub const KEYBOARD: Self = Self("Keyboard");
    /// One of its rows.
    pub const KEY_LINE: Self = Self("KeyLine");
    /// One of its keys. Shift is selected while it is on, and marked while it is locked.
    pub const KEY: Self = Self("Key");
    /// The card of an options screen.
    pub const OPTIONS: Self = Self("Options");
    /// What places that card in the window.
    pub const OPTIONS_ROOM: Self = Self("OptionsRoom");
    /// The pane there that describes the focused option.
    pub const OPTION_DETAILS: Self = Self("OptionDetails");
    /// What it says about why an option is disabled.
    pub const OPTION_REASON: Self = Self("OptionReason");
    /// The column of all subtitles that show, inside the safe area.
    pub const SUBTITLES: Self = Self("Subtitles");
    /// One line of them. The player's options scale its text, and say how opaque its black backing is.
    pub const SUBTITLE: Self = Self("Subtitle");
    /// The name of a line's speaker.
    pub const SPEAKER: Self = Self("Speaker");

    /// A row with a label and a control.
    pub const LABELLED: Self = Self("Labelled");
    /// A switch.
    pub const TOGGLE: Self = Self("Toggle");
    /// Part: the track of a switch, which gives its size.
    pub const TOGGLE_TRACK: Self = Self("ToggleTrack");
    /// Part: the knob of a switch.
    pub const TOGGLE_KNOB: Self = Self("ToggleKnob");
    /// A checkbox with its label. The box lies in its left padding.
    pub const CHECKBOX: Self = Self("Checkbox");
    /// Part: the box of a checkbox. The tick has its `color`.
    pub const CHECKBOX_MARK: Self = Self("CheckboxMark");
    /// A group of radio buttons.
    pub const RADIO_GROUP: Self = Self("RadioGroup");
    /// A radio button with its label. The circle lies in its left padding.
    pub const RADIO: Self = Self("Radio");
    /// Part: the circle of a radio button. The dot has its `color`.
    pub const RADIO_MARK: Self = Self("RadioMark");
    /// A slider.
    pub const SLIDER: Self = Self("Slider");
    /// Part: the track of a slider. Its `height` is the thickness.
    pub const SLIDER_TRACK: Self = Self("SliderTrack");
    /// Part: the filled end of a slider's track.
    pub const SLIDER_FILL: Self = Self("SliderFill");
    /// Part: the thumb of a slider.
    pub const SLIDER_THUMB: Self = Self("SliderThumb");
    /// Part: the number beside a slider, which is `width` wide.
    pub const SLIDER_VALUE: Self = Self("SliderValue");
    /// A spin box.
    pub const SPIN_BOX: Self = Self("SpinBox");
    /// A left and right picker.
    pub const PICKER: Self = Self("Picker");
    /// Part: the mark under a picker for each option.
    pub const PICKER_PIP: Self = Self("PickerPip");
    /// Part: an arrow, plus or minus in a picker, dropdown or spin box, which is `width` wide.
    pub const STEPPER: Self = Self("Stepper");
    /// A dropdown while it is closed.
    pub const DROPDOWN: Self = Self("Dropdown");
    /// The open list of a dropdown.
    pub const DROPDOWN_LIST: Self = Self("DropdownList");
    /// An option in that list.
    pub const DROPDOWN_OPTION: Self = Self("DropdownOption");
    /// A text field.
    pub const TEXT_FIELD: Self = Self("TextField");
    /// Part: the hint in an empty text field.
    pub const PLACEHOLDER: Self = Self("Placeholder");
    /// Part: the caret, which is `width` wide.
    pub const CARET: Self = Self("Caret");
    /// Part: the box behind selected text.
    pub const SELECTION: Self = Self("Selection");
    /// The row that rebinds an action.
    pub const KEY_BINDING: Self = Self("KeyBinding");
    /// A button that must be held.
    pub const HOLD_BUTTON: Self = Self("HoldButton");
    /// Part: what fills that button meanwhile.
    pub const HOLD_FILL: Self = Self("HoldFill");

    /// Tabs with their pages.
    pub const TABS: Self = Self("Tabs");
    /// The row of tabs.
    pub const TAB_BAR: Self = Self("TabBar");
    /// One tab.
    pub const TAB: Self = Self("Tab");
    /// Part: the line under a tab, which is `height` high.
    pub const TAB_MARK: Self = Self("TabMark");
    /// A straight progress bar.
    pub const PROGRESS_BAR: Self = Self("ProgressBar");
    /// Part: the filled end of that bar.
    pub const PROGRESS_FILL: Self = Self("ProgressFill");
    /// A round progress bar.
    pub const PROGRESS_RING: Self = Self("ProgressRing");
    /// Part: that ring, `border_width` thick. The track has its `border_color`, and the arc its `color`.
    pub const PROGRESS_ARC: Self = Self("ProgressArc");
    /// A radial menu.
    pub const RADIAL_MENU: Self = Self("RadialMenu");
    /// Part: one sector of that menu, in its `color`, and with a rim in its `border_color`.
    pub const RADIAL_SECTOR: Self = Self("RadialSector");
    /// What shows in a sector.
    pub const RADIAL_ITEM: Self = Self("RadialItem");
    /// A tooltip. Its top `margin` is the distance from its widget.
    pub const TOOLTIP: Self = Self("Tooltip");
    /// The card of a popover. Its top `margin` is the distance from its widget.
    pub const POPOVER: Self = Self("Popover");
    /// The card of a context menu or a submenu.
    pub const MENU: Self = Self("Menu");
    /// An item of that menu. It is in `FOCUS_WITHIN` while its submenu is open.
    pub const MENU_ITEM: Self = Self("MenuItem");
    /// A list that scrolls sideways, in place of `SCROLLER`.
    pub const HORIZONTAL_LIST: Self = Self("HorizontalList");
    /// A table. Its list reaches into its `padding` at the sides.
    pub const TABLE: Self = Self("Table");
    /// The title of a table's column. It is `CHECKED` while the table is sorted by that.
    pub const HEADER: Self = Self("Header");
    /// The title of a section of a list.
    pub const SECTION_HEADER: Self = Self("SectionHeader");
    /// The arrow that opens and closes a branch of a tree. It is `CHECKED` while that is open.
    pub const TREE_ARROW: Self = Self("TreeArrow");
    /// A board that pans and zooms. Its `padding` is the room around its content.
    pub const PAN_ZOOM: Self = Self("PanZoom");
    /// A line between two points, in its `color`.
    pub const LINE: Self = Self("Line");
    /// The column of toasts, which its `anchor` places.
    pub const TOASTS: Self = Self("Toasts");
    /// One toast.
    pub const TOAST: Self = Self("Toast");
    /// What follows the pointer or focus during a drag.
    pub const DRAG_GHOST: Self = Self("DragGhost");

    /// The icon of a key or button. It is twice its font size high.
    pub const PROMPT: Self = Self("Prompt");
    /// The list of actions along the bottom of a screen.
    pub const ACTION_BAR: Self = Self("ActionBar");
    /// One action in that list.
    pub const ACTION: Self = Self("Action");
    /// The chevron beside the selection. Where each player has one, it takes their colour from the palette.
    pub const CURSOR: Self = Self("Cursor");
    /// The pointer that a stick moves.
    pub const STICK_CURSOR: Self = Self("StickCursor");
    /// The reticle around a selection in the world.
    pub const WORLD_CURSOR: Self = Self("WorldCursor");
    /// The arrow of a marker that is held at the viewport's edge.
    pub const EDGE_ARROW: Self = Self("EdgeArrow");
    /// A damage number, or other floating text.
    pub const POPUP: Self = Self("Popup");

    /// A look of the game's own, to be given a style with [`Theme::set`](super::Theme::set).
    pub const fn new(name: &'static str) -> Self {
        Self(name)
    }

    /// The look with a name that a file has given. Each different name is kept once, for good.
    pub(crate) fn interned(name: &str) -> Self {
        static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
        let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        let name = names.get(name).copied().unwrap_or_else(|| Box::leak(name.into()));
        names.insert(name);
        Self(name)
    }

    /// Whether it is a part that a built-in control draws.
    pub(crate) fn is_part(self) -> bool {
        [
            Self::LINK_BOX,
            Self::SCROLL_TRACK,
            Self::SCROLL_THUMB,
            Self::TOGGLE_TRACK,
            Self::TOGGLE_KNOB,
            Self::CHECKBOX_MARK,
            Self::RADIO_MARK,
            Self::SLIDER_TRACK,
            Self::SLIDER_FILL,
            Self::SLIDER_THUMB,
            Self::SLIDER_VALUE,
            Self::PICKER_PIP,
            Self::STEPPER,
            Self::PLACEHOLDER,
            Self::CARET,
            Self::SELECTION,
            Self::HOLD_FILL,
            Self::TAB_MARK,
            Self::PROGRESS_FILL,
            Self::PROGRESS_ARC,
            Self::RADIAL_SECTOR,
        ]
        .contains(&self)
    }

    /// The look's name, by which a `.dui` file refers to it.
    pub const fn name(self) -> &'static str {
        self.0
    }
}
