//! A retained-mode UI toolkit for games on wgpu and winit.
//!
//! Build a tree of widgets, open it as a screen on a [`Ui`], and drain its messages each frame. Menus get focus,
//! navigation, Cancel and an input policy with no further code.
//!
//! - [`prelude`] has what most files need, and [`widgets`] the built-in widgets.
//! - `run` opens a window for a game that has no loop of its own. One that has uses `WinitBridge` and `Renderer`.
//! - [`markup`] makes a [`Class`] of a `.dui` file, and reloads it as the game runs.
//! - [`testing`] plays and snapshots a UI with no window.
//! - [`widget`] has what a game's own widget needs.

// The designer uses only what a game can.
#[cfg(feature = "designer")]
extern crate self as proscenium;

mod access;
mod animation;
mod assets;
mod class;
mod clock;
mod color;
mod compose;
mod coordinator;
mod data;
mod description;
mod diagnostic;
mod error;
mod extensions;
mod focus;
mod geometry;
mod gradient;
mod image;
mod input;
mod inspection;
mod inspector;
mod layout;
mod locale;
pub mod markup;
mod name;
mod notice;
mod opaque;
pub mod options;
mod paint;
mod players;
mod project;
mod projection;
mod routing;
mod screens;
mod script;
mod selection;
mod storage;
mod style;
mod subtitles;
mod surfaces;
mod text;
mod text_file;
mod text_runs;
mod transform;
mod tree;
mod ui;
mod unwind;
pub mod widgets;
mod world;

#[cfg(all(feature = "render", feature = "winit"))]
mod app;
#[cfg(feature = "designer")]
mod designer;
#[cfg(feature = "lsp")]
mod language_server;
#[cfg(any(feature = "winit", feature = "gamepad"))]
mod platform;
#[cfg(feature = "render")]
mod render;
#[cfg(feature = "render")]
mod render_frame;
pub mod testing;

pub use accesskit;
#[cfg(feature = "gamepad")]
pub use gilrs;
pub use glam;
#[cfg(feature = "render")]
pub use wgpu;
#[cfg(feature = "winit")]
pub use winit;

#[cfg(all(feature = "render", feature = "winit"))]
pub use crate::app::{App, Game, GameCx, Video, WindowMode, run};
#[cfg(feature = "designer")]
pub use crate::designer::Designer;
#[cfg(feature = "svg")]
pub use crate::image::Svg;
#[cfg(feature = "lsp")]
pub use crate::language_server::serve_language;
#[cfg(feature = "gamepad")]
pub use crate::platform::GilrsBridge;
#[cfg(feature = "screen-reader")]
pub use crate::platform::ReaderBridge;
#[cfg(feature = "winit")]
pub use crate::platform::WinitBridge;
#[cfg(feature = "render")]
pub use crate::render::{Canvas, Gpu, Hdr, Offscreen, PreparedSurfaces, RenderStats, RenderTarget, Renderer};
#[cfg(feature = "render")]
pub use crate::render_frame::{RenderFeed, RenderFrame};
pub use crate::{
    access::{Narration, Occasion},
    assets::Assets,
    class::{Class, ClassController, Edited, Finder, Handles, InstanceCx, Routed},
    color::Color,
    coordinator::{Controller, Feature, Loading, Player, Screen, ScreenClass, ScreenCx},
    data::{Data, FromData},
    description::{Amount, Checked, Description, Role},
    diagnostic::{Code, Diagnostic, Severity},
    error::{Error, Result},
    extensions::{Extension, ExtensionChange, ExtensionEvent, ExtensionId, Registration},
    focus::best_in_direction,
    geometry::{Corners, Direction, Edges, MAX_LENGTH, Rect},
    gradient::Gradient,
    image::Image,
    input::{
        Action, ActionHint, ActionUse, BindingSlot, Bindings, ButtonState, Cause, Chord, Clipboard, Cue,
        CueKind, CursorCurve, CursorSettings, Finger, Input, InputEvent, InputMethod, InputState, Key,
        KeyRepeat, KeyStyle, Keystroke, Modifiers, MouseButton, OnConflict, PadAxis, PadButton, PadFamily,
        PadId, PadInfo, Perform, PlayerId, Rebind, Rebinding, Response, Rumble, Settings, Stick,
        StickSettings, TextKind, TextRequest, TouchPhase, WheelDelta,
    },
    inspection::{Inspection, PlayerReport, ScreenReport, ScreenState, WidgetReport},
    inspector::Inspector,
    locale::{Argument, FunctionCall, Language, Phrase, ReadingDirection, Translation, Words, tr},
    notice::{LoadId, LoadStatus, Notice},
    paint::{
        BlendMode, Brush, FillRule, Filter, ImageBrush, LineCap, LineJoin, Mask, Material, Path, PathBuilder,
        Shadow, SpriteSheet, Stroke,
    },
    players::{PadAssignment, Scaling, Split, Suspension},
    project::{Project, ProjectFile},
    projection::{Camera, Ray, Sight, SurfaceId, WorldAnchor, WorldFrame, WorldId, WorldSource, WorldView},
    routing::{ActionEvent, Crosshair, CursorMode, TextInput},
    screens::{
        Gameplay, Layer, LayerConfig, MouseCapture, PreferredTarget, ScreenId, ScreenOwner, SelectionPolicy,
        Sharing, Transition,
    },
    selection::{Navigation, Recovery, SelectionCx, SelectionMode, WidgetFocus},
    style::{
        Align, AlignContent, Anchor, AutoMargin, Check, Computed, CursorShape, Ease, Flow, FocusEdge,
        FocusGroup, GridSpan, HitTest, Justify, Length, Look, Metrics, Neighbor, Palette, PropertyInfo,
        Scale, Scroll, Skew, State, Style, Template, Theme, Track, TrackLimit, Tracks, Value, ValueKind,
        Visibility, percent,
    },
    subtitles::{Subtitle, SubtitleSettings},
    surfaces::{Engage, MeshHit, Surface},
    text::{Baseline, Font, FontWeight, LetterMotion, Missing, SpanSize, SpanStyle, TextAlign, TextOverflow},
    text_file::{decode_text, read_text, remove_file, write_text},
    tree::{
        ActionBinding, Children, CloseScreen, Edit, Element, ExtensionContext, ExtensionPoint, FrameCounts,
        Gesture, Handle, IntoElement, Keyframes, Looping, MAX_DEPTH, MAX_WIDGETS, Message, Pass, PassReport,
        PromptArt, Reply, Spring, Tag, Target, Timeline, Tree, Tween, View, Widget, WidgetId, WidgetType,
    },
    ui::{CursorImage, Frame, Ui},
    world::{
        Candidates, Clock, Marker, MarkerId, Popup, PopupClass, PopupId, PopupStart, WorldEvent,
        WorldSelection,
    },
};

