//! The server's loop: takes each message, answers it, and publishes diagnostics whenever no message waits.

use std::{
    collections::BTreeMap,
    io::{self, BufRead, Write},
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    sync::mpsc::TryRecvError,
};

use gen_lsp_types as lsp;
use lsp_server::{ErrorCode, Message, Notification, Request, Response, ResponseError};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{
    answers,
    documents::Documents,
    transport::{self, Incoming},
};
use crate::{
    error::{Error, Result},
    project::Project,
};

/// Runs the language server for `.dui` files until its client says `exit` or its input ends. It is what `proscenium lsp`
/// runs. `project_of` gives the project of each file that is opened.
///
/// ```no_run
/// use std::io::{BufReader, stdin, stdout};
///
/// proscenium::serve_language(BufReader::new(stdin()), stdout(), |file| proscenium::Project::find(file))?;
/// # Ok::<(), proscenium::Error>(())
/// ```
///
/// It writes no file. It is an error if the output cannot be written, or if the client exits with no `shutdown` first.
pub fn serve_language(
    input: impl BufRead + Send + 'static,
    mut output: impl Write,
    project_of: impl Fn(&Path) -> Result<Project>,
) -> Result<()> {
    let mut server = Server {
        output: &mut output,
        documents: Documents::new(&project_of),
        phase: Phase::Starting,
        published: BTreeMap::new(),
        has_news: false,
    };
    server.run(input).map_err(Error::io("the language server's connection"))?;
    match server.phase {
        Phase::Abandoned => Err(Error::Refused("the client said `exit` with no `shutdown` before it".into())),
        _ => Ok(()),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// It waits for `initialize`.
    Starting,
    Serving,
    /// It has answered `shutdown`, and waits for `exit`.
    ShutDown,
    Exited,
    /// It was told to exit with no `shutdown`.
    Abandoned,
}

struct Server<'a> {
    output: &'a mut dyn Write,
    documents: Documents<'a>,
    phase: Phase,
    /// What the client was last told about each file: the version of its text, and its diagnostics.
    published: BTreeMap<String, (Option<i32>, Vec<lsp::Diagnostic>)>,
    /// Whether a document has changed since then.
    has_news: bool,
}

type Answer = Result<Value, ResponseError>;

fn failure(code: ErrorCode, message: impl ToString) -> ResponseError {
    ResponseError { code: code as i32, message: message.to_string(), data: None }
}

/// Reads a request's parameters, and writes its result.
fn answer<P: DeserializeOwned, R: Serialize>(parameters: Value, work: impl FnOnce(P) -> Result<R>) -> Answer {
    let parameters =
        serde_json::from_value(parameters).map_err(|error| failure(ErrorCode::InvalidParams, error))?;
    let result = work(parameters).map_err(|error| failure(ErrorCode::RequestFailed, error))?;
    serde_json::to_value(result).map_err(|error| failure(ErrorCode::InternalError, error))
}

fn capabilities() -> Value {
    json!({
        "serverInfo": {"name": "proscenium", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": {"openClose": true, "change": lsp::TextDocumentSyncKind::Incremental, "save": true},
            "completionProvider": {"triggerCharacters": ["@", "/", ".", "\""]},
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "renameProvider": {"prepareProvider": true},
            "documentSymbolProvider": true,
            "colorProvider": true,
            "codeActionProvider": {"codeActionKinds": [lsp::CodeActionKind::QuickFix]},
            "documentFormattingProvider": true,
        },
    })
}

