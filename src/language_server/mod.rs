//! The language server for `.dui` files. It speaks the protocol, and leaves the answers to `markup::analysis`.

mod answers;
mod documents;
mod positions;
mod server;
mod transport;
mod workspaces;

pub use server::serve_language;