/// What a game's own widget needs. Start at [`Widget`].
pub mod widget {
    pub use crate::{
        description::Assist,
        properties, signals,
        style::{Level, OwnProperty, PropertyValue, StyleProperty},
        text::{TextBlock, TextLayout, TextStyle},
        tree::{
            AnimatedProperty, AnyProperty, AnySignal, Behavior, Drag, Eased, Event, EventCx, Interaction,
            MeasureCx, NamedSignal, Offer, Overlay, PaintCx, Pointer, Property, Room, Signal, SignalValue,
        },
        word_values,
    };
}

/// What most files that build or run a UI need: `use proscenium::prelude::*`.
pub mod prelude {
    pub use glam::Vec2;

    pub use crate::{
        Action, ActionBinding, Align, Anchor, Class, CloseScreen, Color, Controller, Data, Direction, Edit,
        Element, FontWeight, Frame, Handle, IntoElement, Justify, Key, Layer, Look, Notice, PadButton,
        Phrase, PlayerId, Reply, Scaling, Screen, ScreenCx, ScreenId, State, Style, Target, TextAlign, Theme,
        Transition, Ui, Widget, WidgetId, percent, tr, widgets::*,
    };
}

/// Compiles the samples in the manual.
#[cfg(all(doctest, feature = "render", feature = "winit"))]
#[doc = concat!(
    include_str!("../README.md"),
    include_str!("../docs/tutorial.md"),
    include_str!("../docs/embedding.md"),
    include_str!("../docs/web.md"),
    include_str!("../docs/widgets.md"),
    include_str!("../docs/controls.md"),
    include_str!("../docs/collections.md"),
    include_str!("../docs/popovers.md"),
    include_str!("../docs/text.md"),
    include_str!("../docs/languages.md"),
    include_str!("../docs/accessibility.md"),
    include_str!("../docs/themes.md"),
    include_str!("../docs/pictures.md"),
    include_str!("../docs/effects.md"),
    include_str!("../docs/animation.md"),
    include_str!("../docs/screens.md"),
    include_str!("../docs/classes.md"),
    include_str!("../docs/messages.md"),
    include_str!("../docs/recipes.md"),
    include_str!("../docs/input.md"),
    include_str!("../docs/options.md"),
    include_str!("../docs/focus.md"),
    include_str!("../docs/world.md"),
    include_str!("../docs/testing.md"),
    include_str!("../docs/platforms.md"),
)]
#[cfg_attr(feature = "designer", doc = include_str!("../docs/designer.md"))]
struct Manual;
