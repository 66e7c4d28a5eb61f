//! Keyboard keys.

/// Hands every key's name to another macro. They are the W3C's key codes, as winit's are.
macro_rules! keys {
    ($generate:ident) => {
        $generate! {
            KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM
            KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ
            Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
            F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24
            ArrowUp ArrowDown ArrowLeft ArrowRight Home End PageUp PageDown Insert Delete
            Enter Space Escape Tab Backspace CapsLock ContextMenu PrintScreen ScrollLock Pause
            ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight SuperLeft SuperRight
            Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash
            IntlBackslash IntlRo IntlYen
            Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
            NumLock NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter
        }
    };
}

#[cfg(feature = "winit")]
pub(crate) use keys;

macro_rules! key_enum {
    ($($key:ident)*) => {
        /// A key by its place on the keyboard, named for what a US layout has there. `KeyW` is the one that
        /// types "z" in France.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "the names say it all")]
        pub enum Key {
            $($key,)*
        }

        impl Key {
            /// Every key.
            pub const ALL: &[Self] = &[$(Self::$key,)*];
        }
    };
}

keys!(key_enum);
