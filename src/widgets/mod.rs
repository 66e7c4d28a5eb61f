//! The built-in widgets. They use only what a game's own widget can use.

mod action_bar;
mod action_words;
mod button;
mod choice;
mod dialog;
mod dragging;
mod dropdown;
mod dropdown_list;
mod field;
mod fitting;
mod hold_button;
mod key_binding;
mod key_slots;
mod keyboard;
mod labelled;
mod line;
mod list;
mod marks;
mod menu_item;
mod pan_zoom;
mod panel;
mod picker;
mod picture;
mod popover;
mod progress;
mod prompt;
mod properties;
mod radial_menu;
mod radio;
mod range;
mod rich;
mod scroller;
mod scrolling;
mod slider;
mod spin_box;
mod sprite;
mod tab_strip;
mod table;
mod tabs;
mod text;
mod toast;
mod toggle;
mod tooltip;
mod vector;

pub use action_bar::{ActionBar, action_bar};
pub use button::{Button, button};
pub use dialog::{Answer, Dialog};
pub use dragging::Draggable;
pub use dropdown::{Dropdown, dropdown};
pub use field::{TextField, text_field};
pub use fitting::{AspectBox, SafeZone, ScaleBox, Stretch, aspect_box, safe_zone, scale_box};
pub use hold_button::{HoldButton, hold_button};
pub use key_binding::{KeyBinding, key_binding};
pub use key_slots::{KeySlot, key_bindings, key_slot};
pub use keyboard::{Keyboard, KeyboardLayout, keyboard};
pub use labelled::{Labelled, labelled};
pub use line::{Line, line};
pub use list::{List, SortKey, list};
pub use menu_item::{MenuItem, menu_item};
pub use pan_zoom::{PanZoom, pan_zoom};
pub use panel::{Panel, column, extension_point, grid, panel, row, spacer, stack};
pub use picker::{Picker, picker};
pub use picture::{Fit, Picture, image};
pub use popover::{OpensOn, Popover, context_menu, popover};
pub use progress::{Progress, progress_bar, progress_ring};
pub use prompt::{Prompt, input_icon, prompt};
pub use radial_menu::{RadialMenu, radial_menu};
pub use radio::{RadioGroup, radio_group};
pub use rich::{RichText, Span, rich, rich_spans, span};
pub use scroller::{Scroller, scroller};
pub use slider::{Slider, slider};
pub use spin_box::{SpinBox, spin_box};
pub use sprite::{Sprite, sprite};
pub use table::{Header, Table, header, table};
pub use tabs::{Switcher, Tabs, switcher, tabs};
pub use text::{Text, text};
pub use toast::Toast;
pub use toggle::{Toggle, checkbox, toggle};
pub(crate) use tooltip::tooltip_of;
pub use tooltip::{Tooltip, tooltip};
pub use vector::{Vector, path};

pub use crate::class::{Slot, default_slot, slot};

/// What `.dui` files are built from, where a builder would ask for children first.
pub(crate) mod parts {
    pub(crate) use crate::widgets::{
        key_binding::unlabelled_key_binding, labelled::unlabelled_row, picture::blank_picture,
        radial_menu::sector, radio::radio_button, tabs::Page,
    };
}
