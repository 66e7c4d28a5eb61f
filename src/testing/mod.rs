//! Play a UI and compare its pictures, with no window and no real clock.
//!
//! ```
//! use proscenium::{prelude::*, testing::Harness};
//!
//! #[derive(Clone, Debug, PartialEq)]
//! struct Quit;
//!
//! let mut game = Harness::new(640, 360);
//! game.open(Layer::MENU, column().children((button("Play"), button("Quit").on_click(Quit))));
//! assert_eq!(game.focused(), Some("Play"));
//!
//! game.press(Key::ArrowDown);
//! game.press(Key::Enter);
//! assert_eq!(game.drain::<Quit>(), [Quit]);
//! ```

mod audit;
mod devices;
mod harness;
mod monkey;
#[cfg(feature = "render")]
mod pictures;
mod playable;
#[cfg(all(feature = "render", feature = "winit"))]
mod session;
mod snapshot;

pub use crate::script::{Script, Step};
#[cfg(feature = "render")]
pub use audit::Profile;
pub use audit::{Audit, Finding, Report, Setup};
pub use devices::TestPad;
pub use harness::{FRAME, Harness};
pub use monkey::{Failure, Monkey};
#[cfg(feature = "render")]
pub use pictures::with_gpu;
pub use playable::Playable;
#[cfg(all(feature = "render", feature = "winit"))]
pub use session::Session;
pub use snapshot::{SnapshotError, Snapshots, UPDATE_VARIABLE, assert_snapshot};