impl Server<'_> {
    fn run(&mut self, input: impl BufRead + Send + 'static) -> io::Result<()> {
        let incoming = transport::listen(input)?;
        while !matches!(self.phase, Phase::Exited | Phase::Abandoned) {
            let next = match incoming.try_recv() {
                Ok(next) => next,
                // While someone types faster than checks run, only the last version is checked.
                Err(_) if self.has_news => {
                    self.catch_up()?;
                    continue;
                }
                Err(TryRecvError::Empty) if let Ok(next) = incoming.recv() => next,
                Err(_) => break,
            };
            match next {
                Incoming::Message(Message::Request(request)) => self.respond(request)?,
                Incoming::Message(Message::Notification(notification)) => self.hear(notification)?,
                Incoming::Message(Message::Response(_)) => {}
                Incoming::Malformed(error) => {
                    let body = error.to_string();
                    write!(self.output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
                    self.output.flush()?;
                }
            }
        }
        Ok(())
    }

    fn respond(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        let result = match (self.phase, method.as_str()) {
            (Phase::Starting, "initialize") => {
                self.phase = Phase::Serving;
                Ok(capabilities())
            }
            (Phase::Starting, _) => Err(failure(ErrorCode::ServerNotInitialized, "`initialize` comes first")),
            (Phase::Serving, "shutdown") => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (Phase::Serving, _) => catch_unwind(AssertUnwindSafe(|| self.dispatch(&method, params)))
                .unwrap_or_else(|_| {
                    Err(failure(ErrorCode::InternalError, format!("`{method}` has panicked")))
                }),
            _ => Err(failure(ErrorCode::InvalidRequest, "the server has been shut down")),
        };
        Message::from(Response { id, response_result: result }).write(&mut self.output)
    }

    fn dispatch(&mut self, method: &str, parameters: Value) -> Answer {
        type At = lsp::TextDocumentPositionParams;
        let documents = &mut self.documents;
        match method {
            "textDocument/completion" => answer(parameters, |at: At| {
                Ok(documents.session(&at.text_document.uri)?.completion(at.position))
            }),
            "textDocument/hover" => {
                answer(parameters, |at: At| Ok(documents.session(&at.text_document.uri)?.hover(at.position)))
            }
            "textDocument/definition" => answer(parameters, |at: At| {
                Ok(documents.session(&at.text_document.uri)?.definition(at.position))
            }),
            "textDocument/prepareRename" => answer(parameters, |at: At| {
                documents.session(&at.text_document.uri)?.prepare_rename(at.position)
            }),
            "textDocument/references" => answer(parameters, |asked: lsp::ReferenceParams| {
                let at = asked.text_document_position_params;
                Ok(documents
                    .session(&at.text_document.uri)?
                    .references(at.position, asked.context.include_declaration))
            }),
            "textDocument/rename" => answer(parameters, |asked: lsp::RenameParams| {
                let at = asked.text_document_position_params;
                documents.session(&at.text_document.uri)?.rename(at.position, &asked.new_name)
            }),
            "textDocument/documentSymbol" => answer(parameters, |asked: lsp::DocumentSymbolParams| {
                Ok(documents.session(&asked.text_document.uri)?.outline())
            }),
            "textDocument/documentColor" => answer(parameters, |asked: lsp::DocumentColorParams| {
                Ok(documents.session(&asked.text_document.uri)?.colors())
            }),
            "textDocument/colorPresentation" => answer(parameters, |asked: lsp::ColorPresentationParams| {
                Ok(answers::color_presentation(asked.color))
            }),
            "textDocument/codeAction" => answer(parameters, |asked: lsp::CodeActionParams| {
                Ok(documents.session(&asked.text_document.uri)?.quick_fixes(asked.range))
            }),
            "textDocument/formatting" => answer(parameters, |asked: lsp::DocumentFormattingParams| {
                Ok(documents.session(&asked.text_document.uri)?.formatting())
            }),
            _ => Err(failure(ErrorCode::MethodNotFound, format!("there is no method `{method}`"))),
        }
    }

    fn hear(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        let documents = &mut self.documents;
        let outcome = match (self.phase, method.as_str()) {
            (phase, "exit") => {
                self.phase = if phase == Phase::ShutDown { Phase::Exited } else { Phase::Abandoned };
                return Ok(());
            }
            (Phase::Serving, "textDocument/didOpen") => {
                serde_json::from_value(params).map(|told: lsp::DidOpenTextDocumentParams| {
                    documents.open(
                        told.text_document.uri,
                        told.text_document.version,
                        told.text_document.text,
                    )
                })
            }
            (Phase::Serving, "textDocument/didChange") => {
                serde_json::from_value(params).map(|told: lsp::DidChangeTextDocumentParams| {
                    let document = told.text_document;
                    documents.change(
                        &document.text_document_identifier.uri,
                        document.version,
                        told.content_changes,
                    )
                })
            }
            (Phase::Serving, "textDocument/didClose") => serde_json::from_value(params)
                .map(|told: lsp::DidCloseTextDocumentParams| documents.close(&told.text_document.uri)),
            (Phase::Serving, "textDocument/didSave" | "workspace/didChangeWatchedFiles") => {
                documents.forget_checks();
                Ok(())
            }
            _ => return Ok(()),
        };
        self.has_news = true;
        outcome.or_else(|error| self.tell("window/logMessage", format!("`{method}` was malformed: {error}")))
    }

    /// Checks one document that has changed, or if there is none, publishes the diagnostics that have.
    fn catch_up(&mut self) -> io::Result<()> {
        if let Some(uri) = self.documents.next_unchecked() {
            if !catch_unwind(AssertUnwindSafe(|| self.documents.session(&uri).is_ok())).unwrap_or(false) {
                self.documents.close(&uri);
                self.tell(
                    "window/showMessage",
                    format!("{uri} could not be checked; open it again to go on"),
                )?;
            }
            return Ok(());
        }
        self.has_news = false;
        let open = self.documents.all();
        let with_version = |(uri, diagnostics): (String, _)| {
            (uri.clone(), (open.get(&uri).map(|document| document.version), diagnostics))
        };
        let now: BTreeMap<_, _> = answers::diagnostics(open).into_iter().map(with_version).collect();
        let cleared =
            self.published.keys().filter(|uri| !now.contains_key(*uri)).map(|uri| (uri, None, Vec::new()));
        let changed = now.iter().filter(|(uri, news)| self.published.get(*uri) != Some(news));
        for (uri, version, diagnostics) in
            cleared.chain(changed.map(|(uri, (version, all))| (uri, *version, all.clone())))
        {
            let parameters = lsp::PublishDiagnosticsParams { uri: uri.as_str().into(), version, diagnostics };
            Message::from(Notification::new("textDocument/publishDiagnostics".into(), parameters))
                .write(&mut self.output)?;
        }
        self.published = now;
        Ok(())
    }

    /// Sends an error to the client's log or window.
    fn tell(&mut self, method: &str, message: String) -> io::Result<()> {
        let parameters = json!({"type": lsp::MessageType::Error, "message": message});
        Message::from(Notification::new(method.into(), parameters)).write(&mut self.output)
    }
}
