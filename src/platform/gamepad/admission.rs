//! Which of gilrs's devices count as pads.

use gilrs::{Button, Gamepad};

/// What Steam Input shows a game in place of the real pad.
const STEAMS_VIRTUAL_PAD: UsbId = UsbId { vendor: 0x28DE, product: 0x11FF };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct UsbId {
    vendor: u16,
    product: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DeviceKind {
    Pad,
    /// A pad that the launcher has asked games to ignore, as its presses also come from a virtual twin.
    Hidden,
    /// Pedals, a throttle or the like, whose axes may rest at full tilt.
    Other,
}

/// The lists by which Steam and other launchers hide pads. They are SDL's variables, which gilrs does not read.
#[derive(Debug)]
pub(super) struct Admission {
    ignored: Vec<UsbId>,
    /// If there are any, all others are ignored.
    only: Vec<UsbId>,
    /// Whether Steam's virtual pad counts whatever the lists say.
    allows_steams_pad: bool,
}

impl Admission {
    pub fn from_environment() -> Self {
        let variable = |name| std::env::var(name).unwrap_or_default();
        Self {
            ignored: usb_ids(&variable("SDL_GAMECONTROLLER_IGNORE_DEVICES")),
            only: usb_ids(&variable("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT")),
            allows_steams_pad: variable("SDL_GAMECONTROLLER_ALLOW_STEAM_VIRTUAL_GAMEPAD") == "1",
        }
    }

    pub fn kind_of(&self, device: &Gamepad) -> DeviceKind {
        let id =
            device.vendor_id().zip(device.product_id()).map(|(vendor, product)| UsbId { vendor, product });
        if id.is_some_and(|id| self.hides(id)) {
            DeviceKind::Hidden
        } else if [Button::South, Button::East].into_iter().all(|button| device.button_code(button).is_some())
        {
            DeviceKind::Pad
        } else {
            DeviceKind::Other
        }
    }

    fn hides(&self, id: UsbId) -> bool {
        // Outside Linux, Steam's pad has the id of an Xbox pad, and Steam hides the real one itself.
        let may_be_steams = id == STEAMS_VIRTUAL_PAD || cfg!(not(target_os = "linux"));
        let is_listed =
            if self.only.is_empty() { self.ignored.contains(&id) } else { !self.only.contains(&id) };
        is_listed && !(self.allows_steams_pad && may_be_steams)
    }
}

/// Reads a list such as `0x045e/0x028e,0x054c/0x05c4`.
fn usb_ids(list: &str) -> Vec<UsbId> {
    let number = |hex: &str| u16::from_str_radix(hex.trim().to_lowercase().trim_start_matches("0x"), 16).ok();
    let pairs = list.split(',').filter_map(|pair| pair.split_once('/'));
    pairs
        .filter_map(|(vendor, product)| Some(UsbId { vendor: number(vendor)?, product: number(product)? }))
        .collect()
}
