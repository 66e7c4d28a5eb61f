//! A client that talks to the server through pipes.

use std::{
    collections::HashMap,
    io::{BufRead, BufReader, PipeReader, PipeWriter, Read, Write},
    thread::JoinHandle,
};

use proscenium::{Project, serve_language};
use serde_json::{Value, json};

use super::super::Folder;

/// Marks the cursor in a text.
pub const CURSOR: char = '‸';

pub struct Client {
    pub folder: Folder,
    input: PipeWriter,
    output: BufReader<PipeReader>,
    server: JoinHandle<proscenium::Result<()>>,
    /// The version and the text of each open file.
    open: HashMap<String, (i32, String)>,
    /// The last that was published for each URI.
    published: HashMap<String, Value>,
}

/// The position after some text.
pub fn position_after(text: &str) -> Value {
    let line = text.rsplit('\n').next().unwrap();
    json!({"line": text.matches('\n').count(), "character": line.encode_utf16().count()})
}

fn byte_at(text: &str, position: &Value) -> usize {
    (0..=text.len())
        .find(|&byte| text.is_char_boundary(byte) && position_after(&text[..byte]) == *position)
        .unwrap()
}

impl Client {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let ((server_input, input), (output, server_output)) =
            (std::io::pipe().unwrap(), std::io::pipe().unwrap());
        let server = std::thread::spawn(|| {
            serve_language(BufReader::new(server_input), server_output, |file| Project::find(file))
        });
        let (folder, output) = (Folder::with(files), BufReader::new(output));
        let mut client =
            Self { folder, input, output, server, open: HashMap::new(), published: HashMap::new() };
        assert_eq!(
            client.request("initialize", json!({"capabilities": {}}))["result"]["capabilities"]["positionEncoding"],
            "utf-16"
        );
        client
    }

    pub fn uri(&self, path: &str) -> String {
        url::Url::from_directory_path(self.folder.path("")).unwrap().join(path).unwrap().into()
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: &str) {
        self.send_bytes(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    fn receive(&mut self) -> Value {
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            assert_ne!(self.output.read_line(&mut header).unwrap(), 0, "the server has ended");
        }
        let mut body = vec![0; header.trim().rsplit(' ').next().unwrap().parse().unwrap()];
        self.output.read_exact(&mut body).unwrap();
        let message: Value = serde_json::from_slice(&body).unwrap();
        if message["method"] == "textDocument/publishDiagnostics" {
            self.published
                .insert(message["params"]["uri"].as_str().unwrap().into(), message["params"].clone());
        }
        message
    }

    /// The next message that is no notification.
    pub fn response(&mut self) -> Value {
        std::iter::repeat_with(|| self.receive()).find(|message| message.get("method").is_none()).unwrap()
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(&json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string());
        self.response()
    }

    /// Opens a file with some text, or gives it that.
    pub fn edit(&mut self, path: &str, text: &str) {
        let (uri, version) = (self.uri(path), self.open.get(path).map_or(1, |(version, _)| version + 1));
        if version == 1 {
            self.notify(
                "textDocument/didOpen",
                json!({"textDocument": {"uri": uri, "languageId": "dui", "version": 1, "text": text}}),
            );
        } else {
            self.notify(
                "textDocument/didChange",
                json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": [{"text": text}]}),
            );
        }
        self.open.insert(path.into(), (version, text.into()));
    }

    /// Replaces a part of an open file, and tells the server only of that.
    pub fn replace(&mut self, path: &str, old: &str, new: &str) {
        let (version, text) = self.open[path].clone();
        let start = text.find(old).unwrap();
        let range = json!({"start": position_after(&text[..start]), "end": position_after(&text[..start + old.len()])});
        let document = json!({"uri": self.uri(path), "version": version + 1});
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": [{"range": range, "text": new}]}),
        );
        self.open.insert(path.into(), (version + 1, text.replacen(old, new, 1)));
    }

    /// Waits for those of an open file's present version.
    pub fn diagnostics(&mut self, path: &str) -> Vec<Value> {
        while self.published.get(&self.uri(path)).is_none_or(|params| params["version"] != self.open[path].0)
        {
            self.receive();
        }
        self.published_for(path)
    }

    pub fn published_for(&self, path: &str) -> Vec<Value> {
        self.published
            .get(&self.uri(path))
            .map_or(Vec::new(), |params| params["diagnostics"].as_array().unwrap().clone())
    }

    /// Gives a file some text, and sends a request about the place of the cursor in it.
    pub fn ask(&mut self, method: &str, path: &str, text: &str, mut params: Value) -> Value {
        self.edit(path, &text.replace(CURSOR, ""));
        let position = position_after(text.split(CURSOR).next().unwrap());
        params["textDocument"] = json!({"uri": self.uri(path)});
        params["range"] = json!({"start": position, "end": position});
        params["position"] = position;
        let response = self.request(&format!("textDocument/{method}"), params);
        response.get("result").unwrap_or(&response["error"]["message"]).clone()
    }

    fn text(&self, path: &str) -> String {
        self.open.get(path).map_or_else(|| self.folder.text(path), |(_, text)| text.clone())
    }

    /// A location as its file's name, its line from 1 and its text.
    pub fn shown(&self, location: &Value) -> String {
        let path = location["uri"].as_str().unwrap().strip_prefix(&self.uri("")).unwrap().replace("%20", " ");
        let (text, range) = (self.text(&path), &location["range"]);
        let words = &text[byte_at(&text, &range["start"])..byte_at(&text, &range["end"])];
        format!("{path}:{} {words}", range["start"]["line"].as_u64().unwrap() + 1).trim_end().into()
    }

    /// What a file would be after some edits.
    pub fn applied(&self, path: &str, edits: &Value) -> String {
        let mut text = self.text(path);
        for edit in edits.as_array().into_iter().flatten().rev() {
            let range = byte_at(&text, &edit["range"]["start"])..byte_at(&text, &edit["range"]["end"]);
            text.replace_range(range, edit["newText"].as_str().unwrap());
        }
        text
    }

    pub fn finish(mut self) {
        assert_eq!(self.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
        self.notify("exit", Value::Null);
        std::io::copy(&mut self.output, &mut std::io::sink()).unwrap();
        self.server.join().unwrap().unwrap();
    }
}
