//! Reads the client's messages on a thread of its own.
//!
//! `lsp_server`'s reader gives up at the first malformed message, and allocates whatever length a header names.

use std::{
    io::{self, BufRead, Read},
    sync::mpsc::{Receiver, sync_channel},
};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

const LENGTH_HEADER: &str = "content-length:";
const LONGEST_HEADER: u64 = 4096;
/// A file of 16 MiB takes up to six times that in JSON.
const LONGEST_MESSAGE: u64 = 128 << 20;
/// The reader waits when the server is this many messages behind.
const MOST_WAITING: usize = 16;

pub enum Incoming {
    Message(Message),
    /// The error that answers something that is no message. It may have no id, which `lsp_server`'s type needs.
    Malformed(Value),
}

/// The channel closes at the end of the input.
pub fn listen(mut input: impl BufRead + Send + 'static) -> io::Result<Receiver<Incoming>> {
    let (sender, receiver) = sync_channel(MOST_WAITING);
    let read_all = move || {
        while let Ok(Some(incoming)) = read(&mut input) {
            if sender.send(incoming).is_err() {
                break;
            }
        }
    };
    std::thread::Builder::new().name("language server input".into()).spawn(read_all).map(|_| receiver)
}

fn read(input: &mut impl BufRead) -> io::Result<Option<Incoming>> {
    let Some(length) = read_headers(input)? else { return Ok(None) };
    if length > LONGEST_MESSAGE {
        // What follows is passed over in the search for the next header.
        let cause = format!("a message may have at most {} MiB", LONGEST_MESSAGE >> 20);
        return Ok(Some(malformed(&Value::Null, ErrorCode::InvalidRequest, &cause)));
    }
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    let json: Value = match serde_json::from_slice(&body) {
        Ok(json) => json,
        Err(error) => return Ok(Some(malformed(&Value::Null, ErrorCode::ParseError, &error.to_string()))),
    };
    let id = json["id"].clone();
    Ok(Some(match serde_json::from_value(json) {
        Ok(Message::Notification(_)) if !id.is_null() => {
            malformed(&id, ErrorCode::InvalidRequest, "an id is text or a 32-bit number")
        }
        Ok(message) => Incoming::Message(message),
        Err(_) => malformed(&id, ErrorCode::InvalidRequest, "this is no request, response or notification"),
    }))
}

/// Reads up to the body of the next message, and returns its length. Whatever comes before a length is passed over.
fn read_headers(input: &mut impl BufRead) -> io::Result<Option<u64>> {
    let (mut length, mut line) = (None, Vec::new());
    loop {
        line.clear();
        if input.take(LONGEST_HEADER).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let text = String::from_utf8_lossy(&line).to_ascii_lowercase();
        match text.rsplit_once(LENGTH_HEADER) {
            Some((_, number)) => length = number.trim().parse().ok(),
            None if length.is_some() && text.trim().is_empty() => return Ok(length),
            None => {}
        }
    }
}

fn malformed(id: &Value, code: ErrorCode, cause: &str) -> Incoming {
    Incoming::Malformed(json!({"jsonrpc": "2.0", "id": id, "error": {"code": code as i32, "message": cause}}))
}
