//! The crate's one error type.

use std::path::PathBuf;

/// A result whose error is Proscenium's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Everything that can go wrong. Each message names the cause and, where there is one, the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A handle outlived its widget.
    #[error("the widget is gone: it was removed, or its screen was closed")]
    StaleHandle,

    /// No widget has the name that was asked for.
    #[error("no widget is named {0:?} here; names are given with `.name(..)` or in a `.dui` file")]
    NotFound(String),

    /// A widget was found, but is of another type.
    #[error("the widget named {name:?} is a {found}, not a {expected}")]
    WrongType {
        /// The widget's name.
        name: String,
        /// The type that was asked for.
        expected: &'static str,
        /// The type that it has.
        found: &'static str,
    },

    /// A tree would have more levels than the limit.
    #[error(
        "the widget tree would be more than {limit} levels deep; look for a class or function that contains itself"
    )]
    TooDeep {
        /// The most levels that a tree may have.
        limit: usize,
    },

    /// A UI would have more widgets than the limit.
    #[error("the UI would have more than {limit} widgets; a virtual list shows any number of rows")]
    TooManyWidgets {
        /// The most that it may have.
        limit: usize,
    },

    /// A widget was to be moved into itself or one of its descendants.
    #[error("a widget cannot be moved into itself, its own descendant, or an overlay of either")]
    MoveIntoSelf,

    /// A screen's own frame was to be moved or removed.
    #[error("a screen cannot be moved or removed like a widget; close it instead")]
    IsScreen,

    /// A widget has no property of this name.
    #[error("a {widget} has no property {name:?}")]
    UnknownProperty {
        /// The widget's type.
        widget: &'static str,
        /// The name that was asked for.
        name: String,
    },

    /// A value is not of the kind that its property takes.
    #[error("the property {name:?} takes {expected}")]
    WrongValue {
        /// The property.
        name: &'static str,
        /// What it takes, in words.
        expected: String,
    },

    /// Text that should be a colour is not one.
    #[error("{0:?} is not a colour; write `#` and 3, 4, 6 or 8 hex digits")]
    Color(String),

    /// A file could not be read or written.
    #[error("{}: {source}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: std::io::Error,
    },

    /// A file was read, but its contents are wrong.
    #[error("{}: {source}", path.display())]
    InFile {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        source: Box<Error>,
    },

    /// Something is wrong at one line of a text file.
    #[error("line {line}: {message}")]
    AtLine {
        /// Counted from 1.
        line: usize,
        /// What is wrong there.
        message: String,
    },

    /// Some entries of a Fluent file are broken. Each comes with its line. The other messages have been added.
    #[error("{}", list(.0))]
    Translations(Vec<(usize, String)>),

    /// Text that should name a language does not.
    #[error("{0:?} is not a language; tags look like de, pt-BR and zh-Hant")]
    Language(String),

    /// A name is not that of a key or button.
    #[error(
        "{0:?} is no key or button; names look like W, Enter, ArrowUp, Shift+Tab, Mouse.Right and Pad.South"
    )]
    UnknownInput(String),

    /// Bytes that should be a font are not one.
    #[error("not a usable font: expected a whole TrueType or OpenType file (.ttf, .otf or .ttc)")]
    Font,

    /// A WOFF or WOFF2 file cannot be unpacked.
    #[error("not a usable font: {0}")]
    PackedFont(&'static str),

    /// A picture could not be decoded or encoded, or is too large.
    #[error("not a usable image: {0}")]
    Image(String),

    /// A material's WGSL does not compile.
    #[error("not a usable material: {0}")]
    Material(String),

    /// There is no GPU to draw with, not even a software one.
    #[cfg_attr(
        not(target_family = "wasm"),
        error("no graphics adapter: {0}. On Linux without a GPU, install `mesa-vulkan-drivers`")
    )]
    #[cfg_attr(
        target_family = "wasm",
        error(
            "this browser offers neither WebGPU nor WebGL 2. Turn on its hardware acceleration, or try a newer one ({0})"
        )
    )]
    NoAdapter(String),

    /// The GPU cannot do something that the renderer needs.
    #[error("the graphics device failed: {0}")]
    Device(String),

    /// A window could not be opened.
    #[error("cannot open a window: {0}")]
    Window(String),

    /// Text is no CSS gradient.
    #[error("not a usable gradient: {0}")]
    Gradient(String),

    /// Text is no list of a grid's tracks.
    #[error("not a usable list of tracks: {0}")]
    Tracks(String),

    /// Text is no CSS filter.
    #[error("not a usable filter: {0}")]
    Filter(String),

    /// A `.dui` file has errors. Its warnings are among them.
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n\n"))]
    Markup(Vec<crate::diagnostic::Diagnostic>),

    /// A value cannot become data or come from it, or a path leads nowhere in it.
    #[error("unusable data: {0}")]
    Data(String),

    /// Only the root of an instance, or its screen, has data, slots and timelines.
    #[error(
        "the widget is not an instance of a class; data, slots and timelines are set on the root of one, or on its screen"
    )]
    NoInstance,

    /// A class has no slot or timeline with this name.
    #[error("the class {class} has no {what} {name:?}")]
    NotInClass {
        /// Its id.
        class: String,
        /// What was looked for.
        what: &'static str,
        /// The name.
        name: String,
    },

    /// Some of the widgets that a struct of handles requires are missing or of another type.
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))]
    Handles(Vec<Error>),

    /// A schema is not one that [`Library::schema`](crate::markup::Library::schema) has written.
    #[error("not a usable schema: {0}")]
    Schema(String),

    /// A tool cannot do what it was asked, such as an [`Editor`](crate::markup::Editor)'s edit or a script's step. No file
    /// has been changed.
    #[error("{0}")]
    Refused(String),

    /// A file is no longer what a tool has read, so it was left alone. An [`Editor`](crate::markup::Editor) has read it again.
    #[error("{} has changed on disk, so the edit was not made", .0.display())]
    ChangedOnDisk(PathBuf),

    /// A renderer was given a frame of changes without the frames that came before it. It has asked for everything, so
    /// the next frame that is made for it is complete.
    #[error("the renderer lacks the frames before this one, and has asked for a complete frame")]
    MissedFrame,

    /// Files cannot be watched.
    #[error("cannot watch for changed files: {0}")]
    Watch(String),

    /// An error of the game's own, from [`Error::other`].
    #[error(transparent)]
    Other(Box<dyn std::error::Error + Send + Sync>),
}

fn list(faults: &[(usize, String)]) -> String {
    faults.iter().map(|(line, fault)| format!("line {line}: {fault}")).collect::<Vec<_>>().join("\n")
}

impl Error {
    /// Wraps an error of the game's own, or a message, so that a frame can return it.
    ///
    /// ```
    /// # use proscenium::Error;
    /// let error = "ten".parse::<u32>().map_err(Error::other).unwrap_err();
    /// assert_eq!(error.to_string(), "invalid digit found in string");
    /// ```
    pub fn other(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Other(error.into())
    }

    /// Whether a file was simply not there, as saved bindings are not on the first run.
    pub fn is_missing_file(&self) -> bool {
        matches!(self, Self::Io { source, .. } if source.kind() == std::io::ErrorKind::NotFound)
    }

    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(std::io::Error) -> Self {
        |source| Self::Io { path: path.into(), source }
    }

    pub(crate) fn in_file(self, path: impl Into<PathBuf>) -> Self {
        Self::InFile { path: path.into(), source: Box::new(self) }
    }
}
